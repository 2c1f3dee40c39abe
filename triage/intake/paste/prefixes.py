"""Removing what quoting, loggers and launchers put in front of each line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from kb.facts import Line
from triage.intake.paste import interleaving
from triage.intake.paste.grammar import EXCEPTION_LINE
from triage.intake.patterns import Hit, Pattern, Row, Table

_MAX_PREFIXES = 5
_QUOTE = Pattern(r"(?: {0,3}>(?: |$|(?=[^>\s]))|>(?=>[ >]{0,40}+\S)(?!>> ))++", example="> > text")
_PYTEST_ARROW = Pattern(r">\s{3,}+\S", example=">       net(x)")
_CLOCK = r"\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?"
_STAMP = rf"(?:(?:\d{{2,4}}[-/]\d\d[-/]\d{{2,4}}|[A-Z][a-z]{{2}} [ \d]\d)[T -])?{_CLOCK}"
_LEVEL = r"(?:DEBUG|INFO|WARNING|ERROR|CRITICAL)"
# Few lines start as a prefix does, and the whole pattern is slow to compile.
_MAY_BE_PREFIX = Pattern(r"\s{0,3}(?:[\[(#\d]|[\w.-]++(?: ++[\d|]|(?<=\d):))", example="[rank0]:")
_PROCESS, _OTHER = True, False


def _row(name: str, names_a_process: bool, regex: str, example: str) -> Row[bool]:
    return Row(name, names_a_process, rf"^\s{{0,3}}(?P<prefix>{regex}) ?", example=example)


PREFIXES = Table(
    _row("torch's rank, or torchrun's --tee", _PROCESS, r"\[(?:rank ?|default|trainer)\d{1,5}\]:?", "[rank0]: text"),
    _row("mpirun's --tag-output", _PROCESS, r"\[\d{1,5},\d{1,5}\]<std(?:err|out)>:", "[1,0]<stderr>: text"),
    _row("a bare rank", _PROCESS, r"\[\d{1,5}\]:", "[0]: text"),
    _row("Ray or vLLM", _PROCESS, r"\([\w.:() -]{0,60}pid=\d++[^)]{0,60}\)", "(Learner pid=77) text"),
    _row("srun's --label", _PROCESS, r"(?!\d+: (?:\[(?!rank)|0x))\d{1,4}:(?=\s|$)", "0: text"),
    _row("Docker Compose", _PROCESS, r"[a-z][\w.-]{0,60}[-_]\d{1,3} ++\|", "trainer-1  | text"),
    _row(
        "pdsh",
        _PROCESS,
        r"(?:(?:node|worker|host|server|ip-)[\w.-]{0,40}\d|\d++\.\d++\.\d++\.\d++):(?= |$)",
        "worker-0: text",
    ),
    _row("a time in brackets", _OTHER, rf"\[(?:{_STAMP}|\d{{4}}-\d\d-\d\d \d\d:\d\d)\]:?", "[2024-05-01 10:00] text"),
    _row(
        "a time, or the journal",
        _OTHER,
        rf"{_STAMP}(?: [\w.-]{{1,60}} [\w.-]{{1,60}}\[\d++\]:|:| \||(?= |$))",
        "2026-01-02T03:04:05.678Z text",
    ),
    _row("a time and a level", _OTHER, rf"\[{_STAMP}[: ]{{1,2}}{_LEVEL}[^\]]{{0,60}}\]", "[03:04:05 INFO] text"),
    _row("glog", _OTHER, rf"[IWEFC]\d{{4}} {_CLOCK} ++\d++ \S{{1,200}}\]", "E0301 10:00:09.691 14 api.py:8] text"),
    _row(
        "vLLM's logger",
        _OTHER,
        rf"{_LEVEL} \d\d-\d\d {_CLOCK} \[?[\w./-]{{1,100}}:\d++\]",
        "INFO 03-11 09:14:02 [core.py:11] text",
    ),
    _row("Docker's build", _OTHER, r"#\d{1,3} \d++\.\d++", "#7 12.41 text"),
    _row(
        "Docker's summary of a failed step",
        _OTHER,
        r"\d{1,4}\.\d{1,3}(?= {3}| [A-Z]\w++Error: | ERROR: )",
        "51.70   text",
    ),
    _row("the kernel's log", _OTHER, r"\[ *+\d++\.\d{6}\]", "[  12.345678] text"),
    _row("a stream's name", _OTHER, r"\[(?:stderr|stdout)\]:?", "[stderr] text"),
)
_LOGGER = Pattern(
    rf"(?:[-|] )?(?:[\w.]{{1,60}} [-|] )?(?:\[ ?{_LEVEL} *+\]:?|{_LEVEL} *+[-|:]|{_LEVEL}(?= ))"
    rf"(?:[\w.]{{1,60}}:| [\w.:]{{1,80}} -(?!\S))? ?",
    example="- train - ERROR - text",
)
_OWN_LEVEL = Pattern(r"\[TRT\] \[[EW]\]|\S++ [A-Z]\w{1,60}Warning: ", example="[TRT] [E] bad magic")
_MARGIN = Pattern(
    r"(?:E(?: {3,}+|$))?(?:\s*+(?:\|(?: |$)|\+ (?=Exception Group)))?", example="E       ValueError"
)  # pytest's, a group's
_BOX = Pattern(r"\s*+[│╭╰](.*?)[│╮╯]?$", example="│ net(x) │")
_BOXED_PLACE = Pattern(r"\s*+│ [^\s❱│╭╰]", example="│ /srv/job/train.py:9 in step │")
_RULER = Pattern(r"\s*+(?:\+-|-{5}|─{5}|={5})", example="-----")


def strip_quotes(lines: list[Line]) -> list[Line]:
    if not any(line.text.lstrip(" ").startswith(">") for line in lines):
        return lines
    quoted = [False, *(line.text.startswith(">") for line in lines), False]
    result = []
    for at, line in enumerate(lines):
        is_pytest_arrow = _PYTEST_ARROW.match(line.text) and not (quoted[at] or quoted[at + 2])
        quote = None if is_pytest_arrow else _QUOTE.match(line.text)
        result.append(Line(line.line, line.text[quote.end() :]) if quote else line)
    return result


def has_prefix(text: str) -> bool:
    return bool(_prefix(text))


def _prefix(text: str) -> Hit[bool] | None:
    return PREFIXES.first(text) if _MAY_BE_PREFIX.match(text) else None


@dataclass(frozen=True)
class Prefix:
    """What stood in front of a line."""

    process: str = ""
    """Not masked, so nothing of it is shown but a rank's number."""
    is_stamped: bool = False


