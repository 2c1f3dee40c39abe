"""How far apart two results are, from the figures in torch's and NumPy's failed comparisons."""

import re
from dataclasses import dataclass

from kb.facts import Facts, Line

# One part in a hundred is about the rounding of bfloat16, the coarsest type in common use.
_ROUNDING = 0.01
_FEW_PERCENT = 10
_NUMBER = r"(\d+\.?\d*(?:e[+-]?\d+)?)"


@dataclass(frozen=True)
class Difference:
    """The greatest differences that a comparison reports."""

    absolute: float
    relative: float | None
    share: float | None
    """The percentage of the elements that fail."""
    line: Line | None

    @property
    def is_rounding(self) -> bool:
        return self.absolute <= _ROUNDING or (self.relative is not None and self.relative <= _ROUNDING)

    @property
    def is_in_few_places(self) -> bool:
        return self.share is not None and self.share < _FEW_PERCENT

    @property
    def scale(self) -> float:
        """How large the outputs would have to be for rounding to explain it."""
        return self.absolute / _ROUNDING


def difference(facts: Facts) -> Difference | None:
    """Returns the comparison's figures, or None if the paste shows no absolute difference."""
    text = " ".join((facts.error.message, *(line.text for line in facts.lines)))

    def figure(pattern: str) -> float | None:
        found = re.search(pattern.format(_NUMBER), text, re.I)
        return float(found[1]) if found else None

    absolute = figure("absolute difference(?: among violations)?: {}")
    if absolute is None:
        return None
    relative = figure("relative difference(?: among violations)?: {}")
    share = figure(r"Mismatch(?:ed elements)?: (?:\d+ / \d+ \()?{}%")
    return Difference(absolute, relative, share, facts.find("(?i)absolute difference"))
