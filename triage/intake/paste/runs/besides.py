"""The errors and warnings that a report lists besides the root, each once."""

from collections.abc import Iterable, Iterator, Sequence

from triage.intake.paste.runs import root
from triage.intake.paste.runs.incidents import Bearing, Incident
from triage.intake.paste.runs.output import Output, shape
from triage.intake.paste.scanner import Sighting
from triage.intake.paste.tables.marks import Mark
from triage.intake.paste.tables.openings import Kind
from triage.intake.paste.tables.roles import SAY_WHY, Role
from triage.intake.run_terms import Relation

_MAX_ERRORS, _MAX_WARNINGS = 10, 30
_MIN_QUOTED_CHARS, _QUOTED_CHARS = 15, 45


def errors(
    standing: Sequence[Incident], passed: dict[Incident, Relation], readings: Sequence[Sighting], output: Output
) -> Iterator[tuple[Relation, list[Sighting]]]:
    """Yields each different error besides the root. What merely followed from another is left out."""
    is_parallel = bool(output.marks[Mark.TESTS]) or root.has_several_processes(standing)
    beside: dict[Incident, Relation] = {}
    for incident in standing:
        if incident.role == Role.LIMIT and readings[0].role == Role.FAULT:
            beside[incident] = "independent"
        elif incident.is_raised_fault and readings[0].role != Role.BUILD:
            if is_parallel:
                beside[incident] = "independent"
            elif incident.top < readings[0].top:
                beside[incident] = "survived" if incident.bearing == Bearing.HANDLED else "earlier-run"
    passed = {incident: passed[incident] for incident in _without_echoes(passed, standing)}
    if readings and readings[0].role == Role.LIMIT:  # a scheduler says it in several places
        passed = {i: relation for i, relation in passed.items() if i.role != Role.LIMIT}
    latest_first = sorted(passed.items(), key=lambda item: (-item[0].kind, -item[0].top))
    told = list(readings)
    likenesses: set[str] = set()
    for incident, relation in (*beside.items(), *latest_first):
        is_telling = incident.role in SAY_WHY or (
            incident.role in (Role.NOISE, Role.AFTERMATH) and not readings and relation == "survived"
        )
        if not is_telling or incident.likeness in likenesses or len(told) >= len(readings) + _MAX_ERRORS:
            continue
        likenesses.add(incident.likeness)
        if not any(root.is_repeat(own, other) or _quotes(own, other) for own in incident.readings for other in told):
            told.append(incident.readings[0])
            yield relation, incident.readings[: root.MAX_READINGS]


def _without_echoes(passed: Iterable[Incident], standing: Iterable[Incident]) -> Iterator[Incident]:
    """Leaves out a logged line that only heads a traceback, or goes on from the logged error above it."""
    in_order = sorted(passed, key=lambda incident: incident.top)
    headings = {incident.top for incident in (*in_order, *standing) if incident.kind == Kind.EXCEPTION}
    burst_end = -1
    for incident in in_order:
        if incident.kind == Kind.EXCEPTION or (incident.top > burst_end and incident.end not in headings):
            yield incident
        burst_end = -1 if incident.kind == Kind.EXCEPTION else incident.end + 1


def _quotes(one: Sighting, other: Sighting) -> bool:
    """Returns whether a logged line only quotes an error that is told elsewhere."""
    messages = one.error.message, other.error.message
    return any(
        len(quoted) > _MIN_QUOTED_CHARS and shape(quoted)[:_QUOTED_CHARS] in shape(quoting)
        for quoted, quoting in (messages, messages[::-1])
    )


def without_quotations(printed: Sequence[Incident], passed: Iterable[Incident]) -> list[Incident]:
    """Returns the warnings other than those in which the program only repeats an exception that it caught."""
    caught = {incident.likeness: incident.chain[-1] for incident in passed if incident.kind == Kind.EXCEPTION}
    quoted = list(caught.values())[-_MAX_ERRORS:]
    return [warning for warning in printed if not any(_quotes(warning.chain[0], error) for error in quoted)]


def warnings(printed: Sequence[Incident]) -> list[tuple[Relation, list[Sighting]]]:
    distinct = {incident.likeness: incident for incident in reversed(printed)}
    ordered = sorted(distinct.values(), key=lambda i: (i.chain[0].error.type is None, i.kind == Kind.UNLABELLED, i.top))
    return [("survived", incident.readings) for incident in ordered[:_MAX_WARNINGS]]
