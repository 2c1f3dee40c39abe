"""Decides which files count as a model, and which external data a model may name."""

import re
import stat
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reproducers.job import Limits
from triage.intake.attachments import external_data
from triage.intake.raw_text import UnusableInput

MAX_FILE_BYTES = (2 << 30) - 1
MAX_DATA_BYTES = 64 << 30
MAX_NODES = 100_000
MAX_LINKS = 1000  # each is a mount of its own
CORRUPT = "it is not an ONNX model, or it is cut short or corrupt: protobuf cannot parse it"
COPY_IT = "copy the model's folder with `cp -RL`, and use the copy"

_BASE_MEMORY = 4 << 30
_COPIES_IN_MEMORY = 4
_OTHER_KINDS = {
    rb"PK\x03\x04": "a zip archive, such as a PyTorch checkpoint; export or unpack the ONNX model first",
    rb"\x80[\x02-\x05]": "a pickle, such as a PyTorch checkpoint, which is never opened; export it to ONNX first",
    rb"version https://git-lfs": "a Git LFS pointer; run `git lfs pull`",
    rb"[fp]trt": "a TensorRT engine; give the ONNX model that it was built from",
    rb"....ORTM": "a model in ONNX Runtime's own format; give the ONNX model that it was made from",
    rb"....TFL3": "a TensorFlow Lite model",
    rb"GGUF": "a GGUF model",
    rb"\x89HDF": "an HDF5 file, such as a Keras model",
    rb'.{5}\x00{3}\{"': "a safetensors file, which holds weights and no graph",
    rb"\x1f\x8b": "compressed with gzip; unpack it first",
    rb"\x89PNG|\xff\xd8\xff": "an image",
    rb"(?i:\s*<(?:!doctype|html))": "a web page; the download probably failed",
    rb"\xff\xfe|[\t\r\n -~\x80-\xff]+\Z": "text; to diagnose a log, use `triage FILE`",
}


@dataclass(frozen=True)
class ModelFile:
    path: Path
    nodes: int
    order: tuple[str, ...]
    """The names of the main graph's nodes."""
    opset: int | None
    inputs: tuple[Mapping[str, Any], ...]
    data: tuple[Path, ...]
    """Its external data files, all inside its folder. A missing one is left for the target to report."""
    size: int
    blobs: tuple[Path, ...]
    """The files in a Hugging Face cache that any of `data` are links to."""


def locate(path: Path) -> Path:
    """Returns the model's path with its folder resolved; the file itself may be a link. Raises `UnusableInput`."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnusableInput("it is a folder; name the .onnx file in it" if path.is_dir() else "it is not a file")
        with path.open("rb") as stream:
            check_kind(stream.read(64))
    except OSError as error:
        raise UnusableInput((error.strerror or "it cannot be read").lower()) from None
    if status.st_size > MAX_FILE_BYTES:
        raise UnusableInput("it is over 2 GB, which protobuf cannot parse; save it with external data")
    return path.absolute().parent.resolve() / path.name


def check_kind(head: bytes) -> None:
    if not head:
        raise UnusableInput("it is empty")
    for magic, kind in _OTHER_KINDS.items():
        if re.match(magic, head, re.S):
            raise UnusableInput(f"it is not an ONNX model but {kind}")


def vet(path: Path, survey: Mapping[str, Any]) -> ModelFile:
    """Returns the model's description if it is within the limits. `survey` comes from `model_tools.describe`."""
    if not survey["has_graph"]:
        raise UnusableInput("it is not an ONNX model: it holds no graph")
    if survey["nodes"] > MAX_NODES:
        raise UnusableInput(f"it has {survey['nodes']:,} nodes, over the limit of {MAX_NODES:,}")
    data = tuple(dict.fromkeys(data_file(path.parent, location) for location in survey["locations"]))
    data_bytes = sum(file.stat().st_size for file in data if file.exists())
    if data_bytes > MAX_DATA_BYTES:
        raise UnusableInput(f"its external data is over the limit of {MAX_DATA_BYTES >> 30} GB")
    size = path.stat().st_size + data_bytes
    blobs = tuple(real for real in map(Path.resolve, data) if not real.is_relative_to(path.parent))
    if blobs and len(data) > MAX_LINKS:
        raise UnusableInput(f"its external data is {len(data):,} links, over the limit of {MAX_LINKS:,}; {COPY_IT}")
    return ModelFile(
        path, survey["nodes"], tuple(survey["order"]), survey["opset"], tuple(survey["inputs"]), data, size, blobs
    )


def data_file(folder: Path, location: str) -> Path:
    """Returns the path of an external data file. Raises `UnusableInput` if it leads out of the model's folder."""
    subject = f"its external data {location[:200]!r}"
    if not external_data.is_inside(location):
        raise UnusableInput(f"{subject} lies outside the model's folder, so it is not read")
    try:
        real = external_data.real_file(folder, location)
        is_odd = real and real.exists() and not real.is_file()
    except (OSError, ValueError, RuntimeError):
        raise UnusableInput(f"{subject} is not a usable file name") from None
    if real is None:
        raise UnusableInput(f"{subject} is a link out of the model's folder, so it is not read; copy it in with cp -L")
    if is_odd:
        raise UnusableInput(f"{subject} is not a file")
    return folder / location


def limits(seconds: float, model_bytes: int) -> Limits:
    memory = _BASE_MEMORY + _COPIES_IN_MEMORY * model_bytes
    return Limits(seconds=seconds, memory_bytes=memory, output_bytes=Limits.file_bytes - 1)
