"""Causes that resemble a reworded, truncated or garbled error. benchmarks/retrieval.py measures the floors."""

import re

from kb.base import KnowledgeBase
from kb.facts import Facts, possible
from kb.store import Store
from triage.intake.paste.reader import ParsedText
from triage.intake.paste.tables.openings import Kind
from triage.lookup import evidence, scope
from triage.lookup.evidence import Candidate

# A program's own wording that matches no signature is more often a new error than a damaged one.
_MESSAGE_FLOOR = 0.67
_RETELLING_FLOOR = 0.44
_CHAT_FLOOR = 0.62
_NEAR_THE_BEST = 0.12

_MAX_QUERY_CHARS = 600
_MAX_SENTENCES = 6
_PRINTED = re.compile(r'["(\[/]|\d\.\w')  # marks of a program's output that a retelling seldom has
_TROUBLE = re.compile(
    r"error|exception|fail|crash|complain|\bsa(?:ys|id|ying)\b|\btell|claims|throw|rais|refus|reject|blows|\bdie[sd]\b"
    r"|segfault|wrong|mismatch|expect|\bwants|invalid|undefined|missing|\bout of\b|\boom\b"
    r"|cannot|n't\b|\bnot\b|\bbut\b",
    re.I,
)


def scores(paste: ParsedText, facts: Facts | None, knowledge: KnowledgeBase) -> dict[str, float]:
    """Returns each cause's similarity to the error, best first."""
    best: dict[str, float] = {}
    for query in _queries(paste, facts):
        if re.search("[A-Za-z]{3}", query):
            for cause_id, score in knowledge.similar(query[:_MAX_QUERY_CHARS]).items():
                best[cause_id] = max(score, best.get(cause_id, 0.0))
    return dict(sorted(best.items(), key=lambda item: -item[1]))


def suggestions(paste: ParsedText, facts: Facts | None, similar: dict[str, float], store: Store) -> list[Candidate]:
    if facts and not _is_retold(paste) and not scope.covers(paste, facts):
        return []  # what any program may say resembles some cause, whatever its own cause is
    floor = max(_floor(paste), max(similar.values(), default=0) - _NEAR_THE_BEST)
    entries = [store.entry(cause_id) for cause_id, score in similar.items() if score >= floor]
    entries = [entry for entry in entries if not entry.cause.title.startswith("TODO")]  # a draft from `kb new`
    if facts and not _is_retold(paste):
        # A cause whose signature matched has been ruled out by its evidence already.
        ruled_out = store.by_signature(evidence.spellings(facts.error))
        entries = [e for e in entries if e.id not in ruled_out and not _is_lookalike(facts, e.cause.lookalikes)]
    in_package = bool(facts and facts.package)
    found = (Candidate(e, possible(), in_package=in_package and e.cause.edits_failing_code) for e in entries)
    return sorted(found, key=lambda candidate: candidate.in_package)


def _is_retold(paste: ParsedText) -> bool:
    if paste.kind == Kind.UNLABELLED:
        return not _PRINTED.search(paste.readings[0].error.message)
    return paste.kind is None


def _is_lookalike(facts: Facts, lookalikes: tuple[str, ...]) -> bool:
    return any(lookalike.rstrip().endswith(str(facts.error)) for lookalike in lookalikes)


def _floor(paste: ParsedText) -> float:
    if not _is_retold(paste):
        return _MESSAGE_FLOOR
    return _RETELLING_FLOOR if _TROUBLE.search(paste.prose) else _CHAT_FLOOR


def _queries(paste: ParsedText, facts: Facts | None) -> list[str]:
    if facts and not _is_retold(paste):
        message = evidence.spellings(facts.error)[0]
        functions = [frame.function for frame in facts.frames[-2:] if frame.function.isidentifier()]
        return [" ".join([message, *functions])]
    # Greetings and background would drown the one sentence that tells the error.
    prose = paste.prose[-_MAX_QUERY_CHARS * _MAX_SENTENCES :]
    sentences = [sentence for sentence in re.split(r"(?<=[.?!]) ", prose) if _TROUBLE.search(sentence)]
    return list(dict.fromkeys((prose[-_MAX_QUERY_CHARS:], *sentences[-_MAX_SENTENCES:])))
