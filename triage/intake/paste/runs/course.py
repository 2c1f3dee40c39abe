"""The course of the last run in a text: what it survived, what ended it, and what earlier runs met."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kb.facts import Line, RootError
from triage.intake.paste.runs import besides, fates, incidents, losses, root
from triage.intake.paste.runs.incidents import Bearing, Incident
from triage.intake.paste.runs.output import SHORT_TEXT_LINES, Output
from triage.intake.paste.scanner import Scan, Sighting
from triage.intake.paste.tables.marks import MARKS, Mark
from triage.intake.paste.tables.openings import Kind
from triage.intake.paste.tables.roles import SAY_WHY, Role
from triage.intake.run_terms import Ending, Relation

_LAST_LINES = 2


@dataclass(frozen=True)
class Course:
    ended: Ending | None
    readings: list[Sighting] = field(default_factory=list)
    """The root error, then those that came with it."""
    others: list[tuple[Relation, list[Sighting]]] = field(default_factory=list)
    """The readings of each other error, and then of each warning. The most relevant come first."""
    placed_by: list[Sighting] = field(default_factory=list)
    """The errors whose frames may show where the run was, the most telling first."""
    is_log: bool = False
    """The text shows a run that met no failure, so none of its lines is a question."""
    is_nan: bool = False
    building: str | None = None
    cell: str | None = None
    """The number of the notebook's cell that was running."""
    start: int = 0
    """The index of the line at which the root error's output begins."""


def of_scan(lines: Sequence[Line], found: Scan, *, has_failed: bool = False) -> Course:
    """With `has_failed`, the run is known to have failed, whatever its last lines say."""
    output = Output(lines, found)
    everything = incidents.of_sightings(found.sightings, lines)
    errors = [incident for incident in everything if not incident.is_warning]
    start, passed = fates.of_errors(errors, output, has_failed=has_failed)
    first = everything[0].top if everything else 0
    solved_until = max((s.end for s in found.sightings if s.kind == Kind.EXCEPTION and s.end <= first), default=0)
    run = [incident for incident in everything if incident.top >= start]
    standing = [incident for incident in errors if incident not in passed]
    warnings = besides.without_quotations([incident for incident in run if incident.is_warning], passed)
    is_stopped = _is_interrupted(standing, output)
    readings = [] if is_stopped else root.readings(standing, run, output)
    if is_stopped:
        passed |= {i: "independent" for i in standing if i.is_raised_fault}
    others = list(besides.errors(standing if readings else (), passed, readings, output))
    nan, in_evaluation = losses.turned_nan(output, found.loose_lines, start)
    if in_evaluation:
        others.insert(0, ("survived", [in_evaluation]))
    if nan and readings and nan.start < readings[0].start and losses.NOT_FINITE.search(readings[0].text):
        readings = [nan, *readings]
    elif nan and readings and readings[0].role in (Role.FAULT, Role.BUILD) and readings[0].kind > Kind.LOGGED:
        others.insert(0, ("independent", [nan]))
    elif nan:
        others[:0] = [("independent", readings)] if readings and readings[0].role in SAY_WHY else []
        readings = [nan]
    all_others = others + besides.warnings(warnings)
    if readings:
        own = [incident for incident in standing if incident.top <= readings[0].start < incident.end]
        return Course(
            "failed" if has_failed or not _went_on(readings[0], own, standing, output) else None,
            readings,
            all_others,
            [readings[0], *_with_the_root(own, standing)],
            is_nan=readings[0] is nan,
            building=_building(readings[0], standing, output),
            cell=next((output.groups[at]["cell"] for at in output.between(Mark.CELL, 0, readings[0].start)[-1:]), None),
            start=max(_section_start(readings, everything), solved_until),
        )
    if is_stopped or (output.has_stopped() and not has_failed):
        interrupts = [s for incident in standing for s in incident.chain if s.role == Role.INTERRUPT]
        return Course("interrupted", [], all_others, interrupts, is_log=True)
    is_long = output.amount(0) > SHORT_TEXT_LINES or output.carries_on(warnings[-1].end if warnings else 0)
    is_log = bool(passed) or (is_long and not output.is_told)
    if not has_failed and output.closes(start) and (is_log or _shows_a_run(output)):
        return Course("finished", [], all_others, is_log=True)
    if has_failed and (last_words := _last_words(output, everything)):
        return Course("failed", [last_words], all_others)
    ended: Ending | None = "failed" if has_failed else None
    if asked := [incident for incident in warnings if not is_log or _are_last_words(incident, output)]:
        return Course(ended, root.of_warnings(asked, output), others, start=max(start, solved_until))
    return Course(ended, [], all_others, is_log=is_log and not has_failed)


