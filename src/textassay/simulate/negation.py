"""Delete some negations, and add as many where a language model expects them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from textassay.core.document import Document
from textassay.io.datasets import Row
from textassay.runtime.generator import NEGATIONS, generator_model
from textassay.simulate.records import Plan, Skipped
from textassay.text.arrays import Array

PLACES, _LEAST_WORDS, _APART_CHARACTERS = 100, 100, 30

# Mid-sentence and in lower case, and never after an article, which would have to change.
_AFTER_A_WORD = r"(?<=\w)(?<!\b[Aa])(?<!\b[Aa]n)"
_DELETABLE = re.compile(rf"{_AFTER_A_WORD} (?:not|no)(?= \w)")
_GAP = re.compile(rf"{_AFTER_A_WORD} (?=([a-z]+))")
_NEGATIVE = re.compile(r"\b(?:not|no|never|cannot)\b|n['’]t\b", re.IGNORECASE)


def negate(documents: Sequence[Document], plan: Plan) -> Iterator[Row | Skipped]:
    for document in documents:
        text, half = document.text, plan.edits // 2
        deletable = [match.span() for match in _DELETABLE.finditer(text)]
        if len(text.split()) < _LEAST_WORDS:
            yield Skipped(document.id, f"under {_LEAST_WORDS} words")
        elif len(deletable) < half:
            yield Skipped(document.id, f"fewer than {half} negations to delete")
        elif len(added := _additions(text, plan)) < half:
            yield Skipped(document.id, "too few places for a negation")
        else:
            deleted = [(*span, "") for span in Random(plan.seed_for(text)).sample(deletable, half)]
            altered, spans = _edited(text, deleted + added)
            yield plan.record(document, altered, "false", spans)
            if plan.controls:
                yield plan.record(document, text, "true", [])


def sampled_places(text: str, seed: int) -> list[tuple[int, str]]:
    """Spaces with the word after each, away from any negation."""
    gaps = [
        (gap.start(), gap[1])
        for gap in _GAP.finditer(text)
        if not _NEGATIVE.search(
            text, max(0, gap.start() - _APART_CHARACTERS), gap.end() + _APART_CHARACTERS
        )
    ]
    return sorted(Random(seed).sample(gaps, min(PLACES, len(gaps))))


def _additions(text: str, plan: Plan) -> list[tuple[int, int, str]]:
    places = sampled_places(text, plan.seed_for(text))
    if not places:
        return []
    scores = _scores(plan.generator, text, tuple(places))
    chosen: list[tuple[int, int, str]] = []
    for best in (-scores.max(axis=1)).argsort(kind="stable"):
        space = places[best][0]
        if all(abs(space - other) > _APART_CHARACTERS for other, *_ in chosen):
            chosen.append((space, space, f" {NEGATIONS[scores[best].argmax()]}"))
    return chosen[: plan.edits // 2]


@lru_cache(maxsize=1024)
def _scores(generator: str, text: str, places: tuple[tuple[int, str], ...]) -> Array:
    # In float32, since bfloat16 would change some choices.
    return generator_model(generator, False).negation_scores(text, places)


def _edited(text: str, edits: list[tuple[int, int, str]]) -> tuple[str, list[tuple[int, int]]]:
    """A span covers an added word, or the word that followed a deleted one."""
    altered, spans, position = "", [], 0
    for start, end, new in sorted(edits):
        altered += text[position:start]
        word = new.strip() or text[end:].split(maxsplit=1)[0]
        spans.append((len(altered) + 1, len(altered) + 1 + len(word)))
        altered, position = altered + new, end
    return altered + text[position:], spans
