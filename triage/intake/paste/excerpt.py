"""The parts of a long log that are worth reading closely, so that the cost of reading is bounded.

Every line is searched. Lines that differ only in their numbers count as one, and the first and last of each are kept.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain, islice
from typing import Any

import re2

from kb.facts import Line
from triage.intake.paste.tables.marks import MARKS
from triage.intake.paste.tables.openings import OPENINGS, Kind
from triage.intake.patterns import Pattern

MAX_EXCEPTIONS = 100

_WHOLE_CHARS, _WHOLE_LINES = 256_000, 10_000
_MAX_CHARS, _MAX_LINES = 1_500_000, 20_000
_BLOCK_CHARS = 32_000
_KINDS_FOR_A_CUE = 8
_COUNTED_EXCEPTIONS = _LINES_FOR_A_MARK = 5000
_MIN_CUE_CHARS = 3
_KEY_CHARS = 100
_MAX_HASHES = 10
_EXCEPTION = b"<exception>"
# What a line is searched for, in lower case and without its digits, besides the cues of the tables.
_EXCEPTION_SIGN = rb"[a-z](?:error|exception)(?:\x1b\[;*m)*(?m::|$)"
_OTHER_CUES = (b"most recent call", b"keyboardinterrupt", b"nan")
_VARYING = re.compile(rb"""\S*[/\\]\S*|'[^']*'|"[^"]*"|[^a-z]""")

Span = tuple[int, int]
_Sorts = dict[bytes, dict[bytes, tuple[Span, Span]]]
"""By cue, and by the words that follow it, the first and last place of a line."""


@dataclass(frozen=True)
class _Reach:
    """How far the text on one side of a line is kept: to whichever limit comes first."""

    lines: int
    chars: int


_ENDS = _Reach(500, 32_000)
_AROUND_AN_EXCEPTION = _Reach(200, 24_000), _Reach(40, 8000)
_AROUND_A_HEAD = _Reach(3, 1000), _Reach(200, 24_000)
_AROUND_A_CUE = _Reach(2, 600), _Reach(6, 1500)


def numbered_lines(text: str) -> tuple[list[Line], int]:
    """Returns the lines that are worth reading, with their numbers, and how many different exceptions are left out.

    A stretch that is left out becomes one blank line.
    """
    if "\n" not in text:
        text = text.replace("\r", "\n")
    is_short = len(text) <= _WHOLE_CHARS and text.count("\n") + text.count("\r") <= _WHOLE_LINES
    spans, unread = ([(0, len(text))], 0) if is_short else _telling_spans(text)
    lines: list[Line] = []
    number, counted = 1, 0
    for start, end in spans:
        number, counted = number + text.count("\n", counted, start), start
        lines += _split(text[start:end] + "\n", number)
    return lines, unread


def first_mentions(text: str, kept: list[Line]) -> Iterator[str]:
    """Yields the first mention in a long log of each of the last hashes in `kept`.

    A part that was left out may reveal that one is a key.
    """
    if len(text) < _BLOCK_CHARS:
        return
    hashes = dict.fromkeys(reversed(re.findall(r"[0-9a-f-]{32,200}+", "\n".join(line.text for line in kept))))
    for found in islice((found for found in hashes if found.count("-") < 5), _MAX_HASHES):
        at = text.find(found)
        yield text[max(at - 300, 0) : at].rpartition("\n")[2] + found


def bounded(lines: list[Line]) -> list[Line]:
    """Thins out the flood of short lines that unescaping or splitting can make of a few."""
    if len(lines) <= _MAX_LINES + _WHOLE_LINES:
        return lines
    kept, _ = numbered_lines("\n".join(line.text.replace("\n", " ") for line in lines))
    return [Line(lines[min(line.line, len(lines)) - 1].line, line.text) for line in kept]


def _split(text: str, first_number: int) -> Iterator[Line]:
    for number, line in enumerate(text.split("\n"), first_number):
        if "\r" in line:  # a progress bar overwrites a line without starting a new one
            yield from (Line(number, part) for part in re.split("\r+", line.strip("\r")))
        else:
            yield Line(number, line)


