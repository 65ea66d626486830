"""From documents to stylo's table of word frequencies."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from textassay.core.document import Document, RegionKind
from textassay.explore.settings import Settings
from textassay.features.events import written_events
from textassay.features.spec import Channel, Spec
from textassay.features.table import PRONOUNS, FeatureTable
from textassay.text.arrays import Array
from textassay.text.view import View

# stylo counts the whole file. Running heads are not in the files that it reads.
_COUNTED: tuple[RegionKind, ...] = ("body", "quotation", "note", "caption", "reference")
_TABLE_WORDS = 5000


@dataclass(frozen=True, slots=True)
class Text:
    name: str
    author: str
    view: View

    @property
    def words(self) -> list[str]:
        (written,) = written_events([self.view], "stylo-words", ("lower",))
        text, events = written.text, written.events
        return [
            text[a:b] for a, b in zip(events.starts.tolist(), events.ends.tolist(), strict=True)
        ]


@dataclass(frozen=True, slots=True)
class Frequencies:
    """`percents` has a row for each of `names`, and a column for each of `words`."""

    names: list[str]
    authors: list[str]
    words: list[str]
    percents: Array

    def chosen(self, settings: Settings, wordlist: Sequence[str] | None) -> "Frequencies":
        columns = {word: column for column, word in enumerate(self.words)}
        spread = 100 * (self.percents > 0).mean(axis=0)
        kept = [
            word
            for word in dict.fromkeys(wordlist or self.words)
            if word in columns
            and spread[columns[word]] >= settings.culling - 1e-9
            and not (settings.delete_pronouns and word in PRONOUNS)
        ][: max(_TABLE_WORDS, settings.sizes[-1])]
        return Frequencies(
            self.names, self.authors, kept, self.percents[:, [columns[w] for w in kept]]
        )


def named_texts(documents: Iterable[Document]) -> list[Text]:
    texts: dict[str, Text] = {}
    for document in documents:
        name = document.id if document.origin.row else PurePosixPath(document.id).stem
        if document.author and not name.startswith(f"{document.author}_"):
            name = f"{document.author}_{name}"
        name = name if name not in texts else f"{name}_{len(texts) + 1}"
        texts[name] = Text(name, document.author or "", View(document, _COUNTED))
    return list(texts.values())


def samples(texts: Iterable[Text], settings: Settings) -> Iterator[Text]:
    random, size = np.random.default_rng(abs(settings.seed)), settings.sample_size
    for text in texts:
        if not size:
            yield text
        elif len(words := text.words) >= size:
            cut = (words[at : at + size] for at in range(0, len(words) - size + 1, size))
            drawn = (
                random.choice(words, size, replace=False).tolist()
                for _ in range(settings.random_samples or 0)
            )
            for number, sample in enumerate(drawn if settings.random_samples else cut, start=1):
                yield Text(f"{text.name}_{number}", text.author, View(" ".join(sample)))


def count_words(texts: Sequence[Text]) -> Frequencies:
    views = [text.view for text in texts]
    table = FeatureTable.learn(Spec((Channel("stylo-words", (1,), 4 * _TABLE_WORDS),)), views)
    words = [word.replace("'", "^") for word in table.names(np.arange(table.width), views)]
    percents = 100 * table.frequencies(views, np.float64)
    return Frequencies(
        [text.name for text in texts], [text.author for text in texts], words, percents
    )
