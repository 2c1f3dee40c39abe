"""One pass over the cleaned lines that finds every error, each with its frames."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile

from kb.facts import Frame, Line, RootError
from triage.intake.paste import frames, interleaving, messages
from triage.intake.paste.grammar import CHAIN_LINKS, EXCEPTION_LINE, FENCE, TRACEBACK, is_code
from triage.intake.paste.prefixes import Prefix
from triage.intake.paste.tables.openings import Kind
from triage.intake.paste.tables.roles import ROLES, Role
from triage.intake.patterns import Pattern

_MAX_NATIVE_FRAMES = 300
_MAX_EXCERPT_LINES = 40
_MAX_INTRUDING_LINES = 8
_MAX_TOLD_CHARS = 1000
_NO_PREFIX = Prefix()
_MESSAGE_REACH = 70
_DUMPED_THREAD = Pattern(
    r"(?:(?P<other>Thread)|Current thread|Stack) .{0,100}\(most recent call first\)",
    example="Current thread 0x7f (most recent call first):",
)
_ARROW = Pattern(
    r"(?:(?:-*+>|❱) *+\d++ |>\s{3})[ │]*+(?P<source>.+)", example="----> 2 net(x)"
)  # IPython, rich, pytest
_NUMBERED_SOURCE = Pattern(r"\d{1,6}(?: |$)", example="3 y = 1")
_TERMINATE = Pattern(
    r"terminate called after throwing an instance of '([^']{1,200})'",
    example="terminate called after throwing an instance of 'c10::Error'",
)
_UNDERLINE = Pattern(r"[~^ ]++(?P<here><-{1,3} HERE)?$", example="~~~~ <--- HERE")


@dataclass(eq=False)
class Sighting:
    kind: Kind
    error: RootError
    start: int
    end: int
    """Indexes into the lines: of the error's first, and after its last."""
    frames: list[Frame] = field(default_factory=list)
    chained: bool = False
    """Python says that it followed from the exception before it."""
    exporter_step: "Sighting | None" = None
    """The ONNX exporter's error that announced it, which says at least where the export failed."""
    is_wrapped: bool = False
    """It was printed inside another error, whose frames it has taken."""
    top: int = 0
    """The index of its traceback's first line, or else its own."""
    process: str = ""
    printed_role: Role | None = None

    @cached_property
    def text(self) -> str:
        return " ".join(str(self.error)[:_MAX_TOLD_CHARS].split())

    @cached_property
    def role(self) -> Role:
        if self.printed_role:
            return self.printed_role
        if self.error.type == "EOFError" and any("multiprocessing" in frame.path for frame in self.frames[-3:]):
            return Role.AFTERMATH  # the other end of its pipe is gone
        hit = ROLES.first(self.text)
        return hit.means if hit else Role.FAULT


@dataclass(frozen=True)
class Scan:
    sightings: list[Sighting]
    loose_frames: list[Frame]
    """Of a traceback that was cut off before its error."""
    loose_lines: list[int]
    """Indexes of the lines that belong to no traceback."""


def scan(lines: Sequence[Line], prefixes: Mapping[int, Prefix]) -> Scan:
    return _Scanner(lines, prefixes).run()


