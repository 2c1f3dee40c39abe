"""Turns a screenshot into text, rebuilding lines and indentation from the boxes that OCR finds."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median

from triage.intake.attachments import isolation, panes
from triage.intake.attachments.attachment import Attachment, UnusableAttachment
from triage.intake.attachments.panes import Border, TextBox
from triage.intake.paste.grammar import EXCEPTION

_SAME_COLUMN = 0.8  # of a character's width
_NARROWEST_TERMINAL = 75
_STARTS_ANEW = re.compile(
    rf"""\s*+(?:File "|Traceback \(|\[(?:\d\d|[EWIV]\]|TensorRT|rank)|\d{{4}}-\d\d-|{EXCEPTION}(?::|$)"""
    r"|(?:\([\w.-]++\) ?)?(?:\[?[\w.-]++@[\w.-]++[: ]|PS |[A-Z]:\\[^>]*+>)|>>>|\$(?: |$)|(?:class|def|import) )"
)
_SHOWS_ERROR = re.compile(r"^(?!.*\bexcept ).*?(?:Traceback \(|(?i:error|exception)\]? ?:|\[E\]|\bKilled$)", re.M)
# Only where the right reading is beyond doubt. Patterns ignore case, so a wrong case alone needs no repair.
_MISREADINGS = [
    (re.compile(pattern, re.M), replacement)
    for pattern, replacement in (
        (r"·", "."),
        (r"(?<![a-z])[o0]NNX", "ONNX"),
        (r"\bERR[o0]R\b", "ERROR"),
        (r"\bINF[o0]\b", "INFO"),
        (r"(?<=\d)[lI](?=\d|_)|(?<=\bc)l(?=0\b)|(?<=_c)l(?=0d)", "1"),
        (r"(?<=\d)[oO](?=\d)|(?<=cuda:)[oOθ]\b|(?<=\d)θ|θ(?=\d)", "0"),
        (r"\b(mat|batch|conv|bn|fc|layer|norm|linear)l\b", r"\g<1>1"),
        (r"(?<![^\W_])_{1,3} ?(init|call|getattr|getitem|setattr|main|name|torch)(?: ?_{1,3}(?![^\W_])|$)", r"__\1__"),
        (r"( '[\w.]++')(?=[(\w])", r"\1 "),
        (r"(?<=[a-z]{3})(?='[\w.]{2,}+')", " "),
        (r"\bFile(?=\")", "File "),
        (r"^( *+).{0,200}?<[- ]++HERE$", r"\1~~~~ <--- HERE"),
    )
]


def read(name: str, data: bytes, *, needs_sandbox: bool) -> Attachment:
    opened = isolation.run("read_image.py", name, data, needs_sandbox=needs_sandbox)
    seen = opened.results
    found = [seen[str(at)] for at in range(seen["count"]) if str(at) in seen]
    pieces = [TextBox(piece["text"].strip(), *piece["box"]) for piece in found if piece["text"].strip()]
    is_whole = len(found) == seen["count"]
    if not pieces:
        raise UnusableAttachment("no text was found in the image" if is_whole else "its text could not be read in time")
    notices = [f"{name} is an image, so its text was recognised, and a name or number may be misread."]
    if not is_whole:
        share = len(found) / seen["count"]
        notices.append(f"Only the lowest {share:.0%} of the text in {name} was read in time; crop it to the error.")
    text = screen_text(pieces, [Border(*border) for border in seen["borders"]], seen["right_edge"])
    return Attachment(name, "image", text, notices=(*notices, *opened.notices))


def screen_text(pieces: Sequence[TextBox], borders: Sequence[Border], screen_edge: float) -> str:
    """Returns the text of each pane in turn. One with an error comes last, or the others would seem to follow it."""
    texts = [as_text(pane, panes.right_edge(pane, borders, screen_edge)) for pane in panes.split(pieces, borders)]
    return "\n\n".join(sorted(texts, key=lambda text: bool(_SHOWS_ERROR.search(text))))


def as_text(pieces: Sequence[TextBox], right_edge: float) -> str:
    longest = sorted(pieces, key=lambda piece: -len(piece.text))[:10]
    width = max(median((piece.right - piece.left) / len(piece.text) for piece in longest), 1)
    columns = _columns([piece.left for piece in pieces], width)
    rows = _rows(pieces)
    steps = [below[0].middle - above[0].middle for above, below in pairwise(rows)]
    pitch = sorted(steps)[len(steps) // 4] if steps else 1
    wrap = _wrapping_edge(rows, right_edge, width)
    text = _row_text(rows[0], columns, width)
    margin = columns[rows[0][0].left]  # of the rows since the last blank one; an editor above has its own
    for (above, row), step in zip(pairwise(rows), steps, strict=True):
        breaks, line = min(max(round(step / pitch), 1), 3), _row_text(row, columns, width)
        column = columns[row[0].left]
        margin = min(margin, column) if breaks == 1 else column
        short_by = (wrap - above[-1].right) / width
        if breaks == 1 and short_by < 2 and column - margin < 2 and not _STARTS_ANEW.match(_repaired(line)):
            text += " " * (short_by >= _SAME_COLUMN) + line[margin:]
        else:
            text += "\n" * breaks + line
    return _repaired(text)


def _row_text(row: Sequence[TextBox], columns: Mapping[float, int], width: float) -> str:
    text = " " * columns[row[0].left] + row[0].text
    for before, piece in pairwise(row):
        gap = (piece.left - before.right) / width
        text = (text.ljust(columns[piece.left] - 1) if gap > 1.5 else text) + " " * (gap > 0.5) + piece.text
    return text


def _wrapping_edge(rows: Sequence[Sequence[TextBox]], right_edge: float, width: float) -> float:
    """Returns the x position at which a terminal broke its long lines, or infinity if nothing shows that it did."""
    # A status bar may reach further right than the terminal's text, but holds little.
    rows = [row for row in rows if sum(len(piece.text) for piece in row) > _NARROWEST_TERMINAL * 2 / 3] or rows
    edge = max(row[-1].right for row in rows)
    is_wide = (edge - min(row[0].left for row in rows)) / width >= _NARROWEST_TERMINAL
    full_rows = sum(edge - row[-1].right < _SAME_COLUMN * width for row in rows)
    return edge if is_wide and (full_rows > 1 or right_edge - edge < 3 * width) else math.inf


def _rows(pieces: Sequence[TextBox]) -> list[list[TextBox]]:
    height = median(piece.bottom - piece.top for piece in pieces)
    rows: list[list[TextBox]] = []
    for piece in sorted(pieces, key=lambda piece: piece.middle):
        if rows and piece.middle - rows[-1][0].middle < height / 2:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def _columns(lefts: Sequence[float], width: float) -> dict[float, int]:
    """Returns the column of each left edge. Near edges share one, since narrow characters start further right."""
    groups: list[list[float]] = []
    for left in sorted(lefts):
        if groups and left - median(groups[-1]) < _SAME_COLUMN * width:
            groups[-1].append(left)
        else:
            groups.append([left])
    return {left: round((median(group) - median(groups[0])) / width) for group in groups for left in group}


def _repaired(text: str) -> str:
    for pattern, replacement in _MISREADINGS:
        text = pattern.sub(replacement, text)
    return text
