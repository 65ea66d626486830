"""Measure a saved model as a user would run it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from textassay.api.functions import examine_many
from textassay.core.report import Finding
from textassay.stats.intervals import describe_share
from textassay.store.folder import load_model
from textassay.train.samples import Sample


def findings(folder: Path, tested: Sequence[Sample]) -> list[Finding]:
    documents = (sample.view.document for sample in tested)
    reports = examine_many(documents, only=load_model(folder).check, model=folder)
    return [report.findings[0] for report in reports]


def flagged(results: Sequence[Finding]) -> str:
    """A withheld verdict stays in the total, so it counts as a miss."""
    outcomes = Counter(finding.outcome for finding in results)
    withheld = outcomes["inconclusive"] + outcomes["not_applicable"]
    share = describe_share(outcomes["found"], len(results))
    return f"{share}; {withheld:,} withheld" if withheld else share


def flagged_by_kind(folder: Path, tested: Sequence[Sample]) -> dict[str, str]:
    """The share flagged of each label, and of each kind within it."""
    kinds: dict[str, set[str]] = {}
    for sample in tested:
        kinds.setdefault(sample.label, set()).add(sample.kind)
    groups: dict[str, list[Finding]] = {}
    for sample, finding in zip(tested, findings(folder, tested), strict=True):
        groups.setdefault(sample.label, []).append(finding)
        if len(kinds[sample.label]) > 1:
            groups.setdefault(f"{sample.label}: {sample.kind}", []).append(finding)
    return {f"flagged, {name}": flagged(groups[name]) for name in sorted(groups)}
