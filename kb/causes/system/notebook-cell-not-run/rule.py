import re

from kb.facts import RULED_OUT, Captures, Facts, Finding, decisive, possible

_CELL = re.compile(r"cell (\d+)$")


def rule(facts: Facts, captures: Captures) -> Finding:
    """Settled by another cell that binds the name unconditionally, unless a cell deletes it."""
    if facts.frames and not re.search(r"In ?\[|ipython-input|ipynb|ipykernel_", facts.frames[-1].path):
        return RULED_OUT  # a module's names are its own, whatever the notebook has run
    name = re.escape(str(captures["name"]))
    binds = re.compile(rf"(?:\w[\w, ]*, *)?{name} *(?:,[\w, ]*)?=[^=]|(?:def|class) {name}\b|(?:from \S+ )?import ")
    imports = re.compile(rf"(?:import|,|as) {name}(?: *(?:,|#|$))|^import {name}\.[\w.]+$")
    lines = [line for listing in facts.listings for line in listing.lines if _CELL.search(line.file or "")]
    if any(re.search(rf"\bdel\b.*\b{name}\b", line.text[:300]) for line in lines):
        return possible()
    failing = _number(facts.error.file)
    for line in lines:
        bound = binds.match(line.text[:300])
        if bound and (not bound[0].endswith("import ") or imports.search(line.text[:300])):
            cell = _number(line.file)
            if cell == failing:
                return possible()
            move = f"Move cell {cell} above cell {failing} before you do." if cell > failing else ""
            seen = f"Cell {cell} defines it, but had not run that line in this kernel."
            return decisive(line, seen=seen, otherwise=move)
    return possible()


def _number(file: str | None) -> int:
    found = _CELL.search(file or "")
    return int(found[1]) if found else 0