class _Scanner:
    def __init__(self, lines: Sequence[Line], prefixes: Mapping[int, Prefix]) -> None:
        self._lines, self._prefixes = lines, prefixes
        self._top: int | None = None
        self._lines_since_frame = 0
        self._dumped: list[Frame] | None = None
        self._sightings: list[Sighting] = []
        self._frames: list[Frame] = []
        self._loose: list[int] = []
        self._in_traceback = False
        self._chained = False
        self._thrown_type: str | None = None
        self._previous = Line(0, "")
        self._pytest_source: Line | None = None

    def run(self) -> Scan:
        at = 0
        while at < len(self._lines):
            text = self._lines[at].text.strip()
            if not text or text == FENCE:
                if self._is_left_out(at):
                    self._frames, self._in_traceback, self._top = [], False, None
                at += 1
                continue
            line = Line(self._lines[at].line, text)
            if self._take_dump(line):
                at += 1
            elif self._take_structure(line):
                if text.startswith(TRACEBACK) or (self._top is None and self._frames):
                    self._top = at
                self._lines_since_frame = 0
                at += 1
            else:
                at = self._take_reason(line, at) or self._take_error(line, at)
            self._previous = line
        is_cut_off = self._lines_since_frame <= _MAX_EXCERPT_LINES
        return Scan(self._sightings, self._frames if is_cut_off else [], self._loose)

    def _is_left_out(self, at: int) -> bool:
        """Returns whether this blank line stands for a part of a long log that was not read."""
        here, *after = self._lines[at : at + 2]
        return bool(after) and after[0].line - here.line > _MAX_EXCERPT_LINES and not self._prefix(here).process

    def _take_dump(self, line: Line) -> bool:
        """Takes a line of faulthandler's dump, which lists each thread's innermost frame first."""
        last = self._sightings[-1] if self._sightings else None
        if last and last.kind == Kind.CRASH and (thread := _DUMPED_THREAD.match(line.text)):
            if not thread["other"]:
                last.frames.clear()
            self._dumped = [] if last.frames else last.frames
            return True
        if self._dumped is not None and (parsed := frames.parse(line.text)):
            self._dumped.insert(0, Frame(parsed[0], parsed[1], line))
            return True
        self._dumped = None
        return False

    def _take_structure(self, line: Line) -> bool:
        text = line.text
        if text.startswith(TRACEBACK):
            self._frames, self._in_traceback = [], True
        elif text.startswith(CHAIN_LINKS):
            self._chained = True
        elif thrown := _TERMINATE.match(text):
            self._thrown_type = thrown[1]
        elif place := frames.PYTEST_PLACE.match(text):
            # pytest names the place after the source, and the innermost one after the error.
            after_error = place["type"] and self._sightings
            frame = Frame(place["path"], "", line, self._pytest_source)
            (self._sightings[-1].frames if after_error else self._frames).append(frame)
        elif parsed := frames.parse(text):
            self._add_frame(Frame(parsed[0], parsed[1], line), native=parsed[2])
        elif arrow := _ARROW.match(text):
            source = Line(line.line, arrow["source"])
            if text.startswith(">   "):
                self._pytest_source = source
            else:
                self._set_source(source)
        elif underline := _UNDERLINE.match(text):
            if underline["here"]:
                self._mark_torchscript_line()
        elif self._frames and (_NUMBERED_SOURCE.match(text) or text.startswith("_ _ _ ")):
            pass
        elif self._frames and self._frames[-1].location == self._previous and not self._is_error(text):
            self._set_source(line)
        else:
            return False
        return True

    def _is_error(self, text: str) -> bool:
        """Returns whether the line after a frame is the error, as it is when the frame shows no source."""
        found = messages.opening(text, after_frames=": " in text)
        is_labelled = found and (found.kind >= Kind.CRASH or (found.kind == Kind.WARNING and found.type))
        return bool(EXCEPTION_LINE.match(text) or (is_labelled and "(" not in text[:25]))

    def _add_frame(self, frame: Frame, *, native: bool) -> None:
        stack = self._sightings[-1].frames if native and self._sightings and not self._in_traceback else self._frames
        if native and not frame.location.text.startswith("[bt]"):  # the others print the innermost first
            inner = range(max(len(stack) - _MAX_NATIVE_FRAMES, 0), len(stack))
            stack.insert(next((at for at in inner if stack[at].path == frame.path), len(stack)), frame)
        else:
            stack.append(frame)

    def _set_source(self, source: Line) -> None:
        if self._frames:
            last = self._frames[-1]
            self._frames[-1] = Frame(last.path, last.function, last.location, source)
        else:
            self._frames.append(Frame("", "", source, source))

    def _mark_torchscript_line(self) -> None:
        """Notes the line that TorchScript marks with `<--- HERE`.

        The compiler's excerpt follows its message, but the interpreter's traceback comes before the error.
        """
        self._set_source(self._previous)
        last = self._sightings[-1] if self._sightings else None
        if last and not self._in_traceback:
            frame = self._frames.pop()
            if not any(known.source and known.function == "<script>" for known in reversed(last.frames)):
                last.frames.append(replace(frame, function="<script>"))

    def _take_reason(self, line: Line, at: int) -> int | None:
        """Adds Triton's reason to its error, and returns the index after it.

        Triton names a place, quotes the kernel, puts a caret under it, and only then says what is wrong.
        """
        last = self._sightings[-1] if self._sightings else None
        if not last or not messages.KERNEL_PLACE.match(last.error.message) or "\n" in last.error.message:
            return None
        is_next = self._previous.line == last.error.line and line.text.endswith(('")', "')")) and not is_code(line.text)
        if not (is_next or self._previous.text == "^") or at - last.end > _MAX_EXCERPT_LINES:
            return None
        if messages.is_other_text(line.text):
            return None
        reason, end = messages.message(line.text, self._lines, at + 1)
        last.error = replace(last.error, message=f"{last.error.message}\n{reason}")
        return end

    def _take_error(self, line: Line, at: int) -> int:
        unindented = not self._lines[at].text.startswith("    ")
        self._lines_since_frame += unindented
        if self._lines_since_frame > _MAX_INTRUDING_LINES:
            self._in_traceback = False  # a warning's stack, which no exception ends
        is_next = self._in_traceback and unindented and self._lines_since_frame == 1
        found = messages.opening(line.text, after_frames=bool(self._frames) and is_next)
        inside_traceback = self._in_traceback and self._frames and not unindented
        if not found or (inside_traceback and found.kind != Kind.EXCEPTION):
            if not inside_traceback:
                self._loose.append(at)
            return at + 1
        multiline = found.kind in (Kind.EXCEPTION, Kind.UNLABELLED) or bool(found.type or self._thrown_type)
        text, length = messages.message_of(found, self._own_lines(at), multiline)
        end, process = at + length, self._prefix(line).process
        error = RootError(found.type or self._thrown_type, interleaving.message_once(text), line.line)
        sighting = Sighting(found.kind, error, at, end, top=at, process=process, printed_role=found.role)
        self._thrown_type = None
        if found.kind == Kind.EXCEPTION:
            sighting.frames, sighting.chained = self._frames, self._chained or self._is_end_of_trimmed_chain(at)
            sighting.top = at if self._top is None else self._top
            self._frames, self._in_traceback, self._chained, self._top = [], False, False, None
        else:
            self._loose += range(at, end)
        self._sightings.append(sighting)
        return end

    def _own_lines(self, at: int) -> Sequence[Line]:
        """Returns the lines from this one on that its message may take: none of another process or of a logger."""
        ahead = self._lines[at : at + _MESSAGE_REACH]
        own = self._prefix(ahead[0])
        # torch marks every line of a rank's traceback, and so of its message.
        is_all_marked = bool(self._frames) and "rank" in own.process

        def may_belong(line: Line) -> bool:
            theirs = self._prefix(line)
            if theirs.is_stamped and not own.is_stamped and not ahead[0].text.endswith(":"):
                return False
            return not own.process or theirs.process == own.process or not (theirs.process or is_all_marked)

        return list(takewhile(may_belong, ahead)) if self._prefixes else ahead

    def _prefix(self, line: Line) -> Prefix:
        return self._prefixes.get(line.line, _NO_PREFIX)

    def _is_end_of_trimmed_chain(self, at: int) -> bool:
        """Returns whether this exception goes on from the last one, with its own traceback cut out of the paste."""
        last = self._sightings[-1] if self._sightings else None
        if not last or not last.frames or last.kind != Kind.EXCEPTION or self._frames or self._in_traceback:
            return False
        return at - last.end == 1 and not self._lines[last.end].text
