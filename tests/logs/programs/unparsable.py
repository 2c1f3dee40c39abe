import argparse

parser = argparse.ArgumentParser()
parser.add_argument("--epochs", type=int, default=3)
args = parser.parse_args()

for epoch in range(args.epochs)
    print("epoch", epoch)
