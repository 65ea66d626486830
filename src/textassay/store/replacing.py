"""Replace a folder of ours as a whole, so that an interruption never leaves half of one."""

import os
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from textassay.core.errors import UsageError


def check_replaceable(folder: Path, ours: Collection[str], option: str) -> None:
    """`ours` names everything that such a folder may hold."""
    if folder.exists() and not (
        folder.is_dir() and all(p.name in ours or p.name == ".DS_Store" for p in folder.iterdir())
    ):
        raise UsageError(f"{folder} holds other files. Give {option} a new or empty folder.")


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of `folder` if all goes well."""
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=f".{folder.name}-", dir=folder.parent))
    new, old = scratch / "new", scratch / "old"
    try:
        new.mkdir()
        yield new
        if folder.exists():
            folder.rename(old)
        new.rename(folder)
    finally:
        if old.exists() and not folder.exists():
            old.rename(folder)
        shutil.rmtree(scratch)


def check_writable(path: Path, option: str) -> None:
    """Before the work, so that none of it is lost."""
    if path.is_dir() or not os.access(path.parent, os.W_OK):
        raise UsageError(f"{path} cannot be written. Give {option} a file in a folder that exists.")


def write_whole(path: Path, content: str | bytes) -> None:
    part = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        part.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
