import io
import json
import os
import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from textassay.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("TEXTASSAY_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs the public corpora; TEXTASSAY_DATA names their folder")
    return folder


@pytest.fixture(scope="session")
def samples():
    return ROOT / "samples" / "texts"


@pytest.fixture(scope="session")
def texts(samples):
    """The samples by the first word of their names: human, scigen, machine and imitation."""
    return {path.stem.partition("-")[0]: path.read_text("utf-8") for path in samples.iterdir()}


@pytest.fixture(scope="session")
def server():
    command = [sys.executable, "-m", "textassay", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        yield process.stderr.readline().split()[2]
        process.terminate()


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def prose(self):
        return " ".join(self.out.split())


@pytest.fixture
def command(capsys, monkeypatch):
    """Run `textassay` in this process."""
    monkeypatch.setenv("TEXTASSAY_DEBUG", "1")

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def write_as():
    """Prose in the habits of a numbered, made-up writer. The second number picks the text."""
    common = """the of and to a in that is was it for with as but not by on at which this from or
        have an they all would there been if so when upon very also while though thus""".split()
    topical = """river town market bridge harbour garden winter letter school paper engine window
        council farmer journey evening question village morning picture""".split()

    def write(writer, number, words=400):
        habits, draw = random.Random(writer), random.Random(f"{writer} {number}")
        weights = [habits.lognormvariate(0, 0.7) / (3 + rank) for rank in range(len(common))]
        chosen = [
            draw.choice(topical) if draw.random() < 0.45 else draw.choices(common, weights)[0]
            for _ in range(words)
        ]
        starts = range(0, words, 16)
        return " ".join(" ".join(chosen[at : at + 16]).capitalize() + "." for at in starts)

    return write
