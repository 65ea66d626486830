"""Every verb and check, through each interface and at each size, beside its peer."""

import shutil
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from textassay.bench import peers
from textassay.bench.jobs import JOBS, Job
from textassay.bench.library import in_a_program
from textassay.bench.page import on_our_page, on_the_peers_page
from textassay.bench.racing import Race, Runner, Usage, python, textassay, timings
from textassay.bench.workloads import SIZES, scratch, write_workloads
from textassay.core.errors import UsageError


def run(data: Path, job: Sequence[str] = ()) -> Iterator[str]:
    if unknown := [name for name in job if name not in JOBS]:
        raise UsageError(f"There is no job named {unknown[0]!r}. Choose from {'; '.join(JOBS)}.")
    with scratch() as folder:
        write_workloads(data, folder)
        peers.fit_models(folder)
        for name in job or JOBS:
            peer = JOBS[name].peer
            if peer == "faststylometry" and not find_spec(peer):
                yield f"{name}: left out, since {peer} is not installed."
            else:
                yield timings(
                    f"{name}, beside `{peer}`", ("Through", "Input"), _races(name, folder)
                )


def _races(name: str, folder: Path) -> Iterator[Race]:
    job = JOBS[name]
    for interface in job.interfaces:
        for path in (folder / size for size in job.sizes):
            runners = {
                "library": (in_a_program(name, "ours", path), in_a_program(name, "peer", path)),
                "command": (_command(job, path), python("-m", peers.__name__, job.peer, path)),
                "page": (on_our_page(job, path), on_the_peers_page(job, path)),
            }
            yield Race((interface, SIZES[path.name]), *runners[interface])


def _command(job: Job, path: Path) -> Runner:
    def run() -> Usage:
        # `screen` would otherwise resume, with nothing left to do.
        shutil.rmtree(out := path.with_name("out"), ignore_errors=True)
        return textassay(*job.arguments(path, out))()

    return run