def strip_prefixes(lines: list[Line]) -> tuple[list[Line], dict[int, Prefix]]:
    """Returns the lines without their prefixes, and those by line number."""
    bare, writers, found = [], [], {}
    for line in lines:
        text, process, is_stamped = line.text, "", False
        for _ in range(_MAX_PREFIXES):
            if not (prefix := _prefix(text)):
                break
            process += prefix.groups["prefix"] if prefix.means == _PROCESS else ""
            is_stamped |= prefix.means != _PROCESS
            text = text[prefix.end :]
            found[line.line] = Prefix(process, is_stamped)
        bare.append(_with(line, text))
        writers.append(process)
    ordered = _strip_logger(interleaving.gathered(bare, writers))
    is_boxed = any(_BOX.match(line.text) for line in ordered)
    stripped = [_with(line, _strip_margin(line.text)) for line in (_strip_boxes(ordered) if is_boxed else ordered)]
    return stripped, found


def _with(line: Line, text: str) -> Line:
    return line if text == line.text else Line(line.line, text)


def _strip_logger(lines: list[Line]) -> list[Line]:
    """Removes loggers' prefixes.

    A level such as ERROR stays as evidence, unless it is on every line of a traceback, or on a warning.
    """
    levels = [_LOGGER.match(line.text) for line in lines]
    bare = [Line(ln.line, ln.text[level.end() :]) if level else ln for ln, level in zip(lines, levels, strict=True)]
    logged = (line.text.strip() for line, level in zip(bare, levels, strict=True) if level)
    is_relayed = any(t.startswith('File "') or EXCEPTION_LINE.match(t) or _OWN_LEVEL.match(t) for t in logged)
    return bare if is_relayed else lines


def _strip_boxes(lines: list[Line]) -> Iterator[Line]:
    """Removes the box that rich draws around a traceback, and unfolds the long paths inside it."""
    for is_folded, run in groupby(lines, key=lambda line: bool(_BOXED_PLACE.match(line.text))):
        unboxed = [Line(ln.line, box[1].strip(" ─")) if (box := _BOX.match(ln.text.rstrip())) else ln for ln in run]
        if is_folded:
            yield Line(
                unboxed[0].line, re.sub(r"(?<=\d) ?in ?(?=[\w<>]++$)", " in ", "".join(line.text for line in unboxed))
            )
        else:
            yield from unboxed


def _strip_margin(text: str) -> str:
    text = text.rstrip()
    if margin := _MARGIN.match(text):
        is_bare_assertion = text.startswith("E ") and text.startswith("assert ", margin.end())
        text = "AssertionError: " * is_bare_assertion + text[margin.end() :]
    return "" if _RULER.match(text) and not re.search("[A-Za-z]", text) else text.removeprefix("*** ")
