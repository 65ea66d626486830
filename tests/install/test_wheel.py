"""The wheel, in a clean environment that has each dependency at its lower bound."""

import ast
import json
import os
import re
import subprocess
import sys
import venv
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from textassay import __version__

ROOT = Path(__file__).parents[2]
NO_NETWORK = """
import os, sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        os.write(2, f"used the network: {event}".encode())
        os._exit(99)
sys.addaudithook(refuse)
"""


def output(*command, **settings):
    done = subprocess.run(command, capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def bounds():
    return output(sys.executable, Path(__file__).with_name("lowest.py"))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    output(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, bounds, tmp_path_factory):
    """Runs the installed command outside the checkout. Any use of the network ends it."""
    folder = tmp_path_factory.mktemp("clean")
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    (folder / "bounds.txt").write_text(bounds)
    output(programs / "pip", "install", "--no-compile", "-c", folder / "bounds.txt", wheel)
    (folder / "sitecustomize.py").write_text(NO_NETWORK)
    settings = os.environ | {"PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": ""}

    def run(*arguments, status=0):
        command = [programs / "textassay", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, cwd=folder, env=settings)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run


def test_the_wheel_is_small_and_whole(wheel):
    assert wheel.stat().st_size < 25e6
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert "textassay/py.typed" in names
    assert sum(name.endswith("/card.json") for name in names) == 9


def test_it_examines_offline_as_the_checkout_does(installed, command, samples):
    arguments = "examine", samples, "--known", samples.parent / "presidents", "--format", "jsonl"

    def verdicts(reports):
        return [(f["outcome"], f["summary"]) for report in reports for f in report["findings"]]

    theirs = map(json.loads, installed(*arguments, "--html", "report.html").splitlines())
    assert verdicts(theirs) == verdicts(command(*arguments).records)


def test_the_other_verbs_need_no_extra(installed, samples):
    assert installed("--version") == f"textassay {__version__}\n"
    assert "Counting boats" in installed("extract", samples.parent / "submission.md")
    assert "index.html" in installed("explore", samples.parent / "presidents", "--out", "figures")
    assert "recalibrated" in installed(
        "train", "disguise", samples.parent / "presidents", "--out", "own"
    )
    assert "attribute" in installed("completion", "zsh")


@pytest.mark.parametrize(
    ("arguments", "extra"),
    [
        ("examine bounds.txt --depth deep", "neural"),
        ("examine bounds.txt --sources bounds.txt", "neural"),
        ("simulate negation bounds.txt", "neural"),
        ("fetch", "neural"),
        ("screen bounds.txt --out results", "cluster"),
        ("bench speed --data .", "bench"),
    ],
)
def test_a_missing_extra_is_named(installed, arguments, extra):
    assert f"pip install '.[{extra}]'" in installed(*arguments.split(), status=2)


def test_the_dependencies_are_exactly_what_the_source_imports(bounds):
    modules = set()
    for path in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                modules.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module.partition(".")[0])
    # The benchmark runs faststylometry only where it is found, and Starlette reads forms with this.
    modules = modules - sys.stdlib_module_names - {"textassay", "faststylometry"} | {
        "python_multipart"
    }
    providers = packages_distributions()
    used = {providers[module][0].lower().replace("_", "-") for module in modules}
    assert used == set(re.findall(r"(.+)==", bounds))
