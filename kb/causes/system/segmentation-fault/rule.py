import re

from kb.facts import Captures, Facts, Finding, possible

_DUMPED_FRAME = re.compile(r'File "(?P<path>[^"]+)", line (?P<line>\d+)')


def rule(facts: Facts, captures: Captures) -> Finding:
    """Names the place of the crash if faulthandler's dump is there. It lists the innermost call first."""
    heading = facts.find(r"Current thread 0x|^Stack \(most recent call first\)")
    for line in facts.lines:
        if not heading or line.file != heading.file or line.line <= heading.line:
            continue
        if (frame := _DUMPED_FRAME.search(line.text)) and not frame["path"].startswith("<frozen"):
            path = "/".join(re.split(r"[\\/]", frame["path"])[-2:])
            return possible(
                line,
                place=f"The dump shows that it crashed at line {frame['line']} of {path}.",
                ask="Does it crash at that place every time, and which packages were changed just before it began?",
            )
    return possible()
