"""Decides which files a model may name as its external data."""

import re
from pathlib import Path, PureWindowsPath

# The store that all repositories of one cache share. A repository's own blob may be a link into it.
_SHARED_BLOB = re.compile(r"blobs/[0-9a-f]{2}/[0-9a-f]{64}")


def is_inside(location: str) -> bool:
    """Returns whether the name itself stays in the model's folder, wherever links may lead."""
    named = PureWindowsPath(location)  # knows both kinds of separator and of root
    return not named.anchor and ".." not in named.parts


def real_file(folder: Path, location: str) -> Path | None:
    """Returns the file that a location leads to, or None if the model may not name it. `folder` must be resolved.

    The only way out of the folder is a link from a snapshot in a Hugging Face cache to one of that cache's blobs.
    """
    if not is_inside(location):
        return None
    named = folder / location
    real = named.resolve()
    if real.is_relative_to(folder):
        return real
    return real if named.parent.resolve().is_relative_to(folder) and _is_blob(real, folder) else None


def _is_blob(real: Path, folder: Path) -> bool:
    # The blobs folders are not resolved, so one that is itself a link matches nothing.
    for repository in (parent.parent for parent in folder.parents if parent.name == "snapshots"):
        if real.parent == repository / "blobs":
            return True
        cache = repository.parent
        if real.is_relative_to(cache) and _SHARED_BLOB.fullmatch(real.relative_to(cache).as_posix()):
            return True
    return False
