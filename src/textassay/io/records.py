"""Make documents of records: JSON objects, or the rows of a table."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from textassay.core.document import Document, Origin, Unreadable
from textassay.core.errors import InputError
from textassay.io.decoding import has_bad_bytes, undecodable
from textassay.io.limits import refusal_of_length
from textassay.io.refusals import refuse
from textassay.io.sources import STANDARD_INPUT, Source, file_source
from textassay.text.structure import structure

HEADER_WITHIN_ROWS = 30

_OTHER_FIELDS = ("id", "author", "label", "group", "source")
_ANNOTATIONS = ("spans", "questions")
_TEXT_LISTS = ("sources", "known")
_NAMES_SHOWN, _NAME_CHARACTERS = 20, 40
_LIST_OF_TEXTS = re.compile(r'\s*\[\s*["\]]')
_URL = re.compile(r"\w{2,}://")


class Record(NamedTuple):
    """`fields` has the keys that `field_name` gives, or is the reason why the row has none."""

    row: int
    fields: Mapping[str, Any] | InputError
    encoding: str | None = None
    sheet: str | None = None


@dataclass(frozen=True, slots=True)
class Listed:
    """A row of JGAAP's corpus CSV, which names a file."""

    row: int
    author: str
    path: str


@lru_cache(maxsize=256)
def field_name(heading: str) -> str:
    return " ".join(heading.replace("\ufeff", "").split()).casefold()


def text_field(text_column: str | None) -> str:
    return field_name(text_column or "text")


def wanted_fields(text_column: str | None) -> set[str]:
    return {text_field(text_column), *_OTHER_FIELDS, *_TEXT_LISTS, *_ANNOTATIONS}


def no_text(text_column: str | None, present: Iterable[object], noun: str) -> InputError:
    names = [str(name).strip()[:_NAME_CHARACTERS] for name in present if _filled(name)]
    listed = ", ".join(names[:_NAMES_SHOWN]) + ", …" * (len(names) > _NAMES_SHOWN)
    return InputError(
        "no_text",
        f"it has no `{text_column or 'text'}` {noun} (its {noun}s: {listed or 'none'}). "
        "Name the one to read with --text-column.",
    )


def record_document(
    source: Source, record: Record, text_column: str | None
) -> Document | Unreadable:
    member = "/".join(filter(None, [source.origin.member, record.sheet])) or None
    origin = Origin(source.origin.path, member, row := source.rows_before + record.row)
    name = ":".join(filter(None, [source.name, record.sheet, str(row)]))
    if isinstance(fields := record.fields, InputError):
        return refuse(name, origin, fields)
    id, author, label, group, kind = map(_optional, map(fields.get, _OTHER_FIELDS))
    text = fields.get(column := text_field(text_column))
    sources, known = map(_texts, map(fields.get, _TEXT_LISTS))
    if column not in fields:
        error = no_text(text_column, fields, "field")
    elif not isinstance(text, str):
        error = InputError("malformed", "its text is not a string. Put the text in quotes.")
    elif (sources or known) and not all(
        isinstance(other, str) for other in (*(sources or ()), *(known or ()))
    ):
        error = InputError(
            "malformed", 'its `sources` or `known` is not a list of texts. Write ["…", "…"].'
        )
    elif record.encoding and any(map(has_bad_bytes, (text, f"{id}{author}", *(sources or ())))):
        error = undecodable(record.encoding)
    else:
        return refusal_of_length(text, id or name, origin) or Document(
            text,
            id or name,
            origin,
            structure(text),
            author=author,
            label=label,
            encoding=record.encoding,
            sources=sources,
            known=known,
            group=group,
            source=kind,
            annotations={name: fields[name] for name in _ANNOTATIONS if name in fields},
        )
    return refuse(id or name, origin, error)


def listed_source(listing: Source, listed: Listed) -> Source | Unreadable:
    """Paths start at the list's own folder or, as in JGAAP, at the working directory."""
    if not listing.is_named or listing.origin.path in (None, STANDARD_INPUT):
        raise InputError(
            "unsupported_format", "it lists other files, as JGAAP's do. Name it alone to read them."
        )
    origin = replace(listing.origin, row=listed.row)
    if _URL.match(listed.path) or listed.path.startswith(("//", "\\\\")):
        remote = InputError("unreadable", "it names a file on the network. Download that first.")
        return refuse(listed.path, origin, remote)
    given = Path(listed.path.replace("\\", "/"))
    beside = Path(listing.origin.path or "").parent / given
    path = given if given.is_file() and not beside.is_file() else beside
    if path.exists() and not path.is_file():
        return refuse(listed.path, origin, InputError("unreadable", f"{path} is not a file."))
    source = file_source(path, listed.path, str(path))
    return replace(source, author=listed.author or None) if isinstance(source, Source) else source


def header_index(rows: Sequence[Sequence[object]], text_column: str | None) -> int | None:
    """The first row that names the text column. A title that only reads "Text" is not it."""
    wanted = text_field(text_column)
    naming = [index for index, row in enumerate(rows) if wanted in _names(row)]
    return next(
        (i for i in naming if sum(map(_filled, rows[i])) > 1), naming[0] if naming else None
    )


def likely_header(rows: Sequence[Sequence[object]]) -> Sequence[object]:
    return max(rows, key=lambda row: sum(map(_filled, row)), default=())


def table_records(
    rows: Iterable[tuple[int, Sequence[Any] | InputError]], text_column: str | None, **about: Any
) -> Iterator[Record]:
    """Records from numbered rows of cells, which may have titles and empty rows among them."""
    rows = (row for row in rows if isinstance(row[1], InputError) or any(map(_filled, row[1])))
    first = list(islice(rows, HEADER_WITHIN_ROWS))
    if not first:
        return
    top = [() if isinstance(cells, InputError) else cells for _, cells in first]
    if (index := header_index(top, text_column)) is None:
        raise no_text(text_column, likely_header(top), "column")
    names = _names(top[index])
    if names.count(text_field(text_column)) > 1:
        raise InputError(
            "no_text", f"two of its columns are named `{text_field(text_column)}`. Rename one."
        )
    columns = {name: names.index(name) for name in wanted_fields(text_column) & set(names)}
    for number, cells in chain(first[index + 1 :], rows):
        if isinstance(cells, InputError):
            yield Record(number, cells, **about)
        elif len(names) < 2 or cells != top[index]:
            fields = {name: _cell(cells, column) for name, column in columns.items()}
            yield Record(number, fields, **about)


def _cell(cells: Sequence[Any], column: int) -> str:
    return "" if column >= len(cells) or cells[column] is None else str(cells[column])


def _names(row: Sequence[object]) -> list[str]:
    # A heading is short, and folding a cell of a million characters is not free.
    return ["" if cell is None else field_name(str(cell)[:300]) for cell in row]


def _filled(cell: object) -> bool:
    return cell is not None and cell != "" and not str(cell).isspace()


def _texts(value: Any) -> tuple[Any, ...] | None:
    """A table's cell holds one text, or a list of them in JSON."""
    if value is None:
        return None
    if isinstance(value, str) and _LIST_OF_TEXTS.match(value):
        with suppress(ValueError, RecursionError):
            value = json.loads(value, strict=False)
    if isinstance(value, list):
        return tuple(value)
    return (value,) if _filled(value) else None


def _optional(value: object) -> str | None:
    return None if value is None else str(value).strip() or None
