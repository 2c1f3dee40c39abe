import re

from kb.facts import RULED_OUT, Captures, Facts, Finding, decisive, possible

# One part in a hundred is about the rounding of bfloat16, the coarsest type in common use.
_ROUNDING = 0.01
_FEW_PERCENT = 10
_NUMBER = r"(\d+\.?\d*(?:e[+-]?\d+)?)"


def rule(facts: Facts, captures: Captures) -> Finding:
    text = " ".join((facts.error.message, *(line.text for line in facts.lines)))

    def figure(pattern: str) -> float | None:
        found = re.search(pattern.format(_NUMBER), text, re.I)
        return float(found[1]) if found else None

    absolute = figure("absolute difference(?: among violations)?: {}")
    if absolute is None:
        return possible()
    relative = figure("relative difference(?: among violations)?: {}")
    is_small = absolute <= _ROUNDING or (relative is not None and relative <= _ROUNDING)
    share = figure(r"Mismatch(?:ed elements)?: (?:\d+ / \d+ \()?{}%")
    if is_small or (share is not None and share < _FEW_PERCENT):
        return RULED_OUT
    return decisive(
        facts.find("(?i)absolute difference"), absolute=f"{absolute:.3g}", scale=f"{absolute / _ROUNDING:.3g}"
    )
