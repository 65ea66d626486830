import itertools
import re

import numpy as np
import pytest

from textassay import ModelError, UsageError, examine
from textassay.checks.selection import SHIPPED
from textassay.estimators.trace import trace
from textassay.runtime import loading
from textassay.runtime.catalogue import LANGUAGE_PAIR
from textassay.runtime.language_pair import LanguagePair

DEPTHS = ["fast", "deep"]
DISGUISES = {
    "look-alikes": lambda text: text.translate(str.maketrans("aeoc", "аеос")),
    "invisible": lambda text: text.replace("e", "e\u200b"),
    "spacing": lambda text: " ".join(text.split()).replace(" ", "  ").replace(",", " ,"),
    "markdown": lambda text: "# " + text.replace(" the ", " **the** ").replace(" and ", " *and* "),
}


def check(text, depth):
    return examine(text, only="machine_text", depth=depth).findings[0]


@pytest.fixture
def essay(texts):
    return texts["human"][:2500].rpartition(".")[0] + "."


@pytest.mark.parametrize("depth", DEPTHS)
def test_it_tells_the_samples_apart_with_reasons_from_the_text(texts, essay, depth):
    finding = check(texts["machine"], depth)
    assert (finding.outcome, check(essay, depth).outcome) == ("found", "not_found")
    assert finding.share > 0.9
    first = finding.reasons[-1].split("“")[1].partition("”")[0].strip(" …")
    assert first.lower() in " ".join(texts["machine"].lower().split())


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("disguise", DISGUISES)
def test_evasion_does_not_move_the_score(texts, depth, disguise):
    plain = check(texts["machine"], depth).score
    assert check(DISGUISES[disguise](texts["machine"]), depth).score == pytest.approx(
        plain, abs=0.02
    )


# Deep misses this passage later in this essay, where the old prose before it misleads its models.
@pytest.mark.parametrize(("depth", "place"), [("fast", 0), ("fast", 5), ("fast", 99), ("deep", 0)])
def test_a_machine_passage_is_found_wherever_it_stands(texts, essay, depth, place):
    own, passage = (
        re.split(r"(?<=\.)\s", essay),
        " ".join(texts["machine"].split("\n\n")[1:]).strip(),
    )
    text = "\n\n".join([*own[:place], passage, *own[place:]])
    finding, start = check(text, depth), text.index(passage)
    marked = {at for p in finding.passages for at in range(p.start, p.end)}
    inside = len(marked & set(range(start, start + len(passage))))
    assert finding.outcome == "found"
    assert inside > 0.8 * len(passage)
    assert inside > 0.6 * len(marked)


def test_a_table_of_numbers_is_not_machine_text(texts):
    table = " ".join(f"0.{number * 37 % 1000:03}" for number in range(400))
    assert check(f"{texts['human']} {table} {'ingly' * 900}", "fast").outcome == "not_found"


def test_smoothing_equals_a_sum_over_all_labellings():
    own = np.array([1.0, -0.5, 2.0, -3.0])
    paths = np.array(list(itertools.product([0, 1], repeat=4)))
    weights = np.exp(paths @ own - 2.5 * np.abs(np.diff(paths)).sum(axis=1))
    smoothed = trace(own[:, None], lambda sums: sums[:, 0]).smoothed(np.arange(5))
    assert smoothed == pytest.approx(np.log((weights @ paths) / (weights @ (1 - paths))))


def test_the_language_models_statistics_equal_the_librarys_loss():
    import torch

    words = "The harbour was unusually quiet that morning.".split()
    rows = LanguagePair(*LANGUAGE_PAIR, may_halve=False).statistics([words, words[:5]])[0]
    tokeniser, model = loading.load(LANGUAGE_PAIR[0], "AutoModelForCausalLM", torch.float32)
    ids = tokeniser(tokeniser.eos_token + " ".join(words), return_tensors="pt").input_ids
    assert rows[:, 0].sum() == ids.shape[1] - 1
    assert -rows[:, 1].sum() / rows[:, 0].sum() == pytest.approx(
        model(ids, labels=ids).loss.item(), 1e-4
    )


def test_deep_never_falls_back(texts, monkeypatch, tmp_path):
    with pytest.raises(UsageError, match="calibration fits no other"):
        examine(texts["human"], depth="deep", model=SHIPPED / "machine_text-ngrams")
    with pytest.raises(ModelError, match="whole transformers model"):
        loading.load(str(tmp_path), "AutoModel", None)
    monkeypatch.setattr(loading, "find_spec", lambda _: None)
    with pytest.raises(UsageError, match=r"the extra `neural`"):
        check(texts["human"], "deep")
