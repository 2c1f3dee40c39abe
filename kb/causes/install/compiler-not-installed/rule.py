from kb.facts import Captures, Facts, Finding
from kb.toolkit import if_covered


def rule(facts: Facts, captures: Captures) -> Finding:
    return if_covered(facts)
