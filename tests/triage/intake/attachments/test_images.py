"""Screenshots, through the real OCR."""

import io
import json

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFont

import triage
from triage.intake.attachments import from_path, from_upload, images, isolation
from triage.intake.attachments.panes import Border, TextBox
from triage.intake.attachments.standalone import read_image

SHAPES = """Traceback (most recent call last):
  File "train.py", line 24, in forward
    x = self.head(x)
RuntimeError: mat1 and mat2 shapes cannot be multiplied (4x36 and 48x20)"""


def test_a_dark_screenshot_alone_is_diagnosed_and_its_run_is_never_exact(screenshot):
    as_text, seen = (
        triage.diagnose(SHAPES, confirm=True),
        triage.diagnose(attachments=[screenshot(SHAPES, dark=True)], confirm=True),
    )
    assert (seen.error.message, seen.diagnoses[0].id) == (as_text.error.message, as_text.diagnoses[0].id)
    assert [report.diagnoses[0].confirmation.match for report in (as_text, seen)] == ["exact", "equivalent"]
    assert "shot.png is an image" in str(seen)


def test_a_screenshot_given_as_the_file_is_read_and_masked(screenshot, cli):
    done = cli("--json", screenshot("OSError: cannot open /home/margaret/model.pt", name="no-ending.png"))
    error = json.loads(done.stdout)["error"]
    assert (done.returncode, error["file"], error["message"]) == (
        0,
        "no-ending.png",
        "cannot open /home/<user>/model.pt",
    )


def png(size, mode="1"):
    Image.new(mode, size).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.mark.parametrize(
    ("size", "kept", "words"),
    [
        ((6000, 6000), None, "6000 x 6000 pixels, over the limit"),
        ((900, 900), 60, "cut short"),
        ((90, 90), None, "no text"),
    ],
)
def test_an_image_that_cannot_be_used_is_named_with_the_cause(size, kept, words):
    attachment = from_upload("shot.png", png(size)[:kept])
    assert (attachment.is_refused, words in attachment.notices[0]) == (True, True)


def on_grid(*rows, x=0, y=0):
    """As OCR finds them on a screen whose characters are 10 by 20 pixels."""
    placed = ((at, len(row) - len(row.lstrip()), row.strip()) for at, row in enumerate(rows) if row)
    return [
        TextBox(text, x + 10 * left + at % 3, y + 20 * at, x + 10 * (left + len(text)), y + 20 * at + 18)
        for at, left, text in placed
    ]


def test_rows_that_a_terminal_wrapped_are_joined_and_the_next_frame_is_not():
    cut, at_a_space = "ValueError: " + "x" * 68, "y" * 79
    assert images.as_text(on_grid(cut, at_a_space, "end", "", "next"), 805) == f"{cut}{at_a_space} end\n\nnext"
    assert images.as_text(on_grid(cut, 'File "a.py", line 1'), 805) == f'{cut}\nFile "a.py", line 1'


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("[oNNXRuntimeError] matl and mat2 (1l2x4)", "[ONNXRuntimeError] mat1 and mat2 (112x4)"),
        ('File"net.py", line 3, in _init', 'File "net.py", line 3, in __init__'),
        ("No module named'a.b', f'xy' isn't", "No module named 'a.b', f'xy' isn't"),
        ("~ <-- - HERE", "~~~~ <--- HERE"),
        ("in _call_impl: weight_init_(model, _name)", "in _call_impl: weight_init_(model, _name)"),
    ],
)
def test_usual_misreadings_are_repaired(read, meant):
    assert images.as_text(on_grid(read), 2000) == meant


def test_a_side_bar_is_kept_apart_from_the_terminal_beside_it():
    title, files = on_grid("a title that runs across the side bar"), on_grid("data", "model.py", "train.py", y=40)
    pieces = [*title, *files, *on_grid(*SHAPES.splitlines(), x=110, y=40)]
    expected = f"{title[0].text}\n\ndata\nmodel.py\ntrain.py\n\n{SHAPES}"
    assert images.screen_text(pieces, [Border(100, 30, 500)], 2000) == expected


def test_the_pane_with_the_error_comes_last_and_wraps_at_its_own_border():
    cut, other = "ValueError: " + "x" * 68, ["Training finished after the last of its forty epochs"] * 2
    pieces = [*on_grid(cut, "end"), *on_grid(*other, x=810)]
    assert images.screen_text(pieces, [Border(805, 0, 500)], 2000) == "\n".join([*other, "", f"{cut}end"])


def test_windows_without_a_border_are_told_apart_by_the_gap():
    pieces = [*on_grid("inbox", "drafts", y=9), *on_grid(*SHAPES.splitlines(), x=300)]
    assert images.screen_text(pieces, [], 2000) == f"inbox\ndrafts\n\n{SHAPES}"


@pytest.mark.parametrize(
    ("left", "borders"), [(("torch", "onnx"), []), (("11", "12"), [Border(60, 0, 500)])], ids=["table", "line numbers"]
)
def test_columns_that_belong_together_are_no_panes(left, borders):
    text = images.screen_text([*on_grid(*left), *on_grid("first", "second", x=120)], borders, 2000)
    assert [line.split() for line in text.splitlines()] == [[left[0], "first"], [left[1], "second"]]


