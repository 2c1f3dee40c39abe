"""Reads each whole log. README.md says how to take new snapshots."""

import os
import re
import tomllib
from pathlib import Path

import pytest

from triage import diagnose

FOLDER = Path(__file__).parent
TRUTH = tomllib.loads((FOLDER / "truth.toml").read_text(encoding="utf-8"))


def first_line(error):
    return str(error).partition("\n")[0][:160].rstrip()


def place(where):
    return where and (where.file if where.file.startswith("cell ") else f"{where.file}:{where.line}")


def snapshot(report):
    where = report.where
    rows = [
        ("ended", report.ended),
        ("outcome", report.outcome),
        ("error", report.error and first_line(report.error)),
        ("where", where and ": ".join(str(part) for part in (where.file, where.line, where.text) if part)),
        ("rank", report.rank),
        ("building", report.building),
        *(("cause", diagnosis.id) for diagnosis in report.diagnoses if diagnosis.evidence),
        *(
            (other.relation, first_line(other.error) + "".join(f" -> {d.id}" for d in other.diagnoses[:1]))
            for other in report.others
        ),
        *(("notice", notice) for notice in report.notices),
        ("question", report.question),
    ]
    return "".join(f"{name:<12}{value}\n" for name, value in rows if value is not None)


def test_every_log_has_its_truth_and_its_snapshot():
    logs = {str(path.relative_to(FOLDER)) for folder in ("recorded", "written") for path in (FOLDER / folder).iterdir()}
    assert logs == set(TRUTH)
    assert {f"{Path(log).name}.txt" for log in logs} == {path.name for path in (FOLDER / "snapshots").iterdir()}


@pytest.mark.parametrize("log", TRUTH)
def test_a_log_is_read_as_it_was_made(log):
    report, truth = diagnose(attachments=[FOLDER / log]), TRUTH[log]
    kept = FOLDER / "snapshots" / f"{Path(log).name}.txt"
    if os.environ.get("NEW_SNAPSHOTS"):
        kept.write_text(snapshot(report), encoding="utf-8")

    assert report.ended == truth.get("ended")
    if "root" in truth:
        assert truth["root"] in re.sub(r"\s+", " ", str(report.error))
    else:
        assert (report.outcome, report.error) == ("no-error", None)
    assert place(report.where) == truth.get("where")
    for other in truth.get("others", ()):
        assert [o.relation for o in report.others if other["error"] in str(o.error)][:1] == [other["relation"]]
    assert snapshot(report) == kept.read_text(encoding="utf-8")
