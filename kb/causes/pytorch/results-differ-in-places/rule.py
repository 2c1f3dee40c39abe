from kb.facts import RULED_OUT, Captures, Facts, Finding, decisive, possible
from kb.toolkit.closeness import difference


def rule(facts: Facts, captures: Captures) -> Finding:
    found = difference(facts)
    if found is None:
        return possible()
    if found.is_rounding or not found.is_in_few_places:
        return RULED_OUT
    share = f"{found.share:g}%" if found.share else "under 0.1%"
    return decisive(found.line, absolute=f"{found.absolute:.3g}", scale=f"{found.scale:.3g}", share=share)
