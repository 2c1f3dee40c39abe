"""What a cause.toml must hold. It is checked once, when the index is built."""

import tomllib
from typing import Annotated, Literal

import re2
from packaging.requirements import Requirement
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from kb.schema import CAUSE_ID, PLACEHOLDER, Cause, compiled, faults

MAX_ANSWER_CHARS = 900


def _check_pattern(pattern: str) -> str:
    try:
        matches_anything = compiled(pattern).search("")
    except re2.error as error:
        raise ValueError(f"not an RE2 pattern: {error}") from None
    if matches_anything:
        raise ValueError("matches the empty text, so it would match every error")
    return pattern


def _check_requirement(text: str) -> str:
    Requirement(text)
    return text


Pattern = Annotated[str, AfterValidator(_check_pattern)]
RequirementText = Annotated[str, AfterValidator(_check_requirement)]
Prose = Annotated[str, StringConstraints(min_length=1), AfterValidator(lambda text: " ".join(text.split()))]
CauseId = Annotated[str, StringConstraints(pattern=f"^{CAUSE_ID}$")]
Url = Annotated[str, StringConstraints(pattern=r"^https?://\S+$")]


class SignatureTable(BaseModel):
    model_config = ConfigDict(extra="forbid")

    pattern: Pattern
    example: Prose
    versions: RequirementText | None = None


class CauseFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = 1
    former_ids: list[CauseId] = []
    title: Prose
    cause: Prose
    fix: Prose
    question: Prose | None = None
    sources: list[Url] = []
    defaults: dict[str, str] = {}

    signatures: list[SignatureTable] = Field(min_length=1)
    requires: list[Pattern] = []
    excludes: list[Pattern] = []
    decisive: bool = False
    settled_by: list[Pattern] = []
    frequency: int = Field(default=5, ge=1, le=9)
    edits_failing_code: bool = False
    spoils_results: bool = False
    on_cpu: str | None = None

    retold: list[Prose] = []
    samples: list[str] = Field(min_length=1)
    lookalikes: list[str] = []


def parse(toml: str) -> Cause:
    """Returns the cause that a cause.toml describes. Raises ValueError, which names the fault."""
    try:
        cause = Cause.from_checked(CauseFile.model_validate(tomllib.loads(toml)).model_dump())
    except ValidationError as error:
        raise ValueError(faults(error)) from None
    answer = f"{cause.title} {cause.cause} {cause.fix}"
    if undefined := set(PLACEHOLDER.findall(f"{answer} {cause.question}")) - set(cause.defaults):
        raise ValueError(f"[defaults] must word these placeholders: {', '.join(sorted(undefined))}")
    if (length := len(cause.word(answer, {}))) > MAX_ANSWER_CHARS:
        raise ValueError(f"title, cause and fix take {length} characters, over {MAX_ANSWER_CHARS}")
    return cause
