"""The shapes that a run can have, each as small as it can be. tests/logs has whole logs."""

import pytest

from tests.triage.intake.paste.floods import NOISE
from triage.intake.paste import excerpt
from triage.intake.paste.reader import read

LIB = "/env/lib/python3.11/site-packages"
LINK = "\nDuring handling of the above exception, another exception occurred:\n\n"
SHAPES = "RuntimeError: shapes differ"


def traceback(error, *frames):
    frames = frames or [("fit.py", "<module>", "main()")]
    shown = "".join(f'  File "{path}", line 7, in {function}\n    {source}\n' for path, function, source in frames)
    return f"Traceback (most recent call last):\n{shown}{error}\n"


def steps(first, last, total=9):
    return "".join(f"Epoch {n}/{total} loss 0.{n}1\n" for n in range(first, last + 1))


def bar(first, last, total=40):
    return "".join(f"\r{100 * n // total}%|###| {n}/{total} [00:01<00:09]" for n in range(first, last + 1)) + "\n"


def marked(prefix, text):
    return "".join(f"{prefix}{line}\n" for line in text.splitlines())


CAUGHT = traceback("OSError: image is truncated", (f"{LIB}/loader/io.py", "fetch", "decode(raw)"))
OFTEN_CAUGHT = "".join(CAUGHT + steps(n, n + 3, 90) for n in (2, 6, 10))
STOPPED = traceback("KeyboardInterrupt")
SCANCEL = "slurmstepd: error: *** JOB 7 ON node01 CANCELLED AT 2024-02-03T04:05:06 ***\n"

