"""Logs with NULs, as rotation or a dying machine leaves them."""

import json

import pytest

import triage
from triage.intake import raw_text
from triage.intake.attachments import from_path, from_upload

ERROR = b"IndexError: Target 3 is out of bounds.\n"
LOG = b'Traceback (most recent call last):\n  File "a.py", line 3, in <module>\n' + ERROR
HOLED = {
    "a few at the start": bytes(21) + LOG,
    "megabytes at the start": bytes(3 << 20) + LOG,
    "in the middle": b"step 1\n" + bytes(20) + LOG,
    "after every line": (b"step 1\n" + bytes(13)) * 50 + LOG,
    "after half a line": b"step 1 loss 0." + bytes(4000) + ERROR,
    "a few at the end": LOG + bytes(10),
    "a block at the end": LOG + bytes(4096),
    "UTF-16": bytes(4096) + LOG.decode().encode("utf-16-le") + bytes(4096),
}


@pytest.mark.parametrize("data", HOLED.values(), ids=HOLED)
def test_the_error_is_read_from_a_paste_and_from_an_attachment(data):
    for text in (raw_text.decode(data), from_upload("train.log", data).text):
        error = triage.diagnose(text).error
        assert (error.type, error.message) == ("IndexError", "Target 3 is out of bounds.")


def test_leading_nuls_do_not_count_towards_the_size_limit(tmp_path):
    with (tmp_path / "train.log").open("wb") as stream:
        stream.seek(3 * raw_text.MAX_BYTES + 5)
        stream.write(LOG)
    assert from_path(tmp_path / "train.log").text.lstrip("\0") == LOG.decode()


@pytest.mark.slow
def test_the_command_reads_one_as_the_file_and_as_an_attachment(cli, tmp_path):
    (log := tmp_path / "train.log").write_bytes(bytes(3 << 20) + b"step 1" + bytes(9) + LOG + bytes(11))
    for arguments in ([log], ["--attach", log]):
        assert json.loads(cli("--json", *arguments).stdout)["error"]["message"] == "Target 3 is out of bounds."
