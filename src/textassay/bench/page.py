"""Time a job through the page, from the upload to the HTML of its results.

As a module, this is the peer's page: `python -m textassay.bench.page PEER FOLDER`.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path

import httpx
import psutil

from textassay.bench import peers
from textassay.bench.jobs import Job
from textassay.bench.racing import Runner, Usage, finish, launch

_LEAST_SECONDS = 1


@contextmanager
def serving(*arguments: str | Path) -> Iterator[tuple[httpx.Client, psutil.Process, list[Usage]]]:
    """A client and the server's process. Afterwards the list holds the server's whole usage."""
    launched, usage = launch(*arguments), list[Usage]()
    address = launched.stderr.readline().split()[2]  # type: ignore[union-attr]
    (server,) = psutil.Process(launched.pid).children()
    try:
        with httpx.Client(base_url=address, timeout=None, trust_env=False) as client:
            yield client, server, usage
    finally:
        server.terminate()
        usage.append(finish(launched)[0])


def on_our_page(job: Job, path: Path) -> Runner:
    def ask(client: httpx.Client, given: Path) -> None:
        options = {"files": given, **job.located(path.parent)}
        files = {k: (v.name, v.read_bytes()) for k, v in options.items() if isinstance(v, Path)}
        fields = {name: value for name, value in options.items() if name not in files}
        state = client.post("/examine", data=fields, files=files).json()
        while state["status"] in ("waiting", "running"):
            state = client.get(f"/api/jobs/{state['id']}?wait=0.5").json()
        if not state.get("body"):
            client.get(f"/api/jobs/{state['id']}/body").raise_for_status()

    return lambda: _usage(ask, path, "-m", "textassay", "serve", "--port", "0")


def on_the_peers_page(job: Job, path: Path) -> Runner:
    def ask(client: httpx.Client, given: Path) -> None:
        client.post("/", files={"file": (given.name, given.read_bytes())}).raise_for_status()

    return lambda: _usage(ask, path, "-m", __name__, job.peer, path.parent)


def _usage(ask: Callable[[httpx.Client, Path], None], path: Path, *server: str | Path) -> Usage:
    (warming := path.with_name("warming.txt")).write_text("The harbour was quiet that morning.")
    with serving(*server) as (client, process, whole):
        ask(client, warming)
        cpu, start, requests = sum(process.cpu_times()[:2]), time.perf_counter(), 0
        # A process's time is known only to a hundredth of a second.
        while (wall := time.perf_counter() - start) < _LEAST_SECONDS:
            ask(client, path)
            requests += 1
        cpu = sum(process.cpu_times()[:2]) - cpu
    return Usage(cpu / requests, wall / requests, whole[0].megabytes)


def _serve_peer(peer: str, folder: Path) -> None:
    import socket

    import uvicorn
    from fastapi import FastAPI, UploadFile
    from fastapi.responses import HTMLResponse

    app = FastAPI()

    @app.post("/")
    def answer(file: UploadFile) -> HTMLResponse:
        results = peers.PEERS[peer](peers.records(file.filename or "", file.file.read()), folder)
        return HTMLResponse("".join(f"<p>{escape(str(result))}</p>" for result in results))

    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"peer: open http://127.0.0.1:{listener.getsockname()[1]}/", file=sys.stderr, flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])


if __name__ == "__main__":
    _serve_peer(sys.argv[1], Path(sys.argv[2]))
