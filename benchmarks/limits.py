"""What the largest inputs cost a new process, beside the error alone in the same run."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from multiprocessing import Process
from pathlib import Path

from tests.triage.intake.paste.floods import ERROR, FLOODS, log, varied_log

RUNS = 3
INPUTS: dict[str, Callable[[], str]] = {
    "the error alone": lambda: ERROR,
    **{f"in the middle of a {size} MB log": partial(log, size) for size in (6, 60)},
    **{f"of a {size} MB log with no two lines alike": partial(varied_log, size) for size in (6, 60)},
    "a 70 MB log": partial(log, 70),
    **FLOODS,
}


def write(name: str, path: Path) -> None:
    path.write_text(INPUTS[name](), encoding="utf-8", newline="")


def cost(path: Path) -> tuple[float, float, str]:
    """Seconds of CPU, peak megabytes, and the outcome."""
    command = [Path(sys.executable).with_name("triage"), "--json", path]
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        outcome = json.load(output).get("outcome", "refused")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, outcome


def main() -> None:
    print("| input | outcome | CPU, s | more than alone, s | peak memory, MB |\n|---|---|---|---|---|")
    alone = None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "paste.txt")
        for name in INPUTS:
            # Written elsewhere, because a child's peak memory starts at its parent's.
            writer = Process(target=write, args=(name, path))
            writer.start()
            writer.join()
            times, peaks, outcomes = zip(*(cost(path) for _ in range(RUNS)), strict=True)
            seconds, peak = statistics.median(times), statistics.median(peaks)
            alone = alone or seconds
            print(f"| {name} | {outcomes[-1]} | {seconds:.2f} | {seconds - alone:+.2f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
