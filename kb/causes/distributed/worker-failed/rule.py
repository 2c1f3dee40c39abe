import re

from kb.facts import Captures, Facts, Finding, possible

_FIRST_FAILURE = re.compile(r"Root Cause \(first observed.{0,200}?(?:host : (?P<host>\S+) )?rank : (?P<rank>\d+)")
_TASK = re.compile(r"(?:(?P<host>[\w.-]+): )?task (?P<task>\d+): Exited")


def rule(facts: Facts, captures: Captures) -> Finding:
    """Names the process whose output holds the real error."""
    text = " ".join(" ".join((*(line.text for line in facts.lines), facts.error.message)).split())
    if first := _FIRST_FAILURE.search(text):
        host = f" on {first['host']}" if first["host"] else ""
        rank = first["rank"]
        return possible(who=f"rank {rank}{host}", prefix=f", which recent releases of torch mark with `[rank{rank}]:`")
    if local := re.search(r"failed \(exitcode: -?\d+\) local_rank: (\d+)", text):
        return possible(who=f"local rank {local[1]}")
    if task := _TASK.search(text):
        return possible(who=f"task {task['task']}" + (f" on {task['host']}" if task["host"] else ""))
    return possible()
