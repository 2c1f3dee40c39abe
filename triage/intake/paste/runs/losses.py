"""A loss that turns NaN and stays so. No error is raised, but the run is lost from there on."""

from collections import defaultdict
from collections.abc import Sequence

from kb.facts import RootError
from triage.intake.paste.grammar import is_code, is_prose
from triage.intake.paste.runs.output import Output, shape
from triage.intake.paste.scanner import Sighting
from triage.intake.paste.tables.marks import Mark
from triage.intake.paste.tables.openings import Kind
from triage.intake.paste.tables.roles import Role
from triage.intake.patterns import Pattern

_READ_CHARS = 1000
_BAR_NAME_CHARS = 8
_IN_A_ROW = 2
_LOSS = Pattern(
    r"(?i)(?<![\w/])(?!best|min)(?P<name>(?:(?:train\w{0,3}|val\w{0,7}|eval|test) )?[\w/]{0,30}loss\w{0,20})"
    r"[\"']?(?: is)?[ :=|(]{1,8}+[\"']?(?:tensor\()?(?P<value>-?(?:nan|inf)\b|-?\d[\d.]*+)",
    example="'loss': nan",
)
_STARTING_VALUE = Pattern(r"(?i)(?:best|min\w*|lowest)[ _]\w*? ?loss\W{1,8}inf|from inf", example="best val loss: inf")
_OF_THE_WHOLE = Pattern(r"(?:(?:train\w{0,3}|total)[ _/])?loss", example="train_loss")
_OF_AN_EVALUATION = Pattern(r"val(?!ue)|eval|test", example="eval_loss")
NOT_FINITE = Pattern(r"(?i)(?<![a-z])(?:nan|inf)(?![a-z])", example="nan")
# Trainer logs a loss that is not finite as zero.
_NO_GRADIENT = Pattern(r"'loss': '?0(?:\.0)?'?, 'grad_norm': '?nan", example="{'loss': 0.0, 'grad_norm': nan}")


def turned_nan(output: Output, loose: Sequence[int], start: int) -> tuple[Sighting | None, Sighting | None]:
    """Returns the line from which the run's loss is never a number again, and that of an evaluation's loss alone."""
    texts = {at: output.lines[at].text[:_READ_CHARS] for at in loose if at >= start}
    if not any(NOT_FINITE.search(text) and _LOSS.search(text) for text in texts.values()):
        return None, None
    by_name: dict[str, list[tuple[int, bool]]] = defaultdict(list)
    for at, text in texts.items():
        if is_prose(text) or (is_code(text) and "(" in text) or _STARTING_VALUE.search(text):
            continue
        for loss in _LOSS.finditer(text):
            is_lost = not loss["value"][-1].isdigit() and loss["value"][-1] != "."
            by_name[loss["name"].lower()].append((at, is_lost or bool(_NO_GRADIENT.search(text))))
    evaluated = max((by_name.pop(name) for name in list(by_name) if _OF_AN_EVALUATION.match(name)), key=len, default=[])
    if not by_name:
        return _for_good(evaluated, output), None
    most = max(map(len, by_name.values()))
    main = max(by_name, key=lambda name: (2 * len(by_name[name]) > most, bool(_OF_THE_WHOLE.fullmatch(name))))
    trained = _for_good(by_name[main], output)
    return trained, None if trained else _for_good(evaluated, output)


def _for_good(values: Sequence[tuple[int, bool]], output: Output) -> Sighting | None:
    """`values` has each line that prints one loss, and whether that is lost there."""
    streak = values[max((n + 1 for n, (_, is_lost) in enumerate(values) if not is_lost), default=0) :]
    if not streak or (len(streak) < _IN_A_ROW and output.carries_on(streak[-1][0] + 1)):
        return None
    if _bar_recovered(output, streak[-1][0]):
        return None
    at = next((at for at, _ in streak if "nan" in output.lines[at].text[:_READ_CHARS].lower()), streak[0][0])
    error = RootError(None, output.lines[at].text[:_READ_CHARS].strip(), output.lines[at].line)
    return Sighting(Kind.LOGGED, error, at, at + 1, top=at, printed_role=Role.FAULT)


def _bar_recovered(output: Output, last: int) -> bool:
    """A bar's metrics are dropped while they are finite, so its later drawings without them show a recovery."""
    name = shape(output.lines[last].text)[:_BAR_NAME_CHARS]
    later = (output.lines[at].text for at in output.between(Mark.STEP, last + 1))
    return sum("%|" in text and shape(text).startswith(name) for text in later) > _IN_A_ROW
