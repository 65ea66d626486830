"""The functions that users' programs call."""

import os
from collections.abc import Iterator
from typing import Unpack

from textassay.api.examiner import Examiner
from textassay.core.catalogue import VERIFICATION
from textassay.core.document import Unreadable
from textassay.core.errors import UsageError
from textassay.core.report import Report
from textassay.io.given import SIDE_INPUTS, Input, Inputs, given_documents
from textassay.io.options import Options

_LONGEST_PATH = 1000


def examine(document: Input, **options: Unpack[Options]) -> Report:
    """Examine one document: a `str` is the text itself, and a `Path` is a file to read.

    Raises `InputError` if it cannot be read.
    """
    examiner = _examiner(options)
    documents = given_documents([document])
    first = next(documents)
    if next(documents, None) is not None:
        raise UsageError(f"{document} holds more than one document. Use examine_many.")
    if isinstance(first, Unreadable):
        raise first.error
    return next(examiner.reports([first]))


def examine_many(documents: Inputs, **options: Unpack[Options]) -> Iterator[Report]:
    """Yield one report for each document, in order, holding only a small batch in memory.

    A `Path` may hold many documents. One that cannot be read gets a report with an `error`.
    """
    return _examiner(options).reports(documents)


def attribute(document: Input, **options: Unpack[Options]) -> Report:
    """Which of the `known` authors wrote it, if any?"""
    options["only"], options["method"] = "authorship", options.get("method") or "linear"
    return examine(document, **options)


def verify(document: Input, **options: Unpack[Options]) -> Report:
    """Did the writer of the `known` texts write it?"""
    options["only"], options["method"] = "authorship", VERIFICATION
    return examine(document, **options)


def _examiner(options: Options) -> Examiner:
    """Not in `Examiner` itself: the page's users must not learn which files exist."""
    for name in SIDE_INPUTS:
        given = options.get(name)
        for item in given if isinstance(given, list | tuple) else [given]:
            if isinstance(item, str) and len(item) < _LONGEST_PATH and os.path.lexists(item):
                raise UsageError(
                    f"In `{name}`, a str is the text itself, and {item!r} names a file or folder. "
                    f"Write Path({item!r}), or Document({item!r}) for those very words."
                )
    return Examiner(**options)
