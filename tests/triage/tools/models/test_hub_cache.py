"""Models in the Hugging Face cache, where each file of a snapshot is a link to a blob."""

import hashlib
import os

import numpy as np
import onnx
import onnxruntime
import pytest

from reproducers import sandbox, targets
from reproducers.standalone.model_tools import describe
from triage.intake.attachments import from_path
from triage.intake.raw_text import UnusableInput
from triage.tools.models import model_check, model_file
from triage.tools.models.feeds import GivenInputs

GOOD = "g (float[4] x) => (float[4] y) { y = Add(x, w) }"
BAD = "g (float[N] x) => (float[7] y) <int64[1] s = {7}> { a = Add(x, w) b = Relu(a) y = Reshape(b, s) }"


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(os.path.relpath(target, path.parent))


@pytest.fixture
def cached(tmp_path, parse):
    """Returns the model's path in its snapshot. With `is_shared`, the data's blob is a link to the cache's store."""
    repository = tmp_path / "hub/models--acme--net"

    def add(name, content, is_shared=False):
        digest = hashlib.sha256(content).hexdigest()
        blob = repository / "blobs" / digest
        real = tmp_path / "hub/blobs" / digest[:2] / digest if is_shared else blob
        real.parent.mkdir(parents=True, exist_ok=True)
        real.write_bytes(content)
        if is_shared:
            link(blob, real)
        link(path := repository / "snapshots/0a1b/onnx" / name, blob)
        return path

    def save(graph, is_shared=False):
        model = parse(graph)
        weight = model.graph.initializer.add(name="w", data_type=1, dims=[4], data_location=onnx.TensorProto.EXTERNAL)
        weight.external_data.add(key="location", value="model.onnx_data")
        add("model.onnx_data", np.ones(4, np.float32).tobytes(), is_shared)
        return add("model.onnx", model.SerializeToString())

    return save


def loads_directly(path):
    try:
        onnxruntime.InferenceSession(path)
    except Exception:
        return False
    return True


@pytest.mark.parametrize("is_shared", [False, True])
def test_attached_its_data_is_found(cached, is_shared):
    attachment = from_path(cached(GOOD, is_shared))
    summary = attachment.graph.summary
    assert (summary.operators, summary.missing_data) == ({"Add": 1}, ())
    assert not [notice for notice in attachment.notices if "weights" in notice]


def check(path, target="onnxruntime"):
    return model_check.check_file(path, targets.find(target), model_check.CheckSettings(GivenInputs(), 120))


def test_check_agrees_with_the_runtime_outside_the_sandbox(cached):
    path = cached(GOOD)
    done = check(path)
    assert (done.failure is None, "plain files" in done.summary) == (loads_directly(path), False)


@pytest.mark.skipif(not sandbox.works(), reason="needs the sandbox")
def test_check_says_so_where_the_runtime_was_not_shown_the_links(cached):
    done = check(cached(GOOD, is_shared=True))
    assert (done.failure, done.stage, "links as plain files" in done.summary) == (None, "run", True)


def test_a_target_that_refuses_links_refuses_them_here_too(cached, reduce, toolchains):
    toolchains("tvm")
    path = cached(BAD)
    done = check(path, "tvm")
    assert f"{path}_data, but it is a symbolic link" in done.failure.message
    with pytest.raises(UnusableInput, match="cp -RL"):
        reduce(path, "tvm")


@pytest.mark.slow
@pytest.mark.parametrize("is_shared", [False, True])
def test_it_is_reduced_to_a_model_that_needs_no_cache(cached, reduce, run_script, is_shared):
    path = cached(BAD, is_shared)
    if not loads_directly(path):
        pytest.skip("this ONNX Runtime refuses the cache's links")
    reduction, _ = reduce(path)
    assert (reduction.operators, len(reduction.files)) == (("Reshape",), 2)
    assert "cannot be reshaped" in run_script().stderr


@pytest.mark.skipif(not sandbox.works(), reason="needs the sandbox")
def test_the_sandbox_sees_no_other_blob(cached):
    path = cached(GOOD)
    blobs = path.resolve().parent
    (blobs / "other").write_text("private")
    found = model_file.vet(path, describe(onnx.load(path, load_external_data=False)))
    with model_check.open_loader(targets.find("onnxruntime"), 60, 0) as loader:
        model_check.reveal(loader, found)
        (script := loader.folder / "look.py").write_text(f"import os; print(*os.listdir({str(blobs)!r}))")
        seen = loader.perform("script", path=loader.seen_as(script)).text.split()
    assert set(seen) == {path.resolve().name, found.blobs[0].name}


@pytest.mark.parametrize("location", ["../../../blobs/own", "up/own", "token", "neighbour", "through-a-blob"])
def test_a_snapshot_leads_nowhere_but_to_its_own_blobs(cached, tmp_path, location):
    path = cached(GOOD)
    folder, blobs = path.parent, path.resolve().parent
    (blobs / "own").write_bytes(bytes(16))
    link(folder / "up", blobs)
    link(folder / "token", tmp_path / "token")
    link(folder / "neighbour", tmp_path / "hub/models--acme--other/blobs" / ("a" * 64))
    link(blobs / "forged", tmp_path / "token")
    link(folder / "through-a-blob", blobs / "forged")
    with pytest.raises(UnusableInput, match="the model's folder"):
        model_file.data_file(folder, location)


def test_a_blobs_folder_that_is_itself_a_link_is_not_followed(tmp_path):
    (tmp_path / "private").mkdir()
    link(tmp_path / "net/blobs", tmp_path / "private")
    link(tmp_path / "net/snapshots/0a1b/w", tmp_path / "net/blobs/key")
    with pytest.raises(UnusableInput, match="link out of the model's folder"):
        model_file.data_file(tmp_path / "net/snapshots/0a1b", "w")
