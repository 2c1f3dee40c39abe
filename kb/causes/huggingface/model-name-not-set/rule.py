import re

from kb.facts import Captures, Facts, Finding, decisive


def rule(facts: Facts, captures: Captures) -> Finding:
    in_address = facts.find(r"Not Found for url: \S+/None\b")
    name = captures.get("name") or ("None" if in_address else "")
    if not name:
        return decisive(name="empty", why="An option or a shell variable was not set.")
    if re.search(r"[${%]", name):
        return decisive(
            name=f"`{name[:110]}`",
            why="Its variable was not expanded: single quotes, YAML, JSON and plain Python strings leave it as it is.",
        )
    return decisive(name=f"`{name[:110]}`", why="An option, configuration key or environment variable was not set.")
