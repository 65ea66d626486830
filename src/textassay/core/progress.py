"""A progress bar that appears only on a terminal, and only once the work has lasted a while."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

DELAY_SECONDS = 1.0

# Told each step's title and the share done, in place of the bar. It may raise, to stop the work.
WATCHER: ContextVar[Callable[[str, float | None], None] | None] = ContextVar(
    "watcher", default=None
)


def tracked(items: Iterable[T], title: str) -> Iterable[T]:
    if watcher := WATCHER.get():
        return _watched(items, title, watcher)
    if not (sys.stderr and sys.stderr.isatty()):
        return items
    return bar(iterable=items, desc=title)


def bar(**settings: Any) -> Any:
    from tqdm import tqdm

    class Unmonitored(tqdm):  # type: ignore[type-arg]
        # Its watching thread could be holding a lock just as workers are forked.
        monitor_interval = 0

    return Unmonitored(**settings, delay=DELAY_SECONDS, leave=False)


def _watched(
    items: Iterable[T], title: str, watcher: Callable[[str, float | None], None]
) -> Iterator[T]:
    total = len(items) if isinstance(items, Sized) else None
    for done, item in enumerate(items):
        watcher(title, done / total if total else None)
        yield item
