"""The terms in which both the reader and the report speak of a run. docs/report.md describes them."""

from dataclasses import dataclass
from typing import Literal

Ending = Literal["failed", "finished", "interrupted"]
Relation = Literal["independent", "earlier-run", "survived"]


@dataclass(frozen=True)
class Where:
    """A place in the user's own code."""

    file: str
    """The file's own name, or `cell 3`."""
    line: int | None
    text: str
    path: str
    """As it was printed."""
