"""`textassay extract`."""

from argparse import Namespace
from collections.abc import Iterator

from textassay.cli.inputs import reading_settings
from textassay.cli.progress import Progress
from textassay.core.document import Document, Unreadable
from textassay.io.given import side_reading
from textassay.io.reading import Reading
from textassay.report.extracts import render_prose, render_records


def run(arguments: Namespace) -> int:
    settings = reading_settings(arguments)
    reading = Reading(arguments.inputs, settings)
    ignore = None
    if arguments.ignore:
        from textassay.api.examiner import ignored

        ignore = ignored(side_reading(arguments.ignore or (), settings))
    progress = Progress(reading)

    def documents() -> Iterator[Document | Unreadable]:
        for document in reading:
            progress.note(document)
            yield ignore(document) if ignore and isinstance(document, Document) else document

    progress.write((render_prose if arguments.format == "text" else render_records)(documents()))
    return progress.status
