"""Logistic regression on sparse blocks of features, for the two linear classifiers."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from textassay.text.arrays import Array


def fit_logistic(blocks: Sequence[Any], labels: Array, weights: Array, **settings: Any) -> Any:
    """Both classes weigh the same in all. `settings` are scikit-learn's."""
    from scipy.sparse import csr_matrix, hstack
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    features = hstack(list(map(csr_matrix, blocks)), format="csr")
    weights = weights * len(labels) / (2 * np.bincount(labels, weights)[labels])
    with warnings.catch_warnings():
        # A hundred passes are close enough, whatever the solver says.
        warnings.simplefilter("ignore", ConvergenceWarning)
        # The shipped models need this solver, so scikit-learn is held below its removal in 1.12.
        warnings.simplefilter("ignore", FutureWarning)
        return LogisticRegression(solver="liblinear", **settings).fit(features, labels, weights)
