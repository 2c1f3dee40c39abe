"""Stack frames, in each of the ways that they are printed."""

import re
from collections.abc import Sequence

from kb.facts import Frame
from kb.libraries import INTERNALS
from triage.intake.paste.grammar import PYTHON_FRAME
from triage.intake.patterns import Pattern, Row, Table

_PYTHON, _NATIVE = False, True
_STYLES = Table(
    Row("Python", _PYTHON, f"^{PYTHON_FRAME.regex}", example=PYTHON_FRAME.example),
    Row(
        "IPython, pytest or rich",
        _PYTHON,
        r"^(?:File )?(?P<path>[^:\s][^\n]{0,400}?\.pyx?):(?P<line>\d++)(?:[,:]? in\b ?(?P<function>[\w.<>]*+).*)?$",
        example="File ~/job/train.py:9, in step(batch)",
    ),
    Row(
        "a notebook's cell",
        _PYTHON,
        r"^(?P<path>(?:Cell|Input) In ?\[\d++\]),(?: line (?P<line>\d++))?,?(?: in (?P<function>[\w.<>]++))?",
        example="Cell In[3], line 2",
    ),
    Row(
        "a notebook's cell in VS Code",
        _PYTHON,
        r"^(?P<path>[^\n]{1,400}?\.ipynb Cell \d++)'?(?: in (?P<function>[\w.<>]++)| line |$)",
        example="/srv/job/work.ipynb Cell 5 line 2",
    ),
    Row(
        "IPython 7",
        _PYTHON,
        r"^(?P<path><ipython-input-[\w-]++>|\S{1,400}?\.pyx?) in\b ?(?P<function>[\w.<>]*+)",
        example="<ipython-input-3-4f2a> in <module>",
    ),
    Row("old TorchScript", _PYTHON, r"^at (?P<path>\S{1,400}?):(?P<line>\d++):\d++$", example="at net.py:9:4"),
    Row(
        "gdb",
        _NATIVE,
        r"^(?:#\d++ ++(?:0x[0-9a-f]++ in )?|0x[0-9a-f]++ in )(?P<function>.{1,300}?) \(",
        example="#0  0x00007f in inner (x=1) at a.cc:3",
    ),
    Row("TVM", _NATIVE, r"^\[bt\] \(\d++\) (?P<function>.{1,300})", example="[bt] (0) libtvm.so(+0x1)"),
    Row("c10", _NATIVE, r"^frame #\d++: (?P<function>.{1,300}?)(?: \+ 0x|$)", example="frame #0: c10::Error() + 0x1"),
)
PYTEST_PLACE = Pattern(
    r"(?P<path>\S{1,400}?\.py):(?P<line>\d++):(?: (?P<type>[A-Z]\w++))?$", example="test_net.py:9: RuntimeError"
)
_NATIVE_PATH = "<native>"

_FRAMEWORK = Pattern(
    rf"(?:^|/)(?:{INTERNALS}|IPython|_pytest|pluggy)/(?!.*-packages/)(?!lib/python)", example="torch/nn/functional.py"
)
_STANDARD_LIBRARY = Pattern(
    r"^<(?:frozen|native)|(?i:/lib(?:64)?/(?:python[\d.]++/|(?=[\w/]++\.py$)))(?!.*-packages/)",
    example="/usr/lib/python3.11/queue.py",
)
_INSTALLED = Pattern(
    r"-packages/|/(?:bin|Scripts)/[\w-]++(?:\.exe/__main__\.py|-script\.py)?$|\.(?:pyx|pxi)$|/\.cache/"
    r"|^<(?!ipython|stdin|string)|/pip-(?:install|build-env|req-build)-|/torchinductor_",
    example="/opt/env/bin/torchrun",
)
_PACKAGE = Pattern(r".*(?:site|dist)-packages/(\w++)", example="/env/site-packages/timm/layers.py")


def parse(text: str) -> tuple[str, str, bool] | None:
    """Returns a frame's path, its function and whether it is native; or None if the line is no frame."""
    hit = _STYLES.first(text)
    return (hit.groups.get("path", _NATIVE_PATH), hit.groups.get("function", ""), hit.means) if hit else None


def line_number(frame: Frame) -> int | None:
    """Returns the line in the frame's own file, if the frame's heading gives it."""
    hit, in_pytest = _STYLES.first(frame.location.text), PYTEST_PLACE.match(frame.location.text)
    digits = hit.groups.get("line") if hit else in_pytest and in_pytest["line"]
    return int(digits[:9]) if digits else None


def caller(frames: Sequence[Frame]) -> Frame | None:
    return next((frame for frame in reversed(frames) if not is_library(frame)), None)


def is_own(frame: Frame) -> bool:
    """Returns whether the frame is in the user's code, as opposed to anything that they installed."""
    return bool(frame.path) and not (package(frame) or is_library(frame) or _INSTALLED.search(_posix(frame)))


def is_library(frame: Frame) -> bool:
    path = _posix(frame)
    if _PACKAGE.match(path):
        return bool(_FRAMEWORK.match(path.rpartition("-packages/")[2]))
    return bool(_FRAMEWORK.search(path) or _STANDARD_LIBRARY.search(path))


def package(frame: Frame) -> str | None:
    found = _PACKAGE.match(_posix(frame))
    return found[1] if found else None


def _posix(frame: Frame) -> str:
    return re.sub(r"\\+", "/", frame.path) if "\\" in frame.path else frame.path
