"""Mean Dependency exactly as the paper defines it: the yardstick for the closed form."""

from collections import Counter

import numpy as np

from textassay.text.arrays import Array


def literal_dzv(first: str, second: str, length: int, delay: int) -> Array:
    """DZV between each scored chunk of two texts, over the 3-grams that either has."""
    from scipy.stats import spearmanr

    counted = [
        [
            Counter(text[at : at + 3] for at in range(start, start + length - 2))
            for start in range(0, len(text) - length + 1, length)
        ]
        for text in (first, second)
    ]
    vocabulary = sorted({gram for chunks in counted for chunk in chunks for gram in chunk})
    a, b = (np.array([[chunk[gram] for gram in vocabulary] for chunk in own]) for own in counted)

    def zv(chunk: Array, text: Array, place: int) -> float:
        precursors = text[place - delay : place]
        return float(np.mean([1 - spearmanr(chunk, other).statistic for other in precursors]))

    return np.array(
        [
            [
                abs(zv(a[i], a, i) + zv(b[j], b, j) - zv(a[i], b, j) - zv(b[j], a, i))
                for j in range(delay, len(b))
            ]
            for i in range(delay, len(a))
        ]
    )
