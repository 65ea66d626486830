"""The figures of `explore`, each as the text of an SVG file."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np

from textassay.explore.analysis import Rolled
from textassay.explore.chart import ROW_HEIGHT, Chart
from textassay.explore.counting import Frequencies
from textassay.text.arrays import Array

_COLOURS = "#1b5e9e #b3471d #2a7a3b #7a3e9d #8a6d00 #00767a #a8326e #555555".split()
_MARKERS = "●■▲◆▼+×○□"
# Each pattern of dashes, by its likeness in the legend.
_DASHES = {"——": "none", "– –": "8 4", "····": "2 3", "–·–": "8 3 2 3"}
_ZETA_WORDS, _MOST_LABELS, _ROOM_FOR_LABELS = 20, 40, 130


def _colours(authors: Sequence[str]) -> dict[str, str]:
    return dict(zip(sorted(set(authors)), cycle(_COLOURS)))


def tree(groups: Mapping[frozenset[int], float], table: Frequencies, axis: str) -> str:
    """`groups` nest, and each has the height at which it joins."""
    places: dict[frozenset[int], tuple[float, float]] = {}
    top = {leaf: frozenset([leaf]) for leaf in range(len(table.names))}
    children = {}
    for group in sorted((group for group in groups if len(group) > 1), key=len):
        children[group] = sorted({top[leaf] for leaf in group}, key=min)
        top.update(dict.fromkeys(group, group))
    leaves: list[int] = []
    waiting = [top[0]]
    while waiting:
        group = waiting.pop()
        if group in children:
            waiting += children[group]
        else:
            places[group] = 0, len(leaves)
            leaves.append(min(group))
    rows, colours = len(leaves) + 1, _colours(table.authors)
    chart = Chart([0, *groups.values()], [-1, len(leaves)], rows * ROW_HEIGHT, table.names)
    for group, own in children.items():
        joined = list(map(places.__getitem__, own))
        first, last = min(row for _, row in joined), max(row for _, row in joined)
        for height, row in joined:
            chart.line([(height, row), (groups[group], row)])
        chart.line([(groups[group], first), (groups[group], last)])
        places[group] = groups[group], (first + last) / 2
    for row, leaf in enumerate(leaves):
        chart.name_row(row, table.names[leaf], colours[table.authors[leaf]])
    return chart.svg(axis)


def components(points: Array, shares: Array, table: Frequencies) -> str:
    chart, colours = (
        Chart(_padded(points[:, 0]), _padded(points[:, 1]), 440),
        _colours(table.authors),
    )
    markers, has_names = dict(zip(colours, cycle(_MARKERS))), len(points) <= _MOST_LABELS
    for (x, y), name, author in zip(points.tolist(), table.names, table.authors, strict=True):
        chart.point(x, y, markers[author], colours[author], name if has_names else "")
    entries = [(f"{markers[name]} {name or 'no author'}", own) for name, own in colours.items()]
    chart.legend(entries, _ROOM_FOR_LABELS if has_names else 0)
    return chart.svg(f"First component ({shares[0]:.0%})", f"Second ({shares[1]:.0%})")


def contrast(scores: Mapping[str, float], first: str, second: str) -> str:
    ranked = list(scores)
    words = list(dict.fromkeys(ranked[:_ZETA_WORDS] + ranked[-_ZETA_WORDS:]))[::-1]
    chart = Chart([0, *scores.values()], [-1, len(words)], (len(words) + 1) * ROW_HEIGHT, words)
    for row, word in enumerate(words):
        chart.line([(0, row), (scores[word], row)], _COLOURS[scores[word] < 0], 0.8 * ROW_HEIGHT)
        chart.name_row(row, word)
    return chart.svg(f"← {second} prefers it · Zeta · {first} prefers it →")


def along(rolled: Rolled) -> str:
    best = (-rolled.scores.max(axis=0)).argsort()[: len(_DASHES)]
    chart, colours = (
        Chart(rolled.middles, _padded(rolled.scores[:, best]), 260),
        _colours(rolled.authors),
    )
    entries = []
    for at, (likeness, dashes) in zip(best, _DASHES.items(), strict=False):
        author = rolled.authors[at]
        chart.line(
            zip(rolled.middles, rolled.scores[:, at], strict=True), colours[author], 2, dashes
        )
        entries.append((f"{likeness} {author}", colours[author]))
    chart.legend(entries)
    return chart.svg("Word at the middle of the window", "Score")


def _padded(values: Array) -> list[float]:
    margin = 0.04 * np.ptp(values)
    return [values.min() - margin, values.max() + margin]