# The text, how it ended, and its root error.
RUNS = {
    "a caught error, then the last epoch": (steps(1, 2) + CAUGHT + steps(3, 9), "finished", None),
    "a log that just stops": (steps(1, 40, 90), None, None),
    "early stopping, then results": (
        steps(1, 4, 900) + "Early stopping at epoch 4\n" + bar(1, 40) + "Results saved\n",
        "finished",
        None,
    ),
    "a job's statistics after an install": (
        "Collecting plum\nSuccessfully installed plum-1.2\nJob ID: 7\nWARNING: statistics are rough for RUNNING jobs.\n",
        "finished",
        None,
    ),
    "a job's closing words after a failure": (steps(1, 2) + traceback(SHAPES) + "Job finished\n", "failed", SHAPES),
    "standard output that is flushed after the traceback": (traceback(SHAPES) + steps(1, 4), "failed", SHAPES),
    "Ctrl-C": (steps(1, 3) + STOPPED, "interrupted", None),
    "Ctrl-C in two processes at once": (steps(1, 3) + traceback("KeyboardInterrupt" * 2), "interrupted", None),
    "Ctrl-C, and a new run": (bar(1, 9) + STOPPED + bar(2, 43, 43), "finished", None),
    "Ctrl-C while a failed run winds up": (
        traceback(SHAPES) + LINK + traceback("KeyboardInterrupt", ("fit.py", "<module>", "wandb.finish()")),
        "failed",
        SHAPES,
    ),
    "Ctrl-C in the work that a handler turned to": (
        traceback("ValueError: no cache") + LINK + traceback("KeyboardInterrupt", ("fit.py", "<module>", "tune(net)")),
        "interrupted",
        None,
    ),
    "Ctrl-C inside a library's own try": (
        traceback("AttributeError: no fileno", (f"{LIB}/PIL/ImageFile.py", "_save", "fp.fileno()"))
        + LINK
        + traceback("KeyboardInterrupt", ("fit.py", "<module>", "picture.save(path)")),
        "interrupted",
        None,
    ),
    "scancel": (steps(1, 3) + SCANCEL, "interrupted", None),
    "a step that is cancelled because MPI aborted": (
        "MPI_ABORT was invoked on rank 1\n" + SCANCEL.replace("JOB 7", "STEP 7.0"),
        "failed",
        "MPI_ABORT was invoked on rank 1",
    ),
    "a thread dies after the main one": (
        traceback(SHAPES) + "Exception in thread uploader:\n" + CAUGHT,
        "failed",
        SHAPES,
    ),
    "a rank's lost connection is printed first": (
        marked("[rank0]: ", traceback("RuntimeError: Connection closed by peer"))
        + marked("[rank1]: ", traceback(SHAPES)),
        "failed",
        SHAPES,
    ),
    "two processes print into one line": (traceback("KeyErrorKeyError: : 'a''a'"), "failed", "KeyError: 'a'"),
    "an error that introduces another's traceback": (
        traceback("RuntimeError: The actor failed to start, because:") + "\n" + CAUGHT,
        "failed",
        "OSError: image is truncated",
    ),
    "a library tries to decode a path, and then explains": (
        traceback(
            "binascii.Error: Incorrect padding",
            (f"{LIB}/launcher/config.py", "load", "decode(path)"),
            ("/env/lib/python3.11/base64.py", "b64decode", "return a2b_base64(s)"),
        )
        + LINK
        + traceback("ValueError: Expected an existing file"),
        "failed",
        "ValueError: Expected an existing file",
    ),
    "other output follows a message of one line": (
        traceback("NameError: name 'net' is not defined") + "Preparing the data\n",
        "failed",
        "NameError: name 'net' is not defined",
    ),
    "a kill in the middle of a line": ("test_net.py::test_fit Killed\n", "failed", "Killed"),
    "an error that the run has often survived": (OFTEN_CAUGHT + CAUGHT, None, None),
    "the same error, when nothing catches it": (
        OFTEN_CAUGHT + traceback("OSError: image is truncated"),
        "failed",
        "OSError: image is truncated",
    ),
    "more output than a buffer holds, and a closing word": (
        traceback(SHAPES) + "the picture shows a plum on a table\n" * 300 + "All done\n",
        "finished",
        None,
    ),
    "a server answers after an error": (
        f'Application startup complete\n{CAUGHT}"GET /health HTTP/1.1" 200 OK\nApplication shutdown complete\n',
        "interrupted",
        None,
    ),
    "a library does without what it could not import": (
        traceback("OSError: no kernels", (f"{LIB}/quant/native.py", "<module>", "load()"))
        + "\nUsing the slow path\nDevice set to cpu\nReading the prompts\n",
        None,
        None,
    ),
    "an installed script fails": (
        traceback(SHAPES, (f"{LIB}/tool/hooks.py", "<module>", "main()")) + "\nSee the log\nor the guide\nfor help\n",
        "failed",
        SHAPES,
    ),
    **{
        f"an error, then {name}": (traceback(SHAPES) + after, "failed", SHAPES)
        for name, after in {
            "code that prints success": "\n```\nloss = 0.0\nprint('Finished Training')\n```\n",
            "a run for comparison": f"\nOn my CPU it works:\n$ python fit.py\n{steps(1, 9)}Training complete.\n",
            "the whole of standard output": f"{steps(1, 9)}Finished Training\n",
            "a tracker's summary": marked("wandb:   ", "loss 0.6\nepoch 1\nstep 200\n") + "wandb: Synced 5 files\n",
            "a job's epilogue": "State: COMPLETED (exit code 0)\n" + "Resource: none\n" * 30,
        }.items()
    },
    "a message, then a person's words": (f"{SHAPES}\nTraining finished fine with less data.\n", "failed", SHAPES),
    "another rank goes on": (
        marked("[rank2]: ", traceback(SHAPES)) + marked("[rank0]: ", steps(1, 7) + "Saved model"),
        "failed",
        SHAPES,
    ),
    "a logged failure, and words from a finally": (
        f"{steps(1, 3)}ERROR Training failed\n{CAUGHT}INFO Run finished\n",
        "failed",
        "OSError: image is truncated",
    ),
    "unittest, then another test's output": (
        f"ERROR: test_a (tests.Net)\n{CAUGHT}\nFAILED (errors=1)\n{steps(1, 9)}Training complete\n",
        "failed",
        "OSError: image is truncated",
    ),
    "Ctrl-C, then a run that fails at once": (STOPPED + "Using cuda\n" + traceback(SHAPES), "failed", SHAPES),
    "the user's handler of Ctrl-C fails": (STOPPED + LINK + traceback(SHAPES), "failed", SHAPES),
    "an unused part of the loss is NaN": (steps(1, 9).replace("loss", "aux_loss nan loss"), "finished", None),
    "an error that the NaN led to": (
        f"{steps(1, 3)}Epoch 4/9 loss nan\n{traceback('ValueError: Input contains NaN.')}",
        "failed",
        "Epoch 4/9 loss nan",
    ),
    "Hydra refuses its configuration": (
        steps(1, 3)
        + "Cannot find primary config 'plum'.\n\nSet the environment variable HYDRA_FULL_ERROR=1 for a complete stack trace.\n",
        "failed",
        "Cannot find primary config 'plum'.",
    ),
    "a program says that it was interrupted": (steps(1, 3) + "INFO Training interrupted.\n", "interrupted", None),
    "a cancelled job's exit code 0": (steps(1, 3) + "State: CANCELLED (exit code 0)\n", None, None),
    "a loss that turns NaN": (
        steps(1, 3) + "Epoch 4/9 loss nan\nEpoch 5/9 loss nan\nTraining complete.\n",
        "failed",
        "Epoch 4/9 loss nan",
    ),
    "a loss that recovers": (steps(1, 3) + "Epoch 4/9 loss nan\n" + steps(5, 9), "finished", None),
}


