"""Where in the user's own code an error arose."""

from collections.abc import Sequence
from pathlib import PureWindowsPath

from kb.facts import Frame, Line
from triage.intake.paste import frames
from triage.intake.paste.scanner import Sighting
from triage.intake.paste.tables.roles import Role
from triage.intake.patterns import Pattern
from triage.intake.run_terms import Where

_MAX_TEXT_CHARS = 200
CELL = Pattern(
    r"(?:(?:Cell|Input) In ?\[|<ipython-input-)(?P<count>\d{1,9})|\.ipynb Cell (?P<position>\d{1,9})"
    r"|[/\\]\d{6,10}\.py$|ipykernel_\d++[/\\]\d++\.py|ipython-input-\d++\.py",
    example="Cell In[3]",
)
_ARROW = Pattern(r"\s*+-*+> *+(?P<line>\d{1,6}) ", example="----> 2 net(x)")
_PLACED = Pattern(
    r"(?:CMake Error at |\d++>)?(?P<path>[^\n]{1,400}?\.\w{1,5})[:(](?P<line>\d{1,9})", example="grid.cu(31): error"
)
_QUOTED_SOURCE = Pattern(r"\s*+\d++ \| (?P<text>.*)", example="   10 |   return side;")
_RANK = Pattern(r"(?:rank ?|default|trainer|^\[\d++,|^\[|^)(?P<rank>\d{1,5})[\]:]", example="[rank3]:")


def of_error(chain: Sequence[Sighting], lines: Sequence[Line]) -> Where | None:
    """Returns the innermost frame in the user's code, of the first error in the chain that has one."""
    if chain[0].role == Role.BUILD:
        return _of_compiler(chain[0], lines)
    own = (frame for sighting in chain for frame in reversed(sighting.frames) if _is_shown(frame))
    frame = next(own, None)
    if frame is None:
        return None
    cell = CELL.search(frame.path)
    number = cell and (cell["count"] or cell["position"])
    file = f"cell {number}" if number else PureWindowsPath(frame.path).name
    text = frame.source.text.strip()[:_MAX_TEXT_CHARS] if frame.source else ""
    return Where(file, frames.line_number(frame) or _arrowed_line(frame, lines), text, frame.path)


def _is_shown(frame: Frame) -> bool:
    """Code that a library runs with `exec`, such as a package's setup.py, has no file that the user could open."""
    return frames.is_own(frame) and (frame.path != "<string>" or frame.source is not None)


def of_cell(number: str | None) -> Where | None:
    return Where(f"cell {number}", None, "", f"cell {number}") if number else None


def rank(sighting: Sighting) -> int | None:
    """Returns the rank that printed the error. torch's own prefix, which stands last, is the surest."""
    found = list(_RANK.finditer(sighting.process))
    return int(found[-1]["rank"]) if found and sighting.frames and "pid=" not in sighting.process else None


def _arrowed_line(frame: Frame, lines: Sequence[Line]) -> int | None:
    """Older IPython gives a line's number only at its arrow."""
    printed = (line.text for line in lines if frame.source and line.line == frame.source.line)
    return next((int(arrow["line"]) for arrow in map(_ARROW.match, printed) if arrow), None)


def _of_compiler(error: Sighting, lines: Sequence[Line]) -> Where | None:
    placed = _PLACED.match(error.error.message)
    if not placed or not frames.is_own(Frame(placed["path"], "", lines[error.start])):
        return None
    quoted = next(filter(None, (_QUOTED_SOURCE.match(line.text) for line in lines[error.end : error.end + 1])), None)
    text = quoted["text"].strip()[:_MAX_TEXT_CHARS] if quoted else ""
    return Where(PureWindowsPath(placed["path"]).name, int(placed["line"]), text, placed["path"])
