"""A notebook's outputs as one run: which cell failed last, what led to that, and what the others met."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kb.facts import Line
from triage.intake import labels
from triage.intake.attachments.attachment import Attachment, Cell
from triage.intake.paste import reader
from triage.intake.paste.clean import Cleaned
from triage.intake.paste.reader import Aside, ParsedText, Run
from triage.intake.paste.runs.incidents import ENDS_THE_PROGRAM
from triage.intake.paste.runs.places import CELL
from triage.intake.paste.tables.openings import Kind
from triage.intake.paste.tables.roles import Role
from triage.intake.patterns import Pattern
from triage.intake.run_terms import Relation, Where
from triage.intake.secrets import masks
from triage.intake.secrets.masks import Known

_MAX_ASIDES = 40
_MIN_NAME_CHARS = 3
_CELLS_OF_GOING_ON = 3
_COMMON_FOLDERS = {"content", "home", "user", "kaggle", "working", "drive", "mydrive", "tmp", "mnt"}
_COMMAND = Pattern(r"\s*+(?:!|%(?:pip|conda|run|cd|sx)\b|%%(?:bash|sh|shell|script)\b)", example="!pip install plum")
_MISSING = Pattern(
    r"No module named '(?P<module>\w++)|^NameError: name '(?P<name>\w++)"
    r"|(?:No such file|not found|not exist|FileNotFound|[Cc]an(?:not|'t) (?:open|find|load))",
    example="ModuleNotFoundError: No module named 'plum'",
)
_FOLLOWED = "The {error} in cell {later} probably follows from this failure in cell {earlier}, which ran before it."


@dataclass(frozen=True, eq=False)
class _Printed:
    cell: Cell
    source: tuple[Line, ...]
    paste: ParsedText
    label: str

    @cached_property
    def commands(self) -> list[Line]:
        return [line for line in self.source if _COMMAND.match(line.text)]

    @property
    def shows_error(self) -> bool:
        return self.paste.run.ended == "failed" and (self.paste.kind or 0) >= Kind.CRASH

    @cached_property
    def has_failed(self) -> bool:
        """Whether it surely failed. A cell that ran to its end may have printed an error and dealt with it."""
        if self.cell.has_raised or self.paste.run.is_nan:
            return bool(self.paste.readings)
        is_build = any(sighting.role == Role.BUILD for sighting in self.paste.scan.sightings)
        is_refused = any(ENDS_THE_PROGRAM.search(line.text) for line in self.paste.lines)
        return bool(self.commands) and self.shows_error and (is_build or is_refused or self.paste.kind != Kind.LOGGED)


def parse(notebook: Attachment, name: str, cleaned: Cleaned, known: Known) -> tuple[ParsedText, str]:
    """Returns the output of the cell that decides the run, with the others' errors beside it, and its label."""
    sources = {listing.lines[0].file: listing.lines for listing in notebook.listings if listing.lines}
    code = {cell.number: sources.get(f"{notebook.name}, cell {cell.number}", ()) for cell in notebook.cells}
    printed = [
        _Printed(
            cell,
            code[cell.number],
            reader.parse(own, has_failed=cell.has_raised),
            f"{name}, output of cell {cell.number}",
        )
        for cell, own in _outputs(notebook.cells, cleaned)
    ]
    if not printed:
        return reader.parse(cleaned), f"{name}, output"
    last = printed[-1]
    failed = [each for each in printed if each.has_failed] or ([last] if last.shows_error else [])
    is_stopped = last.paste.run.ended == "interrupted" and last.cell is notebook.cells[-1]
    if is_stopped and failed and _went_on(failed[-1].cell, notebook.cells):
        failed = []
    main = failed[-1] if failed else last
    notices = reader.unread_notices(cleaned)
    followed = None
    if failed and (cause := _cause_of(main, printed)):
        error = main.paste.readings[0].error.type or "error"
        notices += (_FOLLOWED.format(error=error, later=main.cell.number, earlier=cause.cell.number),)
        main, followed = cause, main
    asides = sorted(_asides(printed, main if failed else None, followed), key=lambda aside: aside.is_warning)
    stated = {
        k: v for each in (*printed, main) if each is main or not each.commands for k, v in each.paste.versions.items()
    }
    paste = replace(main.paste, versions=stated)
    common = replace(paste.run, asides=tuple(asides[:_MAX_ASIDES]), notices=notices)
    if failed:
        run = replace(common, ended="failed", where=_where(main, code, notebook.cells, name, known))
    elif is_stopped:
        run = replace(common, where=_where(last, code, notebook.cells, name, known))
    else:
        paste = replace(paste, readings=(), kind=None)
        run = Run(
            None if _was_still_running(printed, notebook.cells) else "finished",
            asides=common.asides,
            is_log=True,
            notices=notices,
        )
    return replace(paste, run=run), main.label


