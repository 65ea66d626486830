"""Every example in the manual runs, in order, and prints what the manual shows."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from textassay.cli.arguments import build_parser

ROOT = Path(__file__).parent.parent
PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# These need the corpora, gigabytes or other machines, or never end. Their arguments are checked.
ONLY_PARSED = re.compile(r"textassay (?:bench|fetch|serve)|s3://|tls://")


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.fixture
def shell(command, request):
    def run(line):
        words = shlex.split(line, comments=True)
        if words[:1] == ["curl"]:
            line = line.replace("http://127.0.0.1:8000/", request.getfixturevalue("server"))
            return subprocess.check_output(
                [*shlex.split(line), "--fail", "--noproxy", "*"], text=True
            )
        if words[:1] != ["textassay"]:
            return ""
        if ONLY_PARSED.search(line):
            build_parser().parse_args(words[1:])
            return ""
        is_saved = words[-2] == ">"
        result = command(*words[1 : -2 if is_saved else None])
        assert result.status == 0, f"{line}: {result.err}"
        if is_saved:
            Path(words[-1]).write_text(result.out, "utf-8")
        return result.out

    return run


@pytest.mark.parametrize("page", [p for p in PAGES if "```" in p.read_text("utf-8")], ids=name)
def test_the_examples(page, shell, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    printed, names = "", {}
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "sh":
            printed = "".join(map(shell, code.splitlines()))
        elif language == "python":
            exec(code, names)
            printed = capsys.readouterr().out
        else:
            # Lines may wrap anywhere, and an ellipsis or a line's end may leave something out.
            rest = " ".join(printed.split())
            for piece in filter(None, (" ".join(own.split()) for own in re.split("[…\n]", code))):
                assert piece in rest, printed
                rest = rest.partition(piece)[2]


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_links(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
