"""Errors gathered into incidents: an exception with its chain and its wrappers, or one logged error."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from kb.facts import Frame, Line
from triage.intake.paste import frames
from triage.intake.paste.grammar import FENCE, TRACEBACK, is_code, moves_on, tells_of_the_past
from triage.intake.paste.runs.output import shape
from triage.intake.paste.scanner import Sighting
from triage.intake.paste.tables.marks import BESIDE_A_TRACEBACK, MARKED_CHARS, MARKS, ONLY_ABOVE, Mark
from triage.intake.paste.tables.openings import Kind
from triage.intake.paste.tables.roles import NATIVE_WRAPPER, Role
from triage.intake.patterns import Pattern

_MAX_OUTER_FRAMES = 200
_MAX_CHAIN = 20
_FRAMES_OF_A_TRY = 2
_GAP_LINES = 100
_LIKE_CHARS = 60
_EXPORTER_STEP = Pattern(r"This is step \d/\d of exporting", example="This is step 3/3 of exporting")
_CAUGHT_AS_A_RULE = Pattern(
    r"(?:\w++\.)*+(?:KeyError|StopIteration|Empty|HTTP\w*Error|\w*HeaderError)\b|.*attribute 'seek'",
    example="queue.Empty",
)
_WAITED_OUT = Pattern(r"[\w.]*(?:Connection\w*Error|Timeout\w*|Cancelled\w*|BlockingIOError)\b", example="TimeoutError")
_OF_A_CONVERSION = Pattern(
    r"(?:Value|Type|Attribute|Index|UnicodeDecode|binascii\.|json\.decoder\.JSONDecode)Error", example="ValueError"
)
_PROBE = Pattern(r"\b(?:int|float|iter|len|getattr|index)\(|\]$", example="size = float(marker)")
_CLEAN_UP = Pattern(
    r"__del__|_run_finalizers|_exitfunc|_exit_function|_python_exit|_remove_temp_dir", example="_run_finalizers"
)
_WINDS_UP = Pattern(
    r"(?i)finish|close|shut_?down|teardown|clean|destroy|exit|join|wait|barrier|stop|terminat|interrupt|exception"
    r"|traceback|post_mortem|set_trace|sleep|save",
    example="wandb.finish()",
)
_RUN_AS_A_SCRIPT = Pattern(r"__main__\.py|_in_process\.py|(?:main|exit|cli)\(", example="sys.exit(main())")
_OUTERMOST = Pattern(r"<module>|_run_module_as_main|<cell|_bootstrap$", example="<module>")
_LOGGERS_HEADING = Pattern(r"\b(?:ERROR|CRITICAL)\b", example="[ERROR] Could not resume")
ENDS_THE_PROGRAM = Pattern(
    r"Error executing job with overrides|^usage: |: error: (?:argument|unrecognized|the following|ambiguous)"
    r"|: can't open file ",
    example="Error executing job with overrides: []",
)


class Bearing(Enum):
    """What an error's own lines show of whether the program went on."""

    FATAL = auto()
    UNSURE = auto()
    HANDLED = auto()


