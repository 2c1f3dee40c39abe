"""Most patterns fit few pastes, and compiling and trying them all would be most of the cost of reading one."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

_LONG_ENOUGH = 12
# The standard parser would take most of the time that the cues save.
_TOKEN = re.compile(
    r"(?:(?P<text>(?:[^\\\[(){|.*+?^$]|\\\W)++)|(?P<close>\))|(?P<bar>\|)"
    r"|\(\?P=\w++\)|\(\?[a-z]++\)|(?P<open>\((?:\?(?:P<\w++>|<?[=!]|[a-z-]*+:))?)"
    r"|\[\^?\]?(?:[^\]\\]|\\.)*+\]|\\(?:x..|u....|.)|.)"
    r"(?P<repeat>(?:[*+?]|\{[\d,]++\})[+?]?)?",
    re.S,
)


class Cued:
    """A regular expression that is compiled and tried only once a text holds one of its cues.

    Every match must contain a cue. With `any_case`, the cues are looked for in the lower-cased text.
    Without cues, it is compiled when it is first tried.
    """

    def __init__(self, regex: str, *cues: str, any_case: bool = False) -> None:
        self.regex, self.cues, self.any_case = regex, cues, any_case

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.regex)

    def is_cued(self, text: str) -> bool:
        if self.any_case:
            text = text.lower()
        for cue in self.cues:
            if cue in text:
                return True
        return not self.cues

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self.compiled.match(text, start) if self.is_cued(text) else None

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self.compiled.fullmatch(text) if self.is_cued(text) else None

    def search(self, text: str) -> re.Match[str] | None:
        return self.compiled.search(text) if self.is_cued(text) else None

    def finditer(self, text: str) -> Iterable[re.Match[str]]:
        return self.compiled.finditer(text) if self.is_cued(text) else ()

    def sub(self, replacement: str | Callable[[re.Match[str]], str], text: str) -> str:
        return self.compiled.sub(replacement, text) if self.is_cued(text) else text


def of_regex(regex: str) -> tuple[str, ...]:
    """Returns texts of which one stands in whatever the regular expression fits, or none if there are no such."""
    return _of_group(_TOKEN.finditer(regex))[0]


def _of_group(tokens: Iterator[re.Match[str]]) -> tuple[tuple[str, ...], bool]:
    """Takes the tokens up to the group's end. Returns its cues, and whether it may be left out."""
    branches: list[tuple[str, ...]] = [()]
    is_optional = False
    for token in tokens:
        text, close, bar, opening, repeat = token.groups("")
        is_optional = repeat.startswith(("*", "?", "{0", "{,"))
        if close:
            break
        if bar:
            branches.append(())
        elif opening:
            inner, is_left_out = _of_group(tokens)
            if not (is_left_out or opening.endswith("!")):
                branches[-1] = max(branches[-1], inner, key=_rarity)
        elif text:
            plain = re.sub(r"\\(.)", r"\1", text) if "\\" in text else text
            branches[-1] = max(branches[-1], (plain[:-1] if is_optional else plain,), key=_rarity)
    return tuple(dict.fromkeys(cue for branch in branches for cue in branch)) if all(branches) else (), is_optional


def _rarity(choice: tuple[str, ...]) -> tuple[int, int]:
    """A choice of cues is as common as its shortest one."""
    return min(min(map(len, choice), default=0), _LONG_ENOUGH), -len(choice)
