"""Loads a model into a target once, and diagnoses what fails."""

import re
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kb.facts import RootError
from kb.libraries import VERSION_LABELS
from reproducers import sandbox, targets
from reproducers.job import CannotRun, Isolation
from reproducers.model_loader import Attempt, Loader
from reproducers.targets import Target
from reproducers.toolchains import interpreters
from reproducers.toolchains.declarations import ToolchainError
from triage.engine import Engine
from triage.intake.attachments import file_kinds
from triage.intake.attachments.attachment import Attachment, shown
from triage.intake.raw_text import UnusableInput
from triage.report import Report
from triage.tools.models import failure, feeds, model_file
from triage.tools.models.failure import Failure
from triage.tools.models.feeds import Feed, GivenInputs
from triage.tools.models.model_file import ModelFile
from triage.tools.models.transcript import transcript

MAX_UPLOAD_BYTES = file_kinds.MAX_BYTES
UPLOAD_SECONDS = 60

_SURVEY_SECONDS = 120
_SHOWN_INPUTS = 6
_LINE_CHARS = 600
_RUNNING_NODE = re.compile(r"node\. Name:'(.+?)' Status Message")
_LINK_REFUSED = re.compile(r"symbolic link|symlink|escapes model directory")
_STAGE_WORDS = {
    "load": ("loading the model", "loaded the model"),
    "run": ("running the model", "loaded and ran the model"),
    "parse": ("parsing the model", "parsed the model"),
    "build": ("building an engine", "parsed the model and built an engine"),
    "import": ("importing the model", "imported the model"),
    "compile": ("compiling the model", "imported and compiled the model"),
}


@dataclass(frozen=True)
class CheckSettings:
    given: GivenInputs
    seconds: float
    load_only: bool = False


@dataclass(frozen=True)
class ModelCheck:
    """The result of loading a model into a target."""

    versions: Mapping[str, str]
    toolchain: str
    isolation: Isolation
    stage: str | None
    failure: Failure | None
    """None if the model went through."""
    feeds: tuple[Feed, ...]
    seconds: float
    text: str | None
    """The text to diagnose, or None if the model went through or was stopped at a limit."""
    summary: str
    """A sentence or two on what ran and how it ended."""


def output_of_upload(model: bytes, target: str) -> Attachment:
    """Returns what the target printed for a stranger's model, as a log whose notice says what ran or why nothing did.

    The model is parsed only inside the local sandbox. External data is never read, and no worker is asked. The call
    blocks, usually for a few seconds and at worst for several minutes.
    """
    try:
        check = _check_upload(model, target)
    except (UnusableInput, CannotRun) as why:
        return Attachment(target, notices=(shown(f"The model was not loaded: {why}.", _LINE_CHARS),))
    return Attachment(f"the output of {target}", "log", check.text or "", notices=(shown(check.summary, _LINE_CHARS),))


def diagnose(check: ModelCheck, model: Attachment | None, engine: Engine) -> Report:
    """Returns the report on what the target printed. `model` is the model that was checked, and serves as evidence."""
    report = Report(outcome="no-error", error=None, versions=check.versions, diagnoses=(), question=None)
    if check.text:
        report = engine.answer(check.text, [model] if model else [])
    if check.failure and report.outcome == "no-error":
        return replace(report, outcome="unknown", error=RootError(None, shown(check.failure.message, _LINE_CHARS), 1))
    return report


def _check_upload(model: bytes, target: str) -> ModelCheck:
    if not sandbox.works():
        raise UnusableInput("there is no sandbox here to load a model in")
    if len(model) > MAX_UPLOAD_BYTES:
        raise UnusableInput(f"it is over the limit of {MAX_UPLOAD_BYTES >> 20} MB")
    model_file.check_kind(model[:64])
    if target not in targets.NAMES:
        raise UnusableInput(f"the target must be one of {', '.join(targets.NAMES)}")
    try:
        chosen = targets.find(target)
    except ToolchainError:
        raise UnusableInput(f"no toolchain here can load it into {target}") from None
    with open_loader(chosen, UPLOAD_SECONDS, len(model)) as loader:
        loader.start()  # the target loads during the survey
        path = loader.folder / "model.onnx"
        path.write_bytes(model)
        survey = _survey(path)
        if survey["locations"]:
            raise UnusableInput("it keeps its weights in external data, which is never read for an upload")
        return load(loader, chosen, model_file.vet(path, survey), CheckSettings(GivenInputs(), UPLOAD_SECONDS))


