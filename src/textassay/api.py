"""Examine documents. The command, the page and users' programs all come through here."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, Unpack

from textassay.checks.detector import AnyDetector
from textassay.checks.selection import SHIPPED, check_names, select_detectors, shipped_detector
from textassay.core.batching import batched
from textassay.core.catalogue import CHECKS, VERIFICATION
from textassay.core.document import Document, Region, Unreadable
from textassay.core.errors import InputError, UsageError
from textassay.core.parallel import in_order
from textassay.core.report import Finding, ModelVersion, Report
from textassay.features.ignoring import Ignored
from textassay.io.given import SIDE_INPUTS, Input, Inputs, given_documents
from textassay.io.options import Folder, Options
from textassay.runtime.loading import require_neural
from textassay.store.folder import load_model
from textassay.text.view import View, gather

if TYPE_CHECKING:
    from textassay.checks.authorship.check import AuthorshipCheck
    from textassay.checks.sources.check import SourcesCheck

# A document's regions if `ignore` changed them, its words, its language and its findings.
_Examined: TypeAlias = tuple[tuple[Region, ...], int, str | None, tuple[Finding, ...]]

_BATCH_CHARACTERS, _LONGEST_PATH = 300_000, 1000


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


def _examiner(options: Options) -> "Examiner":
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


class Examiner:
    """A set of `Options`, checked and with their models loaded.

    `failures` names each source, known text or impostor that could not be read.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        if unknown := sorted(options.keys() - Options.__optional_keys__):
            raise TypeError(f"There is no option named {unknown[0]!r}.")
        self._options, self._rate = options, options.get("false_alarms")
        if self._rate is not None and (isinstance(self._rate, str) or not 0 < self._rate < 0.5):
            raise UsageError(
                f"--false-alarms is a share above 0 and below 0.5, not {self._rate!r}. "
                "For 1 in 100, write 0.01; the command takes 1% too."
            )
        if options.get("index") is not None and options.get("sources") is None:
            raise UsageError("--index keeps an index of --sources. Name the sources too.")
        given = {name: value is not None for name, value in options.items()}
        self.checks = check_names(options.get("only"), given)
        self.detectors = _detectors(self.checks, options)
        self._ignored = ignored(options.get("ignore") or ())
        self.failures: tuple[str, ...] = ()
        if "authorship" in self.checks:
            self.failures += self._authorship.failures
        if "sources" in self.checks:
            require_neural("Checking against sources")
            self.failures += self._sources.failures

    @property
    def models(self) -> list[ModelVersion]:
        """The stored models that it uses."""
        others = {"authorship": "authorship-impostors", "sources": "sources-entailment"}
        folders = (SHIPPED / others[check] for check in self.checks if check in others)
        return [*(d.version for d in self.detectors), *(load_model(f).version for f in folders)]

    def reports(self, documents: Inputs, workers: int = 1) -> Iterator[Report]:
        """With `workers`, a long run forks. Only a program that runs no threads may ask for it."""
        batches = batched(given_documents(documents), _characters, _BATCH_CHARACTERS)
        # A neural model has threads of its own.
        is_neural = (
            any(detector.is_neural for detector in self.detectors) or "sources" in self.checks
        )
        for batch, results in in_order(self._examined, batches, 1 if is_neural else workers):
            reports = (
                Report(replace(d, regions=regions) if regions else d, words, language, findings)
                for d, (regions, words, language, findings) in zip(
                    _readable(batch), results, strict=True
                )
            )
            finished = self._with_sources(list(reports))
            yield from (Report(d) if isinstance(d, Unreadable) else next(finished) for d in batch)

    def _examined(self, batch: Sequence[Document | Unreadable]) -> list[_Examined]:
        """All but the sources. It leaves out the texts, which a worker need not send back."""
        documents = _readable(batch)
        views = [View(self._ignored(document)) for document in documents]
        gather(views)
        rows = zip(documents, views, *self._findings(views), strict=True) if views else iter(())
        return [
            (
                () if view.document is d else view.document.regions,
                view.word_count,
                view.language,
                tuple(found),
            )
            for d, view, *found in rows
        ]

    def _findings(self, views: Sequence[View]) -> Iterator[Sequence[Finding]]:
        profiles = self._options.get("profiles", False)
        found = {d.check: d.examine(views, self._rate, profiles) for d in self.detectors}
        yield from found.values()

        def disguised() -> list[bool]:
            detector = shipped_detector("disguise", CHECKS["disguise"].methods[0])
            return [f.outcome == "found" for f in found.get("disguise") or detector.examine(views)]

        if "authorship" in self.checks:
            yield self._authorship.examine(views, self._rate, disguised)

    def _with_sources(self, reports: list[Report]) -> Iterator[Report]:
        """Unless `only` rules it out, a record that brings sources is checked against them."""
        documents, unasked = (
            _readable(r.document for r in reports),
            self._options.get("only") is None,
        )
        wanted = ["sources" in self.checks or (unasked and bool(d.sources)) for d in documents]
        chosen = list(compress(documents, wanted))
        checked = iter(self._sources.examine(chosen, self._rate) if chosen else ())
        for report, is_wanted in zip(reports, wanted, strict=True):
            yield (
                replace(report, findings=(*report.findings, next(checked))) if is_wanted else report
            )

    @cached_property
    def _authorship(self) -> "AuthorshipCheck":
        from textassay.checks.authorship.check import AuthorshipCheck

        options, method = self._options, self._options.get("method")
        return AuthorshipCheck(
            options.get("known"),
            options.get("impostors"),
            method and method.strip().lower(),
            options.get("features"),
            options.get("closed_set", False),
            self._ignored,
        )

    @cached_property
    def _sources(self) -> "SourcesCheck":
        from textassay.checks.sources.check import SourcesCheck

        options = self._options
        return SourcesCheck(options.get("sources"), options.get("index"), options.get("entailment"))


def ignored(inputs: Inputs) -> Ignored:
    """If one cannot be read, nothing is examined: the prompt would count against the writers."""
    try:
        return Ignored([document.text for document in given_documents(inputs)])
    except InputError as error:
        raise UsageError(f"--ignore {error}") from error


def _detectors(checks: list[str], options: Options) -> list[AnyDetector]:
    folders = _paths(options.get("model"))
    detectors = select_detectors(checks, options.get("method"), folders, options.get("depth"))
    if lists := _paths(options.get("phrases")):
        from textassay.checks.generated_paper import GeneratedPaper
        from textassay.io.phrase_lists import read_phrases

        more = {phrase: usual for path in lists for phrase, usual in read_phrases(path).items()}
        detectors = [
            d.with_phrases(more) if isinstance(d, GeneratedPaper) else d for d in detectors
        ]
    for detector in detectors:
        detector.require()
    return detectors


def _paths(given: Folder | Iterable[Folder] | None) -> list[Path]:
    return list(map(Path, [given] if isinstance(given, str | os.PathLike) else given or []))


def _readable(documents: Iterable[Document | Unreadable]) -> list[Document]:
    return [document for document in documents if isinstance(document, Document)]


def _characters(document: Document | Unreadable) -> int:
    return len(document.text) if isinstance(document, Document) else 0
