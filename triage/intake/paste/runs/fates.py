"""Which errors lie behind the last run: those of earlier runs, and those that it went on after."""

from collections import Counter
from collections.abc import Sequence

from triage.intake.paste.grammar import FENCE, is_prose
from triage.intake.paste.runs.incidents import Bearing, Incident
from triage.intake.paste.runs.output import SHORT_TEXT_LINES, STEPS_OF_CARRYING_ON, Output
from triage.intake.paste.tables.marks import Mark
from triage.intake.paste.tables.openings import Kind
from triage.intake.paste.tables.roles import SAY_WHY, Role
from triage.intake.patterns import Pattern
from triage.intake.run_terms import Relation

# How many lines of its own a program must print after an error to show that it went on.
_LINES_OF_GOING_ON = {Bearing.HANDLED: 6, Bearing.UNSURE: 25, Bearing.FATAL: 25}
_LINES_WITHOUT_AN_END = 15
_TIMES_OF_A_ROUTINE, _SORT_CHARS = 2, 24
_BUFFERED_CHARS = 8192  # what Python may hold back of its standard output until after the traceback
_COMPLAINT = Pattern(r"(?i)fail|error|exception|not\b|n't|\bno |unable|invalid|missing|denied", example="Export failed")
_DECIDE_THE_END = (*SAY_WHY, Role.INTERRUPT)


def of_errors(errors: Sequence[Incident], output: Output, *, has_failed: bool) -> tuple[int, dict[Incident, Relation]]:
    """Returns where the last run starts, and each error that did not end it."""
    start = _start_of_last_run(errors, output)
    passed: dict[Incident, Relation] = {incident: "earlier-run" for incident in errors if incident.top < start}
    passed |= _left_behind([incident for incident in errors if incident.top >= start], output)
    # A person who shows an error and a run that works is asking about the error.
    is_asked = output.is_told and any(i.role in SAY_WHY and i.bearing != Bearing.HANDLED for i in errors)
    if (has_failed or is_asked) and errors and len(passed) == len(errors):
        likeliest = max(errors, key=lambda i: (i.role in SAY_WHY, i.bearing == Bearing.FATAL, i.kind, i.top))
        same_burst = [i for i in errors if i.kind == likeliest.kind != Kind.EXCEPTION]
        return 0, {i: relation for i, relation in passed.items() if i is not likeliest and i not in same_burst}
    return start, passed


def _start_of_last_run(errors: Sequence[Incident], output: Output) -> int:
    """Returns the last place at which, after a failure, the program was started again and got somewhere."""
    failures = [i for i in errors if i.role not in (Role.NOISE, Role.AFTERMATH)]
    last_decisive = max((i.top for i in errors if i.role in _DECIDE_THE_END), default=-1)
    for at in reversed(range(len(failures))):
        failure, following = failures[at], failures[at + 1] if at + 1 < len(failures) else None
        end = following.top if following else None
        fails_again = last_decisive >= failure.end
        again = output.starts_again(failure.end, end)
        if again is not None and _is_a_new_run(again, failure, errors, output):
            is_long = output.amount(again) > SHORT_TEXT_LINES and not following
            if fails_again or is_long or output.carries_on(again) or output.succeeds(again):
                return again
        if following and fails_again and (new := _next_attempt(failure, following, output)) is not None:
            return new
        is_last = not following and not any(i.top > failure.top for i in errors if i.role == Role.AFTERMATH)
        if is_last and failure.bearing == Bearing.FATAL and output.counts_anew(failure.end):
            return failure.end
    return 0


def _is_a_new_run(again: int, failure: Incident, errors: Sequence[Incident], output: Output) -> bool:
    if again in output.marks[Mark.START]:
        return True
    if failure.bearing == Bearing.HANDLED or failure.role == Role.BUILD:
        return False
    # Every rank prints the program's first lines, and one may do so after another has failed.
    later = next((i for i in errors if i.top >= again), None) if failure.role == Role.FAULT else None
    return not later or later.role == Role.FAULT or output.carries_on(again, later.top)


def _next_attempt(failure: Incident, following: Incident, output: Output) -> int | None:
    """Returns where a person ran something else, or a launcher that had given up was run again."""
    if commands := output.between(Mark.COMMAND, failure.end, following.top):
        return commands[-1]
    between = output.lines[failure.end : following.top]
    is_logged_next = failure.kind == Kind.EXCEPTION and following.kind == Kind.NATIVE and output.is_told
    if is_logged_next and any(line.text == FENCE or is_prose(line.text) for line in between):
        return failure.end
    has_given_up = "ChildFailedError" in failure.chain[-1].text or failure.role in (Role.LIMIT, Role.INTERRUPT)
    is_new = following.role == Role.FAULT and following.bearing == Bearing.FATAL
    if has_given_up and is_new and (failure.role == Role.ANNOUNCEMENT or output.amount(failure.end, following.top) > 2):
        return failure.end
    is_refused_anew = is_new and following.kind == Kind.LOGGED and failure.likeness != following.likeness
    return failure.end if is_refused_anew and failure.bearing == Bearing.FATAL else None


