import os
import signal
import sys
import time

import torch
from torch.utils.data import DataLoader, Dataset
from tqdm import tqdm


class Clips(Dataset):
    def __len__(self):
        return 64

    def __getitem__(self, index):
        time.sleep(0.05)
        if index == 37 and sys.argv[1] == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        samples = torch.randn(390 if index == 37 else 400)
        return samples.view(20, 20)


def main():
    for batch in tqdm(DataLoader(Clips(), batch_size=4, num_workers=4), desc="epoch 0"):
        batch.mean()


if __name__ == "__main__":
    main()
