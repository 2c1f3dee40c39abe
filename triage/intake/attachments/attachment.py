"""An attached file, once it has been read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from kb.facts import Listing, Model, Tensor
from triage.intake.paste import escapes
from triage.intake.secrets import masks
from triage.intake.secrets.masks import NOTHING, Known

AttachmentKind = Literal["model", "image", "notebook", "source", "log"]


class UnusableAttachment(Exception):
    """A file cannot be used. The message is a clause that says why."""


@dataclass(frozen=True)
class GraphNode:
    name: str
    operator: str
    domain: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]


@dataclass(frozen=True)
class Graph:
    """A model's summary and all its nodes, since a later log may name any. Names are masked when they become facts."""

    summary: Model
    nodes: tuple[GraphNode, ...]
    tensors: Mapping[str, Tensor]


@dataclass(frozen=True)
class Cell:
    """A cell of a notebook that was run."""

    number: int
    """Its position among all the cells, from 1."""
    count: int | None
    first_line: int
    """Where its output starts in the attachment's text."""
    has_raised: bool


@dataclass(frozen=True)
class Attachment:
    name: str
    kind: AttachmentKind | None = None
    """None if the file was refused."""
    text: str = ""
    """The text to read like a paste. It is not masked until then."""
    cells: tuple[Cell, ...] = ()
    """Of a notebook, in the order in which they ran. `text` is their output."""
    listings: tuple[Listing, ...] = ()
    graph: Graph | None = None
    notices: tuple[str, ...] = ()
    known: Known = NOTHING
    """The private values found in the rest of the file, which are masked in the paste too."""

    @property
    def is_refused(self) -> bool:
        return self.kind is None


def shown(text: str, limit: int = 200, known: Known = NOTHING) -> str:
    """Returns the text as one masked line of at most `limit` characters."""
    return " ".join(masks.mask(escapes.plain(" ".join(text[: 10 * limit].split())), known).split())[:limit]
