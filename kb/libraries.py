"""The libraries that the product knows. To cover another, add one entry."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Library:
    name: str
    """What a program imports."""
    family: str
    """The folder under kb/causes/ that holds most of its causes."""
    distribution: str | None = None
    """What pip installs, if that is not `name`."""
    aliases: tuple[str, ...] = ()
    """Other names that people write before its version, in lower case."""
    traces: str | None = None
    """A pattern for the words in a paste that show it to be involved. The default is `name`."""
    internals: str | None = None
    """For a framework, a pattern for its folders. A frame in them is never the line to blame."""
    reports_version: bool = True
    """Whether a version that the paste states goes into the report."""
    is_covered: bool = True
    """False if so many programs use it that its presence does not make an error ours to explain."""

    @property
    def label(self) -> str:
        """Its key among a report's `versions`."""
        return self.name.replace("_", "-")


LIBRARIES = (
    Library(
        "torch",
        "pytorch",
        aliases=("pytorch", "libtorch"),
        traces=r"(?:py|lib)?torch\w*|\b(?:lib)?c10\w*",
        internals="torch",
    ),
    Library("torchvision", "pytorch", internals="torchvision(?!/models/)"),
    Library("torchaudio", "pytorch", internals="torchaudio"),
    Library("onnx", "onnx", traces=r"onnx\w*", internals="onnx"),
    Library("onnxruntime", "onnxruntime", aliases=("onnx runtime",), internals="onnxruntime"),
    Library(
        "tensorrt", "tensorrt", aliases=("trt",), traces=r"(?:tensorrt|nvinfer|\btrt)\w*", internals=r"tensorrt\w*"
    ),
    Library("tensorrt_rtx", "tensorrt"),
    Library("tvm", "tvm", distribution="apache-tvm", traces=r"tvm\w*", internals="tvm(?:_ffi)?"),
    Library("transformers", "huggingface"),
    Library("numpy", "install", internals="numpy", is_covered=False),
    Library("triton", "compile", internals="triton"),
    Library("cuda", "cuda", traces=r"(?:cuda|cublas)\w*|nvcc|nccl"),
    Library("cudnn", "cuda", traces=r"cudnn\w*"),
    Library("python", "install", is_covered=False),
    Library("huggingface_hub", "huggingface", traces=r"huggingface\w*", reports_version=False),
    Library("tokenizers", "huggingface", reports_version=False),
    Library("safetensors", "huggingface", reports_version=False),
    Library("accelerate", "huggingface", traces=r"accelerate\b", reports_version=False),
    Library("peft", "huggingface", reports_version=False),
    Library("diffusers", "huggingface", reports_version=False),
    Library("deepspeed", "distributed", reports_version=False),
    Library("vllm", "vllm", reports_version=False),
    Library("bitsandbytes", "huggingface", reports_version=False),
    Library("xformers", "huggingface", reports_version=False),
    Library("flash_attn", "huggingface", traces="flash.attn", reports_version=False),
    Library("lightning", "pytorch", traces="(?:pytorch_)?lightning", reports_version=False),
    Library("detectron2", "pytorch", reports_version=False),
    Library("mmcv", "pytorch", reports_version=False),
    Library("ultralytics", "pytorch", traces=r"ultralytics|yolo\w*", reports_version=False),
)


def _any_of(patterns: Iterable[str | None]) -> str:
    return f"(?:{'|'.join(filter(None, patterns))})"


TRACES = _any_of(library.traces or library.name for library in LIBRARIES if library.is_covered)
"""A pattern, for `re` or RE2, for a word that ties a paste to a covered library."""
INTERNALS = _any_of(library.internals for library in LIBRARIES)
"""A pattern for the name of a framework's folder."""
REPORTED = tuple(library.name for library in LIBRARIES if library.is_covered and library.reports_version)
"""The covered libraries whose installed versions are worth stating."""
VERSION_LABELS = {
    spelling: library.label
    for library in LIBRARIES
    if library.reports_version
    for spelling in (library.name, library.label, library.distribution or library.name, *library.aliases)
}
"""For each way to name a library before its version, its key in a report."""


def of_family(family: str) -> tuple[str, ...]:
    """Returns the import names of a family's libraries, the main one first."""
    return tuple(library.name for library in LIBRARIES if library.family == family)
