"""Read in a child process, so that a file which crashes or hangs its reader costs one row.

Run as a module, this is that child. The two exchange pickles over their own pipes.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from typing import Any

import psutil

from textassay.core.batching import batched
from textassay.core.document import Document, Origin, Unreadable
from textassay.core.errors import InputError
from textassay.io.reading import Reading
from textassay.io.refusals import refuse
from textassay.io.settings import Settings
from textassay.io.sources import Source
from textassay.screen.units import Unit

_READ_AHEAD, _START_SECONDS = 8, 300
_READY, _END, _DEAD = "ready", "end", "dead"


class IsolatedReader:
    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._messages: Queue[Any] = Queue()

    def read(
        self, unit: Unit, settings: Settings, seconds: float
    ) -> Iterator[Document | Unreadable]:
        """After a member of an archive has failed, the archive is read again around it."""
        failed: dict[Origin, InputError] = {}
        given = 0
        while True:
            seen, reading = 0, Origin(unit.path)
            for message in self._ask((unit, settings, failed), seconds):
                if isinstance(message, Origin):
                    reading = message
                elif isinstance(message, InputError):
                    error = message
                    break
                else:
                    yield from message[max(0, given - seen) :]
                    seen += len(message)
                    given = max(given, seen)
            else:
                return
            if reading.member is None or reading in failed:
                yield refuse(unit.name, Origin(unit.path), error)
                return
            failed[reading] = error

    def close(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            with suppress(OSError):
                child.stdin.close()  # type: ignore[union-attr]
            child.wait()
            # So that the thread which fills the queue can end.
            with suppress(Empty):
                while self._messages.get(timeout=0.1) != _DEAD:
                    pass

    def _ask(self, request: Any, seconds: float) -> Iterator[Any]:
        is_finished = False
        try:
            child: Any = (
                self._child if self._child and self._child.poll() is None else self._start()
            )
            pickle.dump(request, child.stdin)
            child.stdin.flush()
            while (message := self._messages.get(timeout=seconds)) not in (_END, _DEAD):
                yield message
            is_finished = message == _END
            error = InputError("crashed", "its reader crashed. Open it, and save it anew.")
        except Empty:
            error = InputError(
                "timeout",
                f"it was not read within {seconds:g} seconds. Save it anew, or raise --time-limit.",
            )
        finally:
            if not is_finished:
                self.close()
        if not is_finished:
            yield error

    def _start(self) -> "subprocess.Popen[bytes]":
        command = [sys.executable, "-P", "-m", __name__]
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._messages = Queue(_READ_AHEAD)
        Thread(target=_receive, args=(self._child.stdout, self._messages), daemon=True).start()
        if self._messages.get(timeout=_START_SECONDS) != _READY:
            raise RuntimeError("the reading process did not start")
        return self._child


def _receive(pipe: Any, messages: Queue[Any]) -> None:
    with pipe, suppress(EOFError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(pipe))
    messages.put(_DEAD)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with, args=(psutil.Process().parent(),), daemon=True).start()
    # Whatever a library prints must not reach the pipe.
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(message: Any) -> None:
        pipe.write(pickle.dumps(message))
        pipe.flush()

    def announce(source: Source) -> None:
        if source.depth:
            send(source.origin)
        if source.origin in failed:
            raise failed[source.origin]

    with suppress(EOFError, BrokenPipeError):
        send(_READY)
        while True:
            unit, settings, failed = pickle.load(sys.stdin.buffer)
            for documents in batched(Reading([unit.source()], settings, announce), _weight):
                send(documents)
            send(_END)
    os._exit(0)


def _weight(document: Document | Unreadable) -> int:
    """Rows travel many at a time. A whole file goes at once, before the next can crash or hang."""
    return len(document.text) if isinstance(document, Document) and document.origin.row else 10**9


def _end_with(parent: Any) -> None:
    """A reader that hangs would outlive a killed worker."""
    while parent.is_running():
        time.sleep(1)
    os._exit(0)


if __name__ == "__main__":
    _serve()
