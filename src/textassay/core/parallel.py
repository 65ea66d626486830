"""Share a long stream of work among this machine's cores."""

import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from threading import Thread
from typing import Any, TypeVar

from textassay.core.errors import InputError

T = TypeVar("T")
R = TypeVar("R")

# Shorter work would not repay starting processes, and one reader cannot feed more of them.
_ALONE_SECONDS, _MOST_WORKERS = 1.5, 4
_QUEUED_FOR_EACH = 2

_inherited: list[Callable[[Any], Any]] = []


def spare_cores() -> int:
    """Workers inherit the loaded models by forking, which only Linux does safely."""
    return min(_MOST_WORKERS, len(os.sched_getaffinity(0))) if sys.platform == "linux" else 1


def in_order(function: Callable[[T], R], items: Iterable[T], workers: int) -> Iterator[tuple[T, R]]:
    """Each item with its result. The items and results must pickle; the function need not."""
    items, deadline = iter(items), time.monotonic() + _ALONE_SECONDS
    for item in items:
        if workers > 1 and time.monotonic() > deadline:
            ahead = [item, *islice(items, workers)]
            if len(ahead) > workers:
                yield from _in_processes(function, chain(ahead, items), workers)
            else:
                yield from ((last, function(last)) for last in ahead)
            return
        yield item, function(item)


def _in_processes(
    function: Callable[[T], R], items: Iterable[T], workers: int
) -> Iterator[tuple[T, R]]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context("fork"), _start, (function,))
    submitted = ((item, pool.submit(_call, item)) for item in items)
    try:
        waiting = deque(islice(submitted, _QUEUED_FOR_EACH * workers))
        while waiting:
            item, future = waiting.popleft()
            waiting.extend(islice(submitted, 1))
            yield item, future.result()
    except BrokenExecutor as error:
        raise InputError(
            "crashed",
            "a worker was killed, perhaps for lack of memory, so the documents after the last one "
            "reported went unexamined. `textassay screen` survives that.",
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start(function: Callable[[Any], Any]) -> None:
    from threadpoolctl import threadpool_limits

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    threadpool_limits(1)
    _inherited.append(function)


def _call(item: Any) -> Any:
    return _inherited[0](item)


def _end_with_parent() -> None:
    """A worker would otherwise outlive a parent that is killed."""
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)
