"""Reduces a thread's text to what is stored: its error, its title and the start of its answer, all masked."""

import re
from dataclasses import replace

from kb.facts import Facts, Frame, Line
from kb.threads.records import PUBLIC, Change, Thread
from triage.intake import raw_text
from triage.intake.paste import escapes, frames, reader
from triage.intake.paste.reader import ParsedText
from triage.intake.paste.tables.openings import Kind
from triage.intake.secrets import masks
from triage.past_threads import links
from triage.past_threads.comparison import error_groups
from triage.past_threads.links import BadRecord

_TITLE_CHARS, _EXCERPT_CHARS = 200, 300
_READ_CHARS = 20_000
_MESSAGE_CHARS, _LINE_CHARS, _FRAME_CHARS = 3000, 600, 200
_FRAMES = 12
# What an answer repeats of the question, and markup that says nothing once it is flattened.
_NOT_THE_ANSWER = re.compile(
    r"(?ms)^ {0,3}> [^\n]*+|\[quote\b[^\]]{0,200}\].{0,4000}?\[/quote\]|<!--.{0,2000}?-->|```\w*+"
    r"|!\[[^\]]{0,200}\]\([^)]{0,500}\)"
)


def read(
    url: str,
    title: str,
    body: str,
    answer: str | None = None,
    *,
    community: int = PUBLIC,
    author: str | None = None,
    saved_by: str | None = None,
) -> Change:
    """Returns the change that stores this thread, which is solved if it has an answer. Raises BadRecord."""
    key = links.key(url)
    if len(body) > raw_text.MAX_BYTES:
        raise BadRecord("its body is over the limit of 64 MB")
    paste = _with_error(title[:_READ_CHARS], body)
    if paste.kind is None:
        return Change(key, None)
    people = {"author": author, "saved_by": saved_by}
    title = title_of(title, body)
    change = of_facts(url, title, paste.readings[0], paste.kind >= Kind.CRASH, community=community, **people)
    return answered(change, answer, body)


def of_facts(
    url: str, title: str, facts: Facts, is_printed: bool, *, community: int, author: str | None, saved_by: str | None
) -> Change:
    """Returns the change that stores an unsolved thread whose error has already been read."""
    key = links.key(url)
    message = "\n".join(line[:_LINE_CHARS] for line in facts.error.message.split("\n"))[:_MESSAGE_CHARS]
    thread = Thread(
        key=key,
        community=community,
        solved=False,
        is_printed=is_printed,
        author=author,
        saved_by=saved_by,
        url=links.shown(url),
        title=title_of(title) or title_of(str(facts.error)),
        excerpt=None,
        error=replace(facts.error, message=message),
        frames=_innermost(facts),
        versions=facts.versions,
    )
    return Change(key, (thread, error_groups.Gist(thread.error, thread.frames).filing))


def answered(change: Change, answer: str | None, asked: str = "", *, solved: bool | None = None) -> Change:
    """Returns the change with its answer. An importer calls this after `read`, to fetch only the answers it needs."""
    if not change.filed:
        return change
    excerpt = excerpt_of(answer, asked)
    is_solved = bool((answer or "").strip()) if solved is None else solved
    return replace(change, filed=(replace(change.filed[0], solved=is_solved, excerpt=excerpt), change.filed[1]))


def title_of(title: str, asked: str = "") -> str:
    """Returns the masked title. Whatever the question `asked` shows to be private is masked in it too."""
    return one_line(title, _TITLE_CHARS, masks.learn(asked[:_READ_CHARS]))


def excerpt_of(answer: str | None, asked: str = "") -> str | None:
    """Returns the start of the answer's own words, masked like the title, or None if there is no answer."""
    if not (answer := (answer or "").strip()[:_READ_CHARS]):
        return None
    known = masks.learn(asked[:_READ_CHARS])
    own_words = one_line(_NOT_THE_ANSWER.sub(" ", answer), _EXCERPT_CHARS, known)
    return own_words or one_line(answer, _EXCERPT_CHARS, known) or None


def one_line(text: str, limit: int, known: masks.Known = masks.NOTHING) -> str:
    """Returns the text as one line. It is masked before it is cut, since half of a secret does not look like one."""
    lines = (escapes.plain(line) for line in text[:_READ_CHARS].splitlines())
    printable = ("".join(c for c in line.replace("\t", " ") if c.isprintable()) for line in lines)
    flat = " ".join(masks.mask("\n".join(printable).replace("\\_", "_"), known).split())
    return flat if len(flat) <= limit else flat[: limit - 3].rstrip() + "..."


def as_facts(thread: Thread) -> Facts:
    """Returns the facts that were stored, which lack the code and the output around the traceback."""
    caller, error = frames.caller(thread.frames), thread.error
    stack = [line for frame in thread.frames for line in (frame.location, frame.source) if line]
    lines = (*stack, *(Line(at, text) for at, text in enumerate(str(error).split("\n"), error.line)))
    code = tuple(frame.source for frame in thread.frames if frame.source and not frames.is_library(frame))
    return Facts(error, thread.frames, caller, frames.package(caller) if caller else None, thread.versions, code, lines)


def _with_error(title: str, body: str) -> ParsedText:
    """Reads the body, or the title if the error is there alone."""
    paste = reader.read(body)
    if (paste.kind or 0) >= Kind.CRASH:
        return paste
    headline = reader.read(title)
    return headline if (headline.kind or 0) > (paste.kind or 0) and headline.readings[0].error.message else paste


def _innermost(facts: Facts) -> tuple[Frame, ...]:
    kept = facts.frames[-_FRAMES:]
    if facts.caller and facts.caller not in kept:
        kept = (facts.caller, *kept[1:])
    return tuple(
        replace(f, path=f.path[-_FRAME_CHARS:], source=f.source and Line(f.source.line, f.source.text[:_FRAME_CHARS]))
        for f in kept
    )
