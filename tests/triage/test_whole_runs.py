"""What a reply says of a run as a whole, and what it does not ask for."""

from pathlib import Path

import pytest
from loopback.pastes import LABEL

import triage
from kb import base
from triage.report import markdown, terminal_text

LOGS = Path(__file__).parents[1] / "logs"


@pytest.mark.parametrize(
    ("log", "phrases"),
    [
        ("recorded/torchrun-peers-time-out.log", ["Failed at", "ddp_train", "line 37, on rank 1"]),
        ("recorded/hang-interrupted.log", ["was interrupted", "hung", "batches.get()"]),
        ("recorded/checkpointing-frozen-inputs.log", ["finished", "Survived", "use_reentrant=False"]),
        ("recorded/appended-fail-finish.log", ["The last run finished.", "Earlier", "Given groups=1"]),
        ("recorded/pip-build.log", ["in the build of boxoverlap"]),
        ("written/vllm-aftermath-only.log", ["EngineCore"]),
    ],
)
def test_every_reply_shows_the_course_of_the_run(log, phrases):
    report = triage.diagnose(attachments=[LOGS / log])
    for reply in (terminal_text.render(report, width=2000), markdown.render(report, 4000)):
        assert [phrase for phrase in phrases if phrase not in reply] == []


def test_a_warning_alone_is_still_a_question():
    report = triage.diagnose("UserWarning: None of the inputs have requires_grad=True. Gradients will be None")
    assert (report.ended, report.diagnoses[0].id) == (None, "pytorch/checkpointed-block-gets-no-gradients")


def test_a_whole_log_is_not_asked_for_again(tmp_path):
    text = "ERROR: the plums are not ripe\n"
    (tmp_path / "job.log").write_text(text)
    questions = triage.diagnose(text).question, triage.diagnose(attachments=[tmp_path / "job.log"]).question
    assert ["whole log" in question for question in questions] == [True, False]


@pytest.mark.parametrize("link", ["https://pastebin.com/AbCd1234", "https://gist.github.com/lab/0a1b2c"])
@pytest.mark.parametrize("error", ["", LABEL])
def test_a_link_to_a_paste_site_is_said_to_be_unread(link, error):
    [notice] = triage.diagnose(f"My training fails, the log is at {link}\n\n{error}").notices
    assert f"{link.split('/')[2]} was not read" in notice


def test_a_link_in_an_errors_own_message_gets_no_notice():
    assert triage.diagnose("OSError: cannot reach https://drive.google.com/uc?id=1").notices == ()


def test_an_evaluation_loss_of_nan_is_named_without_condemning_the_training():
    epochs = (f"{{'loss': 0.{9 - n}, 'epoch': {n}}}\n{{'eval_loss': nan, 'epoch': {n}}}\n" for n in (1, 2, 3))
    report = triage.diagnose("".join(epochs) + "{'train_runtime': 250.7}\n")
    [diagnosis] = report.others[0].diagnoses
    assert (report.ended, diagnosis.title) == ("finished", "The evaluation loss is no longer a number from epoch 1 on")
    assert "nothing is learnt" not in diagnosis.cause


def test_every_warning_that_spoils_results_is_explained_after_a_finished_run():
    store = base.current().store
    causes = {cause_id: store.entry(cause_id).cause for cause_id in store.ids()}
    spoiling = {i: c for i, c in causes.items() if c.spoils_results and not c.samples[0].startswith("Traceback")}
    training = "".join(f"Epoch {n}/40 loss 0.{n}\n" for n in range(1, 41)) + "Training complete.\n"
    reports = {i: triage.diagnose(f"Loading data\n{c.samples[0].strip()}\n{training}") for i, c in spoiling.items()}
    explained = {i for i, report in reports.items() if any(d.id == i for o in report.others for d in o.diagnoses)}
    assert (explained, {report.ended for report in reports.values()}) == (set(spoiling), {"finished"})


def test_a_long_logs_last_words_are_looked_up_though_nothing_labels_them():
    unmet = "The following packages have unmet dependencies:\n tensorrt : Depends: libnvinfer8 (= 8.5.3-1) but 8.6.1 is to be installed\n"
    assert triage.diagnose("Reading package lists\n" * 50 + unmet).diagnoses[0].id == "tensorrt/apt-version-conflict"


def test_what_every_rank_prints_is_quoted_once():
    report = triage.diagnose("train.py: error: unrecognized arguments: --fast\n" * 4)
    assert report.error.message == "error: unrecognized arguments: --fast"


def test_the_failing_line_is_not_asked_for_when_it_is_shown():
    error = "RuntimeError: mat1 and mat2 shapes cannot be multiplied (32x784 and 128x10)"
    frames = 'Traceback (most recent call last):\n  File "fit.py", line 7, in <module>\n    net(x)\n'
    assert ["Which line" in triage.diagnose(text).question for text in (error, frames + error)] == [True, False]


def test_the_first_step_with_a_nan_is_found_among_thousands_of_one_length():
    lines = (f"step {n} loss: {'nan' if n >= 2500 else 0.5} lr 0.001 tokens/s 12345 mem 20GB\n" for n in range(6000))
    assert triage.diagnose("".join(lines)).diagnoses[0].title.endswith("from step 2500 on")


def test_a_best_loss_that_starts_at_infinity_is_no_failure():
    assert triage.diagnose("Resuming at epoch 0, best loss: inf").outcome == "no-error"
