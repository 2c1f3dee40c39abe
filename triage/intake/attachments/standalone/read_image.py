"""Finds the pieces of text in a screenshot, with the models that come in rapidocr's wheel."""

import io
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageOps, TiffImagePlugin, UnidentifiedImageError

MAX_PIXELS = 25_000_000
MAX_SIDE = 16_000

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_STRIP_PIXELS = 4_000_000  # the detector's memory grows with the area
_OVERLAP = 64  # half the height of the tallest line that a strip's end does not cut
_MARGIN = 16
_PAPER_WINDOW = 25  # over twice a stroke's width; a wider one rounds a window's corners into its text
_FAINTEST_INK = 24
_FAINTEST_BORDER = 4
_BORDER_ROWS = 5  # no letter has an edge as long as this many lines
_MOST_BORDERS = 200
_LEAST_SCORE = 0.5


class TooLarge(Exception):
    pass


def main(path: Path) -> None:
    cv2.setNumThreads(1)
    try:
        pixels = np.asarray(_opaque(_decoded(path)))
    except TooLarge as why:
        return say(refused=str(why))
    except Exception:
        return say(refused="the image is cut short or corrupt")
    pixels = _framed(pixels)
    engine = _engine()
    # Ink is what differs from the colour around it, so a dark terminal and a light window beside it come out alike.
    boxes = _detected(engine, _dark_on_light(pixels, cv2.medianBlur(pixels, _PAPER_WINDOW)))
    height = int(np.median([box[3, 1] - box[0, 1] for box in boxes])) if boxes else 0
    borders = _borders(pixels, _BORDER_ROWS * max(height, 10))
    boxes = [part for box in boxes for part in _parted(box, borders) if np.ptp(part, axis=0).min() > 3]
    say(count=len(boxes), borders=borders, right_edge=pixels.shape[1] - _MARGIN)
    # Each is said at once, from the bottom up, so that a screen too full for the time limit still gives its error.
    for at, box in enumerate(sorted(boxes, key=lambda box: -box[3, 1])):
        say(**{str(at): _piece(engine, pixels, box)})


def say(**results: Any) -> None:
    print("\nRESULT", json.dumps(results), flush=True)


def _decoded(path: Path) -> Image.Image:
    """Returns the image upright, with 8 bits a channel."""
    Image.MAX_IMAGE_PIXELS = None  # our limit is lower, and is applied before any pixel is decoded
    try:
        # Given a path, Pillow maps an uncompressed TIFF into memory, and scrambles one that is turned.
        opened = Image.open(io.BytesIO(path.read_bytes()), formats=_FORMATS)
    except UnidentifiedImageError:
        return _float_tiff(path)
    _check_size(*opened.size)
    image = ImageOps.exif_transpose(opened)
    # Pillow's own conversion clips these to 255, which leaves a blank page.
    return _stretched(np.asarray(image)) if image.mode[0] in "IF" else image


def _float_tiff(path: Path) -> Image.Image:
    """Pillow opens no TIFF whose colours are floats. It still reads the size, and raises if this is no TIFF."""
    with path.open("rb") as stream:
        tags = TiffImagePlugin.ImageFileDirectory_v2(stream.read(8))
        stream.seek(tags.next)
        tags.load(stream)
    _check_size(tags[TiffImagePlugin.IMAGEWIDTH], tags[TiffImagePlugin.IMAGELENGTH])
    return _stretched(cv2.imread(str(path), cv2.IMREAD_UNCHANGED))


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        limit = f"{MAX_PIXELS // 10**6} million, or {MAX_SIDE:,} a side"
        raise TooLarge(f"it has {width} x {height} pixels, over the limit of {limit}")


def _stretched(samples: Any) -> Image.Image:
    values = np.nan_to_num(samples.astype(np.float32), copy=False, posinf=0, neginf=0)
    values -= values.min()
    values *= 255 / (values.max() or 1)
    return Image.fromarray(values.round().astype(np.uint8))


def _opaque(image: Image.Image) -> Image.Image:
    """Returns the image on black, grey or white, whichever the least of it would vanish against."""
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    shades = image.convert("L").histogram(mask=image.getchannel("A"))
    backdrop = min((255, 0, 128), key=lambda shade: sum(shades[max(shade - 80, 0) : shade + 80]))
    return Image.alpha_composite(Image.new("RGBA", image.size, (backdrop,) * 3), image).convert("RGB")


def _usual_colour(pixels: Any) -> Any:
    return np.median(pixels, axis=(0, 1)).astype(np.uint8)


def _framed(pixels: Any) -> Any:
    """Adds a margin, since the detector misses text that touches the edge."""
    colour = _usual_colour(pixels[::4, ::4]).tolist()
    return cv2.copyMakeBorder(pixels, _MARGIN, _MARGIN, _MARGIN, _MARGIN, cv2.BORDER_CONSTANT, value=colour)


def _difference(pixels: Any, others: Any) -> Any:
    """Returns the difference in the channel that differs most, so that red on black stays legible."""
    return np.maximum.reduce(cv2.split(cv2.absdiff(pixels, others)))


def _dark_on_light(pixels: Any, paper: Any) -> Any:
    return np.asarray(ImageOps.autocontrast(Image.fromarray(255 - _difference(pixels, paper))))


