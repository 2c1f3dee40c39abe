"""A paste as the program printed it, each line still knowing where it was pasted."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from kb.facts import Line
from triage.intake.paste import escapes, excerpt, interleaving, line_breaks, powershell, prefixes, wrapped_lines
from triage.intake.paste.prefixes import Prefix
from triage.intake.secrets import masks
from triage.intake.secrets.masks import NOTHING, Known

_MAX_LINE_CHARS = 20_000


@dataclass(frozen=True)
class Cleaned:
    lines: tuple[Line, ...]
    prefixes: Mapping[int, Prefix]
    """By line number."""
    unread_errors: int = 0
    """How many different errors of a long log were left out."""


def clean(texts: Sequence[str], known: Known = NOTHING) -> tuple[list[Cleaned], Known]:
    """Returns the restored and masked lines of each text, and `known` with the secrets that they held.

    A secret in one text is masked in all.
    """
    restored = [_restored(text) for text in texts]
    findings = [masks.Findings(text.lines) for text, _ in restored]
    known = known.union((*(found.known for found in findings), *(in_lost for _, in_lost in restored)))
    finished = (_finished(found.masked_lines(known)) for found in findings)
    return [replace(text, lines=lines) for (text, _), lines in zip(restored, finished, strict=True)], known


def _finished(masked: list[Line]) -> tuple[Line, ...]:
    split = _each(interleaving.untangled(masked), line_breaks.split_run_together)
    return tuple(_each(split, lambda text: [text[:_MAX_LINE_CHARS].rstrip()]))


def _restored(text: str) -> tuple[Cleaned, Known]:
    """Undoes transport in the reverse of the order in which it usually happens.

    JSON loses its keys on the way, a long log its middle, and a cut line may stay cut, so what those show to be
    private comes back too.
    """
    numbered, unread_errors = excerpt.numbered_lines(text)
    pasted = prefixes.strip_quotes(numbered)
    lines = _each(pasted, escapes.unescape_json)
    lost = "\n".join(
        (*_records(pasted, lines), *excerpt.first_mentions(text, pasted), *wrapped_lines.perhaps_cut(pasted))
    )
    lines = _each(lines, lambda text: line_breaks.split_after_bar(escapes.plain(text)))
    lines = prefixes.strip_quotes(lines) if "&gt;" in text else lines
    lines = _each(wrapped_lines.join(powershell.unwrap(lines)), escapes.strip_markdown)
    lines, stripped = prefixes.strip_prefixes(lines)
    return Cleaned(tuple(line_breaks.join_frames(lines)), stripped, unread_errors), masks.learn(lost)


def _records(pasted: list[Line], unescaped: list[Line]) -> list[str]:
    """Returns the lines that were read as JSON, and the items of a list among them."""
    if pasted == unescaped:
        return []
    unchanged = set(unescaped)
    return [escapes.plain(line.text) for line in pasted if line not in unchanged or line.text.lstrip().startswith('"')]


def _each(lines: list[Line], change: Callable[[str], list[str]]) -> list[Line]:
    changed = []
    for line in lines:
        if not line.text or (parts := change(line.text)) == [line.text]:
            changed.append(line)
        else:
            changed += [Line(line.line, part) for part in parts]
    return excerpt.bounded(changed)
