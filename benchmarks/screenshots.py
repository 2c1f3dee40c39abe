"""How much is lost when a paste arrives as a screenshot.

Draws a seeded sample of labelled cases (JSON lines with `paste`, `accept`, `expect` and `decidable`) in four styles,
and scores each screenshot beside the text that it shows. With --screens, each is part of a whole large screen.
"""

import argparse
import json
import random
import re
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from PIL import Image, ImageDraw, ImageFont

import triage
from triage.intake.paste.escapes import plain

GRADED_CHARS = 900
COLUMNS = (100, 120, 160)
SIZES = (13, 14, 16)
ROWS = 60  # a screenshot shows the end of a longer output, and the text that it is compared with is cut alike
SCREENS = ((2560, 1440), (3840, 2160), (5120, 2880), (3440, 1440), (7680, 2160))
SCREEN_SIZES = (12, 14, 16)
LAYOUTS = ("corner", "full", "side bar", "two panes")


@dataclass(frozen=True)
class Style:
    name: str
    page: str
    text: str
    error: str
    place: str
    panel: str | None = None


STYLES = (
    Style("dark terminal", "#1e1e1e", "#cccccc", "#f14c4c", "#cccccc"),
    Style("light terminal", "#ffffff", "#000000", "#000000", "#000000"),
    Style("dark notebook", "#111111", "#d5d5d5", "#ff7a88", "#57bb8a", panel="#383838"),
    Style("light notebook", "#ffffff", "#212121", "#e75c58", "#00a250", panel="#ffdddd"),
)


def on_screen(paste: str, columns: int) -> tuple[str, list[str]]:
    """The lines that fit, and the rows that a terminal wraps them into."""
    lines, rows = [], []
    for line in reversed(paste.rstrip().splitlines()):
        shown = plain(line.expandtabs()).rstrip()
        wrapped = [shown[at : at + columns] for at in range(0, len(shown) or 1, columns)]
        if rows and len(rows) + len(wrapped) > ROWS:
            break
        lines.insert(0, line)
        rows[:0] = wrapped
    return "\n".join(lines), rows


def draw(rows: list[str], columns: int, style: Style, font: ImageFont.FreeTypeFont) -> Image.Image:
    cell, pitch = font.getlength("m"), round(font.size * 1.3)
    left, top = (80, 30) if style.panel else (8, 8)
    image = Image.new("RGB", (round(left + columns * cell + 16), 2 * top + pitch * len(rows)), style.page)
    pen = ImageDraw.Draw(image)
    if style.panel:
        pen.rectangle((left - 8, top - 8, image.width - 8, image.height - top + 8), fill=style.panel)
    for at, row in enumerate(rows):
        pen.text((left, top + at * pitch), row, fill=style.text, font=font)
        for pattern, colour in (
            (r"[\w.]*(?:Error|Exception)\b|-{5,}", style.error),
            (r"File \S+|-+> \d+", style.place),
        ):
            if found := re.match(pattern, row):
                box = (left, top + at * pitch, left + len(found[0]) * cell - 1, top + (at + 1) * pitch - 1)
                pen.rectangle(box, fill=style.panel or style.page)
                pen.text(box[:2], found[0], fill=colour, font=font)
    return image


