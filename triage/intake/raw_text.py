"""Turns bytes into text, and refuses input that is empty, binary or too large."""

import re
from typing import BinaryIO

MAX_BYTES = 64 << 20

_BLOCK_BYTES = 1 << 16
_MAX_HOLE_BYTES = 4 << 30
_TOO_LARGE = "it is over the limit of 64 MB; keep the part around the error"
_TERMINAL_CONTROLS_AS_SPACES = bytes.maketrans(b"\x07\x08\x1b", b"   ")
_HOLE = re.compile(bytes(8) + b"+")  # shorter runs of NULs are what gives a binary file away
_HOLE_IN_A_LINE = re.compile(r"\0(?<=[^\0\n]\0)\0{7,}+(?=[^\r\n])")
_UTF8_CONTINUATION = bytes(range(0x80, 0xC0))
# What consoles and editors save logs in. With every code page allowed, a lone curly quote reads as Czech.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"),
    *("cp1252", "cp1251", "gb18030", "cp932", "cp949", "cp950", "cp866"),
)


class UnusableInput(ValueError):
    """The input is empty, binary or too large; the message says which."""


def read_bytes(stream: BinaryIO) -> bytes:
    """Returns at most one byte over the limit. The NULs that start a log that was rotated while open do not count."""
    data = stream.read(_BLOCK_BYTES)
    for _ in range(_MAX_HOLE_BYTES // _BLOCK_BYTES):
        if data != bytes(_BLOCK_BYTES) or not (following := stream.read(_BLOCK_BYTES)):
            break
        data = following
    return data + stream.read(MAX_BYTES + 1 - len(data)) if len(data) == _BLOCK_BYTES else data


def read_text(stream: BinaryIO) -> str:
    data = read_bytes(stream)
    if len(data) > MAX_BYTES:
        raise UnusableInput(_TOO_LARGE)
    return decode(data)


def decode(data: bytes) -> str:
    """Returns the text of a saved file. Raises UnusableInput if it is binary."""
    import chardet

    # chardet takes colour codes and a rotated log's NULs for binary, and UTF-8 that starts in mid-character for a code
    # page. UnicodeDammit and charset-normalizer need no sample, but garble or refuse a log cut in mid-character.
    sample = _HOLE.sub(b"", data).translate(_TERMINAL_CONTROLS_AS_SPACES).lstrip(_UTF8_CONTINUATION) or data
    guess = chardet.detect(sample, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)
    if guess["encoding"] is None:
        raise UnusableInput("it is binary, not text; give the program's output")
    # What follows a hole does not continue the line before it.
    return _HOLE_IN_A_LINE.sub("\n", data.decode(guess["encoding"], errors="replace"))


def check(text: str) -> None:
    if len(text) > MAX_BYTES:
        raise UnusableInput(_TOO_LARGE)
    if not re.search(r"[^\s\0\ufeff]", text):
        raise UnusableInput("it is empty; give the error and the lines above it")
