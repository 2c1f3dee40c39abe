import os
import signal
import sys
from pathlib import Path

import numpy as np
import ray

MODE = sys.argv[1]


@ray.remote(max_retries=3)
def score(shard):
    print(f"scoring shard {shard}")
    marker = Path(f"tried-{shard}")
    if MODE == "retry" and shard == 2 and not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    rows = np.ones((4, 6 if MODE == "task" and shard == 2 else 8))
    return float((rows @ np.ones(8)).sum())


@ray.remote
class Learner:
    def update(self, value, step):
        print(f"update {step}: {value}")
        if MODE == "actor" and step == 2:
            os.kill(os.getpid(), signal.SIGKILL)


ray.init(address="local", num_cpus=2, include_dashboard=False, object_store_memory=100_000_000)
scores = ray.get([score.remote(shard) for shard in range(4)])
learner = Learner.remote()
for step, value in enumerate(scores):
    ray.get(learner.update.remote(value, step))
print(f"Finished: mean score {np.mean(scores):.1f}")
ray.shutdown()
