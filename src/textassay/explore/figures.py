"""The figures of `explore`, each as the text of an SVG file."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from textassay.explore.analysis import Rolled
from textassay.explore.counting import Frequencies
from textassay.report.safe import printable
from textassay.text.arrays import Array

_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "textassay",
    "text.parse_math": False,
    "font.size": 9,
}
_COLOURS = "#1b5e9e #b3471d #2a7a3b #7a3e9d #8a6d00 #00767a #a8326e #555555".split()
_MARKERS, _DASHES = "os^DvPX<>", ("-", "--", ":", "-.")
_ZETA_WORDS, _ROLLED_AUTHORS, _MOST_LABELS = 20, 4, 40


@contextmanager
def _drawing(height: float, svg: io.StringIO) -> Iterator[Any]:
    with mpl.rc_context(_STYLE), warnings.catch_warnings():
        # The browser draws the text, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure = Figure((8, height))
        axes = figure.add_subplot()
        axes.spines[["top", "right"]].set_visible(False)
        yield axes
        figure.savefig(
            svg, format="svg", bbox_inches="tight", metadata={"Date": None, "Creator": None}
        )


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
    svg, colours = io.StringIO(), _colours(table.authors)
    with _drawing(1 + 0.17 * len(leaves), svg) as axes:
        for group, own in children.items():
            heights, rows = zip(*map(places.__getitem__, own), strict=True)
            axes.hlines(rows, heights, groups[group], "#333", linewidth=0.8)
            axes.vlines(groups[group], min(rows), max(rows), "#333", linewidth=0.8)
            places[group] = groups[group], (min(rows) + max(rows)) / 2
        axes.set_yticks(range(len(leaves)), [printable(table.names[leaf]) for leaf in leaves])
        for leaf, label in zip(leaves, axes.get_yticklabels(), strict=True):
            label.set_color(colours[table.authors[leaf]])
        axes.set(xlabel=axis, xlim=(0, None), ylim=(-1, len(leaves)))
        axes.spines["left"].set_visible(False)
    return svg.getvalue()


def components(points: Array, shares: Array, table: Frequencies) -> str:
    svg = io.StringIO()
    with _drawing(6, svg) as axes:
        colours = _colours(table.authors)
        drawn = [
            axes.scatter(*points[np.equal(table.authors, author)].T, color=colour, marker=marker)
            for (author, colour), marker in zip(colours.items(), cycle(_MARKERS))
        ]
        if len(points) <= _MOST_LABELS:
            for name, point in zip(table.names, points, strict=True):
                axes.annotate(
                    printable(name), point, (4, 2), textcoords="offset points", fontsize=7
                )
        names = [printable(author) or "no author" for author in colours]
        axes.legend(drawn, names, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        axes.set(xlabel=f"First component ({shares[0]:.0%})", ylabel=f"Second ({shares[1]:.0%})")
    return svg.getvalue()


def contrast(scores: Mapping[str, float], first: str, second: str) -> str:
    ranked = list(scores)
    words = list(dict.fromkeys(ranked[:_ZETA_WORDS] + ranked[-_ZETA_WORDS:]))[::-1]
    svg = io.StringIO()
    with _drawing(1 + 0.18 * len(words), svg) as axes:
        axes.barh(words, [scores[w] for w in words], color=[_COLOURS[scores[w] < 0] for w in words])
        axes.set_xlabel(printable(f"← {second} prefers it      Zeta      {first} prefers it →"))
    return svg.getvalue()


def along(rolled: Rolled) -> str:
    svg, colours = io.StringIO(), _colours(rolled.authors)
    best = (-rolled.scores.max(axis=0)).argsort()[:_ROLLED_AUTHORS]
    with _drawing(3.5, svg) as axes:
        lines = [
            axes.plot(
                rolled.middles, rolled.scores[:, at], dash, color=colours[rolled.authors[at]]
            )[0]
            for at, dash in zip(best, _DASHES, strict=False)
        ]
        names = [printable(rolled.authors[at]) for at in best]
        axes.legend(lines, names, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        axes.set(xlabel="Word at the middle of the window", ylabel="Score")
    return svg.getvalue()
