"""Naming the attachment that lines and facts came from."""

from collections.abc import Sequence
from dataclasses import replace

from kb.facts import Facts, Frame, Line
from triage.intake.paste.reader import Aside


def of_lines(lines: Sequence[Line], file: str | None) -> tuple[Line, ...]:
    return tuple(Line(line.line, line.text, file) for line in lines) if file else tuple(lines)


def of_facts(facts: Facts, file: str | None) -> Facts:
    def labelled(frame: Frame) -> Frame:
        source = frame.source and replace(frame.source, file=file)
        return replace(frame, location=replace(frame.location, file=file), source=source)

    return replace(
        facts,
        error=replace(facts.error, file=file),
        frames=tuple(map(labelled, facts.frames)),
        caller=facts.caller and labelled(facts.caller),
        code=of_lines(facts.code, file),
        lines=of_lines(facts.lines, file),
    )


def of_aside(aside: Aside, file: str | None) -> Aside:
    """Labels an aside, unless it names its place already."""
    if file is None or aside.readings[0].error.file:
        return aside
    return replace(aside, readings=tuple(of_facts(facts, file) for facts in aside.readings))
