"""Which of the incidents that a run did not survive is the one to explain."""

from collections.abc import Sequence
from dataclasses import replace

from triage.intake.paste import frames
from triage.intake.paste.grammar import FENCE
from triage.intake.paste.runs.incidents import Bearing, Incident
from triage.intake.paste.runs.output import Output
from triage.intake.paste.scanner import Sighting
from triage.intake.paste.tables.marks import Mark
from triage.intake.paste.tables.openings import Kind
from triage.intake.paste.tables.roles import Role
from triage.intake.patterns import Pattern

MAX_READINGS = 8

_MAX_REPEATS = 16
_PARSER_LINES = 8
_LAST_WORDS_LINES = 8
# What a program raises once an extension's import has printed its own error.
_CONSEQUENCE = Pattern(r"numpy\._?core\.\w+ failed to import", example="numpy.core.multiarray failed to import")
# What TensorRT's builder says of a network that the parser, which does not use the logger, left empty.
# And what a C++ program throws when the library has logged an error and returned nothing.
_SAYS_NO_MORE = Pattern(
    r"Network must have at least one output|^Failed to (?:create|build|parse)(?: \w++){1,4}\W*+$",
    example="Failed to build the engine",
)
# What Python makes of a native call that logged its error and returned nothing.
_FOLLOWS_NATIVE = Pattern(
    r"^(?!.*ONNXRuntimeError)(?:.*NoneType|AssertionError|.*__enter__"
    r"|(?i:(?=.*(?:fail|could not|cannot|invalid|unable)).*(?:engine|pars|build|onnx|deserial|tensorrt)))",
    example="AttributeError: 'NoneType' object has no attribute 'run'",
)
_FOLLOWS_A_BUILD = Pattern(
    r"(?i)compil|build|command|cmake|nvcc|gcc|ninja|\bmake\b|exit (?:code|status)|\.so: cannot open|AssertionError$",
    example="RuntimeError: Failed to compile the kernels",
)
_LATE_CUDA_ERROR = Pattern(
    r"device-side assert|CUBLAS_STATUS_|CUDNN_STATUS_|unspecified launch failure",
    example="device-side assert triggered",
)
_LOG_NOISE = Pattern(
    r"While parsing node|--- (?:Begin|End) node|^(?:input|output|name|op_type): |^$", example="--- Begin node ---"
)
_OF_SEVERAL_PROCESSES = Pattern(
    r"ChildFailedError|failed \(exitcode|exits with return code|Process\w++Exception|: tasks? \d|root cause|EngineDead",
    example="ChildFailedError",
)


def readings(standing: Sequence[Incident], everything: Sequence[Incident], output: Output) -> list[Sighting]:
    """Returns the root error, then the errors that came with it. `everything` has the run's warnings too."""
    by_role = {role: [incident for incident in standing if incident.role == role] for role in Role}
    found = _of_faults(by_role, standing, everything, output) or _without_a_fault(by_role, everything)
    steps = [sighting.exporter_step for sighting in found if sighting.exporter_step]
    return [_fullest(found[0], standing), *found[1:], *steps][:MAX_READINGS] if found else []


def of_warnings(warnings: Sequence[Incident], output: Output) -> list[Sighting]:
    """Returns the readings of a text that holds nothing surer than a warning or a message without its label."""
    kind = max(incident.kind for incident in warnings)
    peers = [incident.chain[0] for incident in warnings if incident.kind == kind]
    if kind == Kind.WARNING:
        return sorted(peers, key=lambda s: (s.error.type is None, -s.start))[:MAX_READINGS]
    return _last_burst(peers, output)


def has_several_processes(incidents: Sequence[Incident]) -> bool:
    return any(
        (incident.process and incident.chain[-1].frames)
        or incident.role == Role.AFTERMATH
        or (incident.role != Role.FAULT and _OF_SEVERAL_PROCESSES.search(incident.chain[-1].text))
        for incident in incidents
    )


def _of_faults(
    by_role: dict[Role, list[Incident]], standing: Sequence[Incident], everything: Sequence[Incident], output: Output
) -> list[Sighting]:
    """Returns the readings of the error that says what went wrong, unless the system's verdict outweighs it."""
    raised = [incident for incident in standing if incident.is_raised_fault]
    built = by_role[Role.BUILD]
    if built and all(i.top < built[0].top or _FOLLOWS_A_BUILD.search(i.chain[-1].text) for i in raised):
        return [built[0].readings[0], *(s for i in raised for s in i.readings), *(i.chain[0] for i in built[1:])]
    limit = next(iter(by_role[Role.LIMIT]), None)
    if raised and not (limit and limit.top < raised[0].top and output.amount(limit.end, raised[0].top) <= 2):
        return _of_exceptions(raised, standing, everything, output)
    logged = [incident.chain[0] for incident in by_role[Role.FAULT] if incident.kind != Kind.EXCEPTION]
    if not logged or limit:
        return []
    kind = max(sighting.kind for sighting in logged)
    if kind == Kind.LOGGED and any(i.kind >= Kind.NATIVE for i in (*by_role[Role.CRASH], *by_role[Role.AFTERMATH])):
        return []
    burst = _with_parser_errors(_last_burst([s for s in logged if s.kind == kind], output), everything)
    crash_frames = [frame for i in standing if i.kind == Kind.CRASH for frame in i.chain[0].frames]
    crashes = [incident.chain[0] for incident in by_role[Role.CRASH] if kind == Kind.LOGGED]
    return [replace(sighting, frames=sighting.frames + crash_frames) for sighting in burst] + crashes[:1]


