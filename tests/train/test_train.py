import json
import random

import pytest

from textassay import examine
from textassay.train import own


@pytest.fixture
def train(command, tmp_path):
    def run(check, rows, *options):
        (tmp_path / "data.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return command(
            "train", check, tmp_path / "data.jsonl", "--out", tmp_path / "model", *options
        )

    return run


def outcome(text, check, tmp_path):
    return examine(text, only=check, model=tmp_path / "model").findings[0].outcome


@pytest.mark.parametrize(
    ("check", "labels"),
    [("machine_text", ["human", "machine"]), ("disguise", ["honest", "Disguised"])],
)
def test_it_learns_two_classes(train, write_as, tmp_path, check, labels):
    rows = [
        {"text": write_as(n % 2, n), "label": labels[n % 2], "group": n // 4} for n in range(80)
    ]
    assert train(check, rows).status == 0
    assert [outcome(write_as(n, 999), check, tmp_path) for n in (0, 1)] == ["not_found", "found"]


def test_human_texts_alone_recalibrate_and_say_what_they_vouch_for(
    train, write_as, texts, tmp_path
):
    rows = [{"text": write_as(n, 0)} for n in range(60)]
    vouched = train("machine_text", rows).out.partition("can vouch for: ")[2].partition("%")[0]
    # Wilson's upper limit for none in 60 is 3.84 / 63.84. Not every text lends an excerpt.
    assert 6 <= float(vouched) < 8
    finding = examine(texts["machine"], only="machine_text", model=tmp_path / "model").findings[0]
    assert finding.outcome == "found"
    assert " of your human texts" in finding.false_alarms.population
    assert "at least 400 texts" in train("machine_text", rows, "--false-alarms", "1%").err


def test_twenty_samples_teach_a_generator(train, texts, tmp_path):
    parts = [
        [
            "Our gleaming abacus",
            "The reticent lighthouse",
            "Each marbled orchard",
            "That vast kettle",
        ],
        ["quietly outweighs the", "never forgives the", "soon unravels the", "openly salutes the"],
        ["amber of parliament.", "tide of ledgers.", "moss of verdicts.", "echo of turbines."],
    ]

    def paper(seed, sentences=60):
        draw = random.Random(seed)
        return " ".join(" ".join(map(draw.choice, parts)) for _ in range(sentences))

    assert (
        train(
            "generated_paper", [{"text": paper(n)} for n in range(20)], "--generator", "Abacus"
        ).status
        == 0
    )
    new, old, human = (
        examine(text, only="generated_paper", model=tmp_path / "model").findings[0]
        for text in (paper(99, 12), texts["scigen"], texts["human"])
    )
    assert (new.generator, old.generator, human.outcome) == ("Abacus", "scigen", "not_found")


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["human"] * 5, "has 5. The data has 5 human"),
        (["machine"] * 30, "human texts, of English prose and 50 words or more, and has 0"),
        (["human"] * 30 + ["fake"] * 2, "30 human, 2 fake"),
    ],
)
def test_bad_data_is_refused_with_the_counts(train, write_as, tmp_path, labels, message):
    result = train(
        "machine_text", [{"text": write_as(0, n), "label": k} for n, k in enumerate(labels)]
    )
    assert result.status == 2
    assert message in result.err
    assert not (tmp_path / "model").exists()


def test_an_interruption_leaves_the_old_model_whole(train, write_as, tmp_path, monkeypatch):
    rows = [{"text": write_as(n, 0)} for n in range(40)]
    train("machine_text", rows[:20])
    before = {path.name: path.read_bytes() for path in (tmp_path / "model").iterdir()}

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(own, "save_card", interrupt)
    assert train("machine_text", rows).status == 130
    assert {path.name: path.read_bytes() for path in (tmp_path / "model").iterdir()} == before
