"""Which lines open an error, and where its message ends."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from kb.facts import Line
from triage.intake.paste import frames, versions
from triage.intake.paste.grammar import (
    CHAIN_LINKS,
    EXCEPTION,
    EXCEPTION_LINE,
    FENCE,
    PROGRESS,
    TRACEBACK,
    is_code,
    is_prose,
)
from triage.intake.paste.tables.marks import MARKED_CHARS, MARKS, Mark
from triage.intake.paste.tables.openings import OPENINGS, Kind
from triage.intake.paste.tables.roles import Role
from triage.intake.patterns import Pattern

_MAX_LINES = 60
_MAX_CHARS = 20_000
_MAX_EXPLANATION_LINES = 16
_SHORT_LINE_CHARS = 50


@dataclass(frozen=True)
class Opening:
    kind: Kind
    type: str | None
    text: str
    is_bare: bool = False
    """Its message ends with the line, if it has one, so the lines below are something else."""
    role: Role | None = None


_AFTER_FRAMES = Pattern(
    r"(?P<type>(?:[\w<>]{1,60}+\.){0,8}+[A-Z][a-z]\w{1,60}+)(?:: ?(?P<message>.*)|$)", example="queue.Empty"
)
_OF_ONE_LINE = Pattern(
    r"(?:NameError: name '\w++' is not defined|ModuleNotFoundError: No module named '[\w.]++'|KeyError: (?:'.*'|\d++)"
    r"|AttributeError: '\w++' object has no attribute '\w++'|IndexError: \w++ index out of range)$",
    example="KeyError: 'label'",
)
_NESTED = Pattern(rf"(?P<type>{EXCEPTION}): (?P<message>.+)", example="OSError: no compiler")
# A count of messages: "0 WARNING 0 ERROR", "4 WARNING were not printed".
_TALLY = Pattern(r"(?<!\S)\d++ [A-Z]{4,}+,? (?:\d++ (?:WARNING|ERROR)|were )", example="0 WARNING 0 ERROR")
KERNEL_PLACE = Pattern(r"at \d++:\d++:", example="at 3:8:")
_DOTNET_FIELD = Pattern(r"\s*+(?:HResult=|Message ?= ?(?P<message>.*))", example="  Message=no input")
_BOILERPLATE = Pattern(
    r"CUDA kernel errors might be|For debugging consider|Compile with `?TORCH_USE|Set TORCH(?:_LOGS|DYNAMO)"
    r"|Exception raised from|Stack trace|The above operation failed|Search for `cuda|from user code:"
    r"|NOTE: If your import|\(Refer to the full stack|\[repeated \d++x across cluster",
    example="For debugging consider passing",
)
_OTHER_OUTPUT = Pattern(
    r"\s*+(?:\d\d:\d\d:\d\d|\[[IVWE]\]|\[TRT\]|\[TensorRT\]|\[?(?:INFO|DEBUG)\b"
    r"|Process [\w:-]{1,60}:$|Exception (?:in thread|ignored) |slurmstepd[\w-]*+: "
    r"|usage: |wandb: |srun: |\[notice\]|\[end of output\]|Set the environment variable HYDRA|real\s++\dm"
    r"|(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) \w{3} ++\d|Sending process|-{1,4}> \d|at \w++\.[.\w<>`$]++\(|Source=|StackTrace:"
    r"|\$ |>>> |\(Pdb\)|\(gdb\)|In \[|(?:\(\S++\) )?(?:<user>@|PS |[A-Z]:\\\S*>)"
    r"|&&&&|={5}|_{5}|Process finished|terminate called|warnings\.warn"
    r"|(?:After|Then|Here|This happens|It (?:is|was|happens|works)|Using|Running|Environment|Versions?)\b)",
    example="[INFO] done",
)
_NO_CONTENT = Pattern(
    r"[\]},]*+|An error occurred during the execution of TVM\.|For more information, please see: \S*tvm\S*",
    example="],",
)
_AFTER_AN_EXPLANATION = Pattern(
    r"-- |Call Stack|CMake (?:Error|Warning)|See also|(?i:error)", example="-- Configuring incomplete"
)
_MID_SENTENCE = Pattern(r"[\s&<(a-z]", example="and so on")
_CONTINUES_AFTER_BLANK = Pattern(
    r"\s++\S|WeightsUnpickler|Unsupported (?:operand|global)|Last error|Unexpected key|size mismatch for",
    example="Last error:",
)


def opening(text: str, *, after_frames: bool = False) -> Opening | None:
    found = EXCEPTION_LINE.match(text) or (_AFTER_FRAMES.match(text) if after_frames else None)
    # At the end of a traceback, a warning is one that was turned into an error.
    if found and (after_frames or not found["type"].endswith("Warning")) and found["type"] != "Error":
        found = _NESTED.match(found["message"] or "") or found
        # IPython prints a colon even after a bare exception, and this is the one that is raised bare.
        is_bare = not found["message"] and (":" not in text or found["type"] == "NotImplementedError")
        is_bare = is_bare or bool(_OF_ONE_LINE.match(text))
        first = found["message"] or ""
        if place := KERNEL_PLACE.match(first):  # Triton gives its reason below an excerpt
            is_bare = place.end() == len(first) or is_code(first[place.end() :])
        return Opening(Kind.EXCEPTION, found["type"], first, is_bare)
    if not (hit := OPENINGS.first(text)):
        return None
    kind, role = hit.means.kind, hit.means.role
    is_said = is_prose(text) and (kind != Kind.WARNING or role) and role != Role.BUILD
    if kind < Kind.NATIVE and (is_code(text) or is_said or (_TALLY.search(text) and not role)):
        return None
    return Opening(kind, hit.groups.get("type") or None, hit.groups.get("message", text).strip(), role=role)


def message_of(found: Opening, lines: Sequence[Line], multiline: bool) -> tuple[str, int]:
    """Returns the message of the error that opens in the first of the lines, and how many lines it takes."""
    if found.role == Role.BUILD:
        return _with_explanation(found.text, lines)
    if found.role:
        return found.text, 1
    if not found.is_bare:
        return message(found.text, lines, 1, multiline)
    # Visual Studio lists a .NET exception's fields below its type.
    for below, line in enumerate(lines[1:5], 1):
        field = _DOTNET_FIELD.match(line.text)
        if field and field["message"]:
            return message(field["message"], lines, below + 1)
        if line.text and not field:
            break
    return found.text, 1


def _with_explanation(first: str, lines: Sequence[Line]) -> tuple[str, int]:
    """CMake and uv explain an error in the lines below it. A compiler shows source there, which is left out."""
    if not first.startswith(("CMake", "No solution")):
        return first, 1
    below = takewhile(lambda line: not _AFTER_AN_EXPLANATION.match(line.text.strip()), lines[1:_MAX_EXPLANATION_LINES])
    parts = [first, *(line.text.strip() for line in takewhile(lambda line: not is_other_text(line.text), below))]
    return "\n".join(filter(None, parts)), len(parts)


def message(first: str, lines: Sequence[Line], start: int, multiline: bool = True) -> tuple[str, int]:
    """Returns the message that begins with `first` and may go on at `lines[start]`, and the index after its end."""
    parts, end, after_blank = [first] if first else [], start, False
    for at in range(start, min(start + _MAX_LINES, len(lines))):
        text = lines[at].text
        if _NO_CONTENT.fullmatch(text.strip()):
            after_blank = True
            continue
        expects_more = not parts or parts[-1].endswith(":")
        is_detail = "Assertion failed:" in text if parts else text.lstrip().startswith("[ONNXRuntimeError]")
        if not (expects_more and is_detail) and ends_message(text):
            break
        if after_blank and not (expects_more or _CONTINUES_AFTER_BLANK.match(text)):
            break
        if not (multiline or expects_more or _MID_SENTENCE.match(text)):
            break
        if text == lines[start - 1].text or _is_excerpt(lines, at) or (not expects_more and _shows_the_run(text)):
            break
        parts.append(text.strip())
        end, after_blank = at + 1, False
    whole = "\n".join(parts)[:_MAX_CHARS]
    boilerplate = _BOILERPLATE.search(whole)
    return whole[: boilerplate.start() if boilerplate else None].strip(), end


def ends_message(text: str) -> bool:
    if is_other_text(text):
        return True
    other = opening(text.strip())
    if not other or other.kind == Kind.UNLABELLED:
        return False
    return other.kind != Kind.LOGGED or other.role is not None or not _is_quoted_error(text)


def is_other_text(text: str) -> bool:
    """Returns whether the line is neither an error nor the rest of one."""
    bare = text.strip()
    return bool(
        bare in (FENCE, "...", '"""')  # a process pool puts its worker's traceback in triple quotes
        or bare.startswith((TRACEBACK, *CHAIN_LINKS))
        or frames.parse(bare)
        or _BOILERPLATE.match(bare)
        or _OTHER_OUTPUT.match(text)
        or PROGRESS.match(bare)
        or is_prose(bare)
        or _is_in_another_script(bare)
        or versions.is_statement(bare)
    )


