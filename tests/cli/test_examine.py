import csv
import hashlib
import io
import json
import os
import re
import subprocess
import sys

import pytest

import textassay


def process(*arguments, **options):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, **options)


def test_the_report_has_the_promised_shape(command, samples):
    path = samples / "scigen-abstract.txt"
    (report,) = command("examine", path, "--format", "jsonl").records
    assert (report["schema"], report["error"]) == (1, None)
    assert report["document"] == {
        "id": "scigen-abstract.txt",
        "origin": {"path": str(path), "member": None, "row": None},
        "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        "words": len(re.findall(r"\w+", path.read_text("utf-8"))),
        "language": "en",
    }
    generated, machine = report["findings"]
    assert (generated["check"], machine["check"]) == ("generated_paper", "machine_text")
    assert (generated["outcome"], generated["generator"]) == ("found", "scigen")
    assert set(generated["false_alarms"]) == {"rate", "interval", "population"}
    assert set(generated["passages"][0]) == {"start", "end", "label", "score"}
    assert set(generated["model"]) == {"name", "version"}
    assert report == textassay.examine(path).to_dict()


def test_the_terminal_output_explains_itself(command, samples):
    result = command("examine", samples)
    assert (result.status, result.err) == (0, "")
    for expected in (
        "Generated paper: FOUND. This text is made of the stock phrases of SCIgen",
        "Many physicists would agree",
        "Why:",
        "False alarms:",
        "4 documents",
        "By chance alone",
        "never sole grounds for action",
    ):
        assert expected in result.prose


def test_flags_by_chance_add_up_the_rates(command, texts):
    records = (json.dumps({"text": texts["human"]}) + "\n") * 30
    rate = textassay.examine(texts["human"]).finding("machine_text").false_alarms.rate
    result = command("examine", "-", "--only", "machine_text", stdin=records.encode())
    assert f"expect about {30 * rate:.2g} flags" in result.prose


def test_standard_input_is_a_text(command, texts):
    (report,) = command("examine", "-", "--format", "jsonl", stdin=texts["scigen"].encode()).records
    assert (report["document"]["id"], report["findings"][0]["outcome"]) == ("stdin", "found")


@pytest.mark.parametrize("format", ["text", "jsonl", "csv"])
def test_a_missing_file_is_named_and_the_others_go_on(command, samples, format):
    result = command("examine", "gone.txt", samples / "human-address.txt", "--format", format)
    assert result.status == 1
    assert "gone.txt: there is no such file" in result.err
    assert 0 < result.out.index("no such file") < result.out.index("human-address.txt")


def test_csv_has_a_row_for_each_finding_and_starts_no_formula(command, texts):
    record = json.dumps({"id": "=1+1", "text": texts["human"]}).encode()
    rows = list(
        csv.DictReader(io.StringIO(command("examine", "-", "--format=csv", stdin=record).out))
    )
    assert [(row["id"], row["check"]) for row in rows] == [
        ("'=1+1", "generated_paper"),
        ("'=1+1", "machine_text"),
    ]
    assert float(rows[1]["score"]) == textassay.examine(texts["human"]).findings[1].score


@pytest.mark.parametrize("format", ["text", "jsonl", "csv"])
def test_control_characters_never_reach_the_terminal(command, texts, format):
    hostile = "\x1b]0;x\x07\x9b\u202e"
    records = [{"id": hostile, "text": texts["scigen"].replace("Many", f"{hostile} Many")}]
    stdin = "\n".join(map(json.dumps, [*records, {hostile: 1}])).encode()
    result = command("examine", "-", "--format", format, stdin=stdin)
    assert "found" in result.out.lower()
    assert not set("\x1b\x07\x9b\u202e") & set(result.out + result.err)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--only", "style"], "no check named 'style'"),
        (["--only", ""], "names no check"),
        (["--method", "knn"], "Use it with --only generated_paper"),
        (["--only", "disguise", "--method", "knn"], "Choose from manner, juola"),
        (["--false-alarms", "5"], "write 0.01"),
        (["--false-alarms", "nan"], "write 0.01"),
        (["--false-alarms", "few"], "not a share"),
        (["--model", "nowhere"], "nowhere: there is no such model folder"),
        (["--format", "xml"], "invalid choice"),
    ],
)
def test_wrong_usage(command, options, message):
    result = command("examine", "-", *options)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy"}),
        (["extract", "-"], {"numpy"}),
        (["examine", "-"], {"scipy", "sklearn", "py3langid", "matplotlib", "socket"}),
    ],
)
def test_nothing_heavy_is_imported_unless_needed(texts, arguments, unwanted):
    done = process("-X", "importtime", "-m", "textassay", *arguments, input=texts["human"].encode())
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert done.returncode == 0
    assert "argparse" in imported
    assert not imported & unwanted


def test_a_closed_pipe_gives_no_traceback(samples):
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [sys.executable, "-m", "textassay", "examine", samples]
    done = subprocess.run(arguments, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_terminal_gets_a_progress_bar(command, samples, monkeypatch):
    monkeypatch.setattr("textassay.core.progress.DELAY_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    result = command("examine", samples, "--format", "jsonl")
    assert "%|" in result.err
    assert len(result.records) == 4


def test_its_own_output_in_the_folder_is_not_taken_for_an_essay(command, texts, tmp_path):
    (tmp_path / "essay.txt").write_text(texts["machine"])
    with (tmp_path / "findings.csv").open("w") as output:
        arguments = "examine", ".", "--format", "csv", "--html", "class.html"
        subprocess.run(
            [sys.executable, "-m", "textassay", *arguments], cwd=tmp_path, stdout=output, check=True
        )
    (report,) = command("examine", tmp_path / "class.html", "--format", "jsonl").records
    assert "a report by textassay" in report["error"]["message"]
