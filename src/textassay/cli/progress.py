"""Write results while a progress bar shows how far the reading has come."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

from textassay.cli import SOME_FAILED, complain
from textassay.core import progress
from textassay.core.document import Document, Unreadable
from textassay.io.reading import Reading


class Progress:
    """The bar appears only on a terminal, and only once the work has lasted a second."""

    def __init__(self, reading: Reading) -> None:
        self.status = 0
        self._reading = reading
        self._bar: Any = None
        if sys.stderr.isatty():
            self._bar = progress.bar(total=reading.total_bytes or None, unit="B", unit_scale=True)

    def note(self, document: Document | Unreadable) -> None:
        """Report a document that could not be read, or only in part."""
        if isinstance(document, Unreadable):
            self.fail(document.error.message)
            return
        for notice in document.notices:
            self._clear()
            complain(f"{document.origin.describe()}: {notice}")

    def readable(self) -> Iterator[Document]:
        for document in self._reading:
            self.note(document)
            if isinstance(document, Document):
                yield document

    def fail(self, message: str) -> None:
        self.status = SOME_FAILED
        self._clear()
        complain(message)

    def write(self, pieces: Iterable[str]) -> None:
        shares_the_terminal = sys.stdout.isatty()
        try:
            for piece in pieces:
                if shares_the_terminal:
                    self._clear()
                sys.stdout.write(piece)
                if self._bar is not None:
                    self._bar.update(self._reading.bytes_read - self._bar.n)
                    if shares_the_terminal and self._showing:
                        self._bar.refresh()
        finally:
            if self._bar is not None:
                self._bar.close()

    @property
    def _showing(self) -> bool:
        return self._bar is not None and self._bar.format_dict["elapsed"] >= self._bar.delay

    def _clear(self) -> None:
        if self._showing:
            self._bar.clear()
