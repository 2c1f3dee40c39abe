"""Joining long lines that a terminal cut at its edge, or that mail or an editor wrapped at spaces."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from kb.facts import Line
from triage.intake.paste import messages, prefixes
from triage.intake.paste.grammar import EXCEPTION_LINE, is_prose
from triage.intake.patterns import Pattern
from triage.intake.secrets import words

_MIN_WIDTH, _MAX_WIDTH = 40, 320
_ALIKE_CHARS = 12
_FEW_CUTS = 20  # `join` does not overlook more
_TERMINAL_WIDTHS = (60, 80, 100, 120, 132)
_MAIL_WIDTHS = range(60, 81)
_EDITOR_WIDTHS = range(60, 133)
_STARTS_A_LINE = Pattern(
    r"""\s*+(?:File "|Traceback \(|Exception (?:ignored|in thread)|\[rank\d"""
    r"""|\[?(?:\d\d:\d\d:|\d\d/\d\d/|\d{4}-\d\d-)|```|-{5}|={5}|$)|\s{2}|[│╭╰]""",
    example='  File "train.py"',
)
_DECORATIONS = ("--", "==", "___", "─", "│", "╮", "╯", "call last)")
_SMALL_WORD = Pattern(
    r"(?:an|and|are|as|at|be|but|by|for|from|ha(?:s|ve)|i[nst]|must|not?|o[fnr]|one|that|the|this|to|was|with)$",
    example="the",
)
_ERROR_LINE = Pattern(
    r"(?=\S).*?(?:rror|ERROR|\[E|Assertion|Exception|Warning|\[W\])", example="ValueError: no samples"
)
_TOOL_NAME = Pattern(r"(?:ninja|g?make|cmake|collect2|nvcc|note|hint)(?:\[\d\])?: ", example="ninja: build stopped")
_TAG = Pattern(r"\[(?!-?\d++,)", example="[TRT]")
_OPEN_ENDS = (":", ",", "&&", "||", "(", "<", "Assertion")


def join(lines: list[Line]) -> list[Line]:
    at_spaces, is_ragged = _breaks_at_spaces(lines)
    cuts = {} if is_ragged else _cuts(lines)
    between_words = [at for at in cuts if _is_between_words(lines[at].text, lines[at + 1].text)]
    if len(cuts) == 1 and between_words and messages.opening(lines[between_words[0]].text):
        return lines  # a message is matched both with and without its breaks
    is_wrapped = len(cuts) > 1 and 2 * len(between_words) > len(cuts)
    return joined_at(lines, cuts if cuts and not is_wrapped else at_spaces)


def joined_at(lines: list[Line], breaks: Mapping[int, str]) -> list[Line]:
    """Returns the lines joined at `breaks`, which maps each line that goes on to the text lost at its end."""
    if not breaks:
        return lines
    joined: list[tuple[int, list[str]]] = []
    for at, line in enumerate(lines):
        if at - 1 in breaks:
            joined[-1][1].append(breaks[at - 1] + line.text)
        else:
            joined.append((line.line, [line.text]))
    return [Line(number, "".join(parts)) for number, parts in joined]


def perhaps_cut(lines: list[Line]) -> Iterator[str]:
    """Yields each of the longest lines joined to the next, if a secret may run across the break."""
    width = max((len(line.text) for line in lines), default=0)
    longest = [at for at, line in enumerate(lines[:-1]) if len(line.text) == width]
    if not _MIN_WIDTH <= width <= _MAX_WIDTH or len(longest) > _FEW_CUTS:
        return
    for line, after in (lines[at : at + 2] for at in longest):
        rest = re.match(r"[\w+/-]++", after.text)
        if rest and _goes_on(line.text, after.text) and not (rest[0].isalpha() and words.is_ordinary(rest[0])):
            yield line.text + after.text


def _cuts(lines: list[Line]) -> dict[int, str]:
    """Returns the breaks that a terminal made. It cuts every long line at one width, in mid-word if need be."""
    width = max((len(line.text) for line in lines), default=0)
    if not _MIN_WIDTH <= width <= _MAX_WIDTH:
        return {}
    cuts = {
        at: " " * (line.text.endswith((",", '", line')) and not after.text.startswith(" "))
        for at, (line, after) in enumerate(pairwise(lines))
        if len(line.text) == width and _goes_on(line.text, after.text)
    }
    # Some line is always the longest, so one alone shows nothing unless its width is a terminal's.
    is_a_pattern = len({re.sub(r"\d", "", lines[at].text) for at in cuts}) > 1
    return cuts if is_a_pattern or width in _TERMINAL_WIDTHS else {}


def _is_between_words(text: str, after: str) -> bool:
    """Guesses whether a break lies between two words. A terminal would then have kept the space."""
    last, first = text.rpartition(" ")[2], after.partition(" ")[0]
    is_a_scrap = any(len(word.strip(",.")) < 2 for word in (last, first))
    return not is_a_scrap and bool(first[0] in "([<" or _SMALL_WORD.match(last) or _SMALL_WORD.match(first))


def _breaks_at_spaces(lines: list[Line]) -> tuple[dict[int, str], bool]:
    """Returns the breaks where an error's next word did not fit, and whether a terminal cannot have made them."""
    width = max((len(line.text) for line in lines if " " in line.text.strip()), default=0)
    if width not in _EDITOR_WIDTHS:
        return {}, False
    breaks: dict[int, str] = {}
    in_sentences = []
    for at, (line, after) in enumerate(pairwise(lines)):
        text, word = line.text, after.text.partition(" ")[0]
        is_full = word and len(text) + 1 + len(word) > width
        if is_full and (at - 1 in breaks or _ERROR_LINE.match(text)) and _sentence_goes_on(text, after.text):
            breaks[at] = "" if text.endswith(" ") else " "
            if text.endswith(_OPEN_ENDS) or not (text.endswith(".") or word[0].isupper() or _TAG.match(word)):
                in_sentences.append(len(text))
    if width not in _MAIL_WIDTHS and not in_sentences:
        return {}, False
    return breaks, any(length < width for length in in_sentences)


def _sentence_goes_on(text: str, after: str) -> bool:
    if not _goes_on(text, after):
        return False
    if text.endswith(_OPEN_ENDS) or after.startswith(": "):
        return not messages.is_other_text(after)
    return not (messages.ends_message(after) or _TOOL_NAME.match(after))


def _goes_on(text: str, after: str) -> bool:
    return not (
        _STARTS_A_LINE.match(after)
        or _begin_alike(text, after)
        or text.endswith(_DECORATIONS)
        or EXCEPTION_LINE.match(after)
        or (prefixes.has_prefix(after) and prefixes.has_prefix(text))
        or (is_prose(after[:12]) and not after.startswith("i "))
    )


def _begin_alike(text: str, after: str) -> bool:
    """A loop prints lines of one length, which differ in their numbers."""
    one, other = (re.sub(r"\d++", "0", line[: _ALIKE_CHARS * 2])[:_ALIKE_CHARS] for line in (text, after))
    return one == other and "0" in one and any(map(str.isalpha, one))
