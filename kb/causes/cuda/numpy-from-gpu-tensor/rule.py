import re

from kb.facts import Captures, Facts, Finding, decisive

_INSTALLED = re.compile(r"(?:site|dist)-packages|[\\/]lib[\\/]python\d|^<(?:__array_function__|frozen)")


def rule(facts: Facts, captures: Captures) -> Finding:
    """Names the user's own line, because the line that raises is usually deep inside the library that converts."""
    own = next((frame for frame in reversed(facts.frames) if not _INSTALLED.search(frame.path)), None)
    if own is None or own.source is None:
        return decisive()
    return decisive(own.source, place=f"in `{own.source.text.strip()[:110]}`")