def check_file(path: Path, target: Target, settings: CheckSettings) -> ModelCheck:
    """Loads the user's own model into the target. Raises `UnusableInput` or `CannotRun`."""
    path = model_file.locate(path)
    found = model_file.vet(path, _survey(path))
    with open_loader(target, settings.seconds, found.size) as loader:
        reveal(loader, found)
        return load(loader, target, found, settings)


def is_own(target: Target) -> bool:
    return target.name == "onnxruntime" and target.toolchain == interpreters.own()


def open_loader(target: Target, seconds: float, model_bytes: int, *, to_reduce: bool = False) -> Loader:
    """Returns a loader for the target. The product's own ONNX Runtime also serves a reduction's shape inference."""
    imports = (*target.imports, "onnx") if to_reduce and is_own(target) else target.imports
    return Loader(target.toolchain, imports, model_file.limits(seconds, model_bytes), gpu=target.needs_gpu)


def reveal(loader: Loader, model: ModelFile) -> None:
    files = [model.path, *model.data]
    # Very many files are revealed by their common folder, which for blobs would be the whole cache.
    for group in ([file] for file in (*files, *model.blobs)) if model.blobs else [files]:
        loader.reveal(group, model_file.limits(loader.limits.seconds, model.size))
    loader.reveal([model.path.resolve()])  # if the whole folder was revealed, a link in it must lead somewhere


def refuses_links(model: ModelFile, failed: Failure | None) -> bool:
    return bool(model.blobs and failed and _LINK_REFUSED.search(failed.message))


def load(loader: Loader, target: Target, model: ModelFile, settings: CheckSettings) -> ModelCheck:
    """Loads the model, with each guess at its dynamic sizes in turn, so that a bad guess is not blamed on the model."""
    tried: list[tuple[tuple[Feed, ...], Attempt, Failure | None]] = []
    plans = list(dict.fromkeys(feeds.plan(model.inputs, settings.given, guess) for guess in feeds.GUESSES))
    obstacle = feeds.obstacle(plans[0]) if target.name == "onnxruntime" and not settings.load_only else None
    path = _with_its_links(loader, target, model)
    for planned in plans:
        if tried and feeds.obstacle(planned):
            continue
        attempt = loader.perform(
            f"model_targets.{target.name}",
            model=loader.seen_as(path),
            folder=None,
            whole=not (settings.load_only or obstacle),
            **feeds.arguments(planned, loader),
        )
        if path != model.path:
            attempt = _renamed(attempt, loader.seen_as(path.parent), str(model.path.parent))
        failed = failure.read(attempt, target)
        tried.append((planned, attempt, failed))
        if not failed or failed.kind != "error" or failed.stage not in ("run", "build"):
            break
    # A fault of the model's own stops every guess, so one that stopped earlier was stopped by its sizes.
    planned, attempt, failed = max(tried, key=lambda each: _reach(each[2], model.order))
    if failed and failed.stage is None:
        raise CannotRun(f"{target.library} does not start in the toolchain {target.toolchain.name}: {failed.message}")

    sentences = [_outcome(loader, target, attempt, failed)]
    if refuses_links(model, failed):
        sentences.append(f"It refuses external data that is a link into the Hugging Face cache; {model_file.COPY_IT}.")
    if model.blobs and path == model.path and loader.isolation == "bubblewrap":
        sentences.append("It was given the model's links as plain files; some releases refuse the links themselves.")
    if obstacle and not failed:
        sentences.append(f"It was not run: {obstacle}.")
    if attempt.stage in ("run", "build") and planned:
        sentences.append(_inputs(planned, attempt.stage, failed is not None))
    if not failed and len(tried) > 1:
        sentences.append(f"It failed on {_listed(tried[0][0])}, so those sizes may not suit it.")
    if failed and len(tried) > 1:
        sentences.append(f"The dynamic sizes are a guess; {len(tried) - 1} other guesses failed too.")
    has_text = failed and failed.kind in ("error", "crash")
    return ModelCheck(
        versions={name: loader.versions[name] for name in target.imports},
        toolchain=target.toolchain.name,
        isolation=loader.isolation,
        stage=attempt.stage,
        failure=failed,
        feeds=planned,
        seconds=attempt.seconds,
        text=transcript(attempt, target, loader.versions, model.opset) if has_text else None,
        summary=" ".join(sentences),
    )


