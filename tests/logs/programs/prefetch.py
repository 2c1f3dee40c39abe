"""Hangs, since the producer never says that it has no more batches."""

import queue
import threading

import torch

batches = queue.Queue()


def produce():
    for _ in range(3):
        batches.put(torch.randn(4, 4))


def consume():
    while (batch := batches.get()) is not None:
        print(f"batch mean {batch.mean():.3f}", flush=True)


threading.Thread(target=produce).start()
consume()