def _last_words(output: Output, everything: Sequence[Incident]) -> Sighting | None:
    """Returns a failed program's last line, as `sys.exit` prints it, unless that is progress or has a label."""
    at = output.plain[-1] if output.plain else None
    if at is None or at in output.groups or any(incident.end > at for incident in everything):
        return None
    line = output.lines[at]
    return Sighting(Kind.UNLABELLED, RootError(None, line.text.strip(), line.line), at, at + 1, top=at)


def _are_last_words(incident: Incident, output: Output) -> bool:
    is_last = output.amount(incident.end) < _LAST_LINES and not output.between(Mark.SERVING, incident.end)
    return incident.kind == Kind.UNLABELLED and is_last


def _shows_a_run(output: Output) -> bool:
    """A closing word alone may be a person's."""
    return output.succeeds(0) or (bool(output.marks[Mark.STEP]) and not output.is_told)


def _is_interrupted(standing: Sequence[Incident], output: Output) -> bool:
    """An interrupt counts unless a failure came first, the system gives its own reason, or a later run failed."""
    first = next((i for i in standing if i.role in (Role.INTERRUPT, Role.FAULT, Role.BUILD, Role.CRASH)), None)
    is_limited = any(incident.role == Role.LIMIT for incident in standing)
    fails_anew = any(i.ends_the_users_program or (output.is_told and i.is_raised_fault) for i in standing)
    return first is not None and first.role == Role.INTERRUPT and not (is_limited or fails_anew)


def _with_the_root(own: Sequence[Incident], standing: Sequence[Incident]) -> list[Sighting]:
    """Returns the root's own chain, then what a parent raised on hearing of it. Another rank was elsewhere."""
    has_ranks = any("rank" in incident.chain[0].text or "rank" in incident.process for incident in standing)
    parents = [i for i in standing if i.role in (Role.ANNOUNCEMENT, Role.AFTERMATH) and not has_ranks]
    return [sighting for incident in (*own, *parents) for sighting in incident.chain] if own else []


def _went_on(error: Sighting, own: Sequence[Incident], standing: Sequence[Incident], output: Output) -> bool:
    """Returns whether the text leaves it open that this error ended the run."""
    if not own or error.kind == Kind.UNLABELLED or output.marks[Mark.TESTS]:
        return False
    if all(incident.role == Role.NOISE for incident in standing):
        return True
    return own[0].bearing != Bearing.FATAL and output.carries_on(standing[-1].end)


def _building(error: Sighting, standing: Sequence[Incident], output: Output) -> str | None:
    """Returns the package whose build the error ended."""
    named = output.between(Mark.BUILT, error.start) or output.between(Mark.BUILT, standing[0].top if standing else 0)
    if not named and any("subprocess-exited" in incident.chain[0].text for incident in standing):
        named = output.between(Mark.FETCHED, 0, error.start)[-1:]
    if named:
        return output.groups[named[0]]["package"].rstrip(".").removesuffix(".git")
    hits = (MARKS.first(incident.chain[-1].text) for incident in standing if incident.role == Role.ANNOUNCEMENT)
    return next((hit.groups["package"] for hit in hits if hit and hit.means == Mark.BUILT), None)


def _section_start(readings: Sequence[Sighting], everything: Sequence[Incident]) -> int:
    """Returns the line at which the root's output begins: after the last unrelated exception."""
    first = min(sighting.start for sighting in readings)
    raised = (i for i in everything if i.is_raised_fault and i.end <= first)
    return max((i.end for i in raised if not root.is_repeat(i.readings[0], readings[0])), default=0)
