"""From the verdicts on a document's statements to its finding."""

import os
from collections.abc import Sequence
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from textassay.checks.evidence import rounded
from textassay.checks.selection import SHIPPED
from textassay.checks.sources.comparing import compare
from textassay.checks.sources.drafts import Draft, look_up
from textassay.checks.sources.judge import Judge, Verdict
from textassay.checks.sources.wording import passage, summary
from textassay.core.document import Document
from textassay.core.errors import UsageError
from textassay.core.report import Finding, ModelVersion
from textassay.io.given import Inputs
from textassay.retrieval.library import open_library
from textassay.runtime.catalogue import ENTAILMENT
from textassay.runtime.loading import require_neural
from textassay.stats.many_tries import ManyTries
from textassay.store.folder import load_model
from textassay.text.regions import overlapping

DEFAULT_RATE = 0.01

_LEAST_QUOTED_WORDS = 5
_MISQUOTED = {
    "altered": "Its quotation is altered.",
    "another_speaker": "The source gives its quotation to another speaker.",
    "absent": "Its quotation is not in the sources.",
}


class SourcesCheck:
    """`failures` names each source of the run that could not be read."""

    def __init__(
        self,
        sources: Inputs | None = None,
        index: str | os.PathLike[str] | None = None,
        entailment: str | os.PathLike[str] | None = None,
    ) -> None:
        self._entailment = os.fspath(entailment or ENTAILMENT)
        self._judge, self._tries, version = shipped_judge()
        self._version = ModelVersion(f"sources/{self._entailment}", version)
        folder = None if index is None else Path(index)
        self._library = None if sources is None else open_library(sources, folder)
        self.failures = self._library.failures if self._library else ()

    def examine(self, documents: Sequence[Document], rate: float | None = None) -> list[Finding]:
        try:
            require_neural("Checking against sources")
        except UsageError as error:
            return [Finding("sources", "not_applicable", str(error), self._version)] * len(
                documents
            )
        drafts = [look_up(document, self._library) for document in documents]
        cases = [case for draft in drafts for case in draft.cases]
        verdicts = map(self._judge.verdict, cases, compare(cases, self._entailment))
        return [
            self._finding(draft, list(islice(verdicts, len(draft.cases))), rate or DEFAULT_RATE)
            for draft in drafts
        ]

    def _finding(self, draft: Draft, verdicts: list[Verdict], rate: float) -> Finding:
        reasons = tuple(draft.remarks)
        if draft.obstacle:
            return Finding(
                "sources", "not_applicable", draft.obstacle, self._version, reasons=reasons
            )
        verdicts = [_held_to_its_quotations(verdict, draft) for verdict in verdicts]
        tries = sum(not verdict.case.copy for verdict in verdicts)
        threshold = self._tries.threshold(tries, rate, self._judge.least_conflict)
        conflicts = [verdict.conflict for verdict in verdicts if verdict.label == "contradicted"]
        is_found = any(conflict > threshold.value for conflict in conflicts)
        return Finding(
            "sources",
            "found" if is_found else "inconclusive" if conflicts else "not_found",
            summary(verdicts, draft.quotations, is_found),
            self._version,
            rounded(1 - overall_support([verdict.support for verdict in verdicts])),
            false_alarms=threshold.false_alarms if self._entailment == ENTAILMENT else None,
            passages=tuple(passage(verdict, draft.document) for verdict in verdicts),
            reasons=reasons,
            quotations=tuple(draft.quotations),
        )


@cache
def shipped_judge() -> tuple[Judge, ManyTries, str]:
    stored = load_model(SHIPPED / "sources-entailment")
    judge, tries = Judge(**stored.parts["judge"]), ManyTries(**stored.parts["calibration"])
    return judge, tries, stored.version.version


def overall_support(supports: Sequence[float]) -> float:
    """The weakest statement alone is too noisy a guide, and the mean hides it."""
    return float(min(supports) + np.mean(supports)) / 2


def _held_to_its_quotations(verdict: Verdict, draft: Draft) -> Verdict:
    """The right sense in the wrong words is not what someone said."""
    if verdict.label != "supported" or verdict.case.copy:
        return verdict
    for quotation in overlapping(draft.quotations, verdict.case.statement.sentence):
        is_long = len(quotation.of(draft.document.text).split()) >= _LEAST_QUOTED_WORDS
        if is_long and (note := _MISQUOTED.get(quotation.status)):
            return Verdict(verdict.case, "unsupported", verdict.support / 2, note=note)
    return verdict
