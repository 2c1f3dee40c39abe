"""Undoing what processes that write at the same time do to each other's lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from kb.facts import Line
from triage.intake.paste.grammar import CHAIN_LINKS, EXCEPTION, EXCEPTION_LINE, TRACEBACK
from triage.intake.patterns import Pattern

_MAX_LOOSE_LINES = 60
_MAX_TANGLED_CHARS = 4000
# Python writes an exception's type, the colon and the message one after the other.
_TANGLED = Pattern(
    r"^[\s^~:]*+(?P<type>[\w.]{1,120}?(?:Error|Exception|Interrupt))(?=(?:: )?(?P=type)|: :)"
    r"(?:(?P=type)|: ?)++(?P<messages>.*)",
    example="KeyErrorKeyError: : 'label''label'",
)
_TYPE = Pattern(EXCEPTION, example="KeyError")


@dataclass
class _Passage:
    """Lines of one process that belong together: a traceback, or what it printed in one go."""

    place: int
    last: int
    loose_lines: int = 0
    in_traceback: bool = False
    is_linked: bool = False


def gathered(lines: Sequence[Line], writers: Sequence[str]) -> list[Line]:
    """Returns the lines with each process's passages unbroken. A passage stays where it began."""
    near = 2 * len(set(writers)) + 2
    passages: dict[str, _Passage] = {}
    places = list(range(len(lines)))
    for at, (line, writer) in enumerate(zip(lines, writers, strict=True)):
        if not writer:
            continue
        text, passage = line.text.strip(), passages.get(writer)
        is_head = TRACEBACK in text
        if passage is None or not _goes_on(passage, is_head, is_near=at - passage.last <= near):
            passage = passages[writer] = _Passage(at, at)
        places[at], passage.last = passage.place, at
        if text:
            passage.is_linked = text.startswith(CHAIN_LINKS) or (text.endswith(":") and not passage.in_traceback)
        if is_head or text.startswith(('File "', *CHAIN_LINKS)):
            passage.in_traceback, passage.loose_lines = True, 0
        elif EXCEPTION_LINE.match(text):
            passage.in_traceback, passage.loose_lines = False, 0
        else:
            passage.loose_lines += 1
    return [lines[at] for at in sorted(range(len(lines)), key=places.__getitem__)]


def _goes_on(passage: _Passage, is_head: bool, *, is_near: bool) -> bool:
    if passage.loose_lines >= _MAX_LOOSE_LINES:
        return False
    return passage.is_linked if is_head else passage.in_traceback or is_near


def untangled(lines: list[Line]) -> list[Line]:
    """Returns the lines with an exception that several processes printed into one line given once."""
    return [Line(line.line, once) if (once := _once(line.text)) else line for line in lines]


def _once(text: str) -> str | None:
    found = _TANGLED.match(text[:_MAX_TANGLED_CHARS])
    if not found or not _TYPE.fullmatch(found["type"]):
        return None
    messages = re.sub(f"{re.escape(found['type'])}(?:: )*+", "", found["messages"]).strip()
    one = _one_copy(messages, text.count(found["type"]))
    return f"{found['type']}: {one}" if one else found["type"]


def message_once(message: str) -> str:
    """Returns one copy of a message that begins with the colon of another process's error."""
    return _one_copy(message.lstrip(": \n"), 1) if message.startswith((": ", ":\n")) else message


def _one_copy(messages: str, copies: int) -> str:
    first_again = messages.find(messages[:12], 1)
    one = messages[:first_again].rstrip(": \n") if first_again > 0 else messages[: len(messages) // copies]
    return one if one and not messages.replace(one, "").strip(": \n") else messages