@dataclass(eq=False)
class Incident:
    chain: list[Sighting]
    lines: Sequence[Line]

    @property
    def top(self) -> int:
        return self.chain[0].top

    @property
    def end(self) -> int:
        return self.chain[-1].end

    @property
    def kind(self) -> Kind:
        return self.chain[0].kind

    @property
    def process(self) -> str:
        return self.chain[0].process

    @cached_property
    def readings(self) -> list[Sighting]:
        """Its errors, the most telling first. That is the innermost, unless programs catch it as a matter of course."""
        *inner, last = self.chain[:_MAX_CHAIN] + self.chain[_MAX_CHAIN:][-1:]
        routine = [s for s in inner if _CAUGHT_AS_A_RULE.match(s.text) or _is_a_probe(s)]
        telling = [s for s in (*inner, last) if s not in routine]
        best = min(s.role.value for s in telling)
        return [s for s in telling if s.role.value == best] + (routine if last.role == Role.FAULT else [])

    @cached_property
    def role(self) -> Role:
        role = self.readings[0].role
        for at, sighting in enumerate(self.chain):
            if sighting.role == Role.INTERRUPT:
                if sighting is not self.chain[-1] and _is_users_fault(self.chain[-1], caught=sighting):
                    break
                if all(map(_is_routine, self.chain[:at])) or _was_at_other_work(sighting):
                    return Role.INTERRUPT
                break
        if self.kind == Kind.EXCEPTION and self._is_at_shutdown:
            return Role.NOISE
        return Role.ANNOUNCEMENT if role == Role.WRAPPER else role

    @property
    def is_raised_fault(self) -> bool:
        """Whether it is an exception that says what went wrong."""
        return self.kind == Kind.EXCEPTION and self.role == Role.FAULT

    @property
    def is_warning(self) -> bool:
        return self.role == Role.HARMLESS or (self.kind <= Kind.UNLABELLED and self.role != Role.INTERRUPT)

    @cached_property
    def bearing(self) -> Bearing:
        last = self.chain[-1]
        if self.kind <= Kind.CRASH or any(map(ENDS_THE_PROGRAM.search, (self._above, self.lines[last.start].text))):
            return Bearing.FATAL
        if self.kind != Kind.EXCEPTION:
            return Bearing.HANDLED if self.kind == Kind.LOGGED and self.role == Role.FAULT else Bearing.UNSURE
        if "[rank" in self.process and last.frames and self.lines[last.top].text.startswith(TRACEBACK):
            return Bearing.FATAL  # torch marks the ranks in its hook for uncaught exceptions
        below = next((line.text for line in self.lines[self.end : self.end + 3] if line.text), "")
        is_told_below = any(hit.means != ONLY_ABOVE for hit in BESIDE_A_TRACEBACK.all(below[:MARKED_CHARS]))
        if is_told_below or BESIDE_A_TRACEBACK.first(self._above[:MARKED_CHARS]):
            return Bearing.HANDLED
        if not last.frames:
            is_mentioned = self.top > 0 and self.lines[self.top - 1].line == self.lines[self.top].line
            return Bearing.HANDLED if is_mentioned else Bearing.UNSURE
        # The chain of an error that is printed inside another may go on below it.
        outermost = (s.frames[0] for s in self.chain if s.frames and (s.is_wrapped or s is last))
        return min(map(self._bearing_by, outermost), key=lambda bearing: bearing.value)

    def _bearing_by(self, outermost: Frame) -> Bearing:
        """A traceback starts where its exception was caught."""
        if not outermost.function or _OUTERMOST.match(outermost.function):
            if _is_imported(outermost):
                return Bearing.HANDLED
            return Bearing.UNSURE if _LOGGERS_HEADING.search(self._above[:200]) else Bearing.FATAL
        return Bearing.UNSURE if frames.is_own(outermost) else Bearing.HANDLED

    @property
    def ends_the_users_program(self) -> bool:
        """Whether it is a fault that reached the top of the user's own script, in a process without a rank."""
        is_fault = self.is_raised_fault and not _is_routine(self.readings[0])
        is_own = any(frame.function == "<module>" and frames.is_own(frame) for frame in self.chain[-1].frames)
        return is_fault and is_own and not self.process

    @property
    def is_caught_by_an_import(self) -> bool:
        """A library that catches an error while it is imported does without what failed."""
        outermost = self.chain[-1].frames[:1]
        return any(frame.function == "<module>" and frame.source and _is_imported(frame) for frame in outermost)

    @cached_property
    def likeness(self) -> str:
        """The same for each printing of one error."""
        return shape(self.readings[0].error.message or self.readings[0].text)[:_LIKE_CHARS]

    @property
    def _above(self) -> str:
        return next((line.text for line in reversed(self.lines[max(self.top - 3, 0) : self.top]) if line.text), "")

    @property
    def _is_at_shutdown(self) -> bool:
        heading = MARKS.first(self._above[:MARKED_CHARS])
        outer = (frame.function for frame in self.chain[-1].frames[:2])
        return bool(heading and heading.means == Mark.IGNORED) or any(map(_CLEAN_UP.fullmatch, outer))


def of_sightings(sightings: Sequence[Sighting], lines: Sequence[Line]) -> list[Incident]:
    """Returns the incidents in order, without those that the writer says are behind them."""
    unwrapped = _unwrap(_since_last_fix(sightings, lines))
    incidents: list[Incident] = []
    raised: Incident | None = None
    for sighting in [s for s in unwrapped if not _is_past(s, lines)] or unwrapped:
        if sighting.kind != Kind.EXCEPTION:
            incidents.append(Incident([sighting], lines))
        elif raised and (sighting.chained or _link_was_left_out(raised.chain[-1], sighting)):
            raised.chain.append(sighting)
        else:
            incidents.append(raised := Incident([sighting], lines))
    return incidents