def _shows_the_run(text: str) -> bool:
    """Returns whether the program has gone on to report its progress or its end."""
    hit = None if text[0].isspace() else MARKS.first(text[:MARKED_CHARS])
    if hit is None or hit.means in (Mark.BUILT, Mark.COMMAND):
        return False
    if hit.means == Mark.STEP:
        return bool(hit.groups.get("total")) or not hit.groups or "loss" in text.lower()
    return hit.means != Mark.CLOSING or len(text) <= _SHORT_LINE_CHARS


def _is_in_another_script(text: str) -> bool:
    """Returns whether the line is in another writing system. Libraries write English, so it is the user's own."""
    return text[:2].isalpha() and min(text[:2]) > "\u024f"


def _is_quoted_error(text: str) -> bool:
    """Returns whether this is an error quoted inside a message, as opposed to a logger's next ERROR line."""
    return not re.search("ERROR|FATAL|CRITICAL", text[:200])


def _is_excerpt(lines: Sequence[Line], at: int) -> bool:
    """Returns whether source code starts here, which is no part of the message."""
    text = lines[at].text
    underlined = at + 1 < len(lines) and lines[at + 1].text.endswith("HERE")
    return underlined or text.endswith("HERE") or (is_code(text) and not re.match(r"\s*+\w++=", text))
