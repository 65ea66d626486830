"""Where a table's n-grams stand in a text, and how they are written there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from textassay.features.events import Written, written_events
from textassay.features.ngrams import locate
from textassay.features.spec import Channel, Spec
from textassay.features.vocabulary import Vocabulary
from textassay.text.arrays import Array, bounds_of, row_slices, where
from textassay.text.view import View, batched_views


@dataclass(frozen=True, slots=True)
class Occurrences:
    """The n-grams of one channel along a text.

    `found` has a row for each order, and for each event the n-gram that starts there: its number
    among the table's `columns` for that channel, or `UNKNOWN`.
    """

    written: Written
    channel: Channel
    columns: slice
    found: Array

    @property
    def width(self) -> int:
        return int(self.columns.stop - self.columns.start)

    def names(self, places: Array) -> list[str]:
        """How the n-grams at these places of the flattened `found` are written."""
        text, events, orders = self.written.text, self.written.events, self.channel.orders
        rows, firsts = np.divmod(places, max(1, len(events.starts)))
        ends = events.ends[firsts + rows + (orders[0] - 1)]
        names = [
            text[a:b] for a, b in zip(events.starts[firsts].tolist(), ends.tolist(), strict=True)
        ]
        keeps_case = self.channel.events in ("characters", "spaced-words")
        return names if keeps_case else list(map(str.lower, names))


def find_occurrences(
    texts: Sequence[Written], channel: Channel, vocabulary: Vocabulary, columns: slice
) -> Iterator[Occurrences]:
    rows = [text.events.symbols for text in texts]
    bounds = bounds_of(rows)
    located = locate(np.concatenate(rows), bounds, channel.orders, vocabulary.find)
    found = np.array([own for _, own in located])
    for text, own in zip(texts, row_slices(bounds), strict=True):
        yield Occurrences(text, channel, columns, found[:, own])


def spellings(keys: Array, views: Sequence[View], channel: Channel, spec: Spec) -> list[str]:
    names, wanted = [""] * len(keys), Vocabulary(keys)
    # With a last entry for `UNKNOWN`.
    is_missing = np.arange(len(keys) + 1) < len(keys)
    for some in batched_views(views):
        if not is_missing.any():
            break
        texts = written_events(some, channel.events, spec.canonicisers)
        for own in find_occurrences(texts, channel, wanted, slice(0, len(keys))):
            found = own.found.ravel()
            places = where(is_missing[found])
            columns, firsts = np.unique(found[places], return_index=True)
            for column, name in zip(columns.tolist(), own.names(places[firsts]), strict=True):
                names[column] = name
            is_missing[columns] = False
    return names
