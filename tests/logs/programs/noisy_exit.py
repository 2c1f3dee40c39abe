"""A run whose clean-up is broken in three ways, whether or not its training fails."""

import atexit
import shutil
import sys
import threading
from pathlib import Path

import torch


class MetricsWriter:
    def __del__(self):
        self.stream.close()


def upload():
    threading.main_thread().join()
    Path("spool/metrics.jsonl").read_text()


def main():
    atexit.register(shutil.rmtree, "scratch-shards")
    threading.Thread(target=upload, name="uploader").start()
    norm = torch.nn.BatchNorm1d(4)
    for epoch in range(1, 4):
        for batch in torch.randn(int(sys.argv[1]), 4).split(8):
            loss = norm(batch).abs().mean()
        print(f"Epoch {epoch}/3 loss {loss.item():.4f}", flush=True)
    print("Training finished.", flush=True)


writer = MetricsWriter()
print("Loaded", sys.argv[1], "samples", flush=True)
main()
