"""Where the GPU's memory went, from the figures in each wording of PyTorch's out-of-memory error."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from kb.facts import Facts
from kb.toolkit.frames import passes_through

_GIB = {"bytes": 2**-30, "kib": 2**-20, "mib": 2**-10, "gib": 1.0}
_SIZE = r"(\d{1,12}(?:\.\d{1,4})?) ?(bytes|[KMG]iB)"
# A CUDA context, its libraries and a desktop can take this much without anything being wrong.
_OVERHEAD_GIB = 2.0
_SHARE_HELD_ELSEWHERE = 0.3
_SHARE_IN_PIECES = 0.2
# With less left after the request, a tidier cache would only fail at the next one.
_SHARE_TO_SPARE = 0.05
_VLLM = r"[\\/]vllm[\\/](?:v1|engine|worker|executor|model_executor|compilation)[\\/]"
_LOADING = ("load_model", "create_weights", "load_weights", "process_weights_after_loading")


class Reason(Enum):
    SHORTAGE = auto()
    HELD_ELSEWHERE = auto()
    FRAGMENTED = auto()
    LIMITED = auto()
    UNEXPLAINED = auto()


@dataclass(frozen=True)
class Figures:
    """The sizes in an out-of-memory message, in GiB."""

    wanted: float
    total: float
    free: float
    tensors: float
    cached: float
    """What PyTorch has reserved and no tensor uses."""
    allowed: float | None = None
    """What `set_per_process_memory_fraction` leaves this process."""

    @property
    def elsewhere(self) -> float:
        """The memory that is in use outside this process's PyTorch."""
        return self.total - self.free - self.tensors - self.cached

    @property
    def overhead(self) -> float:
        """How much can be in use elsewhere without anything being wrong."""
        return min(_OVERHEAD_GIB, 0.75 * self.total)

    @property
    def reason(self) -> Reason:
        if self.tensors + self.wanted > self.total:
            return Reason.SHORTAGE
        reserved = self.tensors + self.cached
        if self.allowed is not None and self.allowed - reserved < self.wanted < self.free:
            return Reason.FRAGMENTED if self._is_in_pieces(self.allowed, self.allowed - reserved) else Reason.LIMITED
        if self.free > self.wanted + _OVERHEAD_GIB / 2:
            return Reason.UNEXPLAINED
        # On a small card, a desktop alone can take that share: it must also outweigh the program.
        outweighs = min(reserved, 2 * _OVERHEAD_GIB)
        if self.elsewhere > max(self.overhead, _SHARE_HELD_ELSEWHERE * self.total, outweighs):
            return Reason.HELD_ELSEWHERE
        return Reason.FRAGMENTED if self._is_in_pieces(self.total, self.free) else Reason.SHORTAGE

    def _is_in_pieces(self, capacity: float, free: float) -> bool:
        has_room = self.cached + free - self.wanted > _SHARE_TO_SPARE * capacity
        return has_room and self.cached >= max(self.wanted, _SHARE_IN_PIECES * capacity)


def figures(facts: Facts) -> Figures | None:
    """Returns the sizes in the error's message, or None if they are too few to tell where the memory went."""
    message = " ".join(facts.error.message.split())

    def size(*wordings: str) -> float | None:
        found = next(filter(None, (re.search(w.format(_SIZE), message, re.I) for w in wordings)), None)
        return float(found[1]) * _GIB[found[2].lower()] if found else None

    wanted = size("Tried to allocate {}", "Requested ?: {}")
    total = size("{} total capacity", "total capaci?ty of {}", "Device limit ?: {}")
    free = size("{} (?:is )?free", r"Free \(according to CUDA\): {}")
    tensors = size("{} (?:already allocated|is allocated by PyTorch)", "Currently allocated ?: {}")
    if wanted is None or total is None or free is None or tensors is None:
        return None
    cached = size("{} is reserved by PyTorch but unallocated", "{} cached")
    if cached is None and (reserved := size("{} reserved in total")) is not None:
        cached = max(reserved - tensors, 0)
    if cached is None:
        # Without it, PyTorch's cache cannot be told from another process: only a plain shortage shows.
        is_full = tensors + wanted > (1 - _SHARE_IN_PIECES) * total
        known = Figures(wanted, total, free, tensors, 0)
        return known if is_full and known.reason is Reason.SHORTAGE else None
    return Figures(wanted, total, free, tensors, cached, allowed=size("{} allowed;"))


def is_in_vllm(facts: Facts) -> bool:
    """Returns whether vLLM's engine was running. It has causes of its own, which name its options."""
    return passes_through(facts, _VLLM)


def is_loading_weights(facts: Facts) -> bool:
    """Returns whether a frame is one of the functions in which vLLM loads a model."""
    return any(frame.function in _LOADING for frame in facts.frames)


def size_text(gib: float) -> str:
    """Returns a size as a reply words it, such as `1.50 GiB` or `20 MiB`."""
    return f"{gib:.2f} GiB" if gib >= 1 else f"{gib * 1024:.0f} MiB"
