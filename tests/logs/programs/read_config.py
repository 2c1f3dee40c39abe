"""Every rank fails at one instant, before torch.distributed is there to label and buffer its traceback."""

import json
import time


def read_config():
    return json.loads('{"lr": 3e-4, "layers": 12,}')


start = (time.time() // 3 + 1) * 3
time.sleep(max(0, start - time.time() - 0.05))
while time.time() < start:
    pass
read_config()
