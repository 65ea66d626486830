import itertools

import pytest

from textassay import Document, InputError, UsageError, examine, examine_many, read


def test_a_string_a_path_and_a_document_give_the_same_findings(samples, texts):
    path = samples / "machine-essay.txt"
    forms = [texts["machine"], path, Document(texts["machine"]), next(read(path))]
    assert len({examine(form).findings for form in forms}) == 1


def test_a_string_is_a_text_and_never_a_file_name(samples):
    assert examine(str(samples / "human-address.txt")).words < 50


def test_a_batch_changes_no_finding(texts):
    only = ["disguise", "machine_text", "generated_paper"]
    batch = ["", *texts.values(), "word"]
    together = [report.findings for report in examine_many(batch, only=only)]
    assert together == [examine(text, only=only).findings for text in batch]


def test_examine_many_streams():
    endless = (f"Text number {number}." for number in itertools.count())
    assert [r.document.id for r in itertools.islice(examine_many(endless), 2)] == [
        "text-1",
        "text-2",
    ]


def test_a_missing_file_raises_alone_and_is_reported_among_many(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: there is no such file"):
        examine(tmp_path / "gone.txt")
    first, second = examine_many([tmp_path / "gone.txt", "A text."])
    assert (first.error.code, first.findings, second.error) == ("not_found", (), None)


def test_examine_refuses_to_drop_documents(samples):
    with pytest.raises(UsageError, match="examine_many"):
        examine(samples)


def test_wrong_options_fail_before_anything_is_read():
    with pytest.raises(UsageError, match="Choose from generated_paper"):
        examine_many([], only="plagiarism")


def test_a_text_past_the_limit_is_refused():
    (report,) = examine_many(["a" * 20_000_001])
    assert report.error.code == "too_large"


@pytest.mark.parametrize("option", ["ignore", "known", "sources"])
def test_a_path_in_a_str_is_not_silently_taken_for_text(samples, option):
    with pytest.raises(UsageError, match="Write Path"):
        examine("Some words.", **{option: [str(samples)]})
