import pytest
from hypothesis import given
from hypothesis import strategies as st

from textassay.text.characters import from_code_points
from textassay.text.sentences import sentences as sentence_spans
from textassay.text.view import View


def spelled(tokens):
    return [
        from_code_points(tokens.lower[s:e]) for s, e in zip(tokens.starts, tokens.ends, strict=True)
    ]


def sentences(text):
    view = View(text)
    return [span.of(view.normalised.text) for span in sentence_spans(view.normalised.text)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don’t say 'no', I said.", ["don't", "say", "no", "i", "said"]),
        ("Nai\u0308ve ÉTÉ", ["naïve", "été"]),
        ("Привет, мир", ["привет", "мир"]),
        ("हिन्दी भाषा है।", ["हिन्दी", "भाषा", "है"]),
        ("我爱你。OK", ["我", "爱", "你", "ok"]),
        ("مرحبا بالعالم", ["مرحبا", "بالعالم"]),
        ("...", []),
    ],
)
def test_words_in_every_script(text, words):
    assert spelled(View(text).words) == words


@given(st.text(max_size=60))
def test_tokens_lose_nothing_and_ids_follow_spelling(text):
    view = View(text)
    tokens = spelled(view.tokens)
    assert "".join(tokens) == "".join(from_code_points(view.tokens.lower).split())
    pairs = set(zip(tokens, view.tokens.ids.tolist(), strict=True))
    assert len(pairs) == len(set(tokens)) == len(set(view.tokens.ids.tolist()))


@pytest.mark.parametrize(
    "expected",
    [
        ["She looked ill.", "He left.", "I was ill.", "We ate."],
        ["Dr. J. R. Smith met Mrs. Lee on p. 4 of vol. 2.", "It cost 3.50 dollars."],
        ['"Stop!" she said.', '"Why?"', "Nobody knew"],
        ["They moved to the U.S.", "The others stayed, e.g. Tom."],
        ["今天下雨。", "我们不去了!", "你呢?"],
        ["यह घर है।", "वह पेड़ है।"],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


def test_wrapping_splits_no_sentence_but_an_empty_line_does():
    assert sentences("Title\n\nShe looked\nill. He left.") == [
        "Title",
        "She looked ill.",
        "He left.",
    ]


@given(st.text("aB1 .!?\"'\n。", max_size=40))
def test_sentences_cover_the_text(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_wording_hides_how_a_text_was_copied():
    pasted = "Sure! Here is the essay:\n\n## Cats\n\n1. They sleep **18** hours , well—mostly ."
    assert (
        View(pasted).wording.ids == View("Cats They sleep 7 hours, well mostly.").wording.ids
    ).all()
