"""Teach `generated_paper` another generator from a few of its papers."""

from collections.abc import Sequence

import numpy as np

from textassay.checks.detector import AnyDetector
from textassay.checks.generated_paper import GeneratedPaper
from textassay.core.errors import UsageError
from textassay.estimators.stock_phrases import StockPhraseClassifier, plain_words, short_keys
from textassay.features.ngrams import common_ngrams
from textassay.text.arrays import Array
from textassay.train.samples import Sample, views

_FOLDS, _LEAST_PAPERS = 5, 2
# The list of ordinary phrases is short of the human texts themselves, so more evidence is needed.
_LEAST_THRESHOLD, _SHARE_OF_WEAKEST = 0.1, 0.6


def with_new_generator(shipped: AnyDetector, name: str, papers: Sequence[Sample]) -> GeneratedPaper:
    """Its threshold is a share of the lowest score of its own papers, each left out in turn."""
    known: StockPhraseClassifier = shipped.estimator
    sequences = [plain_words(view.words).ids for view in views(papers)]

    def stock(chosen: Sequence[Array]) -> Array:
        keys, _, _ = common_ngrams(chosen, [known.order], 10**6, _LEAST_PAPERS)
        return keys[np.isin(short_keys(keys), shipped.settings["ordinary"], invert=True)]

    scores = []
    for fold in range(_FOLDS):
        others = [own for number, own in enumerate(sequences) if number % _FOLDS != fold]
        learned = known.with_generator(name, stock(others), 1)
        scores += [matches.score for matches in learned.matches(views(papers[fold::_FOLDS]))]
    if (weak := sum(score <= _LEAST_THRESHOLD for score in scores)) > len(papers) / 5:
        raise UsageError(
            f"{weak} of these {len(papers)} papers share too few phrases with the others to come "
            "from one grammar. For a language model's texts, train machine_text."
        )
    threshold = max(_LEAST_THRESHOLD, _SHARE_OF_WEAKEST * min(scores))
    estimator = known.with_generator(name, stock(sequences), known.threshold / threshold)
    detector = GeneratedPaper(estimator, **shipped.settings | {"is_measured": False})
    detector.calibration = shipped.calibration
    return detector
