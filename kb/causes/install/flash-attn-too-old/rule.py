from kb.facts import Captures, Facts, Finding, decisive


def rule(facts: Facts, captures: Captures) -> Finding:
    return decisive(needed=f"release {captures['needed']} or later")
