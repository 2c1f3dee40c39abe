import re

from kb.facts import RULED_OUT, Captures, Facts, Finding, decisive

_COUNT = re.compile(r"(?<![a-z])(epoch|step|iter(?:ation)?|batch)\W{1,4}0{0,9}(\d[\d.]{0,9})", re.I)
_BAR = re.compile(r"\| *(\d{1,9})/\d")
_LOSS = re.compile(
    r"(?<![a-z_/])(?!best|min)[\w/]{0,30}loss\w{0,20}\W{1,10}(?:tensor\()?(nan|inf|\d+\.?\d*(?:e[+-]?\d+)?)", re.I
)
_GROWTH = 10


def rule(facts: Facts, captures: Captures) -> Finding:
    """Names the step, and says what the earlier losses suggest. A loss that recovered is no failure."""
    message = facts.error.message[:1000]
    own = next((loss for loss in _LOSS.finditer(message) if not 0 < float(loss[1]) < float("inf")), None)
    if not own or re.search(r"(?:best|min\w*|lowest) (?:\w+ )?$", message[: own.start()], re.I):
        return RULED_OUT
    named = ((line.line, found) for line in facts.lines for found in _LOSS.finditer(line.text[:1000]))
    printed = [(line, float(found[1])) for line, found in named if _name(found) == _name(own)]
    before = [loss for line, loss in printed if line < facts.error.line and loss > 0]
    after = [loss for line, loss in printed if line > facts.error.line]
    if after and all(0 < loss < float("inf") for loss in after):
        return RULED_OUT
    counts = [f"{name.lower()} {number.rstrip('.')}" for name, number in _COUNT.findall(message)[:2]]
    counts += [f"step {step}" for step in _BAR.findall(message)[: 2 - len(counts)]]
    values = {"when": f"from {', '.join(counts)} on"} if counts else {}
    if re.search(r"(?:val(?!ue)|test)\w*[ _/]loss\W+(?:nan|inf)", message[: own.end()], re.I):
        values["loss"] = "evaluation loss"
        values["effect"] = "If the training loss is still a number, the fault lies in the evaluation's own batches."
    if before and before[-1] > _GROWTH * min(before):
        values["history"] = "It had grown more than tenfold just before, which points to diverging weights."
    return decisive(**values)


def _name(loss: re.Match[str]) -> str:
    return loss[0][: loss.start(1) - loss.start()].removesuffix("tensor(").strip(" ")