def _is_imported(frame: Frame) -> bool:
    """Returns whether the frame's module was imported, as opposed to run."""
    is_run = _RUN_AS_A_SCRIPT.search(f"{frame.path} {frame.source.text if frame.source else ''}")
    return not is_run and (frame.path.endswith("__init__.py") or bool(frames.package(frame)))


def _is_routine(handled: Sighting) -> bool:
    """Returns whether a working program may be handling this exception. A library catches many on the spot."""
    is_local = 0 < len(handled.frames) <= _FRAMES_OF_A_TRY and all(map(frames.package, handled.frames))
    return is_local or bool(_CAUGHT_AS_A_RULE.match(handled.text) or _WAITED_OUT.match(handled.text))


def _is_users_fault(raised: Sighting, caught: Sighting) -> bool:
    """Returns whether the user's own code took Ctrl-C as its cue, and failed in what it did next."""
    return raised.role == Role.FAULT and any(map(frames.is_own, caught.frames[:1])) and not _is_routine(raised)


def _was_at_other_work(interrupt: Sighting) -> bool:
    """Returns whether Ctrl-C met a program that had turned to something else in its handler, and was not winding up."""
    called = (f"{frame.function} {frame.source.text if frame.source else ''}" for frame in interrupt.frames)
    return bool(interrupt.frames) and not any(map(_WINDS_UP.search, called))


def _is_a_probe(sighting: Sighting) -> bool:
    """Returns whether a library tried a conversion or a lookup, alone or with Python's own, and caught the error."""
    if not (_OF_A_CONVERSION.fullmatch(sighting.error.type or "") and sighting.frames):
        return False
    catcher, *called = sighting.frames
    if not frames.package(catcher):
        return False
    if called:
        return all(frames.is_library(frame) and not frames.package(frame) for frame in called)
    return bool(catcher.source and _PROBE.search(catcher.source.text))


def _unwrap(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Gives a wrapped error its wrapper's frames and place in a chain."""
    result: list[Sighting] = []
    for sighting in sightings:
        outer = result[-1] if result else None
        if outer and outer.kind == sighting.kind == Kind.EXCEPTION and not sighting.chained:
            is_empty = (
                not outer.error.message and outer.role == Role.FAULT and outer.error.type != "NotImplementedError"
            )
            is_next = sighting.frames and sighting.top <= outer.end + 1
            is_introduced = is_next and outer.error.message.endswith(":") and "\n" not in outer.error.message
            if (is_empty and sighting.start == outer.end) or is_introduced or outer.role == Role.WRAPPER:
                stack = outer.frames[-_MAX_OUTER_FRAMES:] + sighting.frames
                step = outer if _EXPORTER_STEP.search(outer.text) else None
                result[-1] = replace(
                    sighting, frames=stack, chained=outer.chained, exporter_step=step, is_wrapped=True, top=outer.top
                )
                continue
        elif outer and sighting.kind == Kind.NATIVE and NATIVE_WRAPPER.search(outer.text):
            typed = replace(sighting.error, type=outer.error.type)
            stack = outer.frames[-_MAX_OUTER_FRAMES:] + sighting.frames
            result[-1] = replace(outer, error=typed, end=sighting.end, frames=stack)
            continue
        result.append(sighting)
    return result


def _since_last_fix(sightings: Sequence[Sighting], lines: Sequence[Line]) -> Sequence[Sighting]:
    """Returns the errors after the user's last "I fixed that, and now:", even if they are only warnings."""
    between = range(sightings[0].end, len(lines)) if sightings else range(0)
    fixed = next((at for at in reversed(between) if moves_on(lines[at].text)), None)
    if fixed is None:
        return sightings
    later = [s for s in sightings if s.start >= fixed]
    below = [line.text for line in lines[fixed + 1 :] if line.text not in ("", FENCE)]
    shows_output = lines[fixed].text.endswith(":") and below and not any(map(is_code, below))
    return later if later or shows_output else sightings


def _is_past(sighting: Sighting, lines: Sequence[Line]) -> bool:
    above = (line.text for line in reversed(lines[max(sighting.start - 4, 0) : sighting.start]))
    return tells_of_the_past(next((text for text in above if text.strip() not in ("", FENCE)), ""))


def _link_was_left_out(before: Sighting, this: Sighting) -> bool:
    """Returns whether two exceptions belong to one very long chain, whose middle was not read."""
    unread = (this.error.line - before.error.line) - (this.start - before.start)
    return unread > _GAP_LINES and before.chained and before.text == this.text
