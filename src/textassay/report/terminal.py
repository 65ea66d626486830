"""Reports in plain sentences, for an editor or teacher."""

import textwrap
from collections.abc import Iterable, Iterator

from textassay.core.catalogue import CHECKS
from textassay.core.report import Finding, Report
from textassay.report.places import excerpt, place
from textassay.report.safe import printable
from textassay.report.statements import statement_lines
from textassay.report.tally import Tally
from textassay.report.wording import CAUTION, PASSAGES, in_full, natural, verdict
from textassay.text.language import language_name
from textassay.text.plural import counted

_PASSAGES_SHOWN = _CANDIDATES_SHOWN = 5


def render_text(reports: Iterable[Report], width: int = 100) -> Iterator[str]:
    tally = Tally()
    for report in reports:
        tally.add(report)
        yield _wrap(_report(report), width)
    if tally.documents > 1:
        yield _wrap(_batch(tally), width)
    if tally.checks:
        yield _wrap([(0, CAUTION)], width).removesuffix("\n")


def _wrap(paragraphs: Iterable[tuple[int, str]], width: int) -> str:
    lines = [
        textwrap.fill(
            printable(text),
            width,
            initial_indent="  " * depth,
            subsequent_indent="  " * depth + "  " * (depth > 0),
            break_long_words=False,
            break_on_hyphens=False,
        )
        for depth, text in paragraphs
    ]
    return "\n".join(lines) + "\n\n"


def _report(report: Report) -> Iterator[tuple[int, str]]:
    document, origin = report.document, report.document.origin
    where = origin.describe() or document.id
    title = f"{document.id} ({where})" if origin.row else where
    if report.error:
        yield 0, title
        yield 1, f"Not examined: {report.error.message.removeprefix(f'{where}: ')}"
        return
    language = f", {language_name(report.language)}" if report.language else ""
    yield 0, f"{title}: {counted(report.words or 0, 'word')}{language}"
    for notice in report.notices:
        yield 1, f"Read in part: {notice}"
    for finding in report.findings:
        yield from _finding(finding, document.text)


def _finding(finding: Finding, text: str) -> Iterator[tuple[int, str]]:
    yield 1, f"{CHECKS[finding.check].title}: {verdict(finding)}. {finding.summary}"
    yield from (
        statement_lines(finding, text) if finding.check == "sources" else _details(finding, text)
    )
    if alarms := finding.false_alarms:
        describe = in_full if finding.outcome == "found" else natural
        yield 2, f"False alarms: {describe(alarms, finding.check)}."


def _details(finding: Finding, text: str) -> Iterator[tuple[int, str]]:
    for label in dict.fromkeys(passage.label for passage in finding.passages):
        own = [passage for passage in finding.passages if passage.label == label]
        strongest = sorted(own, key=lambda passage: -passage.score)[:_PASSAGES_SHOWN]
        for passage in sorted(strongest, key=lambda passage: passage.start):
            note = f" {passage.note}" if passage.note else ""
            yield 2, f"{PASSAGES[label]} ({place(passage)}): “{excerpt(passage.of(text))}”{note}"
        if more := len(own) - len(strongest):
            yield 2, f"And {more:,} more; --format jsonl lists them all."
    if ranked := finding.candidates[:_CANDIDATES_SHOWN]:
        yield 2, f"Ranking: {', '.join(f'{c.author} ({c.score:.3f})' for c in ranked)}."
    for reason in finding.reasons:
        yield 2, f"Why: {reason}"
    if finding.outcome == "found" and finding.score is not None and finding.threshold is not None:
        yield 2, f"Score: {finding.score:.2f}, where a finding needs over {finding.threshold:.2f}."


def _batch(tally: Tally) -> Iterator[tuple[int, str]]:
    unreadable = f", of which {tally.unreadable:,} could not be read" if tally.unreadable else ""
    yield 0, f"{tally.documents:,} documents{unreadable}"
    for check, counts in tally.checks.items():
        yield 1, f"{CHECKS[check].title}: {counts.describe()}"
