"""Handles tensors' bytes and external data files, so that a model over 2 GB is reduced without reading them."""

import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from onnx import ModelProto, TensorProto

from reproducers.standalone.model_tools import tensors
from triage.intake.raw_text import UnusableInput
from triage.tools.models import graphs, model_file
from triage.tools.models.graphs import Specimen

DATA_FIELDS = ("float_data", "int32_data", "string_data", "int64_data", "double_data", "uint64_data")
FILE_NAME = "weights.data"

_INLINE_BYTES, _ALL_INLINE_BYTES = 1 << 20, 256 << 20
_ALIGNMENT = 1 << 16
_CHUNK = 1 << 20


@dataclass(frozen=True)
class _Extent:
    location: str
    offset: int
    length: int


def measure(model: ModelProto, folder: Path) -> None:
    """States each external tensor's offset and length. Raises `UnusableInput` if its file cannot hold it."""
    for tensor in filter(graphs.is_external, tensors(model)):
        entries = {entry.key: entry.value for entry in tensor.external_data}
        location = entries.get("location", "")
        file = model_file.data_file(folder, location)
        if not file.exists():
            raise UnusableInput(f"its external data {location!r} is missing, and no smaller model would show more")
        try:
            offset = int(entries.get("offset", 0))
            length = int(entries.get("length", file.stat().st_size - offset))
        except ValueError:
            offset = length = -1
        if min(offset, length) < 0 or offset + length > file.stat().st_size:
            raise UnusableInput(f"its external data {location!r} is cut short, or belongs to another model")
        _point(tensor, _Extent(location, offset, length))


def truncate(tensor: TensorProto, dims: Sequence[int]) -> None:
    """Gives the tensor a smaller shape, and keeps as much of the start of its data as that holds."""
    before, after = max(graphs.elements(tensor), 1), math.prod(dims)

    def share(length: int) -> int:
        return -(-length * after // before)

    tensor.dims[:] = dims
    if graphs.is_external(tensor):
        _point(tensor, replace(_extent(tensor), length=share(_extent(tensor).length)))
    if data := tensor.raw_data:
        tensor.raw_data = data[: share(len(data))]
    for values in (getattr(tensor, field) for field in DATA_FIELDS):
        del values[share(len(values)) :]


def localised(specimen: Specimen, workspace: Path) -> Iterator[tuple[Specimen, bool]]:
    """Yields copies that need none of the user's data files, the best first, each with whether its data is zeros."""
    assert specimen.folder
    for number, (inlines, zeroes) in enumerate([(True, True), (False, True), (True, False), (False, False)]):
        edited, folder, room = specimen.copy(), workspace / f"data-{number}", _ALL_INLINE_BYTES
        folder.mkdir(exist_ok=True)
        with (folder / FILE_NAME).open("wb") as out:
            for tensor in filter(graphs.is_external, tensors(edited.model)):
                extent = _extent(tensor)
                with model_file.data_file(specimen.folder, extent.location).open("rb") as stream:
                    stream.seek(extent.offset)
                    if inlines and extent.length <= min(_INLINE_BYTES, room):
                        tensor.raw_data, room = stream.read(extent.length), room - extent.length
                        tensor.ClearField("external_data")
                        tensor.ClearField("data_location")
                        continue
                    start = out.seek(-out.tell() % _ALIGNMENT, os.SEEK_CUR)
                    _point(tensor, _Extent(FILE_NAME, start, extent.length))
                    if not zeroes:
                        _copy(stream, out, extent.length)
                    out.truncate(out.seek(start + extent.length))
        yield replace(edited, folder=folder if has_external(edited.model) else None), zeroes


def has_external(model: ModelProto) -> bool:
    return any(map(graphs.is_external, tensors(model)))


def relocate(model: ModelProto, location: str) -> None:
    for tensor in filter(graphs.is_external, tensors(model)):
        _point(tensor, replace(_extent(tensor), location=location))


def follow_links(model: ModelProto, folder: Path) -> Path:
    """Makes the model name its data files by their real paths. Returns the folder that those are relative to."""
    external = list(filter(graphs.is_external, tensors(model)))
    reals = [model_file.data_file(folder, _extent(tensor).location).resolve() for tensor in external]
    common = Path(os.path.commonpath([real.parent for real in reals] or [folder]))
    for tensor, real in zip(external, reals, strict=True):
        _point(tensor, replace(_extent(tensor), location=real.relative_to(common).as_posix()))
    return common


def copy_file(original: Path, copy: Path) -> None:
    with original.open("rb") as stream, copy.open("wb") as out:
        _copy(stream, out, original.stat().st_size)
        out.truncate()


def _copy(stream: BinaryIO, out: BinaryIO, length: int) -> None:
    """Copies `length` bytes, and leaves holes for zeros so that gigabytes of them take no room."""
    zeros = bytes(_CHUNK)
    while length and (chunk := stream.read(min(length, _CHUNK))):
        length -= len(chunk)
        out.seek(len(chunk), os.SEEK_CUR) if zeros.startswith(chunk) else out.write(chunk)


def _extent(tensor: TensorProto) -> _Extent:
    entries = {entry.key: entry.value for entry in tensor.external_data}
    return _Extent(entries["location"], int(entries["offset"]), int(entries["length"]))


def _point(tensor: TensorProto, extent: _Extent) -> None:
    del tensor.external_data[:]
    for key, value in vars(extent).items():
        tensor.external_data.add(key=key, value=str(value))
