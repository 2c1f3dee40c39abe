"""Running the user's own command, passing its output through and keeping it."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from triage.intake import raw_text

_HEAD_BYTES = 8 << 20
_DRAIN_SECONDS = 2


@dataclass(frozen=True)
class Ended:
    status: int
    stopped: bool
    """Someone interrupted it, which is no failure to explain."""
    streams: tuple[bytes, ...]

    is_whole: bool
    """False if it printed more than a paste may hold, so that the middle was dropped."""

    def output(self) -> str:
        texts = []
        for stream in self.streams:
            with suppress(raw_text.UnusableInput):  # binary on standard output must not hide the traceback
                texts.append(raw_text.decode(stream))
        return "\n".join(text for text in texts if text)


class _Relay(threading.Thread):
    def __init__(self, source: IO[bytes], target: int) -> None:
        super().__init__(daemon=True)
        self._source, self._target = source, target
        self._head, self._tail = bytearray(), bytearray()
        self.length = 0
        self._writing = False
        self.start()

    def run(self) -> None:
        # Closing the pipe when our own reader has gone tells the program so, as a shell's pipe would.
        with self._source, suppress(OSError):
            while chunk := os.read(self._source.fileno(), 1 << 16):
                self._writing = True
                room = _HEAD_BYTES - len(self._head)
                self._head += chunk[:room]
                self._tail += chunk[room:]
                del self._tail[: -raw_text.MAX_BYTES]
                self.length += len(chunk)
                while chunk:
                    chunk = chunk[os.write(self._target, chunk) :]
                self._writing = False

    def finish(self) -> None:
        """Waits for a slow reader, but not for a daemon that inherited the pipe."""
        idle_since = time.monotonic()
        while self.is_alive() and time.monotonic() - idle_since < _DRAIN_SECONDS:
            self.join(0.05)
            idle_since = time.monotonic() if self._writing else idle_since

    def kept(self, most: int) -> bytes:
        """Returns the output, or its two ends if it is longer than `most`."""
        if self.length <= most:
            return bytes(self._head + self._tail)
        return bytes(self._head.rpartition(b"\n")[0] + b"\n" + self._tail[_HEAD_BYTES - most :].split(b"\n", 1)[-1])


def watch(command: Sequence[str]) -> Ended:
    process = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        env={"PYTHONUNBUFFERED": "1", **os.environ},
    )
    assert process.stdout and process.stderr
    relays = _Relay(process.stdout, 1), _Relay(process.stderr, 2)
    received: list[int] = []

    def on_signal(number: int, _: object) -> None:
        received.append(number)
        if number != signal.SIGINT:  # the terminal has sent Ctrl-C to the program too
            process.send_signal(number)

    previous = {number: signal.signal(number, on_signal) for number in (signal.SIGINT, signal.SIGTERM)}
    status = process.wait()
    for number, handler in previous.items():
        signal.signal(number, handler)
    for relay in relays:
        relay.finish()
    # A shell would print the signal's name; the program itself cannot.
    last_words = (signal.strsignal(-status) or "").encode() if status < 0 else b""
    room = raw_text.MAX_BYTES - len(last_words) - len(relays) - 1
    most = max(room - min(relay.length for relay in relays), room // 2)
    streams = (*(relay.kept(most) for relay in relays), *filter(None, [last_words]))
    stopped = bool(received) or -status in (signal.SIGINT, signal.SIGPIPE)
    is_whole = all(relay.length <= most for relay in relays)
    return Ended(status if status >= 0 else 128 - status, stopped, streams, is_whole)
