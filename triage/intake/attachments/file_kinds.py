"""Tells a file's kind by its content, and hands it to the right reader."""

import os
import re
from dataclasses import replace
from pathlib import Path

from triage.intake import raw_text
from triage.intake.attachments import listings
from triage.intake.attachments.attachment import Attachment, AttachmentKind, UnusableAttachment, shown

MAX_BYTES = raw_text.MAX_BYTES
MAX_MODEL_BYTES = 2 << 30  # protobuf's own limit

_HEAD_BYTES = 512
_MAX_NAME_CHARS = 100
_KINDS = "attach an ONNX model, a screenshot, Python source, a notebook or a log"
_IMAGE = re.compile(rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II[*+]\0|MM\0[*+]", re.S)
# A ModelProto opens with its IR version, and then one of its other fields.
_MODEL = re.compile(rb"\x08[\x00-\x3f][\x12\x1a\x22\x28\x32\x3a\x42]")
# Jupyter writes `cells` first; Colab writes it after the metadata.
_NOTEBOOK = re.compile(r'\ufeff?\s*+\{\s*+"(?:cells"\s*+:\s*+\[|nbformat(?:_minor)?"|metadata"(?s:.*)"cell_type")')
_NOTEBOOK_HEAD_BYTES = 1 << 20
_OTHERS = {
    rb"PK\x03\x04": "a zip archive, such as a PyTorch checkpoint, which is never opened",
    rb"\x80[\x02-\x05]": "a pickle, which is never opened",
    rb"%PDF-": "a PDF document",
    rb"\x1f\x8b|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
    rb"....ftyp": "a video, or a HEIC or AVIF image that must be saved as PNG or JPEG",
    rb"ftrt|ptrt": "a TensorRT engine",
    rb"version https://git-lfs": "a Git LFS pointer, not the file itself, which `git lfs pull` fetches",
}
_PROMISED = {"an ONNX model": (".onnx",), "an image": (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")}


def from_upload(name: str, data: bytes) -> Attachment:
    """Reads a stranger's file. A file that cannot be used comes back as an attachment with only a notice.

    The call blocks for up to two minutes. Without a sandbox, models and images are declined. No other file is opened.
    """
    return from_bytes(name, data, needs_sandbox=True)


def from_path(path: str | os.PathLike[str]) -> Attachment:
    """Reads the user's own file. Without a sandbox it is still opened, and a notice says so."""
    file = Path(path)
    name = _label(file.name or str(file))
    try:
        with file.open("rb") as stream:
            if not (_is_model(name, stream.peek(_HEAD_BYTES)[:_HEAD_BYTES]) and file.is_file()):
                return from_bytes(name, raw_text.read_bytes(stream))
        if file.stat().st_size > MAX_MODEL_BYTES:
            raise UnusableAttachment("it is over the limit of 2 GB for a model; save its weights as external data")
        from triage.intake.attachments import models

        return models.read(name, file, needs_sandbox=False)
    except OSError as error:
        return refused(name, (error.strerror or "it cannot be read").lower())
    except UnusableAttachment as why:
        return refused(name, str(why))


def from_bytes(name: str, data: bytes, *, needs_sandbox: bool = False) -> Attachment:
    name = _label(name)
    try:
        return _read(name, data, needs_sandbox)
    except (UnusableAttachment, raw_text.UnusableInput) as why:
        return refused(name, str(why))


def kind_instead_of_paste(data: bytes) -> AttachmentKind | None:
    """Returns the kind of a file that was given as the paste, or None if it is to be read as one."""
    if _IMAGE.match(data):
        return "image"
    if _MODEL.match(data):
        return "model"
    return "notebook" if _is_notebook(data) else None


def _read(name: str, data: bytes, needs_sandbox: bool) -> Attachment:
    if len(data) > MAX_BYTES:
        raise UnusableAttachment("it is over the limit of 64 MB")
    # Imported late: a lookup without a model or an image starts no process.
    if _IMAGE.match(data):
        from triage.intake.attachments import images

        return images.read(name, data, needs_sandbox=needs_sandbox)
    if _is_model(name, data[:_HEAD_BYTES]):
        from triage.intake.attachments import models

        return models.read(name, data, needs_sandbox=needs_sandbox)
    if other := _other_kind(data):
        raise UnusableAttachment(f"it is {other}; {_KINDS}")
    return _read_text(name, data)


def _read_text(name: str, data: bytes) -> Attachment:
    promised = next((kind for kind, endings in _PROMISED.items() if name.lower().endswith(endings)), None)
    try:
        text = raw_text.decode(data).removeprefix("\ufeff") if data else ""
    except raw_text.UnusableInput:
        raise UnusableAttachment(
            f"it is corrupt, or not {promised}" if promised else f"it is binary data; {_KINDS}"
        ) from None
    if not text.strip():
        raise UnusableAttachment("it is empty")
    if _is_notebook(data) or (name.lower().endswith(".ipynb") and text.lstrip().startswith("{")):
        from triage.intake.attachments import notebooks

        return notebooks.read(name, text)
    if listings.is_source(name, text):
        found, known = listings.of_files({name: text})
        return Attachment(name, "source", listings=found, known=known)
    log = Attachment(name, "log", text)
    return replace(log, notices=(f"{name} is text, not {promised}, so it was read as a log.",)) if promised else log


def _is_model(name: str, head: bytes) -> bool:
    if _MODEL.match(head):
        return True
    is_binary = bool(re.search(rb"[\x00-\x08]", head))
    return name.lower().endswith(".onnx") and is_binary and not (_IMAGE.match(head) or _other_kind(head))


def _is_notebook(data: bytes) -> bool:
    return b"{" in data[:64] and bool(_NOTEBOOK.match(data[:_NOTEBOOK_HEAD_BYTES].decode(errors="replace")))


def _other_kind(data: bytes) -> str | None:
    return next((kind for magic, kind in _OTHERS.items() if re.match(magic, data, re.S)), None)


def _label(name: str) -> str:
    return shown(re.split(r"[\\/]", name)[-1][-_MAX_NAME_CHARS:]) or "the attachment"


def refused(name: str, why: str) -> Attachment:
    return Attachment(_label(name), notices=(f"{_label(name)} was not used: {why}.",))
