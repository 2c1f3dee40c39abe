"""Sorts the text on a screen into its windows and panes, so that lines that lie side by side are not read as one."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

_WORD = re.compile(r"[^\W\d_]{2}")  # line numbers and icons are no pane
_MOST_PANES = 64
# These three are in heights of a line.
_GUTTER = 1.5
_WIDEST_TABLE_COLUMN = 16
_BLANK_BETWEEN_WINDOWS = 6


@dataclass(frozen=True)
class TextBox:
    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2


class Border(NamedTuple):
    """An upright line, or a change of background."""

    x: float
    top: float
    bottom: float

    def is_beside(self, piece: TextBox) -> bool:
        return self.top <= piece.middle <= self.bottom


Pane = Sequence[TextBox]


def split(pieces: Pane, borders: Sequence[Border]) -> list[Pane]:
    """Returns the panes from top to bottom and from left to right. `borders` has the longest first."""
    done: list[Pane] = []
    pending = [pieces]
    while pending and len(done) + len(pending) < _MOST_PANES:
        pane = pending.pop()
        height = median(piece.bottom - piece.top for piece in pane)
        if parts := _at_border(pane, borders, height) or _at_gutter(pane, height) or _at_blank(pane, height):
            pending += filter(None, reversed(parts))
        else:
            done.append(pane)
    return done + pending[::-1]


def right_edge(pane: Pane, borders: Sequence[Border], screen_edge: float) -> float:
    longest = max(pane, key=lambda piece: len(piece.text))
    beyond = (border.x for border in borders if border.is_beside(longest) and border.x >= longest.right - 2)
    return min(beyond, default=screen_edge)


def _at_border(pane: Pane, borders: Sequence[Border], height: float) -> list[Pane]:
    """Cuts along a border with words on both sides, and on past its ends as far as no text is in the way."""
    worded = [piece for piece in pane if _WORD.search(piece.text)]
    for border in borders:
        if len({piece.centre < border.x for piece in worded if border.is_beside(piece)}) < 2:
            continue
        across = [piece for piece in pane if piece.left + height < border.x < piece.right - height]
        if any(map(border.is_beside, across)):
            continue
        top = max((piece.bottom for piece in across if piece.middle < border.top), default=-math.inf)
        bottom = min((piece.top for piece in across if piece.middle > border.bottom), default=math.inf)
        top, bottom = min(top, border.top), max(bottom, border.bottom)
        between = [piece for piece in pane if top <= piece.middle <= bottom]
        above, below = [p for p in pane if p.middle < top], [p for p in pane if p.middle > bottom]
        return [above, *_sides(between, border.x), below]
    return []


def _at_gutter(pane: Pane, height: float) -> list[Pane]:
    """Cuts along a blank band from top to bottom, unless it parts the columns of a table."""
    for x in _gaps([(piece.left, piece.right) for piece in pane], _GUTTER * height):
        sides = _sides(pane, x)
        if not all(any(_WORD.search(piece.text) for piece in side) for side in sides):
            continue
        left, right = sides
        is_wide = all(max(p.right - p.left for p in side) > _WIDEST_TABLE_COLUMN * height for side in sides)
        if is_wide or any(all(abs(piece.middle - mate.middle) > height / 3 for mate in left) for piece in right):
            return sides
    return []


def _at_blank(pane: Pane, height: float) -> list[Pane]:
    gaps = list(_gaps([(piece.top, piece.bottom) for piece in pane], _BLANK_BETWEEN_WINDOWS * height))
    bands = pairwise([-math.inf, *gaps, math.inf]) if gaps else ()
    return [[piece for piece in pane if top <= piece.middle < bottom] for top, bottom in bands]


def _sides(pane: Pane, x: float) -> list[Pane]:
    return [[piece for piece in pane if piece.centre < x], [piece for piece in pane if piece.centre >= x]]


def _gaps(spans: Sequence[tuple[float, float]], least: float) -> Iterator[float]:
    """Yields the middle of each stretch longer than `least` that lies between the spans."""
    reached = min(spans)[1]
    for start, end in sorted(spans):
        if start - reached > least:
            yield (start + reached) / 2
        reached = max(reached, end)
