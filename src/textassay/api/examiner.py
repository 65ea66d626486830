"""Run the checks that a request asks for, a batch of documents at a time."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Unpack

from textassay.checks.detector import AnyDetector
from textassay.checks.selection import SHIPPED, check_names, select_detectors, shipped_detector
from textassay.core.batching import batched
from textassay.core.catalogue import CHECKS
from textassay.core.document import Document, Region, Unreadable
from textassay.core.errors import InputError, UsageError
from textassay.core.parallel import in_order
from textassay.core.report import Finding, ModelVersion, Report
from textassay.features.ignoring import Ignored
from textassay.io.given import Inputs, given_documents
from textassay.io.options import Folder, Options
from textassay.runtime.loading import require_neural
from textassay.store.folder import load_model
from textassay.text.view import View, gather

if TYPE_CHECKING:
    from textassay.checks.authorship.check import AuthorshipCheck
    from textassay.checks.sources.check import SourcesCheck

_BATCH_CHARACTERS = 300_000


class _Examined(NamedTuple):
    """A report without its text, which a worker need not send back.

    `regions` are the document's new ones, if `ignore` changed them.
    """

    regions: tuple[Region, ...]
    words: int
    language: str | None
    findings: tuple[Finding, ...]

    def report(self, document: Document) -> Report:
        document = replace(document, regions=self.regions) if self.regions else document
        return Report(document, self.words, self.language, self.findings)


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
        if "sources" in self.checks or any(detector.is_neural for detector in self.detectors):
            workers = 1
        for batch, examined in in_order(self._examined, batches, workers):
            reports = self._with_sources(list(map(_Examined.report, examined, _readable(batch))))
            yield from (Report(d) if isinstance(d, Unreadable) else next(reports) for d in batch)

    def _examined(self, batch: Sequence[Document | Unreadable]) -> list[_Examined]:
        """By every check but `sources`."""
        documents = _readable(batch)
        if not (views := [View(self._ignored(document)) for document in documents]):
            return []
        gather(views)
        examined = []
        for document, view, *found in zip(documents, views, *self._findings(views), strict=True):
            regions = () if view.document is document else view.document.regions
            examined.append(_Examined(regions, view.word_count, view.language, tuple(found)))
        return examined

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
        documents = _readable(report.document for report in reports)
        unasked = self._options.get("only") is None
        wanted = ["sources" in self.checks or (unasked and bool(d.sources)) for d in documents]
        chosen = list(compress(documents, wanted))
        checked = iter(self._sources.examine(chosen, self._rate) if chosen else ())
        for report, is_wanted in zip(reports, wanted, strict=True):
            if is_wanted:
                report = replace(report, findings=(*report.findings, next(checked)))
            yield report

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
