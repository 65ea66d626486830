"""Find the files that the inputs name."""

import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from textassay.core.document import Origin, Unreadable
from textassay.core.errors import InputError
from textassay.io.layouts import author_in_name, authors_by_layout
from textassay.io.limits import Allowance
from textassay.io.refusals import failure, refuse

STANDARD_INPUT = "-"

_STANDARD_OUTPUT = 1
_LITTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r", "$recycle.bin"}


@dataclass(frozen=True, slots=True)
class Source:
    """A stream of bytes, not yet opened. `name` is the id of a document that fills it.

    `is_named` says that the user gave this very file. `depth` counts the archives around it, and
    `inner_name` is the name of a compressed file without its `.gz`. Where the stream is a later
    part of a file of records, `rows_before` keeps the rows' numbers.
    """

    name: str
    origin: Origin
    open: Callable[[], IO[bytes]]
    size: int = 0
    author: str | None = None
    is_named: bool = False
    depth: int = 0
    allowance: Allowance | None = None
    inner_name: str | None = None
    rows_before: int = 0


def find_sources(given: str | os.PathLike[str]) -> list[Source | Unreadable]:
    """The file itself, or every file under a folder in order of name. Never an empty list."""
    if given == STANDARD_INPUT:
        return [Source("stdin", Origin(STANDARD_INPUT), _open_standard_input, is_named=True)]
    path = Path(given)
    if not os.path.isdir(given):  # noqa: PTH112 - Path.is_dir raises on some errors.
        found = file_source(path, path.name, os.fspath(given))
        if isinstance(found, Source):
            found = replace(found, author=author_in_name(path.name), is_named=True)
        return [found]
    sources = list(_walk(path, path, frozenset()))
    authors = authors_by_layout([s.name for s in sources if isinstance(s, Source)])
    return [
        replace(s, author=authors[s.name]) if isinstance(s, Source) else s for s in sources
    ] or [refuse(path.name, Origin(str(path)), holds_no_files("folder"))]


def file_source(path: Path, name: str, shown: str) -> Source | Unreadable:
    try:
        return Source(name, Origin(shown), lambda: path.open("rb"), path.stat().st_size)
    except OSError as error:
        return refuse(name, Origin(shown), failure(error))


def is_litter(name: str) -> bool:
    """What operating systems and editors leave beside people's files."""
    return name.startswith((".", "~$")) or name.lower() in _LITTER


def holds_no_files(container: str) -> InputError:
    return InputError("empty_input", f"this {container} holds no files. Check the path.")


def _open_standard_input() -> IO[bytes]:
    return sys.stdin.buffer


def _identity(file: Path | int) -> tuple[int, int] | None:
    try:
        found = os.stat(file)  # noqa: PTH116 - It may be a descriptor.
    except OSError:
        return None
    return (found.st_dev, found.st_ino) if found.st_ino else None


def _walk(folder: Path, root: Path, above: frozenset[Path]) -> Iterator[Source | Unreadable]:
    # A link back to a folder above this one leads only to files that are already listed.
    if (real := folder.resolve()) in above:
        return
    try:
        entries = sorted(path for path in folder.iterdir() if not is_litter(path.name))
        kinds = [(path, path.is_dir(), path.is_file() or not path.exists()) for path in entries]
    except OSError as error:
        yield refuse(folder.name, Origin(str(folder)), failure(error))
        return
    # As after `textassay examine . > findings.csv`.
    output = _identity(_STANDARD_OUTPUT)
    for path, is_folder, is_file in kinds:
        name = path.relative_to(root).as_posix()
        if is_folder:
            yield from _walk(path, root, above | {real})
        elif is_file:
            if not (output and _identity(path) == output):
                yield file_source(path, name, str(path))
        else:
            special = InputError("unreadable", "it is a pipe or device. Name it alone to read it.")
            yield refuse(name, Origin(str(path)), special)
