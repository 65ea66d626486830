"""Which sources train `machine_text`, which calibrate it, and which only measure it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from textassay.io.datasets import Row, load_rows
from textassay.text.arrays import Array
from textassay.train.samples import Sample, bucket, prose, samples

LEAST_WORDS = 50

# Each fold is left out in turn, so that thresholds come from sources that a model never saw.
# The deep model never trains on the last.
FOLDS = [
    "detectrl uppsala-essays grover-news alpaca-eval federalist scifact",
    "biscope micusp micusp-feedback gpt3-samples reuters-c50 ewt",
    "l2r asap-essays argugpt gpt2-samples novels-english slop-score clear-excerpts",
    "cogfingerprint realdet-sample seqxgpt shijaku-essays aae-essays argrewrite disapere-reviews "
    "onestop-news semeval2010 craft",
]
# Every n-gram model trains on these, since machines wrote the folds' only political news.
ALWAYS_TRAINED = "seesaw-events"
# No model trains on these.
CALIBRATION_CORPORA = "news opinion-spam extended-brennan-greenstadt squad"
TEST_SOURCES = (
    "liang-bias herbold-essays m4-sample lastde-reddit fast-detect-gpt mixset hart-humanised "
    "arena-hard conll-essays realec-essays f1000-reviews eli5-answers gum acl arxiv archipelagos"
)
POLISHED = "apt-eval"
PAPERS = ("semeval2010", "craft", "acl", "arxiv", "archipelagos")
LICENCES = (
    "The model holds hashes and weights, and no text. Its training data includes sources that "
    "are non-commercial (alpaca-eval, disapere-reviews, clear-excerpts, SEESAW), for research or "
    "teaching only (micusp, uppsala-essays, realdet-sample), share-alike (biscope, ewt, "
    "onestop-news) or without a stated licence. Together they allow non-commercial research "
    "and teaching, with credit; commercial use would need their owners' permission."
)

# Human genres that `machine-text` lacks, or holds little of.
_OTHER_CORPORA = {
    "federalist": "federalist/documents",
    "reuters-c50": "reuters-c50/documents",
    "novels-english": "novels-english/documents",
    "scifact": "claims/scifact_corpus",
    **dict.fromkeys(PAPERS, "real-papers/papers"),
    "news": "news/articles",
    "seesaw-events": "news/seesaw_events",
    "opinion-spam": "deception/opinion_spam",
    "extended-brennan-greenstadt": "extended-brennan-greenstadt/documents",
    "squad": "qa/squad_xquad",
}
_MOST_OF_OTHER_CORPORA = 1500

# Raw language models imitate human wording so closely that, at full weight, they teach a
# classifier to suspect ordinary news and web pages.
_RAW_MODEL_SOURCES = {"gpt2-samples", "gpt3-samples", "grover-news", "seqxgpt"}
_RAW_MODEL_WEIGHT, _POLISHED_WEIGHT = 0.3, 3

_SPLIT_CONTRACTION = re.compile(r"(?<=\w) (n't|'s|'re|'ve|'ll|'d|'m)\b")
_UNFINISHED_SENTENCE = re.compile(r"(?<=[.!?])\s[^.!?]*\Z")
_HUMAN_OPENING = re.compile(r"\A\s*(?:\S+\s+){30}")
_REMARK_ON_THE_TASK = re.compile(r"\s*(?:I'm sorry|I apologi[sz]e|I can(?:not|'t) |As an AI)")


def source_rows(data: Path, source: str) -> list[Row]:
    if source not in _OTHER_CORPORA:
        return load_rows(data, f"machine-text/{source}")
    rows = load_rows(data, _OTHER_CORPORA[source])
    rows = [row for row in rows if source not in PAPERS or row["source"] == source]
    return [{**row, "label": "human"} for row in rows[:: -(-len(rows) // _MOST_OF_OTHER_CORPORA)]]


def published(data: Path, sources: str) -> list[Sample]:
    return [s for name in sources.split() for s in _labelled(source_rows(data, name), name)]


def lightly_polished(data: Path) -> list[Row]:
    return [
        row for row in load_rows(data, "machine-text/apt-eval") if row["attack"].endswith("minor")
    ]


def polish_for_training(data: Path) -> list[Sample]:
    """The fast model learns that half of these are human, and is not measured on their groups."""
    return samples(
        (row for row in lightly_polished(data) if bucket(row["group"], 2)), "human", POLISHED
    )


def training_folds(data: Path) -> list[list[Sample]]:
    """Without any text that shares a prompt with the test sources."""
    tested = {row.get("group") for name in TEST_SOURCES.split() for row in source_rows(data, name)}
    tested.discard(None)

    def cleaned(name: str) -> list[Sample]:
        rows = (row for row in source_rows(data, name) if row.get("group") not in tested)
        return _labelled(({**row, "text": _without_artefacts(row)} for row in rows), name)

    return [
        prose((s for name in fold.split() for s in cleaned(name)), LEAST_WORDS) for fold in FOLDS
    ]


def all_but(folds: Sequence[list[Sample]], left_out: list[Sample]) -> list[Sample]:
    groups = {sample.group for sample in left_out}
    return [s for fold in folds if fold is not left_out for s in fold if s.group not in groups]


def weights(training: Sequence[Sample]) -> Array:
    """A source counts by the root of its size."""
    sizes = Counter((sample.kind, sample.label) for sample in training)
    is_raw = [s.label == "machine" and s.kind in _RAW_MODEL_SOURCES for s in training]
    emphasis = np.where([s.kind == POLISHED for s in training], _POLISHED_WEIGHT, 1.0)
    emphasis[is_raw] = _RAW_MODEL_WEIGHT
    return emphasis * [sizes[sample.kind, sample.label] ** -0.5 for sample in training]


def _labelled(rows: Iterable[Row], source: str) -> list[Sample]:
    kept = (row for row in rows if row["label"] in ("human", "machine"))
    return [sample for row in kept for sample in samples([row], row["label"], source)]


def _without_artefacts(row: Row) -> str:
    """Remove what gives a label away in these corpora, and that `wording` does not hide."""
    text = _SPLIT_CONTRACTION.sub(r"\1", row["text"].replace("``", '"').replace("''", '"'))
    if row["label"] == "machine":
        if _REMARK_ON_THE_TASK.match(text):
            return ""
        if (row["source"], row["domain"]) == ("biscope", "abstract"):
            text = _HUMAN_OPENING.sub("", text)
    return _UNFINISHED_SENTENCE.sub("", text)
