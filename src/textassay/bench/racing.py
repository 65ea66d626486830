"""Time the product beside its plainest peer, turn and turn about, in one run."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from textassay.bench.layout import table

T = TypeVar("T")

_ROUNDS, _LONG_SECONDS = 3, 8
# A child starts with its parent's peak of memory, so a small process stands between. On Linux it
# also adopts orphans, whose time would otherwise go uncounted.
_LAUNCHER = """
import contextlib, ctypes, os, resource, subprocess, sys, time
if sys.platform == "linux":
    ctypes.CDLL(None).prctl(36, 1)
start = time.perf_counter()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
wall = time.perf_counter() - start
with contextlib.suppress(ChildProcessError):
    while True:
        os.wait()
used = resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
print(used.ru_utime + used.ru_stime, wall, megabytes)
sys.exit(status > 0)
"""


class Usage(NamedTuple):
    """Seconds, and the peak memory of the largest process, where that is known."""

    cpu: float
    wall: float
    megabytes: float = 0


Runner: TypeAlias = Callable[[], Usage]


class Race(NamedTuple):
    labels: Sequence[str]
    ours: Runner
    theirs: Runner


def timed(job: Callable[[], T]) -> tuple[T, Usage]:
    cpu, wall = time.process_time(), time.perf_counter()
    return job(), Usage(time.process_time() - cpu, time.perf_counter() - wall)


def call(job: Callable[[], object]) -> Runner:
    return lambda: timed(job)[1]


def launch(*arguments: str | Path) -> "subprocess.Popen[str]":
    """Python with one thread for arithmetic, and its bytecode cached, as after `pip install`."""
    settings = {"OMP_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": "", "PYTHONUNBUFFERED": ""}
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, *arguments]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, env=os.environ | settings)


def finish(launched: "subprocess.Popen[str]") -> tuple[Usage, str]:
    """With what it wrote to standard error."""
    used, messages = launched.communicate()
    if launched.returncode:
        raise RuntimeError(f"a timed process failed: {messages[-2000:]}")
    return Usage(*map(float, used.split())), messages


def python(*arguments: str | Path) -> Runner:
    return lambda: finish(launch(*arguments))[0]


def textassay(*arguments: str | Path) -> Runner:
    return python("-m", "textassay", *arguments)


def best_of(*runners: Runner) -> list[Usage]:
    """The best of a few alternating rounds, or of one if it is long."""
    rounds = [[run() for run in runners]]
    while len(rounds) < _ROUNDS and sum(used.wall for used in rounds[0]) < _LONG_SECONDS:
        rounds.append([run() for run in runners])
    return [min(own) for own in zip(*rounds, strict=True)]


def timings(title: str, labels: Sequence[str], races: Iterable[Race]) -> str:
    rows = []
    for race in races:
        ours, theirs = best_of(race.ours, race.theirs)
        memory = f"{ours.megabytes:,.0f} : {theirs.megabytes:,.0f}" if ours.megabytes else ""
        ratios = f"{theirs.cpu / ours.cpu:.2f}x", f"{theirs.wall / ours.wall:.2f}x"
        rows.append((*race.labels, f"{ours.cpu:.3g}", f"{theirs.cpu:.3g}", *ratios, memory))
    return table(title, (*labels, "CPU s", "Peer's", "Speed-up", "By the clock", "Peak MB"), rows)