def _telling_spans(text: str) -> tuple[list[Span], int]:
    """Returns what to keep: the start, for versions, the end, and each sort of error, start and end of a run."""
    by_cue = _from_both_ends(text)
    exceptions = by_cue.pop(_EXCEPTION, {})
    kept = _Selection(text)
    kept.add((0, 0), _ENDS, _ENDS)
    kept.add((len(text), len(text)), _ENDS, _ENDS)
    for cue, lines in sorted(by_cue.items(), key=lambda item: len(item[1])):
        for places in _outermost(lines, _KINDS_FOR_A_CUE):
            for place in places:
                kept.add(place, *(_AROUND_A_HEAD if cue == _OTHER_CUES[0] else _AROUND_A_CUE), share=0.4)
    read = 0
    for first, last in _outermost(exceptions, MAX_EXCEPTIONS):
        read += kept.add(last, *_AROUND_AN_EXCEPTION) & kept.add(first, *_AROUND_AN_EXCEPTION)
    return kept.spans(), len(exceptions) - read


def _outermost(lines: dict[bytes, tuple[Span, Span]], most: int) -> list[tuple[Span, Span]]:
    """Returns the places of the lines that are met last and first, in turn."""
    in_order = sorted(lines.values())
    last_first = sorted(in_order, key=lambda places: places[1], reverse=True)
    in_turn = chain.from_iterable(zip(last_first, in_order[:most], strict=False))
    return list(dict.fromkeys(in_turn))[:most]


def _from_both_ends(text: str) -> _Sorts:
    """Surveys the text from its start, and then from its end for the cues that were too common to follow."""
    blocks, cues = list(_blocks(text)), _cues_of_errors() | _cues_of(MARKS.rows)
    by_cue, followed = _survey(text, blocks, cues)
    for cue, sorts in _survey(text, blocks[::-1], cues - followed)[0].items():
        for key, places in sorts.items():
            _note(by_cue[cue], key, *places)
    return by_cue


def _is_too_common(cue: bytes, sorts: int, lines: int) -> bool:
    if cue == _EXCEPTION:
        return sorts > _COUNTED_EXCEPTIONS
    return sorts > _KINDS_FOR_A_CUE or (lines > _LINES_FOR_A_MARK and cue not in _cues_of_errors())


def _survey(text: str, blocks: Iterable[Span], cues: frozenset[bytes]) -> tuple[_Sorts, frozenset[bytes]]:
    """Returns the places of the lines that hold a cue, and the cues that were followed through all the blocks."""
    by_cue: _Sorts = defaultdict(dict)
    counts: Counter[bytes] = Counter()
    signs = None
    for start, end in blocks:
        common = {cue for cue in cues & counts.keys() if _is_too_common(cue, len(by_cue[cue]), counts[cue])}
        if not (cues := cues - common):
            break
        signs = signs if signs and not common else _signs(cues)
        block = text[start:end].encode("ascii", "replace").lower().replace(b"\r", b"\n")
        without_digits = block.translate(None, b"0123456789")
        if not signs.search(without_digits):
            continue
        shapes = without_digits.split(b"\n")
        last = dict(zip(shapes, range(len(shapes)), strict=True))
        first = dict(zip(reversed(shapes), reversed(range(len(shapes))), strict=True))
        offsets = list(accumulate((len(line) + 1 for line in block.split(b"\n")), initial=start))
        for shape, cue, key in _cued(b"\n".join(last), signs, has_exceptions=_EXCEPTION in cues):
            _note(by_cue[cue], key, *((offsets[at], offsets[at + 1] - 1) for at in (first[shape], last[shape])))
            counts[cue] += 1
    return by_cue, cues


def _note(sorts: dict[bytes, tuple[Span, Span]], key: bytes, earliest: Span, latest: Span) -> None:
    before = sorts.get(key, (earliest, latest))
    sorts[key] = min(before[0], earliest), max(before[1], latest)