def _with_its_links(loader: Loader, target: Target, model: ModelFile) -> Path:
    """Returns a path at which the target finds the model's links as links, or else the model's own path.

    A revealed link is a plain file in the sandbox, and a target that refuses the user's links would load that.
    """
    links = [file for file in model.data if file.resolve() in model.blobs]
    if loader.isolation != "bubblewrap" or not links or any(map(Path.exists, set(model.data).difference(links))):
        return model.path
    # ONNX Runtime judges a blob that is not beside the model's own by where the link lies, which a twin cannot show.
    if target.name == "onnxruntime" and {blob.parent for blob in model.blobs} != {model.path.resolve().parent}:
        return model.path
    folder = Path(tempfile.mkdtemp(dir=loader.folder))
    for file in {model.path, *links}:
        twin = folder / file.relative_to(model.path.parent)
        twin.parent.mkdir(parents=True, exist_ok=True)
        twin.symlink_to(file.resolve()) if file.is_symlink() else shutil.copyfile(file, twin)
    return folder / model.path.name


def _renamed(attempt: Attempt, seen: str, real: str) -> Attempt:
    """Returns the attempt with the model's folder named as the user knows it."""
    raised = attempt.raised and replace(attempt.raised, message=attempt.raised.message.replace(seen, real))
    return replace(attempt, text=attempt.text.replace(seen, real), raised=raised)


def _reach(failed: Failure | None, order: Sequence[str]) -> int:
    """Returns how many nodes ran before the failure, as far as the error tells."""
    if failed is None:
        return len(order) + 1
    named = _RUNNING_NODE.search(failed.message)
    # A node that the optimiser made has the name of the one that it replaced, and a suffix.
    fitting = [(len(name), at) for at, name in enumerate(order) if named and name and named[1].startswith(name)]
    return max(fitting, default=(0, 0))[1]


def _survey(path: Path) -> dict[str, object]:
    limits = model_file.limits(_SURVEY_SECONDS, path.stat().st_size)
    with Loader(interpreters.own(), ["onnx"], limits) as loader:
        loader.reveal([path])
        attempt = loader.perform("model_tools.survey", model=str(path))
    if attempt.exceeded:
        raise UnusableInput(f"reading it ran past the limit on {attempt.exceeded}")
    if attempt.status:
        raise UnusableInput(model_file.CORRUPT)
    return dict(attempt.result)


def _outcome(loader: Loader, target: Target, attempt: Attempt, failed: Failure | None) -> str:
    doing, done = _STAGE_WORDS[attempt.stage or "load"]
    gigabytes = loader.limits.memory_bytes / (1 << 30)
    endings = {
        "error": f"failed while {doing}",
        "crash": f"crashed while {doing}",
        "hang": f"was still {doing} after {min(attempt.seconds, loader.limits.seconds):.3g} s, and was stopped",
        "memory": f"passed the limit of {gigabytes:.0f} GB of memory while {doing}, and was stopped",
    }
    ran = f"{VERSION_LABELS[target.library]} {loader.versions[target.library]}"
    where = f"toolchain {target.toolchain.name}, {loader.card.model if loader.card else 'CPU'}"
    return f"{ran} ({where}) {endings[failed.kind] if failed else done}."


def _inputs(planned: Sequence[Feed], stage: str, has_failed: bool) -> str:
    if stage == "build":
        return f"The profile was for {_listed(planned)}."
    if all(feed.values is not None for feed in planned):
        return f"The inputs were yours: {_listed(planned)}."
    doubt = " Real ones may not fail so." if has_failed else ""
    return f"The inputs were generated: {_listed(planned)}.{doubt}"


def _listed(planned: Sequence[Feed]) -> str:
    more = f" and {len(planned) - _SHOWN_INPUTS} more" if len(planned) > _SHOWN_INPUTS else ""
    return ", ".join(str(feed)[-100:] for feed in planned[:_SHOWN_INPUTS]) + more
