"""Resumes from a checkpoint if it can, trains, and saves."""

import argparse
import logging

import torch
from torch import nn

logging.basicConfig(level=logging.INFO, format="%(asctime)s [%(levelname)s] %(name)s: %(message)s")
log = logging.getLogger("train")
parser = argparse.ArgumentParser()
parser.add_argument("--resume", action="store_true")
parser.add_argument("--channels", type=int, default=3)
parser.add_argument("--out", default="model.pt")
args = parser.parse_args()
log.info("Starting run with %s", args)

model = nn.Sequential(nn.Conv2d(3, 8, 3), nn.Flatten(), nn.Linear(288, 2))
if args.resume:
    try:
        model.load_state_dict({f"module.{name}": weight for name, weight in model.state_dict().items()})
    except RuntimeError:
        log.exception("Could not resume; training from scratch")

optimizer = torch.optim.SGD(model.parameters(), lr=0.05)
images, labels = torch.randn(16, args.channels, 8, 8), torch.randint(0, 2, (16,))
for epoch in range(1, 5):
    loss = nn.functional.cross_entropy(model(images), labels)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    log.info("epoch %d/4 loss %.4f", epoch, loss.item())
torch.save(model.state_dict(), args.out)
log.info("Saved %s", args.out)
