"""Windows PowerShell turns a redirected program's standard error into a record of its own, and wraps its lines."""

from itertools import pairwise

from kb.facts import Line
from triage.intake.paste import wrapped_lines
from triage.intake.patterns import Pattern

_RECORD_END = Pattern(
    r"\s*+\+ FullyQualifiedErrorId *+: NativeCommandError", example="    + FullyQualifiedErrorId : NativeCommandError"
)
_COMMAND = Pattern(r"\+ ", example="+ python train.py")
_PROGRAM = Pattern(r"[^\s:]{1,200}+ :(?: |$)", example="python : Traceback")
_MAX_RECORD_LINES = 30
_MIN_WIDTH = 79


def unwrap(lines: list[Line]) -> list[Line]:
    ends = [at for at, line in enumerate(lines) if _RECORD_END.match(line.text)]
    if not ends:
        return lines
    kept: list[Line] = []
    start = 0
    for end in ends:
        kept += _without_record(lines[start:end])
        start = end + 1
        if start < len(lines) and not lines[start].text.strip():
            start += 1
    return _join(kept + lines[start:])


def _without_record(lines: list[Line]) -> list[Line]:
    """Removes PowerShell's error record.

    That ends in `python : FIRST LINE`, the command's place in the user's language, `+ COMMAND` and a category.
    """
    recent = range(max(len(lines) - _MAX_RECORD_LINES, 0), len(lines))
    command = next((at for at in recent if _COMMAND.match(lines[at].text)), len(lines))
    for at in reversed(range(recent.start, command - 1)):
        if program := _PROGRAM.match(lines[at].text):
            return [*lines[:at], Line(lines[at].line, lines[at].text[program.end() :]), *lines[at + 1 : command - 1]]
    return lines[:command]


def _join(lines: list[Line]) -> list[Line]:
    """Joins the lines that PowerShell wrapped, each of which ends in the space at which it did."""
    breaks = {}
    for at, (line, after) in enumerate(pairwise(lines)):
        word = after.text.partition(" ")[0]
        if word and line.text.endswith(" ") and len(line.text) + len(word) >= _MIN_WIDTH:
            breaks[at] = ""
    return wrapped_lines.joined_at(lines, breaks)
