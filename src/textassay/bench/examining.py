"""Run one check as a user would."""

from typing import Any

from textassay.api.functions import examine_many
from textassay.core.report import Finding
from textassay.io.given import Inputs


def findings_of(check: str, documents: Inputs, **options: Any) -> list[Finding]:
    return [report.findings[0] for report in examine_many(documents, only=check, **options)]


def found(findings: list[Finding]) -> list[bool]:
    return [finding.outcome == "found" for finding in findings]