def _was_still_running(printed: Sequence[_Printed], cells: Sequence[Cell]) -> bool:
    """Returns whether the notebook was saved while its lowest cell was at work, which has no count until it ends."""
    lowest = max(printed, key=lambda each: each.cell.number)
    counted = [cell.number for cell in cells if cell.count]
    run = lowest.paste.run
    return bool(counted) and max(counted) < lowest.cell.number and run.is_log and run.ended is None


def _went_on(failed: Cell, cells: Sequence[Cell]) -> bool:
    return sum(bool(cell.count) for cell in cells[cells.index(failed) + 1 :]) > _CELLS_OF_GOING_ON


def _outputs(cells: Sequence[Cell], cleaned: Cleaned) -> Iterator[tuple[Cell, Cleaned]]:
    """Yields each cell that printed something, with its lines counted from its own first."""
    starts = [cell.first_line for cell in cells]
    by_cell: dict[int, list[Line]] = {}
    for line in cleaned.lines:
        by_cell.setdefault(bisect_left(starts, line.line + 1) - 1, []).append(line)
    for at, lines in sorted(by_cell.items()):
        if any(line.text for line in lines):
            offset = starts[at] - 1
            prefixes = {ln.line - offset: cleaned.prefixes[ln.line] for ln in lines if ln.line in cleaned.prefixes}
            yield cells[at], Cleaned(tuple(Line(line.line - offset, line.text) for line in lines), prefixes)


def _cause_of(later: _Printed, printed: Sequence[_Printed]) -> _Printed | None:
    """Returns an earlier cell that failed before it could make what the later one misses."""
    error = str(later.paste.readings[0].error)
    if not (missing := _MISSING.search(error)):
        return None
    earlier = [each for each in printed[: printed.index(later)] if each.shows_error]
    if missing["name"]:
        assigns = re.compile(
            rf"(?:[\w, ]*,\s*)?{missing['name']}\s*(?:,[\w, ]*)?=[^=]|.*\b(?:import|as|def|class) {missing['name']}\b"
        )
        makers = (e for e in earlier if e.cell.has_raised and any(assigns.match(ln.text.strip()) for ln in e.source))
        return next(reversed(list(makers)), None)
    quoted = " ".join(re.findall(r"""['"]([^'"\n]{1,300})['"]""", error)) or error.partition(":")[2]
    wanted = _names(
        missing["module"] or " ".join(word for word in quoted.split() if re.search(r"[./\\]", word) or word == quoted)
    )
    for each in reversed(earlier):
        told = str(each.paste.readings[0].error) + " " + (each.paste.run.building or "")
        commands = " ".join(line.text for line in each.commands)
        # One command that failed accounts for all that it names. Of several, the error must say which.
        if commands and wanted & _names(commands if len(each.commands) == 1 else told):
            return each
    return None


def _names(text: str) -> set[str]:
    """Returns the names of the packages, files and folders in a text, without their endings."""
    words = (word.split(".")[0].replace("-", "_") for word in re.findall(r"[\w][\w.-]*+", text.lower()))
    return {word for word in words if len(word) >= _MIN_NAME_CHARS} - _COMMON_FOLDERS


def _asides(printed: Sequence[_Printed], main: _Printed | None, followed: _Printed | None) -> Iterator[Aside]:
    seen = {str(main.paste.readings[0].error)} if main else set()
    for each in sorted(printed, key=lambda each: each.has_failed)[::-1]:
        relation: Relation = "independent" if each.has_failed else "survived"
        own = []
        if each.paste.readings and each not in (main, followed):
            own = [Aside(relation, each.paste.readings, is_warning=(each.paste.kind or 0) < Kind.CRASH)]
        for aside in (*own, *each.paste.run.asides):
            if (error := str(aside.readings[0].error)) not in seen:
                seen.add(error)
                yield labels.of_aside(aside, each.label)


def _where(
    failed: _Printed, code: dict[int, tuple[Line, ...]], cells: Sequence[Cell], name: str, known: Known
) -> Where:
    """Returns the place by the cell's position. A traceback gives its execution count, or a temporary file."""
    told = failed.paste.run.where
    in_cell = told and CELL.search(told.path)
    if told and not in_cell:
        return told
    number, line, text = failed.cell.number, None, ""
    if told and in_cell:
        counted = [cell.number for cell in cells if str(cell.count) == in_cell["count"]]
        shown = {n: line.text for n, lines in code.items() for line in lines if line.text.strip() == told.text}
        # Only a line inside a function can fail while another cell runs.
        holding = (n for n in (*counted, number, *shown) if n in shown and (n == number or shown[n][:1].isspace()))
        number, line, text = next(holding, (*counted, number)[0]), told.line, told.text
    elif len(failed.commands) == 1:
        line, text = failed.commands[0].line, masks.mask_repeats(failed.commands[0].text.strip(), known)
    return Where(f"cell {number}", line, text, f"{name}, cell {number}")
