"""What a text holds between its errors: the signs that a run started, went on, or came to its end."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from kb.facts import Line
from triage.intake.paste.grammar import FENCE, is_code, is_prose
from triage.intake.paste.scanner import Scan
from triage.intake.paste.tables.marks import MARKED_CHARS, MARKS, Mark
from triage.intake.paste.tables.openings import Kind
from triage.intake.patterns import Hit, Pattern

STEPS_OF_CARRYING_ON = 3
SHORT_TEXT_LINES = 30

_EDGE_LINES = 3
_LINES_OF_A_POST = 100
_OPENING_LINES = 6
_RECENT_STEPS = 16
_LINES_AFTER_SUCCESS, _LINES_AFTER_CLOSING, _LINES_AFTER_THE_LAST_STEP = 80, 12, 40
_TIMES_OF_A_ROUTINE = 3
_WORDS = Pattern(r"^ ?[^\s].*?[A-Za-z]{3}|^[A-Za-z]{3}", example="Loading the data")
_QUOTES_WORDS = Pattern(r"""\s*+(?:#(?! To activate)|[\w.]++\(f?["'])""", example='print("Training complete")')
_PREPARING = Pattern(
    r"(?i)load|fetch|map\b|filter|tokeniz|resolving|extract|scanning|captur|sanity|\dB/s|[kMG]i?B/s",
    example="Loading checkpoint shards: 100%|",
)
_BEGINNING = Pattern(
    r"(?i)^(?!.*(?:done|finish|complet|sav|writ|clean|clos|shut|sync|wandb|warning))"
    r".{0,60}?(?:\b(?:start(?:ing)?|begin(?:ning)?|running|loading|initiali[sz]ing)\b|ing\b.{0,60}\.\.\.$)",
    example="Evaluating...",
)


def shape(text: str) -> str:
    """Returns the text without what differs between two printings of it."""
    return re.sub(r"0x[0-9a-f]++|[\d.]++|\s++", "", text[:200])


class Output:
    """The lines that are no part of an error. Every place is an index into `lines`."""

    def __init__(self, lines: Sequence[Line], found: Scan) -> None:
        self.lines = lines
        self.plain: list[int] = []
        """The program's own lines: no code, no person's words, and nothing that is indented under another line."""
        self.marks: dict[Mark, list[int]] = defaultdict(list)
        self.groups: dict[int, dict[str, str]] = {}
        in_errors = {at for s in found.sightings if s.kind > Kind.UNLABELLED for at in range(s.start, s.end)}
        self._first_error = min((s.top for s in found.sightings if s.kind >= Kind.CRASH), default=0)
        recent: deque[str] = deque(maxlen=_RECENT_STEPS)
        for at in found.loose_lines:
            text = lines[at].text[:MARKED_CHARS]
            hit = None if _QUOTES_WORDS.match(text) else MARKS.first(text.strip())
            is_own = not (at in in_errors or is_prose(text))
            if hit and (is_own or hit.means in (Mark.BUILT, Mark.COMMAND, Mark.TESTS)):
                self._note(at, hit, recent)
            if is_own and (hit.means != Mark.IGNORED if hit else _WORDS.match(text) and not is_code(text)):
                self.plain.append(at)

    def _note(self, at: int, hit: Hit[Mark], recent: deque[str]) -> None:
        if hit.means == Mark.STEP:
            # As its program dies, a bar draws itself once more, and so does that of each other rank.
            text = self.lines[at].text
            count = f"{text.partition('%|')[0]} {hit.groups.get('done')}" if "%|" in text else text
            if count in recent and hit.groups:
                return
            recent.append(count)
        self.marks[hit.means].append(at)
        self.groups[at] = hit.groups

    @cached_property
    def is_told(self) -> bool:
        """Whether a person wrote around the output, which they may have cut and pieced together."""
        texts = [line.text for line in self.lines if line.text]
        edges = texts if len(texts) <= _LINES_OF_A_POST else (*texts[:_EDGE_LINES], *texts[-_EDGE_LINES:])
        return any(text == FENCE or (is_prose(text) and text[0] not in "[(0123456789") for text in edges)

    def between(self, mark: Mark, start: int, end: int | None = None) -> list[int]:
        return _within(self.marks[mark], start, end)

    def carries_on(self, start: int, end: int | None = None) -> bool:
        return len(self.between(Mark.STEP, start, end)) >= STEPS_OF_CARRYING_ON

    def is_in_tests(self, at: int) -> bool:
        """Returns whether a test runner has begun to list its failures by this line."""
        return bool(self.between(Mark.TESTS, 0, at + 1))

    def amount(self, start: int, end: int | None = None) -> int:
        """Returns how many lines of its own the program printed."""
        return len(_within(self.plain, start, end))

    def length(self, start: int) -> int:
        """Returns how many characters of its own the program printed from there on."""
        return self._lengths[-1] - self._lengths[bisect_left(self.plain, start)]

    def starts_again(self, after: int, end: int | None = None) -> int | None:
        """Returns the first place after a failure at which a launcher starts, or the text's first lines recur."""
        opening = {words for at, words in self._opening if at < min(after, self._first_error)}
        again = (at for at in _within(self.plain, after, end) if shape(self.lines[at].text) in opening)
        return min([*self.between(Mark.START, after, end)[:1], *filter(None, [next(again, None)])], default=None)

    def counts_anew(self, after: int) -> bool:
        """Returns whether a progress bar or an epoch's count begins at its start, and goes on."""
        steps = self.between(Mark.STEP, after)[:_RECENT_STEPS]
        starts = [at for at in steps if self.groups[at].get("done") in ("0", "1")]
        # Standard output may be flushed after the traceback, so only a count that was seen before shows a new run.
        is_again = starts[:1] == steps[:1] and bool(self.between(Mark.STEP, 0, after))
        bars = [at for at in steps if "%|" in self.lines[at].text]
        is_new_bar = len(bars) == _RECENT_STEPS or (len(bars) >= STEPS_OF_CARRYING_ON and bars[0] in starts)
        return self.carries_on(after) and (is_again or is_new_bar)

    def succeeds(self, start: int) -> bool:
        """Returns whether the text ends with words that only a finished run prints."""
        said = self.between(Mark.SUCCESS, start)
        return bool(said) and self._is_last(said[-1], _LINES_AFTER_SUCCESS) and not self._is_routine(said[-1], start)

    def proves_success(self, start: int) -> bool:
        """Returns whether a tool vouches for the end. A program's own words may come from a `finally`."""
        return self.succeeds(start) and any("words" not in self.groups[at] for at in self.between(Mark.SUCCESS, start))

    def closes(self, start: int) -> bool:
        """Returns whether the text ends as a finished run does, though perhaps only in the words of a job's script."""
        if self.succeeds(start):
            return True
        counted = [at for at in self.between(Mark.STEP, start) if self.groups[at].get("total")]
        if self._is_midway(counted):
            return False
        if counted and self._is_last(counted[-1], _LINES_AFTER_THE_LAST_STEP) and self._is_all_done(counted[-1], start):
            return True
        if any(self._is_last(at, _LINES_AFTER_CLOSING) for at in self.between(Mark.SUCCESS, start)[-1:]):
            return True
        said = self.between(Mark.CLOSING, start)[-_LINES_AFTER_CLOSING:]
        return any(self._is_last(at, _LINES_AFTER_CLOSING) and not self._is_routine(at, start) for at in said)

    def has_stopped(self) -> bool:
        """Returns whether the text ends with a server's orderly shutdown."""
        return any(self.amount(at + 1) <= _EDGE_LINES for at in self.marks[Mark.STOPPED][-1:])

    def _is_last(self, at: int, most_lines: int) -> bool:
        """Returns whether nothing is begun after this line and left unfinished."""
        later = _within(self.plain, at + 1, None)
        if len(later) > most_lines or self.between(Mark.SERVING, at):
            return False
        if later and _BEGINNING.match(self.lines[later[-1]].text):
            return False
        steps = self.between(Mark.STEP, at + 1)
        counted = [self.groups[step] for step in steps if self.groups[step].get("total")]
        return _is_complete(counted[-1]) if counted else len(steps) < 2 * STEPS_OF_CARRYING_ON

    def _is_routine(self, at: int, start: int) -> bool:
        """Returns whether the run prints this line after each epoch or item."""
        own = shape(self.lines[at].text)
        if self._shapes[own] < _TIMES_OF_A_ROUTINE:
            return False
        same = [other for other in _within(self.plain, start, None) if shape(self.lines[other].text) == own]
        return len(same) >= _TIMES_OF_A_ROUTINE and bool(self.between(Mark.STEP, same[-2], same[-1]))

    def _is_midway(self, counted: Sequence[int]) -> bool:
        """Returns whether the last count of epochs, or else of steps, falls well short of its total."""
        for at in reversed(self.marks[Mark.STEP]):
            if epoch := _EPOCH.search(self.lines[at].text):
                has_stopped_early = bool(self.between(Mark.SUCCESS, at))
                return int(epoch["done"]) < int(epoch["total"]) - 1 and not has_stopped_early
        return bool(counted) and _share(self.groups[counted[-1]]) < 0.5 and self.amount(counted[-1]) <= _EDGE_LINES

    def _is_all_done(self, at: int, start: int) -> bool:
        text = self.lines[at].text
        if not _is_complete(self.groups[at]) or _PREPARING.search(text):
            return False
        if any(_EPOCH.search(self.lines[step].text) for step in self.between(Mark.STEP, start)):
            return True
        own = shape(text.partition("%|")[0])
        full = [
            step
            for step in self.between(Mark.STEP, start)
            if _is_complete(self.groups[step]) and shape(self.lines[step].text.partition("%|")[0]) == own
        ]
        return len(full) < _TIMES_OF_A_ROUTINE  # a bar that fills again and again does not count the whole work

    @cached_property
    def _lengths(self) -> list[int]:
        return list(accumulate((len(self.lines[at].text) + 1 for at in self.plain), initial=0))

    @cached_property
    def _shapes(self) -> Counter[str]:
        return Counter(shape(self.lines[at].text) for at in self.plain)

    @cached_property
    def _opening(self) -> list[tuple[int, str]]:
        """The text's first lines, each with its shape."""
        steps = self.marks[Mark.STEP]
        first = _within(self.plain, 0, steps[0] if steps else None)[:_OPENING_LINES]
        # What a run prints all along shows no new start.
        later = _within(self.plain, 0, self._first_error)[SHORT_TEXT_LINES:]
        routine = {shape(self.lines[at].text) for at in later[-_EDGE_LINES:]}
        own = ((at, shape(self.lines[at].text)) for at in first if at not in self.groups)
        return [(at, words) for at, words in own if len(words) > _OPENING_LINES and words not in routine]


_EPOCH = Pattern(r"(?i)epoch\W{1,4}(?P<done>\d{1,6})(?: ?/ ?| of )(?P<total>\d{1,6})\b", example="Epoch 3/10")


def _within(places: list[int], start: int, end: int | None) -> list[int]:
    return places[bisect_left(places, start) : None if end is None else bisect_left(places, end)]


def _is_complete(counts: dict[str, str]) -> bool:
    done, total = counts.get("done", ""), counts.get("total", "")
    return bool(total) and (done == total or (done.isdigit() and total == str(int(done[:9]) + 1) and len(total) > 1))


def _share(counts: dict[str, str]) -> float:
    done, total = counts["done"][:9], counts["total"][:9]
    return int(done) / max(int(total), 1) if done.isdigit() and total.isdigit() else 1
