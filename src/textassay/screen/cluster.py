"""Start or join a Dask cluster, and keep a bounded number of tasks on it."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import dask
import dask.system
from distributed import Client, KilledWorker, LocalCluster, as_completed

from textassay.core.errors import InputError, UsageError
from textassay.core.version import VERSION

T = TypeVar("T")

_CONNECT_SECONDS, _WORKER_SECONDS, _TASKS_A_THREAD = 10, 30, 2
_LOCAL = {
    # Dask's own setting hands every large array back to the system, to be paged in anew.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": 64_000_000,
    "distributed.nanny.pre-spawn-environ.MALLOC_MMAP_THRESHOLD_": 16_000_000,
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "500ms",
    "distributed.admin.tick.limit": "1h",
    # The scheduler's pages would otherwise be served, to anyone on this machine.
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}


@contextmanager
def connected(scheduler: str | None, workers: int | None) -> Iterator[Any]:
    if scheduler and workers:
        raise UsageError("--workers sizes a local cluster. Leave it out with --scheduler.")
    with ExitStack() as stack:
        cluster = scheduler
        if not scheduler:
            stack.enter_context(dask.config.set(_LOCAL))
            cluster = stack.enter_context(
                LocalCluster(
                    n_workers=workers or dask.system.CPU_COUNT,
                    threads_per_worker=1,
                    host="127.0.0.1",
                    dashboard_address="127.0.0.1:0",
                    scheduler_kwargs={"dashboard": False},
                    memory_limit=0,
                    silence_logs=logging.CRITICAL,
                )
            )
        try:
            client = stack.enter_context(Client(cluster, timeout=_CONNECT_SECONDS))
            client.wait_for_workers(1, _WORKER_SECONDS)
        except (OSError, ValueError) as error:
            raise UsageError(
                f"The scheduler {scheduler} cannot be reached, or has no workers ({error}). Check "
                "its address and its TLS settings."
            ) from error
        _check_installed(client)
        yield client


def _check_installed(client: Any) -> None:
    def installed() -> str:
        """Sent whole, since a worker may be unable to import it."""
        try:
            return str(__import__("textassay").__version__)
        except ImportError:
            return "not installed"

    for worker, version in client.run(installed).items():
        if version != VERSION:
            raise UsageError(
                f"On the worker {worker} textassay is {version}, and here {VERSION}. Install the "
                "same version on every worker."
            )


def completed(
    client: Any, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]
) -> Iterator[tuple[tuple[Any, ...], T]]:
    """Each call's arguments with its result, as they finish."""
    running: dict[Any, tuple[Any, ...]] = {}
    waiting, finished = iter(calls), as_completed(loop=client.loop)

    def fill() -> None:
        room = _TASKS_A_THREAD * max(1, sum(client.nthreads().values())) - len(running)
        for arguments in islice(waiting, max(0, room)):
            # Dask would look inside lists and data classes for other tasks.
            future = client.submit(
                partial(function, *arguments), key=f"{function.__name__}-{os.urandom(8).hex()}"
            )
            running[future] = arguments
            finished.add(future)

    fill()
    for future in finished:
        try:
            result = future.result()
        except KilledWorker as error:
            raise InputError(
                "crashed", "Workers keep dying, perhaps for lack of memory. Run again with fewer."
            ) from error
        yield running.pop(future), result
        fill()
