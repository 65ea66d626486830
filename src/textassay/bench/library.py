"""Time one job as a warm call in a program: `python -m textassay.bench.library JOB SIDE FILE`."""

import sys
from collections import deque
from pathlib import Path

from textassay.bench import peers
from textassay.bench.jobs import JOBS
from textassay.bench.racing import Runner, Usage, finish, launch, timed

_LEAST_SECONDS = 0.5


def in_a_program(name: str, side: str, path: Path) -> Runner:
    def run() -> Usage:
        whole, messages = finish(launch("-m", __name__, name, side, path))
        cpu, wall = map(float, messages.split()[-2:])
        return Usage(cpu, wall, whole.megabytes)

    return run


def _main(name: str, side: str, path: Path) -> None:
    job, rows = JOBS[name], peers.read(path)

    def work(own: peers.Rows) -> object:
        if side == "peer":
            return peers.PEERS[job.peer](own, path.parent)
        from textassay.api.functions import examine_many

        return deque(examine_many(peers.texts(own), **job.located(path.parent)), 0)

    # Only imports and models are to be warm, so this is another text.
    work([{"text": "The harbour was quiet that morning, and nobody had come to meet the boat."}])
    usages = [timed(lambda: work(rows))[1]]
    while sum(used.wall for used in usages) < _LEAST_SECONDS:
        usages.append(timed(lambda: work(rows))[1])
    print(*sorted(usages)[len(usages) // 2][:2], file=sys.stderr)


if __name__ == "__main__":
    _main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
