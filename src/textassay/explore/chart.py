"""Lines and labels on two axes, as SVG. A plotting library would cost more than the analysis."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from textassay.report.safe import printable
from textassay.report.templating import render

INK = "#333333"
ROW_HEIGHT = 16

# In pixels, but for the last.
_WIDTH, _MARGIN, _AXIS_ROOM, _LETTER_WIDTH, _MOST_TICKS = 560, 20, 56, 7.5, 8


class Chart:
    """The axes take in all of `xs` and `ys`. `beside` are the texts that need room at the left."""

    def __init__(
        self, xs: ArrayLike, ys: ArrayLike, height: int, beside: Iterable[str] = ()
    ) -> None:
        self._xs, self._ys, self._height = _range(xs), _range(ys), height
        self._left = max(_AXIS_ROOM + _MARGIN, _room(beside))
        self._width: float = self._left + _WIDTH + _MARGIN
        self._strokes: list[tuple[str, str, float, str]] = []
        self._labels: list[tuple[float, float, str, str, str, int]] = []

    def line(
        self,
        points: Iterable[tuple[float, float]],
        colour: str = INK,
        thickness: float = 1,
        dashes: str = "none",
    ) -> None:
        self._stroke([(self._x(x), self._y(y)) for x, y in points], colour, thickness, dashes)

    def point(self, x: float, y: float, marker: str, colour: str, name: str = "") -> None:
        self._label(self._x(x), self._y(y), marker, "middle", colour)
        if name:
            self._label(self._x(x) + 8, self._y(y), name, "start", INK)

    def name_row(self, y: float, name: str, colour: str = INK) -> None:
        self._label(self._left - 4, self._y(y), name, "end", colour)

    def legend(self, entries: Sequence[tuple[str, str]], gap: float = _MARGIN) -> None:
        """Texts with their colours, at the right."""
        left = self._left + _WIDTH + gap
        for row, (text, colour) in enumerate(entries):
            self._label(left, _MARGIN + row * ROW_HEIGHT, text, "start", colour)
        self._width = left + _room(text for text, _ in entries)

    def svg(self, x_title: str, y_title: str | None = None) -> str:
        """Without a title, the upright axis is not drawn."""
        left, bottom = self._left, _MARGIN + self._height
        self._stroke([(left, bottom), (left + _WIDTH, bottom)])
        for tick in _ticks(*self._xs):
            self._stroke([(self._x(tick), bottom), (self._x(tick), bottom + 4)])
            self._label(self._x(tick), bottom + 14, f"{tick:,.10g}")
        self._label(left + _WIDTH / 2, bottom + 36, x_title)
        if y_title:
            self._stroke([(left, _MARGIN), (left, bottom)])
            for tick in _ticks(*self._ys):
                self._stroke([(left - 4, self._y(tick)), (left, self._y(tick))])
                self._label(left - 8, self._y(tick), f"{tick:,.10g}", "end")
            self._label(left - _AXIS_ROOM, bottom - self._height / 2, y_title, angle=-90)
        height = max(bottom + _AXIS_ROOM, max(y for _, y, *_ in self._labels) + _MARGIN)
        return render(
            "figure.svg",
            width=self._width,
            height=height,
            strokes=self._strokes,
            labels=self._labels,
        )

    def _x(self, value: float) -> float:
        low, high = self._xs
        return round(self._left + _WIDTH * float(value - low) / (high - low), 1)

    def _y(self, value: float) -> float:
        low, high = self._ys
        return round(_MARGIN + self._height * float(high - value) / (high - low), 1)

    def _stroke(
        self,
        pixels: Iterable[tuple[float, float]],
        colour: str = INK,
        thickness: float = 1,
        dashes: str = "none",
    ) -> None:
        self._strokes.append(
            ("M" + " ".join(f"{x},{y}" for x, y in pixels), colour, thickness, dashes)
        )

    def _label(
        self,
        x: float,
        y: float,
        text: str,
        anchor: str = "middle",
        colour: str = INK,
        angle: int = 0,
    ) -> None:
        self._labels.append((x, y, printable(text), anchor, colour, angle))


def _range(values: ArrayLike) -> tuple[float, float]:
    low, high = float(np.min(values)), float(np.max(values))
    return (low, high) if high - low > 1e-9 else (low, low + 1)


def _room(texts: Iterable[str]) -> float:
    # Chinese and Japanese letters are twice as wide.
    widths = (sum(1 + (letter > "\u2e80") for letter in printable(text)) for text in texts)
    return _MARGIN + _LETTER_WIDTH * max(widths, default=0)


def _ticks(low: float, high: float) -> list[float]:
    """Round numbers within the range."""
    least = (high - low) / _MOST_TICKS
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    return [step * number for number in range(math.ceil(low / step), math.floor(high / step) + 1)]
