"""Does one text follow from another?"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from textassay.core.errors import ModelError
from textassay.runtime.loading import Network
from textassay.text.arrays import Array

_MOST_TOKENS = 512
_LABEL_STEMS = (("entail", "support"), ("neutral", "not enough"), ("contradict", "refute"))


class Entailment:
    def __init__(self, name: str, may_halve: bool = True) -> None:
        self._network = Network(name, "AutoModelForSequenceClassification", may_halve)
        labels = self._network.model.config.id2label
        self._columns = [
            number
            for stems in _LABEL_STEMS
            for number, label in labels.items()
            if label.lower().startswith(stems)
        ]
        if len(self._columns) != len(_LABEL_STEMS):
            raise ModelError(
                f"{name} is not an entailment model: its labels are {', '.join(labels.values())}. "
                "Name one whose labels are entailment, neutral and contradiction."
            )

    def logits(self, pairs: Sequence[tuple[str, str]]) -> Array:
        """For each premise and hypothesis: entailment, neutral and contradiction."""
        premises, hypotheses = map(list, zip(*pairs, strict=True))
        encoded = self._network.tokeniser(
            premises, hypotheses, truncation=True, max_length=_MOST_TOKENS
        )
        return np.array(self._network.run(encoded, lambda _, out: out.logits))[:, self._columns]


entailment_model = lru_cache(maxsize=2)(Entailment)
