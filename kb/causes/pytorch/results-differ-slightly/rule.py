from kb.facts import RULED_OUT, Captures, Facts, Finding, decisive, possible
from kb.toolkit.closeness import difference


def rule(facts: Facts, captures: Captures) -> Finding:
    found = difference(facts)
    if found is None:
        return possible()
    return decisive(found.line, absolute=f"{found.absolute:.3g}") if found.is_rounding else RULED_OUT