def _engine() -> Any:
    import rapidocr

    # Named outright, so that rapidocr never looks for a model to download.
    models = Path(rapidocr.__file__).with_name("models")
    return rapidocr.RapidOCR(
        params={
            "Det.model_path": str(max(models.glob("*_det*.onnx"))),
            "Rec.model_path": str(max(models.glob("*_rec*.onnx"))),
            "Det.limit_side_len": 32,
            "Det.max_candidates": 10_000,
            "Global.use_cls": False,
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "Global.log_level": "error",
            "EngineConfig.onnxruntime.intra_op_num_threads": 2,
        }
    )


def _detected(engine: Any, page: Any) -> list[Any]:
    """Returns the corners of each piece of text. The page is searched at full size, without its blank stretches."""
    is_ink = page < 255 - _FAINTEST_INK
    xs, ys = _near_ink(is_ink.sum(axis=0)), _near_ink(is_ink.sum(axis=1))
    if not (xs.size and ys.size):
        return []
    corners = (box.T for box in _in_strips(engine, page[np.ix_(ys, xs)]))
    return [np.array([xs.take(x, mode="clip"), ys.take(y, mode="clip")], np.float32).T for x, y in corners]


def _near_ink(counts: Any) -> Any:
    """Returns the positions of the rows, or the columns, that have more ink than a border gives, or lie near one."""
    return np.flatnonzero(cv2.dilate((counts[:, None] > 2).astype(np.uint8), np.ones((4 * _MARGIN, 1), np.uint8)))


def _in_strips(engine: Any, page: Any) -> list[Any]:
    step = _STRIP_PIXELS // page.shape[1]
    boxes: list[Any] = []
    for start in range(0, len(page), step):
        top = max(start - _OVERLAP, 0)
        found = engine(_for_engine(page[top : start + step + _OVERLAP]), use_rec=False)
        near = [box for box in boxes if box[:, 1].max() > top]
        for corners in () if getattr(found, "boxes", None) is None else found.boxes:
            box = corners.astype(int) + np.array([0, top])
            middle = box.mean(axis=0)
            is_known = any((other.min(axis=0) < middle).all() and (middle < other.max(axis=0)).all() for other in near)
            if start - _MARGIN <= middle[1] < start + step + _MARGIN and not is_known:
                boxes.append(box)
    return boxes


def _for_engine(part: Any) -> Any:
    """Pads to whole multiples of 32 pixels, to which the detector would otherwise stretch it."""
    padded = np.pad(part, [(0, -side % 32) for side in part.shape], constant_values=255)
    return cv2.cvtColor(padded, cv2.COLOR_GRAY2BGR)


def _borders(pixels: Any, least_length: int) -> list[tuple[int, int, int]]:
    """Returns the x, top and bottom of each long upright edge, such as a window's or a pane's."""
    edges = _difference(pixels, np.roll(pixels, 1, axis=1)) >= _FAINTEST_BORDER
    found = []
    for x in np.flatnonzero(edges.sum(axis=0) >= least_length):
        runs = np.flatnonzero(np.diff(edges[:, x], prepend=0, append=0)).reshape(-1, 2)
        found += [(int(x), top, end) for top, end in runs[runs[:, 1] - runs[:, 0] >= least_length].tolist()]
    return sorted(found, key=lambda border: border[1] - border[2])[:_MOST_BORDERS]


def _parted(box: Any, borders: Sequence[tuple[int, int, int]]) -> Iterator[Any]:
    """Yields the box cut at each border that runs through it. The detector reads across a thin one."""
    (_, top), (_, bottom) = box.min(axis=0), box.max(axis=0)
    for x, start, end in sorted(borders):
        if start <= (top + bottom) / 2 <= end and box[0, 0] + (bottom - top) < x < box[1, 0] - (bottom - top):
            before, box = box.copy(), box.copy()
            before[1:3, 0], box[::3, 0] = x - 1, x + 2
            yield before
    yield box


def _piece(engine: Any, pixels: Any, box: Any) -> dict[str, Any]:
    from rapidocr.utils.process_img import get_rotate_crop_image

    crop = get_rotate_crop_image(pixels, box.copy())
    line = _dark_on_light(crop, np.full_like(crop, _usual_colour(crop)))
    found = engine(cv2.cvtColor(line, cv2.COLOR_GRAY2BGR), use_det=False, use_rec=True)
    is_text = getattr(found, "txts", None) and found.scores[0] >= _LEAST_SCORE
    return {"text": found.txts[0] if is_text else "", "box": _tight(box, pixels)}


def _tight(corners: Any, pixels: Any) -> list[int]:
    """Returns the box cut to its ink at left and right. The detector's own margin varies by most of a character."""
    left, top, right, bottom = map(int, (*corners.min(axis=0), *corners.max(axis=0)))
    inset = (bottom - top) // 5
    band = pixels[top + inset : bottom - inset // 2, left:right].astype(np.int16)
    if band.size:
        contrast = np.abs(band - _usual_colour(band)).max(axis=(0, 2))
        inked = np.flatnonzero(contrast >= contrast.max() * 0.4)
        left, right = left + int(inked[0]), left + int(inked[-1]) + 1
    return [left, top, right, bottom]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
