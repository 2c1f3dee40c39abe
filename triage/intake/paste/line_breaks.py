"""Restoring line breaks: joining a torn frame, splitting what was run together."""

from collections.abc import Iterator

from kb.facts import Line
from triage.intake.paste.grammar import EXCEPTION, EXCEPTION_LINE, PYTHON_FRAME, TRACEBACK, is_code
from triage.intake.patterns import Pattern, Row, Table

_BAR_END = Pattern(
    r"(\| *+[\d.]++\w?/[\d.]++\w? \[[\d:]++<[^\]]{1,300}+\])(?= *+\S)",
    example="10%| | 1/10 [00:01<00:09, 1.0it/s]Saving",
)
_BAR_METRICS = Pattern(
    r"(?<=it/s|s/it), (?![^\]]{0,300}=-?(?:nan|inf))[^\]]{1,300}+(?=\])", example="[00:01<00:09, 1.0it/s, loss=0.4]"
)
_HEAD = Pattern(
    r"(?:(?<!\S)[A-Z]\w{1,60}+ ++(?=Traceback \(most recent call last\)(?!:))|Original |Exception Group )?"
    r"Traceback(?: of TorchScript(?:, \w{1,12} code)?)? \(most recent call last\):?",
    example="Original Traceback (most recent call last):",
)
_OWN_LINES = Table(
    Row(
        "a frame",
        None,
        r"""(?:Serialized\s++)?File "[^"]{0,400}+", line \d++"""
        r"(?:, in(?: (?:<\w{1,30}>|(?!File )\w{1,100}+(?! =)(?=\s|$))|(?=\s|$))| in [\w<>]++$)?",
        example='last): File "train.py", line 9, in step net(x)',
    ),
    Row(
        "a chain's link",
        None,
        r"(?:During handling of the above exception|The above exception was the direct)[a-z ,]{20,50}:",
        example="no During handling of the above exception, another exception occurred: Traceback",
    ),
    Row(
        "a shell's last words",
        None,
        r"Segmentation fault$(?<!error: Segmentation fault)"
        r"|(?:Segmentation fault|Illegal instruction|Bus error|Floating point exception|Aborted) \(core dumped\)$",
        example="loading Aborted (core dumped)",
    ),
    Row("an underline", None, r"(?<!\S)[~^]++ <-{1,3} HERE|(?<= )[~^]{4,}+(?= )", example="f(x) ~~~~ <--- HERE"),
)
_LINE_START = Pattern(
    r"(?<=\S)(?=slurmstepd[\w-]*+: error: )"
    r"|(?<=\S) ++(?=\[bt\] \(\d|frame #\d|#\d{1,3} ++0x|WARNING:\w|\[TensorRT\] [A-Z]|what\(\):|Cell In ?\["
    r"|\[\d\d/\d\d/\d{4}-[\d:]{8}\]|\[rank\d{1,5}\]:|-{1,4}> \d{1,5} |File \S{1,400}:\d++, in )",
    example="failed frame #0: c10::Error",
)
_RAISED_BARE = Pattern(
    r"(raise ((?:\w{1,60}+\.){0,8}+[A-Z]\w{1,80}+)(?:\(\))?) ++(\2)(?!\S)",
    example="raise NotImplementedError NotImplementedError",
)
_INNER_EXCEPTION = Pattern(
    rf"""(?<![A-Za-z0-9_.\[=(])(?<!except )(?<!raise )(?<!\(")(?<!\(')(?<!\(f")(?<!= ")"""
    rf"""(?P<quote>["`]?){EXCEPTION}:(?!:)""",
    example="I get `ValueError: no samples`",
)
# JavaScript's plain Error, which goes on to list what each backend threw.
_LISTS_REASONS = Pattern(r"\bError: .{1,200}? ERR: \[\w{1,20}+\] $", example="Error: no backend. ERR: [wasm] ")
_WRAPPED_FRAME = Pattern(
    r"""\s*+File(?:$| "(?:[^"]*+$|[^"]*+",(?: line(?: \d++,(?: in)?)?)?$))""", example='  File "/srv/job/tr'
)


def split_after_bar(text: str) -> list[str]:
    """Splits a progress bar from whatever was printed after it on its line.

    The bar's metrics are dropped unless they have blown up, since `loss=0.4` is no evidence about a loss function.
    """
    return _BAR_END.sub("\\1\n", _BAR_METRICS.sub("", text)).split("\n")


def join_frames(lines: list[Line]) -> list[Line]:
    """Joins the pieces of each frame's line that mail or an editor wrapped at a space."""
    joined: list[Line] = []
    for line in lines:
        last, text = joined[-1].text if joined else "", line.text.strip()
        torn = len(last) < 500 and _WRAPPED_FRAME.match(last) and (not last.endswith(" in") or text.isidentifier())
        if text and (torn or (text.startswith("in ") and PYTHON_FRAME.match(last.strip()))):
            inside_path = last.count('"') == 1
            joined[-1] = Line(joined[-1].line, last + ("" if inside_path else " ") + text)
        else:
            joined.append(line)
    return joined


def split_run_together(text: str) -> list[str]:
    if EXCEPTION_LINE.match(text.strip()) and "most recent call" not in text and 'File "' not in text:
        return [text]
    text = _HEAD.sub(f"\n{TRACEBACK}:\n", text)
    text = _RAISED_BARE.sub(r"\1\n\3\n", _LINE_START.sub("\n", text))
    for own_line in _OWN_LINES.rows:
        text = own_line.sub(lambda found: f"\n{found[0]}\n", text)
    parts = [piece for part in text.split("\n") for piece in _split_off_exception(part)]
    return parts if len(parts) == 1 else [part for part in parts if part.strip()]


def _split_off_exception(text: str) -> Iterator[str]:
    found = _INNER_EXCEPTION.search(text)
    before = text[: found.start()] if found else ""
    is_mentioned = before.strip().startswith("except") or _LISTS_REASONS.search(before[-300:])
    if not found or is_mentioned or (found["quote"] and is_code(before + ")")):
        yield text
        return
    rest = text[found.end("quote") :]
    inside, closed, after = rest.rpartition(found["quote"]) if found["quote"] else ("", "", "")
    if closed:
        yield from (before, inside, after)
    elif before.strip() or found["quote"]:
        yield from (before, rest)
    else:
        yield text
