"""Read documents from any input."""

import hashlib
import io
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from textassay.core.document import Document, Unreadable
from textassay.core.errors import InputError
from textassay.io.formats import HEAD_BYTES, PLAIN, Format, is_zip, recognise
from textassay.io.limits import (
    MOST_FILE_BYTES,
    MOST_TEXT_BYTES,
    check_size,
    read_up_to,
    refusal_of_length,
)
from textassay.io.records import Listed, Record, listed_source, record_document
from textassay.io.refusals import damaged, failure, refuse
from textassay.io.settings import Settings
from textassay.io.sources import Source, find_sources
from textassay.text.structure import structure


def read(
    *inputs: str | os.PathLike[str],
    encoding: str | None = None,
    text_column: str | None = None,
    password: str | None = None,
) -> Iterator[Document | Unreadable]:
    """Yield the documents in files, folders and archives; `"-"` is standard input.

    What cannot be read is yielded as an `Unreadable`, in its place, and the rest go on.
    """
    return iter(Reading(inputs, Settings(encoding, text_column, password)))


class Reading:
    """The documents in some inputs, and how far through their bytes the reading has come.

    `announce` is told of each file or member before it is opened, and may refuse it.
    """

    def __init__(
        self,
        inputs: Iterable[str | os.PathLike[str] | Source | Unreadable],
        settings: Settings,
        announce: Callable[[Source], None] = lambda _: None,
    ) -> None:
        self.settings, self._announce = settings, announce
        self._sources = [
            source
            for given in inputs
            for source in (
                [given] if isinstance(given, Source | Unreadable) else find_sources(given)
            )
        ]
        self.total_bytes = sum(s.size for s in self._sources if isinstance(s, Source))
        self.bytes_read = 0

    @property
    def paths(self) -> list[str]:
        """The files that the inputs name, readable or not."""
        return [str(source.origin.path) for source in self._sources]

    def __iter__(self) -> Iterator[Document | Unreadable]:
        for source in self._sources:
            before = self.bytes_read
            for item, position in self._read(source):
                self.bytes_read = max(self.bytes_read, before + position)
                yield item
            self.bytes_read = before + (source.size if isinstance(source, Source) else 0)

    def _read(self, source: Source | Unreadable) -> Iterator[tuple[Document | Unreadable, int]]:
        """Each document, with the place in the source that was reached for it."""
        if isinstance(source, Unreadable):
            yield source, 0
            return
        format = PLAIN
        try:
            self._announce(source)
            with source.open() as opened:
                format, stream = _recognised(source, opened)
                has_places = source.size and stream.seekable()
                for item in self._contents(source, format, stream):
                    yield item, stream.tell() if has_places else 0
        except InputError as error:
            yield refuse(source.name, source.origin, error), 0
        # A parser that meets a damaged file may raise anything, and the other files must go on.
        except Exception as error:
            from_system = isinstance(error, OSError) and error.errno
            cause = failure(error) if from_system else damaged(format.name)  # type: ignore[arg-type]
            cause.__cause__ = error
            yield refuse(source.name, source.origin, cause), 0

    def _contents(
        self, source: Source, format: Format, stream: Any
    ) -> Iterator[Document | Unreadable]:
        reader = format.load()
        if format.holds == "files":
            for member in reader(source, stream, self.settings):
                yield from (item for item, _ in self._read(member))
        elif format.holds == "records":
            yield from self._records(source, reader(stream, self.settings))
        else:
            most = MOST_TEXT_BYTES if format.holds == "text" else MOST_FILE_BYTES
            check_size(source.size, most)
            data = read_up_to(stream, most)
            document = reader(data, self.settings)
            yield refusal_of_length(document.text, source.name, source.origin) or replace(
                document,
                id=source.name,
                origin=source.origin,
                regions=structure(document.text, document.regions),
                author=source.author,
                sha256=hashlib.sha256(data).hexdigest(),
            )

    def _records(
        self, source: Source, records: Iterable[Record | Listed]
    ) -> Iterator[Document | Unreadable]:
        empty = True
        for record in records:
            empty = False
            if isinstance(record, Listed):
                yield from (item for item, _ in self._read(listed_source(source, record)))
            else:
                yield record_document(source, record, self.settings.text_column)
        if empty:
            raise InputError("empty_input", "it holds no records. Check that it is the right file.")


def _recognised(source: Source, opened: Any) -> tuple[Format, Any]:
    stream: Any = opened if isinstance(opened, io.BufferedReader) else io.BufferedReader(opened)
    head = stream.peek(HEAD_BYTES)[:HEAD_BYTES]
    # A pipe cannot seek, and a packed member seeks back only by unpacking again from its start.
    if is_zip(head) and (source.depth or not stream.seekable()):
        stream = _in_memory(source, stream)
    format = recognise(source.inner_name or source.name, head, stream)
    return format, _in_memory(source, stream) if format.seeks and not stream.seekable() else stream


def _in_memory(source: Source, stream: Any) -> io.BytesIO:
    check_size(source.size, MOST_FILE_BYTES)
    return io.BytesIO(read_up_to(stream, MOST_FILE_BYTES))
