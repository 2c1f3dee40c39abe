"""Inputs that are large in each way that a log can be. benchmarks/limits.py uses them too."""

HEAD = "Traceback (most recent call last):\n"
FRAME = '  File "train.py", line 9, in step\n    loss.backward()\n'
MESSAGE = "grad can be implicitly created only for scalar outputs"
ERROR = f"{HEAD}{FRAME}RuntimeError: {MESSAGE}\n"
LINK = "\nDuring handling of the above exception, another exception occurred:\n\n"
NOISE = "epoch 3 step 1200 loss 0.4182 lr 0.001\n"


def log(megabytes):
    half = NOISE * (megabytes * 500_000 // len(NOISE))
    return half + ERROR + half


def varied_log(megabytes):
    """No two lines are alike, and each holds a word that the reader looks for."""
    letters = str.maketrans("0123456789", "abcdefghij")
    lines = [f"step {n} read shard {str(n).translate(letters)} loss 0.41\n" for n in range(megabytes * 25_000)]
    return "".join(lines[::2]) + ERROR + "".join(lines[1::2])


def around(filler, size=240_000):
    half = filler * (size // 2 // len(filler))
    return f"{half}\n{ERROR}\n{half}"


def _account(number):
    return f"/home/zq{number}/ password=zqzqzq{number}\n"


# Each holds ERROR as its root.
FLOODS = {
    "one 60 MB line": lambda: "0.5, " * 6_000_000 + " ".join(ERROR.split()) + " 0.5," * 6_000_000,
    "100,000 chained errors": lambda: ERROR + f"{LINK}{HEAD}{FRAME}ValueError: no step\n" * 100_000,
    "60 MB of different errors": lambda: varied_log(45).replace("step", "OSError: step") + ERROR,
    "100,000 frames": lambda: HEAD + FRAME * 100_000 + f"RuntimeError: {MESSAGE}\n",
    "240 kB of one-word lines": lambda: around("ok\n"),
    "240 kB of blank lines": lambda: around("\n"),
    "60 MB of blank lines": lambda: around("\n", 60_000_000),
    "240 kB of carriage returns": lambda: around("a\r"),
    "240 kB of code fences": lambda: around("```~"),
    "240 kB of escaped newlines": lambda: around("Error\\n :"),
    "240 kB of warnings": lambda: around("WARNING a\n"),
    "240 kB of names for secrets": lambda: around("token=key "),
    "240 kB of login commands": lambda: around("curl login -u a "),
    "240 kB of slashes": lambda: around("/"),
    "240 kB of people and passwords": lambda: "".join(map(_account, range(6000))) + ERROR,
}
