"""Search the sources that one draft may be checked against."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from textassay.core.document import Document
from textassay.retrieval.index import Hit, Index
from textassay.runtime.catalogue import EMBEDDING
from textassay.runtime.embedding import embedding_model
from textassay.text.arrays import Array

BEST, CANDIDATES = 5, 20
# Chosen on SciFact's dev claims: the cosine that one step of log rank is worth.
_RANK_WEIGHT = 0.011
_MOST_SENTENCES = 200


class Search:
    """A draft found among its sources is left out of them."""

    def __init__(self, indexes: Iterable[Index], draft: Document | None = None) -> None:
        self._indexes = [(index, index.same_file(draft) if draft else []) for index in indexes]

    @property
    def own_copies(self) -> int:
        return sum(len(own) for _, own in self._indexes)

    @property
    def foreign(self) -> int:
        return sum(int(index.tables["foreign"].sum()) for index, _ in self._indexes)

    @property
    def is_empty(self) -> bool:
        return not any(
            index.bm25 and np.isin(index.tables["passages"][:, 0], own, invert=True).any()
            for index, own in self._indexes
        )

    def matching(self, query: Mapping[str, float], most: int) -> list[Hit]:
        """By BM25. Scores from two indexes do not compare, so their hits take turns."""
        rankings = [index.search(query, most, own) for index, own in self._indexes]
        return [hits[rank] for rank in range(most) for hits in rankings if rank < len(hits)]

    def copies(self, text: str) -> list[Hit]:
        return [h for index, own in self._indexes for h in index.copies(text, _MOST_SENTENCES, own)]

    def twins(self, text: str) -> list[Hit]:
        return [h for index, own in self._indexes for h in index.twins(text, _MOST_SENTENCES, own)]


def by_meaning(claim: str, hits: Sequence[Hit]) -> list[Hit]:
    """The best few of BM25's ranking, once their closeness in meaning is weighed in."""
    if len({hit.source for hit in hits}) <= BEST:
        return list(hits[:BEST])
    query = _vector(f"query: {claim}")
    cosines = np.array([_vector(f"passage: {hit.text}") @ query for hit in hits])
    scores = cosines - _RANK_WEIGHT * np.log(np.arange(len(hits)) + 3)
    return [hits[rank] for rank in np.argsort(-scores, kind="stable")[:BEST]]


@lru_cache(maxsize=8192)
def _vector(text: str) -> Array:
    return embedding_model(EMBEDDING).vectors([text])[0]
