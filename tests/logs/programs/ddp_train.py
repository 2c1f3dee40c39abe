"""Data-parallel training. Each argument breaks it in one way."""

import ctypes
import os
import signal
import sys
import threading
import time
from datetime import timedelta

import torch
import torch.distributed as dist
from torch import nn

FAULT = sys.argv[1]


def load_batch(rank, step):
    features = torch.randn(8, 20 if FAULT == "width" else 16)
    labels = torch.randint(0, 4, (8,))
    if rank == 1 and step == 3:
        if FAULT == "label":
            labels[2] = 7
        elif FAULT == "segfault":
            ctypes.string_at(0)
        elif FAULT == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
    return features, labels


def train(rank):
    model = nn.parallel.DistributedDataParallel(nn.Sequential(nn.Linear(16, 32), nn.ReLU(), nn.Linear(32, 4)))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    dist.barrier()
    for step in range(6):
        features, labels = load_batch(rank, step)
        loss = nn.functional.cross_entropy(model(features), labels)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        print(f"rank {rank} step {step} loss {loss.item():.4f}")


if __name__ == "__main__":
    dist.init_process_group("gloo", timeout=timedelta(seconds=20))
    try:
        train(dist.get_rank())
    finally:
        if dist.get_rank() == 1 and "linger" in sys.argv:
            # Stands for an uploader thread that keeps the failed rank alive, so that the others time out.
            threading.Timer(60, time.time).start()
    dist.destroy_process_group()