def test_a_screen_that_was_not_read_in_time_gives_its_lowest_text_and_says_so(monkeypatch):
    said = {"count": 4, "borders": [], "right_edge": 900, "0": {"text": "KeyError: 3", "box": [0, 60, 110, 78]}}
    monkeypatch.setattr(isolation, "run", lambda *_, **__: isolation.Opened(said, ()))
    attachment = from_upload("shot.png", png((9, 9)))
    assert (attachment.text, "Only the lowest 25%" in attachment.notices[1]) == ("KeyError: 3", True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "pixels", "paper", "ink"),
    [((3840, 2160), 14, "#1e1e1e", "#cccccc"), ((5120, 1440), 13, "white", "black")],
    ids=["4K, dark", "ultrawide, light"],
)
def test_small_text_in_a_window_on_a_large_screen_is_read(tmp_path, size, pixels, paper, ink):
    screen, font = Image.new("RGB", size, "#777777"), ImageFont.load_default(pixels)
    pen, (x, y) = ImageDraw.Draw(screen), (size[0] - 900, size[1] - 300)
    pen.rectangle((x - 200, y, *size), fill="#2c2c32")
    pen.multiline_text((x - 60, y + 8), "data\nmodels\nresults\nscripts", fill="#bbbbbb", font=font, spacing=6)
    pen.rectangle((x, y, *size), fill=paper)
    pen.multiline_text((x + 8, y + 8), SHAPES, fill=ink, font=font, spacing=6)
    screen.save(tmp_path / "screen.png")
    seen, as_text = triage.diagnose(attachments=[tmp_path / "screen.png"]), triage.diagnose(SHAPES)
    assert (seen.outcome, seen.error.type, seen.error.message) == (
        as_text.outcome,
        "RuntimeError",
        as_text.error.message,
    )


@pytest.mark.slow
def test_a_line_where_two_strips_meet_is_found_once(monkeypatch, screenshot):
    page = np.asarray(Image.open(screenshot("\n".join(["the same line of a long log"] * 12))).convert("L"))
    monkeypatch.setattr(read_image, "_STRIP_PIXELS", page.shape[1] * 92)
    middles = sorted(box[:, 1].mean() for box in read_image._detected(read_image._engine(), page))
    assert [int(middle - 20) // 30 for middle in middles] == list(range(12))


def on_nothing(shade):
    def save(grey, path):
        image = Image.new("RGBA", grey.size, (shade,) * 3)
        image.putalpha(grey.point(lambda value: 255 - value))
        image.save(path)

    return save


def turned(grey, path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    grey.transpose(Image.Transpose.ROTATE_90).save(path, exif=exif)


def deep(dtype, darkest, lightest, channels=1):
    def save(grey, path):
        samples = darkest + np.asarray(grey) / 255 * (lightest - darkest)
        assert cv2.imwrite(str(path), np.dstack([samples.astype(dtype)] * channels))

    return save


FORMS = {
    "grey-16-bit.png": deep(np.uint16, 8000, 65535),
    "rgb-16-bit.png": deep(np.uint16, 8000, 65535, 3),
    "grey-16-bit.tiff": deep(np.uint16, 300, 4095),
    "rgb-16-bit.tiff": deep(np.uint16, 8000, 65535, 3),
    "grey-float.tiff": deep(np.float32, 0, 1),
    "rgb-float.tiff": deep(np.float32, 0, 1, 3),
    "palette.png": lambda grey, path: grey.convert("RGB").quantize(16).save(path),
    "transparent-palette.gif": lambda grey, path: grey.convert("P").save(path, transparency=255),
    "black-on-nothing.png": on_nothing(0),
    "grey-on-nothing.png": on_nothing(128),
    "white-on-nothing.webp": on_nothing(255),
    "cmyk.jpg": lambda grey, path: grey.convert("CMYK").save(path),
    "1-bit.png": lambda grey, path: grey.convert("1", dither=Image.Dither.NONE).save(path),
    "turned.jpg": turned,
    "turned.tiff": turned,
}


def saved_as(form, screenshot):
    drawn = screenshot("IndexError: Target 3 is out of bounds.")
    grey = Image.open(drawn).convert("L")
    FORMS[form](grey, drawn.with_name(form))
    return grey, drawn.with_name(form)


@pytest.mark.parametrize("form", FORMS)
def test_every_pixel_format_decodes_to_the_same_ink(screenshot, form):
    grey, path = saved_as(form, screenshot)
    decoded = np.asarray(read_image._opaque(read_image._decoded(path)).convert("L")).astype(int)
    ink, drawn = abs(decoded - decoded[0, 0]), 255 - np.asarray(grey)
    assert ink.max() > 100
    assert np.corrcoef(ink.ravel(), drawn.ravel())[0, 1] > 0.9


@pytest.mark.slow
@pytest.mark.parametrize("form", ["grey-16-bit.png", "rgb-float.tiff", "grey-on-nothing.png", "1-bit.png"])
def test_an_unusual_pixel_format_is_read(screenshot, form):
    assert from_path(saved_as(form, screenshot)[1]).text == "IndexError: Target 3 is out of bounds."
