import json

import pytest

from textassay.retrieval.index import Index
from textassay.runtime import loading

FALSE = "The council paid 9 million pounds for the bridge."


def finding(result):
    return result.records[0]["findings"][-1]


@pytest.fixture
def run(command):
    return lambda *more: command("examine", "-", "--format", "jsonl", *more, stdin=FALSE.encode())


def test_the_terminal_shows_the_statement_beside_its_source(command, notes):
    result = command("examine", "-", "--sources", notes, stdin=FALSE.encode())
    assert f"Contradicted (characters 0 to 49): “{FALSE}”" in result.prose
    assert "report.txt" in result.out
    assert "“9 million” here, “4.2 million” there" in result.prose


def test_evidence_points_into_the_source_file(run, notes, report):
    (evidence,) = finding(run("--sources", notes))["passages"][0]["evidence"]
    assert evidence["origin"]["path"] == str(notes / "report.txt")
    assert report[evidence["start"] : evidence["end"]] == FALSE.replace("9", "4.2")


def test_a_record_brings_its_own_sources(command, tmp_path, report):
    rows = [
        {"text": FALSE, "sources": [report]},
        {"text": FALSE, "sources": [FALSE]},
        {"text": FALSE},
    ]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    records = command("examine", tmp_path / "in.jsonl", "--format", "jsonl").records
    outcomes = [[f["outcome"] for f in r["findings"] if f["check"] == "sources"] for r in records]
    assert outcomes == [["found"], ["not_found"], []]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("  \n", "empty"),
        (
            "Die Brücke wurde im März eröffnet, und der Stadtrat hat dafür vier Millionen bezahlt. "
            "Fahrräder dürfen sie nicht benutzen, weil die Geländer zu niedrig sind.",
            "another language",
        ),
    ],
)
def test_unusable_sources(run, tmp_path, text, reason):
    (tmp_path / "source.txt").write_text(text, "utf-8")
    found = finding(run("--sources", tmp_path / "source.txt"))
    assert found["outcome"] == "not_applicable"
    assert reason in found["summary"]


def test_an_unreadable_source_is_named_and_the_rest_are_used(run, notes):
    (notes / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    result = run("--sources", notes)
    assert (result.status, finding(result)["outcome"]) == (1, "found")
    assert "broken.pdf" in result.err


def test_a_document_is_no_evidence_for_itself(command, notes):
    (notes / "draft.txt").write_text(FALSE)
    draft = notes / ".." / "notes" / "draft.txt"
    found = finding(command("examine", draft, "--sources", notes, "--format", "jsonl"))
    assert [passage["label"] for passage in found["passages"]] == ["contradicted"]


def test_a_saved_index_is_reused_until_its_sources_change(run, notes, tmp_path, monkeypatch):
    options = "--sources", notes, "--index", tmp_path / "index"
    first = run(*options)
    with monkeypatch.context() as patch:
        patch.setattr(Index, "build", lambda _: pytest.fail("indexed again"))
        assert run(*options).out == first.out
    (notes / "report.txt").write_text(FALSE)
    assert (finding(first)["outcome"], finding(run(*options))["outcome"]) == ("found", "not_found")


def test_an_index_never_replaces_other_files(run, notes, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "thesis.txt").write_text("years of work")
    assert run("--sources", notes, "--index", tmp_path / "mine").status == 2
    assert (tmp_path / "mine" / "thesis.txt").exists()


def test_without_the_extra_it_says_what_to_install(run, notes, monkeypatch):
    monkeypatch.setattr(loading, "find_spec", lambda _: None)
    result = run("--sources", notes)
    assert (result.status, result.out) == (2, "")
    assert "pip install '.[neural]'" in result.err
