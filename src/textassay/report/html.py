"""Reports as HTML: one file to hand on, or the same body within the web page."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from pathlib import PurePath
from typing import Any

from textassay.core.document import Document
from textassay.core.report import Passage, Report
from textassay.report import marking
from textassay.report.tally import Tally
from textassay.report.templating import render

_MOST_AT_ONCE = 50


@dataclass(frozen=True, slots=True)
class _Shown:
    """`alone` rewords a sentence so that it names no other candidate."""

    report: Report
    passages: list[Passage]
    paragraphs: list[list[marking.Piece]]
    alone: Callable[[str], str]


def render_file(reports: Sequence[Report], settings: Mapping[str, Any]) -> str:
    return render("report.html", **_values(reports, settings, range(len(reports))))


def render_body(reports: Sequence[Report], settings: Mapping[str, Any]) -> str:
    """Of very many documents, the overview alone. The page asks for each one that is opened."""
    shown = range(len(reports) if len(reports) <= _MOST_AT_ONCE else 0)
    return render("reports.html", **_values(reports, settings, shown))


def render_one(reports: Sequence[Report], settings: Mapping[str, Any], number: int) -> str:
    """`number` counts from 1."""
    return render("reports.html", **_values(reports, settings, [number - 1], has_overview=False))


def _values(
    reports: Sequence[Report],
    settings: Mapping[str, Any],
    shown: Iterable[int],
    has_overview: bool = True,
) -> dict[str, Any]:
    tally, is_batch = Tally(), len(reports) > 1
    for report in reports if has_overview else ():
        tally.add(report)
    shared = marking.shared_sentences(reports) if is_batch else {}
    return {
        "overview": reports if is_batch and has_overview else (),
        "is_batch": is_batch,
        "documents": [(at + 1, _shown(reports[at], shared)) for at in shown],
        "tally": tally,
        "shared": [(" ".join(run), count) for count, run in groupby(shared, shared.__getitem__)],
        "settings": [(name.replace("_", " "), _setting(value)) for name, value in settings.items()],
        "today": date.today().isoformat(),
        "marking": marking,
    }


def _setting(value: Any) -> str:
    """Without the folders above a file, which name its owner."""
    return (
        ", ".join(PurePath(item).name for item in value) if isinstance(value, list) else str(value)
    )


def _shown(report: Report, shared: Mapping[str, int]) -> _Shown:
    document = report.document
    if not isinstance(document, Document):
        return _Shown(report, [], [], str)
    passages = [passage for finding in report.findings for passage in finding.passages]
    passages = sorted([*passages, *_shared_passages(report, shared)], key=lambda p: p.start)
    others = {c.author for f in report.findings for c in f.candidates} - {document.author}
    names = "|".join(map(re.escape, sorted(others, key=len, reverse=True)))
    return _Shown(
        report,
        passages,
        list(filter(None, marking.paragraphs(document, passages))),
        lambda text: (
            re.sub(rf"(?<!\w)(?:{names})(?!\w)", "another candidate", text) if names else text
        ),
    )


def _shared_passages(report: Report, shared: Mapping[str, int]) -> Iterator[Passage]:
    sentences = marking.flagged_sentences(report) if shared else ()
    for count, run in groupby(sentences, lambda pair: shared.get(pair[0], 0)):
        if count:
            spans = [span for _, span in run]
            note = f"{count:,} documents have these words, so they may be a prompt or a template."
            yield Passage(
                min(s.start for s in spans), max(s.end for s in spans), "shared", 0, note=note
            )
