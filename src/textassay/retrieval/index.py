"""BM25 over passages of the sources, and a table of their whole sentences."""

import hashlib
import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from os.path import realpath
from typing import Any

import bm25s
import numpy as np

from textassay.core.document import Document, Origin, RegionKind
from textassay.io.sources import STANDARD_INPUT
from textassay.text.arrays import Array
from textassay.text.language import is_foreign
from textassay.text.outline import Sentence, outline
from textassay.text.terms import terms

# An abstract or a short article stays whole.
_PASSAGE_TERMS = 250
_EVIDENCE: tuple[RegionKind, ...] = ("body", "quotation", "note", "caption")
_MEANINGLESS = re.compile(r"""["'`*]|[.!]+["']*$""")


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """A source read closely: `terms[i]` belongs to `sentences[i]`."""

    number: int
    document: Document
    sentences: Sequence[Sentence]
    terms: Sequence[frozenset[str]]


@dataclass(frozen=True, slots=True)
class Hit:
    """Sentences `first` to `last`, exclusive, of a source."""

    source: Source
    first: int
    last: int

    @property
    def text(self) -> str:
        return " ".join(s.text for s in self.source.sentences[self.first : self.last])


class Index:
    """`passages` has rows of source, first sentence and last; `places`, of source and sentence.

    `keys` is sorted, and holds a hash of the sentence in each row of `places`: one of its words,
    and one of its terms. `digests` and `foreign` have a row for each source.
    """

    def __init__(
        self, documents: Sequence[Document], tables: Mapping[str, Array], bm25: Any
    ) -> None:
        self.documents, self.tables, self.bm25 = documents, tables, bm25
        self._source = lru_cache(maxsize=512)(self._read)

    @classmethod
    def build(cls, given: Iterable[Document]) -> "Index":
        documents: list[Document] = []
        vocabulary: dict[str, int] = {}
        corpus: list[Sequence[int]] = []
        passages, places, keys, foreign = array("q"), array("q"), array("q"), array("b")
        for number, document in enumerate(given):
            documents.append(document)
            sentences = outline(document, _EVIDENCE).sentences
            foreign.append(is_foreign(" ".join(sentence.text for sentence in sentences[:40])))
            if foreign[-1]:
                continue
            each = [terms(sentence.text) for sentence in sentences]
            for position, sentence in enumerate(sentences):
                places.extend((number, position, number, position))
                keys.extend((sentence_key(sentence.text), _twin_key(each[position])))
            for first, last, found in _passages(each):
                passages.extend((number, first, last))
                corpus.append([vocabulary.setdefault(term, len(vocabulary)) for term in found])
        bm25 = None
        if vocabulary:
            bm25 = bm25s.BM25(k1=1.2, csc_backend="scipy")
            bm25.index((corpus, vocabulary), create_empty_token=False, show_progress=False)
        order = np.argsort(keys, kind="stable")
        tables: dict[str, Array] = {
            "passages": np.reshape(passages, (-1, 3)).astype(np.int32),
            "places": np.reshape(places, (-1, 2)).astype(np.int32)[order],
            "keys": np.asarray(keys, dtype=np.int64)[order],
            "foreign": np.asarray(foreign, dtype=bool),
            "digests": np.array([sentence_key(d.sha256) for d in documents], dtype=np.int64),
        }
        return cls(documents, tables, bm25)

    def search(self, query: Mapping[str, float], most: int, without: Sequence[int]) -> list[Hit]:
        """The passages that best match weighted terms, leaving out the sources numbered."""
        passages = self.tables["passages"]
        scores = np.zeros(len(passages), dtype=np.float32)
        for weight in set(query.values()) if self.bm25 else ():
            ids = self.bm25.get_tokens_ids([term for term in query if query[term] == weight])
            if ids:
                scores += weight * self.bm25.get_scores_from_ids(ids)
        if without:
            scores[np.isin(passages[:, 0], without)] = -1
        best = np.argpartition(-scores, most)[:most] if len(scores) > most else range(len(scores))
        ranked = sorted((i for i in best if scores[i] >= 0), key=lambda i: (-scores[i], i))
        return [Hit(self._source(n), *rest) for n, *rest in passages[ranked].tolist()]

    def copies(self, text: str, most: int, without: Sequence[int]) -> list[Hit]:
        """Where a source has this whole sentence, word for word."""
        return self._keyed(sentence_key(text), most, without)

    def twins(self, text: str, most: int, without: Sequence[int]) -> list[Hit]:
        """Sentences that differ from this one at most in numbers, negations and small words."""
        return self._keyed(_twin_key(terms(text)), most, without)

    def _keyed(self, key: int, most: int, without: Sequence[int]) -> list[Hit]:
        keys = self.tables["keys"]
        rows = self.tables["places"][keys.searchsorted(key) : keys.searchsorted(key, "right")]
        rows = rows[~np.isin(rows[:, 0], without)][:most]
        return [Hit(self._source(number), at, at + 1) for number, at in rows.tolist()]

    def same_file(self, document: Document) -> list[int]:
        """The sources that are this very document. The same text elsewhere is another source."""
        alike = np.flatnonzero(self.tables["digests"] == sentence_key(document.sha256)).tolist()
        return [n for n in alike if _is_same_place(self.documents[n].origin, document.origin)]

    def _read(self, number: int) -> Source:
        document = self.documents[number]
        sentences = outline(document, _EVIDENCE).sentences
        return Source(number, document, sentences, [frozenset(terms(s.text)) for s in sentences])


def sentence_key(text: str) -> int:
    """Blind to case, quotation marks and the full stop, but not to a question mark."""
    plain = _MEANINGLESS.sub("", text).strip().casefold().encode("utf-8", "surrogatepass")
    return int.from_bytes(hashlib.blake2b(plain, digest_size=8).digest(), "little", signed=True)


def _twin_key(found: Iterable[str]) -> int:
    return sentence_key("\0" + " ".join(filter(str.isalpha, found)))


def _is_same_place(one: Origin, other: Origin) -> bool:
    if not (one.path and other.path and (one.member, one.row) == (other.member, other.row)):
        return False
    # Standard input may be any file.
    return STANDARD_INPUT in (one.path, other.path) or realpath(one.path) == realpath(other.path)


def _passages(sentences: Sequence[list[str]]) -> Iterator[tuple[int, int, list[str]]]:
    first, found = 0, []
    for last, sentence in enumerate(sentences, start=1):
        found += sentence
        if len(found) >= _PASSAGE_TERMS or last == len(sentences):
            yield first, last, found
            first, found = last, []
