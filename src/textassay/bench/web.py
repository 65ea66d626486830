"""The server: what it adds to a request, how it bears a crowd, and a very long report."""

import http.client
import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import psutil

from textassay.api.functions import examine
from textassay.bench.layout import table
from textassay.bench.page import serving
from textassay.bench.racing import timed
from textassay.io.datasets import load_rows
from textassay.report.html import render_file

_CLIENTS, _CROWD_SECONDS, _REQUESTS = 20, 60, 200


def run(data: Path) -> Iterator[str]:
    words = " ".join(row["text"] for row in load_rows(data, "news/articles")[:300]).split(" ")
    texts = [" ".join(words[at : at + 1000]) for at in range(0, 1000 * _REQUESTS, 1000)]
    with serving("-m", "textassay", "serve", "--port", "0") as (client, server, _):
        address = client.base_url.netloc.decode()
        rows = [*_one_client(address, texts), *_crowd(address, texts, server)]
    page, used = timed(lambda: render_file([examine("\n\n".join(texts), profiles=True)], {}))
    took = f"{used.wall:.2f} s, {len(page) / 1e6:.1f} MB"
    yield table("Wall-clock time.", ("What", "Figure"), [*rows, ("200,000 words to HTML", took)])


def _client(address: str) -> Callable[[str], int]:
    connection = http.client.HTTPConnection(address)

    def ask(text: str) -> int:
        body = json.dumps({"text": text}).encode()
        connection.request("POST", "/api/examine", body, {"Content-Type": "application/json"})
        with connection.getresponse() as response:
            response.read()
            return response.status

    return ask


def _one_client(address: str, texts: list[str]) -> Iterator[tuple[str, str]]:
    def seconds(job: Callable[[str], object], text: str) -> float:
        return timed(lambda: job(text))[1].wall

    ask = _client(address)
    pairs = [(seconds(ask, text), seconds(examine, text)) for text in texts]
    served, called = (1000 * median(own) for own in zip(*pairs, strict=True))
    yield (
        "1,000 words: request, library",
        f"{served:.2f} ms, {called:.2f} ms: {served / called:.2f}x",
    )


def _crowd(address: str, texts: list[str], server: psutil.Process) -> Iterator[tuple[str, str]]:
    end = time.monotonic() + _CROWD_SECONDS

    def keep_asking() -> Counter[int]:
        ask, statuses = _client(address), Counter[int]()
        while time.monotonic() < end:
            statuses[ask(texts[statuses.total() % len(texts)])] += 1
        return statuses

    with ThreadPoolExecutor(_CLIENTS) as pool:
        clients, memory = [pool.submit(keep_asking) for _ in range(_CLIENTS)], []
        for _ in range(4):
            time.sleep(_CROWD_SECONDS / 4)
            memory.append(f"{server.memory_info().rss / 1e6:.0f}")
        statuses = sum((client.result() for client in clients), Counter[int]())
    errors = statuses.total() - statuses[200]
    yield f"{_CLIENTS} clients for a minute", f"{statuses.total():,} requests, {errors} errors"
    yield "The server's MB, each quarter", ", ".join(memory)
