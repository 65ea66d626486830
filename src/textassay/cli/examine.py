"""`textassay examine`, and `attribute` and `verify`, which run one of its checks."""

import shutil
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from textassay.api.examiner import Examiner
from textassay.cli.inputs import named_options, reading_settings
from textassay.cli.progress import Progress
from textassay.core.errors import UsageError
from textassay.core.parallel import spare_cores
from textassay.core.report import Report
from textassay.io.given import with_inputs_read
from textassay.io.reading import Reading
from textassay.report.records import render_csv, render_jsonl
from textassay.report.terminal import render_text
from textassay.store.replacing import check_writable, write_whole

_WIDEST = 100


def run(arguments: Namespace) -> int:
    settings, named, html = reading_settings(arguments), named_options(arguments), arguments.html
    reading, options = Reading(arguments.inputs, settings), with_inputs_read(named, settings)
    if html:
        check_writable(html, "--html")
        _check_is_no_input(html, [reading, *options.values()])
    examiner = Examiner(**options, profiles=bool(html))
    progress = Progress(reading)
    for message in examiner.failures:
        progress.fail(message)
    kept: list[Report] = []

    def reports() -> Iterator[Report]:
        for report in examiner.reports(reading, spare_cores()):
            progress.note(report.document)
            if html:
                kept.append(report)
            yield report

    if arguments.format == "text":
        columns = shutil.get_terminal_size((_WIDEST, 0)).columns
        progress.write(render_text(reports(), min(columns, _WIDEST)))
    else:
        progress.write({"jsonl": render_jsonl, "csv": render_csv}[arguments.format](reports()))
    if html:
        from textassay.report.html import render_file

        write_whole(html, render_file(kept, named))
    return progress.status


def _check_is_no_input(html: Path, given: list[object]) -> None:
    paths = (path for reading in given if isinstance(reading, Reading) for path in reading.paths)
    if html.exists() and any(html.resolve() == Path(path).resolve() for path in paths):
        raise UsageError(f"{html} is one of the inputs. Give --html another name or folder.")
