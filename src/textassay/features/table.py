"""Count the events that a `Spec` names into a table, with a row for each text."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, Self

import numpy as np

from textassay.core.batching import batched
from textassay.features.events import event_symbols, written_events
from textassay.features.ngrams import Counts, Lookup, count_ngrams
from textassay.features.occurrences import Occurrences, find_occurrences, spellings
from textassay.features.spec import Channel, Spec
from textassay.features.vocabulary import Extended, Vocabulary
from textassay.text.arrays import Array, bounds_of, sizes, where
from textassay.text.view import View

PRONOUNS = frozenset(
    """he her hers herself him himself his i me mine my myself our ours ourselves she thee their
    theirs them themselves they thine thou thy thyself us we ye you your yours yourself""".split()
)

# A table is dense, so rare events are left out once it would pass both of these.
_MOST_CELLS, _LEAST_COLUMNS = 40_000_000, 20_000
_DOUBLE_PRECISION_CELLS = 10_000_000


class FeatureTable:
    """`keys` has the n-grams of each channel, the commonest first. Columns follow that order."""

    def __init__(self, spec: Spec, keys: Sequence[Array]) -> None:
        self.spec, self.keys = spec, keys
        self._vocabularies = [Vocabulary(own) for own in keys]
        edges = np.cumsum([0, *map(len, keys)]).tolist()
        self.columns = [slice(*edge) for edge in pairwise(edges)]
        self.width: int = edges[-1]

    @classmethod
    def learn(
        cls, spec: Spec, views: Sequence[View], least_texts: int = 1, is_dense: bool = True
    ) -> Self:
        keys = []
        for channel in spec.channels:
            seen, totals, spread = _tallied(_symbols(views, channel, spec), channel)
            order = (-totals).argsort(kind="stable")
            order = order[spread[order] >= max(least_texts, spec.cull * len(views) / 100)]
            if spec.no_pronouns or (channel.top and least_texts == 1):
                order = _as_stylo_lists(order, totals, seen.keys, views, channel, spec)
            most = max(_LEAST_COLUMNS, _MOST_CELLS // len(views)) if is_dense else None
            keys.append(seen.keys[order[: channel.top or most]])
        return cls(spec, keys)

    def frequencies(self, views: Sequence[View], dtype: type | None = None) -> Array:
        """Each n-gram's share of all the text's events of its channel."""
        is_small = len(views) * self.width <= _DOUBLE_PRECISION_CELLS
        table: Array = np.zeros(
            (len(views), self.width), dtype or (np.float64 if is_small else np.float32)
        )
        for channel, vocabulary, columns in self._channels():
            first = 0
            for rows in batched(_symbols(views, channel, self.spec), len):
                shares = _shares(rows, channel, vocabulary.find)
                starts = np.arange(first, first := first + len(rows)) * self.width + columns.start
                table.put(starts.repeat(sizes(shares.bounds)) + shares.columns, shares.values)
        return table

    def shares(self, views: Sequence[View]) -> tuple[Any, Any]:
        """The frequencies as a sparse matrix, and those of the n-grams that the table lacks.

        What was culled on purpose is in neither.
        """
        from scipy.sparse import hstack

        listed, unlisted = [], []
        for channel, vocabulary, _ in self._channels():
            is_culled = channel.top or self.spec.cull or self.spec.no_pronouns
            extended = Extended(vocabulary)
            lookup = vocabulary.find if is_culled else extended.learn
            shares = _shares(_symbols(views, channel, self.spec), channel, lookup)
            matrix = shares.to_scipy(len(extended))
            has_more = len(extended) > len(vocabulary)
            listed.append(matrix[:, : len(vocabulary)] if has_more else matrix)
            unlisted.append(matrix[:, len(vocabulary) :])
        if len(listed) == 1:
            return listed[0], unlisted[0]
        return hstack(listed, "csr"), hstack(unlisted, "csr")

    def names(self, columns: Array, views: Sequence[View]) -> list[str]:
        """Each column as it is first written in these texts; empty where they lack it."""
        names = np.full(len(columns), "", dtype=object)
        for channel, vocabulary, own in self._channels():
            mine = where((columns >= own.start) & (columns < own.stop))
            keys = vocabulary.keys[columns[mine] - own.start]
            names[mine] = spellings(keys, views, channel, self.spec)
        return list(names)

    def occurrences(self, views: Sequence[View]) -> Iterator[Occurrences]:
        """Of the first channel that is not of characters, if there is one: words tell more."""
        channel, vocabulary, own = min(self._channels(), key=lambda c: c[0].events == "characters")
        texts = written_events(views, channel.events, self.spec.canonicisers)
        return find_occurrences(texts, channel, vocabulary, own)

    def _channels(self) -> Iterator[tuple[Channel, Vocabulary, slice]]:
        return zip(self.spec.channels, self._vocabularies, self.columns, strict=True)


def _symbols(views: Sequence[View], channel: Channel, spec: Spec) -> list[Array]:
    return event_symbols(views, channel.events, spec.canonicisers)


def _tallied(symbols: Sequence[Array], channel: Channel) -> tuple[Vocabulary, Array, Array]:
    """Every n-gram, with its number of uses and of texts."""
    seen = Vocabulary()
    counts = count_ngrams(symbols, channel.orders, seen.learn)
    totals, spread = np.zeros(len(seen), dtype=np.int32), np.zeros(len(seen), dtype=np.int32)
    # Unlike `bincount`, this makes no wider copy of the entries.
    np.add.at(totals, counts.columns, counts.values)
    np.add.at(spread, counts.columns, np.int32(1))
    return seen, totals, spread


def _shares(symbols: Sequence[Array], channel: Channel, lookup: Lookup) -> Counts:
    counts = count_ngrams(symbols, channel.orders, lookup)
    totals = sizes(bounds_of(symbols)) - min(channel.orders) + 1.0
    divisors = totals.repeat(sizes(counts.bounds))
    return Counts(counts.bounds, counts.columns, np.divide(counts.values, divisors, out=divisors))


def _as_stylo_lists(
    order: Array,
    totals: Array,
    keys: Array,
    views: Sequence[View],
    channel: Channel,
    spec: Spec,
) -> Array:
    """Equally common events go in the order of their spelling."""
    if channel.top and len(order) > channel.top + len(PRONOUNS):
        order = order[totals[order] >= totals[order[channel.top + len(PRONOUNS)]]]
    names = spellings(keys[order], views, channel, spec)
    kept = (at for at, name in enumerate(names) if not (spec.no_pronouns and name in PRONOUNS))
    return order[sorted(kept, key=lambda at: (-totals[order[at]], names[at]))]
