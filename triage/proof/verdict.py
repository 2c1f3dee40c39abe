"""Judges the raw runs of a script and its fixed twin."""

import re
import signal
from collections.abc import Sequence
from dataclasses import dataclass

from kb.facts import RootError
from kb.schema import Cause, compiled
from reproducers.job import RunPair
from triage.intake.paste import reader
from triage.intake.paste.tables.openings import Kind
from triage.lookup import evidence
from triage.report.fields import Verdict

_MAX_OBSERVED_CHARS = 2000
_ENVIRONMENT = re.compile(r"(?<![\w<>./-])/[\w<>./-]*?/(?=(?:site|dist)-packages/)")


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    reason: str | None = None
    error: RootError | None = None
    is_from_the_mistake: bool = False
    """Whether the marked step gave `error` and the fix removed it."""

    @property
    def observed(self) -> str:
        """Returns the error without this machine's library paths, because it is committed and posted."""
        return _ENVIRONMENT.sub(".../", str(self.error or ""))[:_MAX_OBSERVED_CHARS]


def judge(cause: Cause, pair: RunPair, harmless: Sequence[str] = ()) -> Judgement:
    """Returns the verdict, which is `reproduced` if the marked step gave this cause's error and the twin ran clean."""
    if pair.obstacle:
        return Judgement("not-run", pair.obstacle)
    broken, fixed = pair.broken, pair.fixed
    died_in_step = broken.status if not broken.step_finished else 0
    error = None if broken.step_text is None else _error(broken.step_text, died_in_step, harmless)
    if error is None:
        if elsewhere := _error(broken.text, broken.status, harmless):
            return Judgement("different-error", "it failed outside its marked step", elsewhere)
        return Judgement("passed", "it does not fail on these versions")
    still = _error(fixed.text, fixed.status, harmless)
    if not evidence.match(cause, error):
        return Judgement("different-error", "it failed with a message that is not this cause's", error, not still)
    if still:
        return Judgement("different-error", f"the fixed script failed too: {str(still)[:200]}", error)
    return Judgement("reproduced", error=error, is_from_the_mistake=True)


def _error(output: str, status: int, harmless: Sequence[str]) -> RootError | None:
    telling = (line for line in output.split("\n") if not any(compiled(pattern).search(line) for pattern in harmless))
    paste = reader.read("\n".join(telling), has_failed=True)
    if paste.kind and paste.kind >= Kind.CRASH:
        return paste.readings[0].error
    if status < 0 or 128 < status < 160:  # bubblewrap reports a signal as a shell does
        return RootError(None, signal.strsignal(abs(status) % 128) or f"signal {status}", 0)
    return RootError(None, f"exit status {status}", 0) if status else None
