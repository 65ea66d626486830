"""Examinations in the background. Each is held in memory alone, until it expires."""

import secrets
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event, Lock, Thread
from typing import Any

from textassay.api.examiner import Examiner
from textassay.core.document import Document, Unreadable
from textassay.core.errors import TextassayError, UsageError
from textassay.core.progress import WATCHER
from textassay.core.report import Report
from textassay.text.plural import counted

EXPIRY_SECONDS = 1800

_MOST_WAITING = {"short": 64, "long": 6}
_MOST_DOCUMENTS, _MOST_CHARACTERS = 10_000, 30_000_000
_KEPT_JOBS, _KEPT_CHARACTERS = 200, 4 * _MOST_CHARACTERS


class Busy(Exception):
    """The queue is full."""


class _Cancelled(BaseException):
    """No handler of a reader's or a model's errors may swallow it."""


@dataclass(frozen=True, slots=True)
class Work:
    """`settings` are shown in the report. Neural models run only in the one long lane."""

    documents: Iterable[str | Document | Unreadable]
    options: dict[str, Any]
    settings: dict[str, Any]
    is_long: bool


@dataclass(eq=False)
class Job:
    lane: str
    settings: dict[str, Any]
    id: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    status: str = "waiting"
    message: str = "Waiting for an earlier job."
    share: float | None = None
    failures: tuple[str, ...] = ()
    reports: list[Report] = field(default_factory=list)
    characters: int = 0
    ended: float | None = None
    stop: Event = field(default_factory=Event)
    running: Future[None] = field(default_factory=Future)

    def end(self, status: str, message: str) -> None:
        self.message, self.ended, self.status = message, time.monotonic(), status
        if status != "done":
            self.reports, self.characters = [], 0

    def cancel(self) -> None:
        self.stop.set()
        if self.status == "waiting":
            self.end("cancelled", "Cancelled.")


class Jobs:
    """Two lanes, so that a long job never holds up a short one."""

    def __init__(self, expiry_seconds: float = EXPIRY_SECONDS) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock, self._closed, self._expiry = Lock(), Event(), expiry_seconds
        self._lanes = {lane: ThreadPoolExecutor(1) for lane in _MOST_WAITING}
        Thread(target=self._sweep, daemon=True).start()

    def start(self, work: Work) -> Job:
        job = Job("long" if work.is_long else "short", work.settings)
        with self._lock:
            self._forget_old()
            busy = sum(other.lane == job.lane and not other.ended for other in self._jobs.values())
            if busy >= _MOST_WAITING[job.lane]:
                raise Busy
            self._jobs[job.id] = job
        job.running = self._lanes[job.lane].submit(_run, job, work)
        return job

    def find(self, id: str) -> Job | None:
        with self._lock:
            self._forget_old()
            return self._jobs.get(id)

    def forget(self, job: Job) -> None:
        job.cancel()
        with self._lock:
            self._jobs.pop(job.id, None)

    def close(self) -> None:
        self._closed.set()
        for job in list(self._jobs.values()):
            self.forget(job)
        for lane in self._lanes.values():
            lane.shutdown(wait=False)

    def _sweep(self) -> None:
        while not self._closed.wait(min(30, self._expiry)):
            self.find("")

    def _forget_old(self) -> None:
        """Those that have expired, and the oldest past what memory may hold."""
        kept = characters = 0
        for job in reversed(list(self._jobs.values())):
            if job.ended:
                kept, characters = kept + 1, characters + job.characters
                is_over = kept > _KEPT_JOBS or characters > _KEPT_CHARACTERS
                if is_over or time.monotonic() - job.ended > self._expiry:
                    del self._jobs[job.id]


def _run(job: Job, work: Work) -> None:
    def watch(title: str, share: float | None) -> None:
        if job.stop.is_set():
            raise _Cancelled
        job.status, job.message, job.share = "running", f"{title}…", share

    def within_limits() -> Iterator[str | Document | Unreadable]:
        for count, document in enumerate(work.documents, start=1):
            watch(f"Examining document {count:,}", None)
            if not isinstance(document, Unreadable):
                job.characters += len(document if isinstance(document, str) else document.text)
            if count > _MOST_DOCUMENTS or job.characters > _MOST_CHARACTERS:
                raise UsageError(
                    f"The page shows up to {_MOST_DOCUMENTS:,} documents and {_MOST_CHARACTERS:,} "
                    "characters. For more, use `textassay examine`."
                )
            yield document

    WATCHER.set(watch)
    try:
        watch("Starting", None)
        examiner = Examiner(**work.options)
        job.failures, job.reports = (
            examiner.failures,
            list(examiner.reports(within_limits())),
        )
        job.end("done", f"Examined {counted(sum(not r.error for r in job.reports), 'document')}.")
    except _Cancelled:
        job.end("cancelled", "Cancelled.")
    except TextassayError as error:
        job.end("failed", str(error))
    # Not its message, which could quote the text.
    except Exception as error:
        job.end("failed", f"This is a fault in textassay ({type(error).__name__}).")
    finally:
        WATCHER.set(None)