def draw_screen(
    rows: list[str], columns: int, style: Style, font: ImageFont.FreeTypeFont, size: tuple[int, int], layout: str
) -> Image.Image:
    """The terminal at the foot of a screen, with the text of other programs around it."""
    terminal, pitch = draw(rows, columns, style, font), round(font.size * 1.3)
    width, height = size
    screen = Image.new("RGB", size, "#77808c" if layout == "corner" else style.panel or style.page)
    pen = ImageDraw.Draw(screen)
    left, top = 0, height - terminal.height - 24

    def write(line: str, x: int, start: int, end: int, colour: str = style.text) -> None:
        for number, y in enumerate(range(start, end - pitch, pitch)):
            pen.text((x, y), line.format(number), fill=colour, font=font)

    progress = "step {0} | loss 0.{0}31 | lr 0.0003 | 41.{0} samples/s | saved to runs/latest"
    if layout == "corner":
        left = width - terminal.width
        pen.rectangle((60, 80, 760, 500), fill="#fafafa")
        write("Notes on experiment {0}: try a larger batch", 80, 100, 480, "#202020")
    elif layout == "full":
        write(progress, 80 if style.panel else 8, 30, top)
    elif layout == "side bar":
        left = 300
        pen.rectangle((0, 24, left - 1, height), fill="#2c2c32")
        write("layer_{0}.py", 30, height // 2 + 5, height - 24, "#bbbbbb")
        pen.rectangle((left, 24, width, top), fill=style.page)
        write("{0:3}   block_{0} = build_block(width, depth)", left + 20, top - 15 * pitch, top)
    else:
        pen.line((terminal.width, 24, terminal.width, height), fill="#808080")
        write(progress, terminal.width + 6, top + 8 - 5 * pitch, height - 24)
    screen.paste(terminal, (left, top))
    for y, words in ((0, "File  Edit  View  Terminal  Help"), (height - 24, "main  Python 3.11  UTF-8")):
        pen.rectangle((0, y, width, y + 23), fill="#005a9e")
        pen.text((12, y + 3), words, fill="white", font=font)
        pen.text((width - 80, y + 3), "14:32", fill="white", font=font)
    return screen


def marks(case: dict[str, Any], report: triage.Report) -> dict[str, bool]:
    first = [f"{d.title} {d.cause} {d.fix}"[:GRADED_CHARS] for d in report.diagnoses[:1]]
    is_right = bool(first) and all(re.search(pattern, first[0], re.I | re.S) for pattern in case["accept"])
    if report.outcome != "diagnosed":
        return {"top1": is_right, "committed": False}
    return {"top1": is_right, "committed": is_right, "precision": is_right}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="of the order in which cases are taken")
    parser.add_argument("--skip", type=int, default=30, help="the first 30 of seed 0 were used for tuning")
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--font", default="DejaVuSansMono.ttf", help="a monospace font's file")
    parser.add_argument("--screens", action="store_true", help="draw whole screens, from 1440p to two of 4K")
    parser.add_argument("--keep", type=Path, help="a folder to leave the screenshots in")
    arguments = parser.parse_args()

    cases = [json.loads(line) for line in arguments.cases.read_text(encoding="utf-8").splitlines()]
    cases = [case for case in cases if case["expect"] == "diagnose" and case["decidable"]]
    random.Random(arguments.seed).shuffle(cases)
    met: Counter[tuple[str, str]] = Counter()
    counted: Counter[tuple[str, str]] = Counter()
    seconds = []
    with tempfile.TemporaryDirectory() as temporary:
        for at, case in enumerate(cases[arguments.skip :][: arguments.count]):
            style, columns, size = STYLES[at % len(STYLES)], COLUMNS[at % len(COLUMNS)], SIZES[at // 4 % len(SIZES)]
            text, rows = on_screen(case["paste"], columns)
            path = (arguments.keep or Path(temporary)) / f"{case['id']}.png"
            kind = LAYOUTS[(at + at // len(STYLES)) % len(LAYOUTS)] if arguments.screens else style.name
            if arguments.screens:
                font = ImageFont.truetype(arguments.font, SCREEN_SIZES[at // 2 % len(SCREEN_SIZES)])
                draw_screen(rows, columns, style, font, SCREENS[at % len(SCREENS)], kind).save(path)
            else:
                draw(rows, columns, style, ImageFont.truetype(arguments.font, size)).save(path)
            started = time.perf_counter()
            seen = marks(case, triage.diagnose(attachments=[path]))
            seconds.append(time.perf_counter() - started)
            read, whole = marks(case, triage.diagnose(text)), marks(case, triage.diagnose(case["paste"]))
            for form, result in (
                ("whole paste", whole),
                ("text shown", read),
                ("screenshot", seen),
                (kind, seen),
            ):
                counted.update((form, metric) for metric in result)
                met.update((form, metric) for metric in result if result[metric])
            if seen != read:
                print(f"{case['id']} ({kind}): {read} as text, {seen} as a screenshot", flush=True)
    for form in dict.fromkeys(form for form, _ in counted):
        scores = (f"{m} {met[form, m]}/{counted[form, m]}" for m in ("top1", "committed", "precision"))
        print(f"{form:16}", *scores, sep="  ")
    print(f"median {median(seconds):.1f} s a screenshot, at most {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
