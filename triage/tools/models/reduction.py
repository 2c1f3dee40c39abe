"""Reduces a failing model to a small, anonymous one that fails in the same way."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from google.protobuf.message import DecodeError  # type: ignore[import-untyped]
from onnx import ModelProto
from onnx.helper import make_tensor_type_proto

from reproducers.model_loader import Loader
from reproducers.standalone.model_tools import describe
from reproducers.targets import Target
from reproducers.toolchains import interpreters
from triage.intake.raw_text import UnusableInput
from triage.tools.models import (
    failure,
    graphs,
    model_check,
    model_file,
    new_names,
    node_trims,
    privacy,
    script,
    search,
    weights,
)
from triage.tools.models.destination import Destination
from triage.tools.models.graphs import Specimen
from triage.tools.models.inference import Inference
from triage.tools.models.model_check import CheckSettings, ModelCheck
from triage.tools.models.trials import Progress, Trials

_SLACK = 10
_LEAST_SECONDS, _LEAST_HANG_SECONDS = 5.0, 1.0
_FINAL_TRIES = 3


@dataclass(frozen=True)
class Reduction:
    nodes_before: int
    operators: tuple[str, ...]
    message: str
    """The error that the written script gave."""
    kept: tuple[str, ...]
    files: tuple[Path, ...]
    """The model, its script, and whatever those two read."""
    trials: int
    was_interrupted: bool


class Reducer:
    """Checks and reduces one model. Its methods raise `UnusableInput` or `CannotRun`."""

    def __init__(
        self, path: Path, target: Target, settings: CheckSettings, destination: Destination, loader: Loader
    ) -> None:
        """`path` must come from `model_file.locate`, and must have been revealed to the loader."""
        self._target, self._settings, self._destination, self._loader = target, settings, destination, loader
        try:
            self._model = ModelProto.FromString(path.read_bytes())
        except DecodeError:
            raise UnusableInput(model_file.CORRUPT) from None
        self._file = model_file.vet(path, describe(self._model))
        destination.check([path, *self._file.data])
        weights.measure(self._model, path.parent)
        self._data_folder = path.parent if self._file.data else None
        if self._file.blobs:  # a trial lies elsewhere, and from there no target follows the links
            self._data_folder = weights.follow_links(self._model, path.parent)
        if self._file.data:
            model_check.reveal(loader, self._file)

    def check(self) -> ModelCheck:
        check = model_check.load(self._loader, self._target, self._file, self._settings)
        if model_check.refuses_links(self._file, check.failure):
            raise UnusableInput(check.summary.removesuffix("."))
        return check

    def reduce(self, check: ModelCheck, progress: Progress) -> Reduction:
        """Writes the reduced model and its script, and returns their description.

        After Ctrl-C it finishes with the best model so far. After a second Ctrl-C nothing is written.
        """
        assert check.failure
        limit = self._settings.seconds
        # Each trial of a hang takes all its time, so the search is less patient than the last check.
        hasty = [max(limit / _SLACK, _LEAST_HANG_SECONDS), limit]
        allowances = hasty if check.failure.kind == "hang" else [max(_SLACK * check.seconds, _LEAST_SECONDS)]
        with ExitStack() as held:
            helper = self._loader if model_check.is_own(self._target) else held.enter_context(self._open_helper())
            for seconds in dict.fromkeys(min(allowance, limit) for allowance in allowances):
                trials = Trials(
                    self._loader, self._target, check.failure, Inference(helper, seconds), seconds, progress
                )
                names = self._begin(trials, check)
                was_interrupted = not _minimise(trials)
                found = trials.best, trials.attempt
                try:
                    reduction = self._finish(trials, names, was_interrupted)
                except KeyboardInterrupt:
                    if was_interrupted:
                        raise
                    trials.best, trials.attempt = found  # else a new constant would pass for an original one
                    reduction = self._finish(trials, names, was_interrupted := True)
                if reduction:
                    return reduction
                if was_interrupted:
                    break
        raise UnusableInput("the reduced model did not fail in the same way again, so nothing was written")

    def _open_helper(self) -> Loader:
        helper = Loader(interpreters.own(), ["onnx", "onnxruntime"], self._loader.limits)
        model_check.reveal(helper, self._file)
        helper.start()
        return helper

    def _begin(self, trials: Trials, check: ModelCheck) -> set[str]:
        """Makes the model anonymous, so that the error names its node beyond doubt. Returns the names that stay."""
        original = Specimen(self._model, check.feeds, self._data_folder)
        if self._target.name == "tvm":
            original = _with_given_shapes(original)
        expected = trials.goal

        def holds(keep: set[str]) -> bool:
            specimen = new_names.anonymise(original, keep)[0] if keep else anonymous
            attempt, failed = trials.load(specimen)
            if failed and failed.site != expected.site:  # as after memory has been corrupted
                failed = failed.without_site()
            if not (failed and failed.is_same_renamed(expected)):
                return False
            trials.best, trials.attempt, trials.goal = specimen, attempt, failed
            return True

        anonymous, names = new_names.anonymise(original)
        if holds(set()):
            return set()
        if not all(isinstance(name, str) for name in names):  # protobuf reads such a name, and will not write it
            raise UnusableInput("some of its names are not UTF-8, and the error changes once they are; rename them")
        keep, pending = set(names), [names]
        if not holds(keep):
            raise UnusableInput("it fails differently each time, or once its metadata is gone, so it cannot be reduced")
        trials.begin("finding the names that the error needs")
        while pending:
            chunk = pending.pop()
            if keep.difference(chunk) and holds(keep.difference(chunk)):
                keep.difference_update(chunk)
            elif len(chunk) > 1:
                pending += (chunk[: len(chunk) // 2], chunk[len(chunk) // 2 :])
        return keep

    def _finish(self, trials: Trials, keep: set[str], was_interrupted: bool) -> Reduction | None:
        trials.begin("finishing (Ctrl-C again gives up)" if was_interrupted else "replacing weights")
        needed = privacy.conceal(trials)
        expected = failure.read(trials.attempt, self._target)
        result, names = new_names.anonymise(trials.best, keep)  # gaps in the numbers would tell the original's size
        trials.begin("running the script")
        staged = self._stage(result, whole=trials.is_whole)
        for _ in range(1 if trials.goal.kind == "hang" else _FINAL_TRIES):
            attempt = self._loader.perform("script", path=self._loader.seen_as(staged[self._destination.script]))
            failed = failure.read(attempt, self._target)
            if expected and failed and expected.without_site().is_same_renamed(failed):
                break
        else:
            return None
        model = self._destination.model
        for path, draft in staged.items():
            path.unlink(missing_ok=True)  # it may be a link to another file
            weights.copy_file(draft, path)
        return Reduction(
            nodes_before=self._file.nodes,
            operators=tuple(node.op_type for node in graphs.nodes(result.model)),
            message=failed.message.replace(self._loader.seen_as(staged[model]), str(model)),
            kept=tuple(privacy.listed(result, needed, [name for name in names if name in keep])),
            files=tuple(staged),
            trials=trials.count,
            was_interrupted=was_interrupted,
        )

    def _stage(self, result: Specimen, *, whole: bool) -> dict[Path, Path]:
        """Writes the user's files where the loader can try them. Returns each draft's path by its final path."""
        final, library = self._destination, self._target.library
        draft = Destination(self._loader.folder / "result" / final.model.name)
        draft.model.parent.mkdir(exist_ok=True)
        staged = {final.model: draft.model, final.script: draft.script}
        if result.folder:
            weights.relocate(result.model, draft.data.name)
            (result.folder / weights.FILE_NAME).replace(draft.data)
            staged[final.data] = draft.data
        if saved := {f"arr_{at}": feed.values for at, feed in enumerate(result.feeds) if script.is_archived(feed)}:
            np.savez_compressed(draft.inputs, **saved)
            staged[final.inputs] = draft.inputs
        draft.model.write_bytes(result.model.SerializeToString())
        version = self._loader.versions[library]
        text = script.write(library, version, draft.model.name, draft.inputs.name, result.feeds, whole=whole)
        draft.script.write_text(text, encoding="utf-8")
        return staged


def _minimise(trials: Trials) -> bool:
    """Makes the best model as small as it can. Returns false if Ctrl-C cut that short."""
    try:
        search.search(trials)
        trials.begin("shrinking tensors")
        node_trims.shrink(trials)
        node_trims.declare_types(trials)
    except KeyboardInterrupt:
        return False
    return True


def _with_given_shapes(specimen: Specimen) -> Specimen:
    """Returns the specimen with the user's shapes in its inputs. TVM uses those, so nodes after a cut must too."""
    shapes = {feed.name: feed.shape for feed in specimen.feeds if feed.is_given}
    edited = specimen.copy() if shapes else specimen
    for value in (value for value in edited.model.graph.input if value.name in shapes):
        value.type.CopyFrom(make_tensor_type_proto(value.type.tensor_type.elem_type, shapes[value.name]))
    return replace(edited, feeds=tuple(replace(feed, is_given=False) for feed in edited.feeds))