def _without_a_fault(by_role: dict[Role, list[Incident]], everything: Sequence[Incident]) -> list[Sighting]:
    for role in (Role.LIMIT, Role.CRASH, Role.AFTERMATH):
        if by_role[role]:
            return [sighting for incident in by_role[role] for sighting in incident.readings]
    if announced := by_role[Role.ANNOUNCEMENT]:
        return [
            s
            for incident in sorted(announced, key=lambda i: (i.kind != Kind.CRASH, -i.kind))
            for s in incident.readings
        ]
    if exits := by_role[Role.EXIT]:
        last_words = (
            i for i in everything if i.kind == Kind.UNLABELLED and 0 <= exits[0].top - i.end < _LAST_WORDS_LINES
        )
        return [incident.readings[0] for incident in (*last_words, *exits)]
    return by_role[Role.NOISE][0].readings if by_role[Role.NOISE] else []


def _of_exceptions(
    raised: list[Incident], standing: Sequence[Incident], everything: Sequence[Incident], output: Output
) -> list[Sighting]:
    chosen = _chosen(raised, standing, output)
    found, before = chosen.readings, raised[: raised.index(chosen)]
    if before and _CONSEQUENCE.search(found[-1].text):
        found = before.pop().readings + found
    first = found[0]
    native = [incident.chain[0] for incident in everything if incident.kind == Kind.NATIVE]
    assertion = next((s.error.message for s in native if s.text.startswith("Assertion ")), None)
    if assertion and _LATE_CUDA_ERROR.search(first.text):
        # Python learns only that a GPU kernel failed, at some later call. The kernel printed why.
        return [replace(first, error=replace(first.error, message=f"{first.error.message}\n{assertion}")), *found[1:]]
    earlier = before[-1].end if before else 0
    logged = [
        i.chain[0]
        for i in standing
        if i.kind == Kind.NATIVE and i.role == Role.FAULT and earlier <= i.top < first.start
    ]
    if logged and _FOLLOWS_NATIVE.match(first.text):
        burst = _with_parser_errors(_last_burst(logged, output), everything)
        return [replace(sighting, frames=first.frames + sighting.frames) for sighting in burst] + found
    return found


def _chosen(raised: list[Incident], standing: Sequence[Incident], output: Output) -> Incident:
    """Of several processes or tests, the first failure counts. Of one process, the one that ended it."""
    if of_tests := next((i for i in raised if output.is_in_tests(i.top)), None):
        return of_tests
    if has_several_processes(standing):
        return min(raised, key=lambda i: (i.bearing == Bearing.HANDLED and not i.process, i.top))
    fatal = [incident for incident in raised if incident.bearing == Bearing.FATAL]
    later = raised[raised.index(fatal[-1]) + 1 :] if fatal else raised
    if fatal and all(incident.bearing == Bearing.HANDLED and incident.chain[-1].frames for incident in later):
        return raised[-1] if output.is_told else fatal[-1]
    return raised[-1]


def _with_parser_errors(burst: list[Sighting], incidents: Sequence[Incident]) -> list[Sighting]:
    if not _SAYS_NO_MORE.search(burst[0].error.message):
        return burst
    just_before = (i.chain[0] for i in incidents if 0 < burst[0].start - i.top <= _PARSER_LINES)
    return [replace(s, kind=Kind.NATIVE) for s in just_before if s.kind in (Kind.UNLABELLED, Kind.LOGGED)][:2] + burst


def _last_burst(logged: Sequence[Sighting], output: Output) -> list[Sighting]:
    """Returns the errors that the last attempt logged, first to last.

    A library logs the fault first, and then each caller adds that it failed.
    """
    last = logged[-1].start
    fence = next((at for at in range(last, -1, -1) if output.lines[at].text == FENCE), 0)
    attempt = max(fence, *output.between(Mark.COMMAND, 0, last), *output.between(Mark.START, 0, last), 0)
    burst = [sighting for sighting in logged if sighting.start >= attempt]
    return sorted(burst, key=lambda sighting: bool(_LOG_NOISE.search(sighting.text)))[:MAX_READINGS]


def is_repeat(one: Sighting, other: Sighting) -> bool:
    """Returns whether one error repeats the other, as summaries and titles do, often cut short."""
    short, full = sorted((s.text.removeprefix(f"{s.error.type}: ").removesuffix("...") for s in (one, other)), key=len)
    same_type = (one.error.type or "").rpartition(".")[2] == (other.error.type or "").rpartition(".")[2]
    return same_type and full.startswith(short)


def _fullest(root: Sighting, incidents: Sequence[Incident]) -> Sighting:
    """Returns the printing of the root that shows most. Processes without a prefix tear each other's tracebacks."""
    repeats = [s for incident in incidents for s in incident.chain if s.kind == root.kind and is_repeat(s, root)]
    if not root.frames or root.error.message.endswith("..."):
        return max([root, *repeats], key=lambda s: (not s.error.message.endswith("..."), len(s.frames)))
    if root.process or not has_several_processes(incidents):
        return root
    same = (s for s in repeats[:_MAX_REPEATS] if s.text == root.text)
    stack = max((root, *same), key=lambda s: len({f.location.text for f in s.frames if frames.is_own(f)})).frames
    return replace(root, frames=stack)
