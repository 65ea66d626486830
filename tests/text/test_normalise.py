import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textassay import Document, Region
from textassay.text.view import View


def normalise(text):
    return View(text).normalised


PIECES = [
    *"ab. \n\r\t",
    "é",
    "e\u0301",
    "ﬁ",
    "…",
    "\u00a0",
    "\u200b",
    "“",
    "’",
    "中",
    "한",
    "𝐀",
    "😀",
]
PIECES += [unicodedata.normalize("NFD", "한"), "\u0301", "\r\n", "\u00ad"]
awkward_texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("  two\t spaces\r\nwrapped \n", "two spaces wrapped"),
        ("one\r\n\r\ntwo\n \n\nthree\r\rfour", "one\ntwo\nthree\nfour"),
        ("“It’s oﬃcial” — cafe\u0301…", '"It\'s official" - café...'),
        ("in\u200bvis\u00adible\x1b", "invisible"),
        ("", ""),
        (" \n\u200b", ""),
    ],
)
def test_known_cases(typed, expected):
    assert normalise(typed).text == expected


@given(awkward_texts)
def test_it_agrees_with_the_standard_library(text):
    plain = re.sub("[\u200b\u00ad]", "", text).replace("“", '"').replace("’", "'")
    assert normalise(text).text.split() == unicodedata.normalize("NFKC", plain).split()


@given(awkward_texts | st.text(max_size=40))
def test_offsets_rise_and_stay_inside_the_text(text):
    sources = normalise(text).sources.tolist()
    assert sources == sorted(sources)
    assert 0 <= sources[0] <= sources[-1] <= len(text)


@given(awkward_texts)
def test_every_word_slices_back_to_its_own_characters(text):
    normalised = normalise(text)
    for word in re.finditer(r"\S+", normalised.text):
        assert normalise(normalised.original(*word.span()).of(text)).text == word.group()


def test_regions_outside_the_body_are_left_out_and_split_a_passage():
    text = "Before it. PAGE 3 After it."
    view = View(Document(text, regions=(Region(11, 17, "furniture"),)))
    assert view.normalised.text.split() == ["Before", "it.", "After", "it."]
    spans = view.original(0, len(view.normalised.text))
    assert [span.of(text) for span in spans] == ["Before it.", "After it."]
