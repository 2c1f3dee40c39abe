import json

import pytest
from shortcuts import examined

from triage.intake.attachments import from_upload

VS_CODE_LINK = "<a href='vscode-notebook-cell:/lab/fit.ipynb#W1?line=0'>1</a>"


def printed(text):
    return {"output_type": "stream", "name": "stdout", "text": text}


def raised(name, message, source, number="1"):
    lines = [f"{name}    Traceback (most recent call last)", f"Cell In[9], line 1\n----> {number} {source}"]
    return {"output_type": "error", "ename": name, "evalue": message, "traceback": [*lines, f"{name}: {message}"]}


def report_of(*cells):
    """Each cell is its source, its execution count and its outputs."""
    saved = [{"cell_type": "code", "source": s, "execution_count": n, "outputs": o} for s, n, *o in cells]
    notebook = from_upload("fit.ipynb", json.dumps({"cells": saved, "nbformat": 4}).encode())
    return examined("", by_similarity=False, attachments=[notebook]).report


def undefined(name, source):
    return raised("NameError", f"name '{name}' is not defined", source)


@pytest.mark.parametrize("number", ["1", VS_CODE_LINK])
def test_the_failing_cell_is_cited_and_its_code_is_not_asked_for(number):
    report = report_of(("rows = []", 1), ("rows[0]", 2, raised("IndexError", "list index", "rows[0]", number)))
    assert (report.where.file, report.where.line, report.where.text) == ("cell 2", 1, "rows[0]")
    assert "code" not in report.question


def test_a_failed_install_is_the_cause_of_a_later_import_error():
    refusal = "ERROR: Could not find a version that satisfies the requirement plum==9 (from versions: 1.2)\n"
    missing = raised("ModuleNotFoundError", "No module named 'plum'", "import plum")
    report = report_of(("!pip install plum==9", 1, printed(refusal)), ("import plum", 2, missing))
    assert (report.where.file, report.diagnoses[0].id) == ("cell 1", "install/no-matching-distribution")
    assert "ModuleNotFoundError in cell 2" in report.notices[0]


def test_a_failed_install_of_something_else_is_not():
    refusal = "ERROR: Could not find a version that satisfies the requirement sloe==9 (from versions: 1.2)\n"
    missing = raised("ModuleNotFoundError", "No module named 'plum'", "import plum")
    report = report_of(("!pip install sloe==9", 1, printed(refusal)), ("import plum", 2, missing))
    assert (report.where.file, [other.relation for other in report.others]) == ("cell 2", ["independent"])


@pytest.mark.parametrize("source", ["net = build()", "import plum as net", "from plum import pit, net", "a, net = f()"])
def test_the_cell_that_was_not_run_is_named(source):
    report = report_of((source, None), ("net(x)", 1, undefined("net", "net(x)")))
    assert (report.outcome, "Cell 1 defines it" in report.diagnoses[0].cause) == ("diagnosed", True)


def test_a_cell_that_defines_the_name_too_late_must_move():
    report = report_of(("net(x)", 1, undefined("net", "net(x)")), ("net = build()", None))
    assert "Move cell 2 above cell 1" in report.diagnoses[0].fix


@pytest.mark.parametrize("source", ["def f():\n    net = build()", "net = build()\ndel net", "from net import pit"])
def test_a_name_that_running_all_cells_would_not_define_settles_nothing(source):
    assert report_of((source, 1), ("net(x)", 2, undefined("net", "net(x)"))).outcome == "candidates"


def test_a_kernels_crash_is_known_in_any_language():
    words = ["Der Kernel ist abgestürzt.", "Klicken Sie <a href='https://aka.ms/vscodeJupyterKernelCrash'>hier</a>."]
    report = report_of(("fit()", 1, {"output_type": "error", "ename": "", "evalue": "", "traceback": words}))
    assert (report.ended, report.diagnoses[0].id) == ("failed", "system/notebook-kernel-died")


def test_output_without_a_count_is_from_an_earlier_kernel():
    now, earlier = raised("KeyError", "'plum'", "pick()"), raised("KeyError", "'sloe'", "sort()")
    assert report_of(("pick()", 4, now), ("sort()", None, earlier)).where.file == "cell 1"


@pytest.mark.parametrize(("between", "ended"), [(0, "failed"), (5, "interrupted")])
def test_an_interrupt_is_the_question_once_the_work_has_gone_on(between, ended):
    fine = [("x = 1", n) for n in range(2, 2 + between)]
    stopped = ("fit()", 9, raised("KeyboardInterrupt", "", "fit()"))
    report = report_of(("pick()", 1, raised("KeyError", "'plum'", "pick()")), *fine, stopped)
    assert report.ended == ended
    assert "plum" in str(report.error or report.others[0].error)


def test_a_command_that_refuses_its_arguments_has_failed():
    usage = printed("usage: fit.py [--lr LR]\nfit.py: error: argument --lr: expected one argument\n")
    report = report_of(("!python fit.py --lr", 1, usage), ("print(1)", 2, printed("1\n")))
    assert (report.ended, report.where.file) == ("failed", "cell 1")


def test_a_notebook_that_was_saved_at_work_has_not_finished():
    epochs = printed("".join(f"Epoch {n}/10 loss 0.{n}\n" for n in (1, 2, 3)))
    assert [report_of(("import plum", 1), ("fit()", count, epochs)).ended for count in (None, 2)] == [None, "finished"]


def test_a_broken_notebook_is_read_as_text_and_says_so(tmp_path, cli):
    (tmp_path / "fit.ipynb").write_text(
        '{"cells": [{"outputs": [{"traceback": [\n"IndexError: Target 3 is out of bounds."'
    )
    done = cli(tmp_path / "fit.ipynb")
    assert ("Diagnosed" in done.stdout, "not a whole notebook" in done.stderr) == (True, True)


def test_a_hooks_error_is_not_the_cells():
    hook = printed("Error in callback <bound method Tracker.pause> (for post_run_cell):\n")
    noisy = ("x = 1", 2, hook, raised("BrokenPipeError", "[Errno 32] Broken pipe", "send()"))
    assert report_of(("pick()", 1, raised("KeyError", "'plum'", "pick()")), noisy).error.type == "KeyError"
