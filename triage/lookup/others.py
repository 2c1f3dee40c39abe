"""The errors and warnings besides the root, each with its cause if evidence gives one."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from kb.store import Store
from triage.intake.paste.reader import Aside, ParsedText
from triage.lookup import answer, shortlist
from triage.report.fields import Other

MAX_OTHERS = 5

_MAX_MESSAGE_CHARS = 600


def explained(paste: ParsedText, store: Store, switched_off: Collection[str] = ()) -> tuple[Other, ...]:
    """Returns at most five. A warning that spoils the results always has a place, and beside a failure no other has."""
    asides = paste.run.asides
    errors = [aside for aside in asides if not aside.is_warning][:MAX_OTHERS]
    off = {current for cause_id in switched_off for current in store.current_ids(cause_id)}
    warnings = [_other(aside, store, off) for aside in asides if aside.is_warning]
    spoiling = list(_each_once(other for other in warnings if other.matters))[: max(MAX_OTHERS - len(errors), 2)]
    harmless = [] if paste.readings else sorted((w for w in warnings if not w.matters), key=lambda w: not w.diagnoses)
    failures = [_other(aside, store, off) for aside in errors[: MAX_OTHERS - len(spoiling)]]
    return tuple(_each_once((*spoiling, *failures, *harmless)))[:MAX_OTHERS]


def _each_once(others: Iterable[Other]) -> Iterator[Other]:
    """Leaves out those whose explanation has been given, word for word."""
    told = set()
    for other in others:
        words = (other.diagnoses[0].title, other.diagnoses[0].cause) if other.diagnoses else other.error
        if words not in told:
            told.add(words)
            yield other


def _other(aside: Aside, store: Store, switched_off: Collection[str]) -> Other:
    ranking = shortlist.of_readings(aside.readings, store)
    facts = ranking.facts or aside.readings[0]
    shown = [c for c in ranking.candidates if c.entry.id not in switched_off][: shortlist.MAX_SHOWN]
    return Other(
        error=replace(facts.error, message=facts.error.message[:_MAX_MESSAGE_CHARS]),
        relation=aside.relation,
        outcome="unknown" if not shown else "diagnosed" if ranking.decided else "candidates",
        diagnoses=tuple(answer.diagnosis(candidate, facts) for candidate in shown),
        matters=not aside.is_warning or bool(shown and shown[0].entry.cause.spoils_results),
    )
