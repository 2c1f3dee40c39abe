"""The reader's patterns. Each has a name and an example, which tests/triage/intake/test_patterns.py runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from triage.intake import cues
from triage.intake.cues import Cued

Meaning = TypeVar("Meaning")


class Pattern(Cued):
    """A regular expression whose cues are worked out from it. Its name is that of the constant that holds it."""

    def __init__(self, regex: str, *, example: str) -> None:
        self.regex, self.example = regex, example
        self.any_case = "(?i" in regex

    @cached_property
    def cues(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(cue.lower() if self.any_case else cue for cue in cues.of_regex(self.regex))


class Row(Pattern, Generic[Meaning]):
    """A pattern in a table, and what a text that it fits means."""

    def __init__(self, name: str, means: Meaning, regex: str, *, example: str) -> None:
        super().__init__(regex, example=example)
        self.name, self.means = name, means


@dataclass(frozen=True)
class Hit(Generic[Meaning]):
    means: Meaning
    groups: dict[str, str]
    end: int
    row: Row[Meaning]


class Table(Generic[Meaning]):
    """Rows, of which the first that fits a text counts. No row may take the example of another."""

    def __init__(self, *rows: Row[Meaning]) -> None:
        self.rows = rows

    def first(self, text: str) -> Hit[Meaning] | None:
        return next(self.all(text), None)

    def all(self, text: str) -> Iterator[Hit[Meaning]]:
        spellings = text, text.lower()
        for row in dict.fromkeys([row for cue, case, row in self._by_cue if cue in spellings[case]]):
            if found := row.compiled.search(text):
                yield Hit(row.means, found.groupdict(""), found.end(), row)

    @cached_property
    def _by_cue(self) -> list[tuple[str, bool, Row[Meaning]]]:
        return [(cue, row.any_case, row) for row in self.rows for cue in row.cues or ("",)]
