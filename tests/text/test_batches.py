"""Texts are laid end to end for speed. None may be any the different for its neighbours."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textassay import examine, examine_many
from textassay.features.events import CANONICISERS, EVENTS, written_events
from textassay.features.habits import HABITS, measure_habits
from textassay.features.windows import Window, even_windows, laid_out
from textassay.text.view import View, gather, release

PIECES = [
    *"ab1.,'- \n\r",
    "\n\n",
    "Sure! ",
    "12",
    "é",
    "\u0301",
    "ﬁ",
    "\u00ad",
    "о",
    "中",
    "like",
    "’s",
]
TEXTS = st.lists(
    st.lists(st.sampled_from(PIECES), max_size=14).map("".join), min_size=1, max_size=5
)


def facts(view):
    parts = view.tokens, view.words, view.wording
    return (
        view.normalised.text,
        view.normalised.sources.tolist(),
        [[column.tolist() for column in (own.starts, own.ends, own.ids)] for own in parts],
        view.word_count,
    )


@given(TEXTS)
def test_a_view_is_the_same_alone_in_a_batch_and_remade(texts):
    alone, views = [facts(View(text)) for text in texts], list(map(View, texts))
    gather(views)
    assert list(map(facts, views)) == alone
    release(views)
    assert list(map(facts, views)) == alone


@given(
    TEXTS, st.sampled_from(list(EVENTS)), st.lists(st.sampled_from(list(CANONICISERS)), max_size=2)
)
def test_so_are_its_events(texts, name, canonicisers):
    def events(own):
        found = written_events(list(map(View, own)), name, canonicisers)
        return [(w.text, w.events.symbols.tolist(), w.events.starts.tolist()) for w in found]

    assert events(texts) == [events([text])[0] for text in texts]


@given(TEXTS)
def test_so_are_its_habits(texts):
    def habits(windows):
        return np.vstack([measure_habits(some, list(HABITS)) for some in windows])

    alone = habits(even_windows(View(text).home[0], 1000)[0] for text in texts)
    gather(views := list(map(View, texts)))
    assert habits([even_windows(views[0].home[0], 1000)[0]]) == pytest.approx(alone)
    as_in_training = laid_out(
        [Window(view, 0, len(view.wording)) for view in views], with_sentences=True
    )
    assert habits(as_in_training) == pytest.approx(alone)


@pytest.mark.parametrize("size", [23, 170, 900])
def test_so_is_its_report_even_where_a_phrase_runs_on_into_the_next_text(texts, size):
    whole = " ".join(texts.values())[-6000:] + " counterfeit consciousness" * 9
    pieces = ["", *(whole[at : at + size] for at in range(0, len(whole), size)), "counterfeit"]
    pieces += ["consciousness", ""]
    only = "generated_paper,machine_text,disguise"
    together = [report.findings for report in examine_many(pieces, only=only)]
    assert together == [examine(piece, only=only).findings for piece in pieces]


@given(st.lists(st.sampled_from([*"ab-' 1中_", "'s", "'ll", "--"]), max_size=12).map("".join))
def test_stylos_words_are_those_of_its_rule_as_a_pattern(text):
    pattern = r"中|(?:[a-z]|(?<!-)-(?!-))+(?:'(?:s|ll)\b)?"
    (found,) = written_events([View(text)], "stylo-words", ())
    words = [found.text[a:b] for a, b in zip(found.events.starts, found.events.ends, strict=True)]
    assert words == [word for word in re.findall(pattern, found.text) if word != "-"]
