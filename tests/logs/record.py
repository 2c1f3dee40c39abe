"""Usage: record.py PYTHON [NAME ...]. Runs the programs with that Python's tools, and writes their logs to recorded/."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parent
TORCHRUN = "torchrun --master-addr 127.0.0.1 --nproc-per-node"
PYTEST = "cp check_pooling.py test_pooling.py; pytest test_pooling.py"
NOTEBOOK = "python run_notebook.py notebooks/{0}.cells {0}.ipynb {1}".format
RESUME = "python resume.py"
WHEELS = "python make_wheels.py;"

# A notebook's command writes the file that it is named for, less "notebook-". Any other command's output is the log.
COMMANDS = {
    "torchrun-peers-lose-connection.log": f"{TORCHRUN} 3 --monitor-interval 8 ddp_train.py label",
    "torchrun-peers-time-out.log": f"{TORCHRUN} 3 ddp_train.py label linger",
    "torchrun-all-ranks.log": f"{TORCHRUN} 4 ddp_train.py width",
    "torchrun-interleaved.log": f"{TORCHRUN} 4 read_config.py",
    "torchrun-syntax-error.log": f"{TORCHRUN} 4 unparsable.py",
    "torchrun-tee.log": f"{TORCHRUN} 2 --tee 3 --log-dir logs --monitor-interval 8 ddp_train.py label",
    "torchrun-segfault.log": f"{TORCHRUN} 2 --monitor-interval 8 ddp_train.py segfault",
    "torchrun-sigkill.log": f"{TORCHRUN} 2 ddp_train.py kill",
    "torchrun-finished.log": f"{TORCHRUN} 2 ddp_train.py none",
    "accelerate-launch.log": "accelerate launch --multi_gpu --num_processes 2 accelerate_train.py",
    "spawn.log": "python spawn_train.py",
    "dataloader-worker-error.log": "python load_clips.py shape",
    "dataloader-worker-killed.log": "python load_clips.py kill",
    "lightning-finished.log": "python -u lightning_train.py finish",
    "lightning-failed.log": "python -u lightning_train.py fail",
    "lightning-interrupted.log": "exec python -u lightning_train.py long",
    "trainer-finished.log": "python -u finetune.py finish",
    "trainer-failed.log": "python -u finetune.py fail",
    "trainer-nan.log": "python -u finetune.py nan",
    "loop-nan.log": "python regress.py 0.2",
    "loop-finished.log": "python regress.py 0.005",
    "checkpointing-frozen-inputs.log": "python frozen_inputs.py",
    "ray-task-error.log": "python -u ray_job.py task",
    "ray-actor-died.log": "python -u ray_job.py actor",
    "ray-retried.log": "python -u ray_job.py retry",
    "pytest-one-failure.log": f"{PYTEST} -k 'not flattened and not doubles'",
    "pytest-several-failures.log": PYTEST,
    "pytest-short.log": f"{PYTEST} --tb=short --color=yes -k 'flattened or normalised'",
    "pytest-passed.log": f"{PYTEST} -v -k 'normalised or raises'",
    "notebook-out-of-order.ipynb": NOTEBOOK("out-of-order", "1 2 5 3 4 3"),
    "notebook-failed-command.ipynb": NOTEBOOK("failed-command", "1 2 3 4"),
    "notebook-interrupted.ipynb": NOTEBOOK("interrupted", "1 2 3!"),
    "notebook-warnings.ipynb": NOTEBOOK("warnings", "1 2 3 4"),
    "notebook-other-cell.ipynb": NOTEBOOK("other-cell", "1 2 3 4"),
    "nbconvert-dead-kernel.log": NOTEBOOK("dead-kernel", "; jupyter nbconvert --execute --to html dead-kernel.ipynb"),
    "papermill-dead-kernel.log": NOTEBOOK(
        "dead-kernel", "; papermill -l python --log-output dead-kernel.ipynb o.ipynb"
    ),
    "papermill-cell-error.log": NOTEBOOK("other-cell", "; papermill -l python other-cell.ipynb o.ipynb"),
    "pip-build.log": "pip wheel --no-index --no-build-isolation ./extension",
    "uv-build.log": "uv pip install --offline --no-cache --target site --no-build-isolation ./extension",
    "pip-conflict.log": f"{WHEELS} pip install --dry-run --no-index -f wheels speechprep framecodec",
    "pip-no-version.log": f"{WHEELS} pip install --dry-run --no-index -f wheels speechprep melbank==2.4.0",
    "uv-conflict.log": f"{WHEELS} uv pip install --dry-run --no-cache --no-index -f wheels speechprep framecodec",
    "ninja-compiler-error.log": "cmake -G Ninja -S native -B build -DSOURCES=grid.cpp && cmake --build build",
    "make-compiler-error.log": "cmake -S native -B build -DSOURCES=grid.cpp && make -C build",
    "make-linker-error.log": "cmake -S native -B build && make -C build",
    "cmake-configure-error.log": "cmake -S native -B build -DWITH_TORCH=ON",
    "nvcc-compiler-error.log": "make -C native -f kernels.mk",
    "shutdown-noise-after-error.log": "python noisy_exit.py 33",
    "shutdown-noise-after-finish.log": "python noisy_exit.py 32",
    "faulthandler-segfault.log": "python -X faulthandler decode_frames.py; exit",
    "survived-then-finished.log": f"{RESUME} --resume",
    "survived-then-failed.log": f"{RESUME} --resume --out runs/7/model.pt",
    "appended-fail-fail.log": f"{RESUME} --channels 1; {RESUME} --out runs/7/model.pt",
    "appended-fail-finish.log": f"{RESUME} --channels 1; {RESUME}",
    "appended-finish-fail-fail.log": f"{RESUME}; {RESUME} --out runs/7/model.pt; {RESUME} --channels 4",
    "hang-interrupted.log": "exec python prefetch.py",
}
# Ctrl-C is pressed a second after these words are printed.
INTERRUPT_AFTER = {"lightning-interrupted.log": b"Epoch 2", "hang-interrupted.log": b"batch mean"}

# Nothing is inherited, so no setting or secret of this machine can reach a log.
ENVIRONMENT = {
    "LANG": "C.UTF-8",
    "GLOO_SOCKET_IFNAME": "lo",
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "PIP_CONFIG_FILE": os.devnull,
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # keeps Ray on 127.0.0.1 on Linux too
}
# torchrun's store listens on every interface, so each command gets a network that has only loopback.
ISOLATED = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec bash -c "$0"']


def run(name, python, job):
    environment = ENVIRONMENT | {"PATH": f"{python.parent}:/usr/local/bin:/usr/bin:/usr/sbin", "HOME": str(job)}
    log = job / "output"
    with log.open("ab") as output:
        process = subprocess.Popen([*ISOLATED, COMMANDS[name]], cwd=job, env=environment, stdout=output, stderr=output)
        if name in INTERRUPT_AFTER:
            while process.poll() is None and INTERRUPT_AFTER[name] not in log.read_bytes():
                time.sleep(0.1)
            time.sleep(1)
            process.send_signal(signal.SIGINT)
        process.wait()
    return (job / name.removeprefix("notebook-") if name.endswith(".ipynb") else log).read_bytes().decode()


def neutral(text, python, job):
    ask = "import sys; print(sys.prefix, sys.base_prefix, *(p.split('/lib/')[0] for p in sys.path if '/lib/' in p))"
    for prefix in sorted(subprocess.check_output([python, "-Ic", ask], text=True).split(), key=len, reverse=True):
        text = text.replace(prefix, "/opt/env")
    text = re.sub(r"https://[\w.]+/project/", "https://example.org/project/", text.replace(str(job), "/srv/job"))
    return re.sub(rf"\b{re.escape(socket.gethostname())}\b", "node01", text)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would pass on an ignored Ctrl-C
    python = Path(sys.argv[1]).absolute()
    for name in sys.argv[2:] or COMMANDS:
        with tempfile.TemporaryDirectory() as folder:
            job = Path(shutil.copytree(HERE / "programs", f"{folder}/job"))
            (HERE / "recorded" / name).write_bytes(neutral(run(name, python, job), python, job).encode())
        print(name, flush=True)