@pytest.mark.parametrize("name", RUNS)
def test_the_ending_and_the_root(name):
    text, ended, root = RUNS[name]
    paste = read(text)
    assert (paste.run.ended, str(paste.readings[0].error) if paste.readings else None) == (ended, root)


def test_an_error_that_is_logged_and_then_printed_is_listed_once():
    paste = read(f"Could not load the sample: image is truncated\n{CAUGHT}{steps(1, 9)}")
    assert [str(aside.readings[0].error) for aside in paste.run.asides] == ["OSError: image is truncated"]


def test_a_build_in_docker_names_its_package_and_no_line_of_the_users():
    build = traceback("ModuleNotFoundError: No module named 'torch'", ("<string>", "<module>", "")).replace(
        "    \n", ""
    )
    failed = "ERROR: Failed to build 'git+https://example.org/lab/plum3d.git@v1' when getting requirements\n"
    run = read(marked("#7 51.70 ", build + failed)).run
    assert (run.ended, run.building, run.where) == ("failed", "plum3d", None)


def kinds_of_error(count):
    names = ("".join(chr(97 + int(digit)) for digit in f"{n:03}") for n in range(count))
    caught = (traceback(f"OSError: bad {name}", (f"{LIB}/loader/io.py", "fetch", "decode(raw)")) for name in names)
    return [text + NOISE * 150 for text in caught]


def test_the_root_is_found_among_many_errors_of_a_large_log():
    before, after = kinds_of_error(60)[:30], kinds_of_error(60)[30:]
    fatal = marked("[rank2]: ", traceback(SHAPES))
    end = marked("[rank0]: ", traceback("RuntimeError: Connection closed by peer"))
    paste = read("".join((*before, fatal, *after, end)))
    assert (str(paste.readings[0].error), paste.run.rank, paste.run.notices) == (SHAPES, 2, ())


def test_errors_that_were_not_read_are_counted():
    [notice] = read("".join(kinds_of_error(excerpt.MAX_EXCEPTIONS + 50)) + traceback(SHAPES)).run.notices
    assert "too many different errors" in notice