def _cued(shapes: bytes, signs: Any, *, has_exceptions: bool) -> Iterator[tuple[bytes, bytes, bytes]]:
    """Yields each line that holds a cue, with the cue and the words that tell it from other lines with that cue."""
    at = 0
    while found := signs.search(shapes, at):
        start, end = shapes.rfind(b"\n", 0, found.start()) + 1, shapes.find(b"\n", found.start())
        at = len(shapes) if end < 0 else end
        shape = shapes[start:at]
        may_raise = has_exceptions and (b"error" in shape or b"exception" in shape)
        exception = _exception_sign().search(shape) if may_raise else None
        cue_at = max(exception.start() - 8, 0) if exception else found.start() - start
        yield shape, _EXCEPTION if exception else found[0], _VARYING.sub(b"", shape[cue_at : cue_at + _KEY_CHARS])


@cache
def _cues_of_errors() -> frozenset[bytes]:
    labelled = (row for row in OPENINGS.rows if row.means.kind != Kind.UNLABELLED)
    return _cues_of(labelled) | {_EXCEPTION, *_OTHER_CUES}


def _cues_of(rows: Iterable[Pattern]) -> frozenset[bytes]:
    cues = (re.sub(r"\d", "", cue.lower()).encode() for row in rows for cue in row.cues)
    return frozenset(cue for cue in cues if len(cue) >= _MIN_CUE_CHARS)


def _signs(cues: frozenset[bytes]) -> Any:
    longest_first = sorted(cues, key=lambda cue: (cue != _EXCEPTION, -len(cue), cue))
    return re2.compile(b"|".join(_EXCEPTION_SIGN if cue == _EXCEPTION else re2.escape(cue) for cue in longest_first))


@cache
def _exception_sign() -> Any:
    return re2.compile(_EXCEPTION_SIGN)


def _blocks(text: str) -> Iterator[Span]:
    start = 0
    while start < len(text):
        limit = start + _BLOCK_CHARS
        end = max(text.rfind(mark, limit - _BLOCK_CHARS // 4, limit) for mark in "\n\r") + 1
        end = end or text.rfind(" ", limit - _BLOCK_CHARS // 4, limit) + 1 or limit
        yield start, end
        start = end


class _Selection:
    """Stretches of a text, within the limits on what is read."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._spans: list[Span] = []
        self._chars = self._lines = 0

    def add(self, line: Span, before: _Reach, after: _Reach, share: float = 1) -> bool:
        """Keeps a line with what stands around it, unless that would take more than `share` of the limits."""
        above = self._text[max(line[0] - before.chars, 0) : line[0]].replace("\r", "\n")
        below = self._text[line[1] : line[1] + after.chars].replace("\r", "\n")
        start = line[0] - _whole_lines(above[::-1], before, is_all=len(above) == line[0])
        end = line[1] + _whole_lines(below, after, is_all=line[1] + len(below) >= len(self._text))
        touched = [span for span in self._spans if span[0] <= end + 1 and span[1] >= start - 1]
        starts, ends = zip((start, end), *touched, strict=True)
        merged = min(starts), max(ends)
        borders = [merged[0], *(border for span in sorted(touched) for border in span), merged[1]]
        new = "".join(self._text[low:high] for low, high in zip(borders[::2], borders[1::2], strict=True))
        chars, lines = self._chars + len(new), self._lines + new.count("\n") + new.count("\r")
        if new and (chars > share * _MAX_CHARS or lines > share * _MAX_LINES):
            return False
        self._spans = [*(span for span in self._spans if span not in touched), merged]
        self._chars, self._lines = chars, lines
        return True

    def spans(self) -> list[Span]:
        return sorted(self._spans)


def _whole_lines(text: str, reach: _Reach, *, is_all: bool) -> int:
    """Returns how much of the text to keep. It ends with a line unless that is too long, lest a secret be cut."""
    lines = text.split("\n", reach.lines + 1)
    if is_all and len(lines) <= reach.lines + 1:
        return len(text)
    whole = len(text) - len(lines[-1]) - 1
    return whole if whole >= 0 else max(text.rfind(" "), 0)
