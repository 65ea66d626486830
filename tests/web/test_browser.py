"""In headless Chromium."""

import json
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from matplotlib.figure import Figure

from textassay import examine

MARKUP = '<img src=x onerror="document.title=1"></script><b>'


def submit(page):
    page.get_by_role("button", name="Examine").press("Enter")
    page.locator("#results article").first.wait_for()


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    return [
        (v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")
    ]


@pytest.fixture
def class_zip(texts, tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for name, key in (
            ("ann", "human"),
            ("bob", "machine"),
            ("cyd", "machine"),
            ("dee", "machine"),
        ):
            archive.writestr(f"{name}.txt", texts[key])
        archive.writestr("eve.docx", b"PK\x03\x04 and no more")
    return tmp_path / "class.zip"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pasted_text_is_marked_and_markup_stays_text(page, server, texts, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(server)
    page.get_by_label("Paste a text").fill(f"{texts['machine']} {MARKUP}")
    submit(page)
    assert page.locator(".badge.found").count() == 1
    assert MARKUP in page.locator(".text").text_content()
    assert page.locator("#results img").count() == 0
    assert serious_faults(page) == []


def test_a_pdf_gives_the_same_findings_here_in_the_command_and_in_python(
    page, server, command, texts, tmp_path
):
    figure, path = Figure((8, 11)), tmp_path / "paper.pdf"
    figure.text(0.05, 0.9, texts["scigen"], va="top", size=8)
    figure.savefig(path)
    page.goto(server)
    page.locator("[name=files]").set_input_files(path)
    submit(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON").click()
    findings = json.loads(download.value.path().read_text())["findings"]
    assert findings[0]["generator"] == "scigen"
    assert findings == command("examine", path, "--format", "jsonl").records[0]["findings"]
    assert findings == json.loads(json.dumps(examine(path).to_dict()))["findings"]


def test_a_statement_shows_its_source_by_keyboard(page, server):
    page.goto(server)
    page.get_by_role("button", name="A draft and its source").click()
    chosen = page.locator(".detail:visible")
    chosen.wait_for()
    assert chosen.locator(".differs").all_text_contents() == ["6 million", "4.2 million"]
    page.locator(".mark.supported").last.press("Enter")
    assert "Inspectors found rust" in chosen.text_content()
    assert serious_faults(page) == []


def test_a_batch_sorts_shows_what_is_shared_and_saves_one_report_alone(page, server, class_zip):
    page.goto(server)
    page.locator("[name=files]").set_input_files(class_zip)
    submit(page)
    overview = page.locator("#overview")
    assert "By chance alone" in overview.text_content()
    assert overview.locator("blockquote footer").all_text_contents() == ["In 3 documents"]
    overview.get_by_role("button", name="Machine-written").click()
    assert overview.locator("tbody th").all_text_contents()[-2:] == [
        "class.zip/ann.txt",
        "class.zip/eve.docx",
    ]
    assert serious_faults(page) == []
    with page.expect_download() as download:
        page.locator("#d2").get_by_role("button", name="Save this report alone").click()
    alone = download.value.path().read_text()
    assert [name for name in ("ann", "bob", "cyd", "dee", "eve") if f"{name}." in alone] == ["bob"]


def test_a_bad_file_leaves_what_was_typed(page, server, tmp_path):
    (tmp_path / "known.pdf").write_bytes(b"%PDF-1.7 and no more")
    page.goto(server)
    page.get_by_label("Paste a text").fill("What I typed.")
    page.locator("[name=known]").set_input_files(tmp_path / "known.pdf")
    page.get_by_role("button", name="Examine").click()
    page.get_by_text("known.pdf").wait_for()
    assert page.get_by_label("Paste a text").input_value() == "What I typed."


def test_the_file_fetches_nothing_and_its_single_report_names_no_candidate(
    page, command, write_as, tmp_path
):
    for name in ("known", "essays"):
        (tmp_path / name).mkdir()
    for number in range(6):
        (tmp_path / "known" / f"{('Ada', 'Bea')[number % 2]}_{number}.txt").write_text(
            write_as(number % 2, number)
        )
    for name in ("one.txt", "<b>two.txt"):
        (tmp_path / "essays" / name).write_text(write_as(0, name))
    command(
        "examine",
        tmp_path / "essays",
        "--known",
        tmp_path / "known",
        "--html",
        tmp_path / "report.html",
    )
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    assert len(asked) == 1
    assert page.locator("#d1 h2").text_content() == "<b>two.txt"
    assert "Ada" in page.locator("#d1").text_content()
    with page.expect_download() as download:
        page.locator("#d1 [data-save]").click()
    download.value.save_as(tmp_path / "alone.html")
    page.goto((tmp_path / "alone.html").as_uri())
    assert not {"Ada", "Bea", "one.txt"} & set(page.content().replace(",", " ").split())
    assert "scripted" in page.locator("html").get_attribute("class")


def test_of_very_many_documents_each_report_comes_when_it_is_opened(page, server, texts, tmp_path):
    rows = [
        {"id": f"essay {n}", "text": texts["machine" if n == 57 else "imitation"]}
        for n in range(1, 61)
    ]
    (tmp_path / "many.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    page.goto(server)
    page.locator("[name=files]").set_input_files(tmp_path / "many.jsonl")
    page.get_by_role("button", name="Examine").click()
    for _ in range(2):
        page.get_by_role("link", name="essay 57").click()
        assert page.locator("#d57 .badge.found").text_content() == "Found"
    assert page.locator("#results article").count() == 1
