"""A cause, as a lookup uses it. docs/causes.md explains each field; kb/validation.py checks them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, Self

import re2

from kb.facts import Value

if TYPE_CHECKING:  # importing it takes longer than the rest of a lookup
    from pydantic import ValidationError

CAUSE_ID = r"[a-z0-9][a-z0-9_-]*/[a-z0-9][a-z0-9._-]*"
PLACEHOLDER = re.compile(r"\{([a-z_][a-z0-9_]*)\}")
_MAX_VALUE_CHARS = 120
_GENERAL_FREQUENCY = 2

_OPTIONS = re2.Options()
_OPTIONS.case_sensitive = False
_OPTIONS.log_errors = False


@lru_cache(maxsize=4096)
def compiled(pattern: str) -> Any:
    """Returns the pattern as an RE2 expression that ignores case."""
    return re2.compile(pattern, _OPTIONS)


@dataclass(frozen=True, kw_only=True)
class Signature:
    pattern: str
    example: str
    versions: str | None = None


@dataclass(frozen=True, kw_only=True)
class Cause:
    format: Literal[1]
    former_ids: tuple[str, ...]
    title: str
    cause: str
    fix: str
    question: str | None
    sources: tuple[str, ...]
    defaults: dict[str, str]

    signatures: tuple[Signature, ...]
    requires: tuple[str, ...]
    excludes: tuple[str, ...]
    decisive: bool
    settled_by: tuple[str, ...]
    frequency: int
    edits_failing_code: bool
    spoils_results: bool
    on_cpu: str | None

    retold: tuple[str, ...]
    samples: tuple[str, ...]
    lookalikes: tuple[str, ...]

    @classmethod
    def from_checked(cls, fields: Mapping[str, Any]) -> Self:
        """Returns the cause whose validated fields these are. Lists, as JSON gives them, become tuples."""
        values: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}
        values["signatures"] = tuple(Signature(**signature) for signature in fields["signatures"])
        return cls(**values)

    @property
    def is_general(self) -> bool:
        """Whether it is a catch-all, which ranks behind the specific causes whatever it `requires`."""
        return self.frequency <= _GENERAL_FREQUENCY

    def word(self, template: str, values: Mapping[str, Value]) -> str:
        """Returns the template with its placeholders filled. A placeholder inside a user's text stays as it is."""
        return PLACEHOLDER.sub(lambda m: _show(values[m[1]]) if m[1] in values else self.defaults[m[1]], template)

    def search_texts(self) -> list[str]:
        """Returns the ways in which someone may put this error, for the similarity search."""
        return [self.word(self.title, {}), *(s.example for s in self.signatures), *self.retold]


def faults(error: "ValidationError") -> str:
    """Returns pydantic's complaints as one line."""
    return "; ".join(": ".join(filter(None, (".".join(map(str, e["loc"])), e["msg"]))) for e in error.errors())


def _show(value: Value) -> str:
    text = f"[{', '.join(map(str, value))}]" if isinstance(value, tuple) else str(value)
    return text if len(text) <= _MAX_VALUE_CHARS else text[: _MAX_VALUE_CHARS - 3] + "..."
