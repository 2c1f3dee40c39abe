"""Runs the example of every pattern that the reader has."""

import importlib
import pkgutil
import re

import pytest

from triage import intake
from triage.intake import cues
from triage.intake.patterns import Pattern, Table

MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.walk_packages(intake.__path__, "triage.intake.")
    if not module.name.startswith(("triage.intake.attachments", "triage.intake.secrets"))
]
CONSTANTS = {
    value: f"{module.__name__.removeprefix('triage.intake.')}.{name}"
    for module in MODULES
    for name, value in vars(module).items()
    if isinstance(value, cues.Cued | Table | re.Pattern)
}
TABLES = [value for value in CONSTANTS if isinstance(value, Table)]
PATTERNS = {value: name for value, name in CONSTANTS.items() if isinstance(value, Pattern)}
ROWS = {(table, row): f"{CONSTANTS[table]}: {row.name}" for table in TABLES for row in table.rows}


def test_every_pattern_fits_its_example():
    assert len(PATTERNS) > 50
    assert [name for pattern, name in PATTERNS.items() if not pattern.search(pattern.example)] == []


def test_every_row_is_the_first_to_fit_its_example():
    assert len(ROWS) > 100
    first = {name: (row, table.first(row.example)) for (table, row), name in ROWS.items()}
    assert {name: hit and hit.row.name for name, (row, hit) in first.items() if not hit or hit.row is not row} == {}


def test_the_rows_of_a_table_have_different_names():
    assert len(set(ROWS.values())) == len(ROWS)


def test_the_reader_has_no_pattern_without_an_example():
    without = [name for value, name in CONSTANTS.items() if not isinstance(value, Pattern | Table)]
    assert [name for name in without if name.startswith("paste.")] == ["paste.excerpt._VARYING"]  # it is of bytes


@pytest.mark.parametrize(
    ("regex", "expected"),
    [
        (r"^Exit code \d+", ("Exit code ",)),
        (r"killed|aborted", ("killed", "aborted")),
        (r"(?:fatal )?error", ("error",)),
        (r"colou?r", ("colo",)),
        (r"(?!not this)ab", ("ab",)),
        (r"\[rank(?P<n>\d)\]", ("[rank",)),
        (r"[(|]stop", ("stop",)),
        (r"stop|\d+", ()),
    ],
)
def test_cues_are_what_every_match_must_hold(regex, expected):
    assert cues.of_regex(regex) == expected
