"""Texts to compare with, and when a comparison would mean nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from textassay.core.document import Unreadable
from textassay.core.errors import UsageError
from textassay.core.progress import tracked
from textassay.features.genre import genre_marks
from textassay.features.ignoring import Ignored
from textassay.io.given import Inputs, given_documents
from textassay.text.arrays import Array, row_slices
from textassay.text.language import language_name
from textassay.text.plural import counted
from textassay.text.view import View, by_batch

LEAST_WORDS = 50

_LANGUAGE_SAMPLE = 30


@dataclass(frozen=True, eq=False)
class Corpus:
    """`failures` names the texts that could not be read, and `remarks` what else was left out."""

    views: Sequence[View]
    failures: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()

    @cached_property
    def marks(self) -> Array:
        return genre_marks(self.views)

    @cached_property
    def languages(self) -> Counter[str | None]:
        sample = self.views[:: -(-len(self.views) // _LANGUAGE_SAMPLE)]
        return Counter(view.language for view in sample)

    @cached_property
    def fingerprints(self) -> list[int]:
        return fingerprints(self.views)

    @cached_property
    def word_counts(self) -> list[int]:
        return [view.word_count for view in self.views]

    @cached_property
    def by_author(self) -> dict[str, "Corpus"]:
        texts: dict[str, list[View]] = {}
        for view in self.views:
            if view.document.author:
                texts.setdefault(view.document.author, []).append(view)
        return {author: Corpus(own, remarks=self.remarks) for author, own in texts.items()}

    @cached_property
    def _ids(self) -> dict[int, str]:
        return {key: v.document.id for key, v in zip(self.fingerprints, self.views, strict=True)}

    def with_authors(self) -> "Corpus":
        named = [view for view in self.views if view.document.author]
        if not (others := len(self.views) - len(named)):
            return self
        remark = f"Left out of --known: {counted(others, 'text')} without an author."
        return Corpus(named, self.failures, (*self.remarks, remark))

    def repeat_of(self, fingerprint: int) -> str | None:
        """Why a text with this fingerprint gets no verdict, if one here has the very same words."""
        same = self._ids.get(fingerprint)
        return same and f"This very text is among the known ones, as {same}. Leave it out of them."

    def other_language(self, view: View, name: str = "known texts") -> str | None:
        if view.language in self.languages:
            return None
        ((usual, _),) = self.languages.most_common(1)
        return (
            f"The text reads as {language_name(view.language)}, and the {name} as "
            f"{language_name(usual)}. Style cannot be compared across languages."
        )


def read_corpus(
    inputs: Inputs, option: str, ignored: Ignored, needs_authors: bool = False
) -> Corpus:
    """A text that occurs twice is kept once."""
    given = []
    failures, left_out = [], Counter[str]()
    for document in tracked(given_documents(inputs, option), f"Reading --{option}"):
        if isinstance(document, Unreadable):
            failures.append(document.error.message)
        elif needs_authors and not document.author:
            left_out["without an author"] += 1
        else:
            given.append(View(ignored(document)))
    views: dict[tuple[str | None, int], View] = {}
    for view, fingerprint in zip(given, fingerprints(given), strict=True):
        if view.word_count < LEAST_WORDS:
            left_out[f"of under {LEAST_WORDS} words"] += 1
        else:
            views.setdefault((view.document.author, fingerprint), view)
    remarks = [
        f"Left out of --{option}: {counted(n, 'text')} {why}." for why, n in left_out.items()
    ]
    if not views:
        remedy = " Give each author a folder, or name the files Author_Title.txt." * needs_authors
        raise UsageError(
            " ".join([f"--{option} has no usable text.", *remarks, *failures[:3]]) + remedy
        )
    remarks += [f"A text of --{option} could not be read. {failure}" for failure in failures]
    return Corpus(list(views.values()), tuple(failures), tuple(remarks))


def fingerprints(views: Sequence[View]) -> list[int]:
    """Equal for texts that have the very same words."""
    return by_batch(
        views,
        lambda batch: [
            hash(batch.words.ids[own].tobytes()) for own in row_slices(batch.word_bounds)
        ],
    )