def _left_behind(errors: Sequence[Incident], output: Output) -> dict[Incident, Relation]:
    """Returns the errors that the run survived, or that ended an earlier command of the same script."""
    passed: dict[Incident, Relation] = {}
    decisive: Incident | None = None
    is_reported = False
    seen: dict[str, Incident] = {}
    for incident in reversed(errors):
        again = seen.get(incident.likeness)
        recurs = bool(again and output.carries_on(incident.end, again.top))
        if decisive:
            is_past = _went_on_until(incident, decisive, output)
        else:
            is_past = _went_on_to_the_end(incident, output, is_reported=is_reported)
        if incident.kind == Kind.EXCEPTION and output.is_in_tests(incident.top):
            is_past = False  # the tests go on after each failure
        if is_past or (recurs and again in passed):
            is_fatal = incident.bearing == Bearing.FATAL and incident.role != Role.NOISE
            passed[incident] = "earlier-run" if is_fatal else "survived"
        elif incident.role in _DECIDE_THE_END:
            # A line that is logged after a failure does not take its place.
            outweighs = decisive is None or incident.bearing != Bearing.HANDLED or incident.kind == Kind.EXCEPTION
            decisive = incident if outweighs else decisive
        elif incident.role != Role.NOISE:
            is_reported = True
        seen[incident.likeness] = incident
    return passed | _survived_as_before(errors, passed)


def _survived_as_before(errors: Sequence[Incident], passed: dict[Incident, Relation]) -> dict[Incident, Relation]:
    """Returns the last errors, if they are of sorts that the run has often survived and nothing reports its failure."""
    times = Counter(incident.likeness[:_SORT_CHARS] for incident, relation in passed.items() if relation == "survived")
    standing = [incident for incident in errors if incident not in passed]
    if any(i.role != Role.FAULT or i.bearing == Bearing.FATAL for i in standing):
        return {}
    raised = [incident for incident in standing if incident.kind == Kind.EXCEPTION] or standing
    earlier = [times[incident.likeness[:_SORT_CHARS]] for incident in raised]
    return dict.fromkeys(standing, "survived") if min(earlier, default=0) >= _TIMES_OF_A_ROUTINE else {}


def _went_on_until(incident: Incident, later: Incident, output: Output) -> bool:
    start, end, bearing = incident.end, later.top, incident.bearing
    if incident.role == Role.NOISE:
        return True
    if bearing == Bearing.FATAL and (incident.process or later.bearing == Bearing.HANDLED):
        return output.carries_on(start, end) and (output.counts_anew(start) or incident.process == later.process)
    if output.carries_on(start, end) or output.between(Mark.SERVING, start, end):
        return True
    if later.role == Role.INTERRUPT and bearing == Bearing.HANDLED:
        return True
    if incident.kind == Kind.NATIVE or incident.role == Role.BUILD:
        return bool(output.between(Mark.SUCCESS, start, end))
    if bearing == Bearing.FATAL and later.role != Role.FAULT:
        return False
    return output.amount(start, end) >= _LINES_OF_GOING_ON[bearing] and not output.is_told


def _went_on_to_the_end(incident: Incident, output: Output, *, is_reported: bool) -> bool:
    """`is_reported` says that a launcher or another process reports a failure later."""
    start, bearing = incident.end, incident.bearing
    carries_on = output.carries_on(start)
    if incident.role == Role.NOISE:
        return is_reported or carries_on or output.closes(0) or output.amount(start) >= _LINES_WITHOUT_AN_END
    if is_reported:
        return bearing == Bearing.HANDLED and carries_on
    if incident.role in (Role.CRASH, Role.AFTERMATH) and bearing != Bearing.FATAL and not carries_on:
        return output.closes(start)  # a worker was lost, and replaced or no longer needed
    if bearing == Bearing.FATAL:
        is_serving = carries_on and bool(output.between(Mark.SERVING, start))
        return is_serving or (output.length(start) > _BUFFERED_CHARS and output.closes(start))
    is_at_work = carries_on or output.amount(start) >= _LINES_OF_GOING_ON[Bearing.HANDLED]
    is_only_loud = incident.kind == Kind.LOGGED and not _COMPLAINT.search(incident.chain[0].text)
    if output.succeeds(start) and (is_at_work or output.proves_success(start) or is_only_loud):
        return True
    if bearing == Bearing.HANDLED:
        still_serves = output.between(Mark.SERVING, 0, incident.top) and output.between(Mark.STEP, start)
        if carries_on or still_serves or output.between(Mark.SERVING, start):
            return True
        if incident.is_caught_by_an_import and output.amount(start) >= STEPS_OF_CARRYING_ON:
            return not output.is_told
        is_logged = incident.kind == Kind.LOGGED
        return not output.is_told and (
            output.amount(start) >= _LINES_WITHOUT_AN_END * (1 if is_logged else 2)
            or (is_logged and output.amount(start) >= _LINES_OF_GOING_ON[bearing] and output.closes(start))
            or (output.succeeds(0) and not output.amount(start))
        )
    if carries_on and output.between(Mark.SERVING, start):
        return True
    return (carries_on or output.length(start) > _BUFFERED_CHARS) and output.closes(start)
