"""Turn bytes into text."""

import io
import re
from pathlib import Path
from typing import IO, Any

import chardet

from textassay.core.errors import InputError, UsageError

_HEAD_BYTES = 1 << 20
_UNDECODED = re.compile("[\udc80-\udcff]")


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    encoding = encoding or _encoding_of(data)
    try:
        return data.decode(encoding), encoding
    except UnicodeError as error:
        raise undecodable(encoding) from error


def read_text(path: Path, shown: str) -> str:
    """A small file that an option names. `shown` is what an error calls it."""
    try:
        return decode(path.read_bytes(), None)[0]
    except (OSError, InputError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UsageError(f"{shown} cannot be read: {cause}") from error


def text_stream(stream: Any, encoding: str | None) -> tuple[IO[str], str]:
    """Lines with their ends unchanged. Bad bytes become surrogates, so they spoil only one row."""
    buffered = io.BufferedReader(stream, _HEAD_BYTES)
    encoding = encoding or _encoding_of(buffered.peek())
    return io.TextIOWrapper(buffered, encoding, "surrogateescape", newline=""), encoding


def has_bad_bytes(text: str) -> bool:
    if text.isascii():
        return False
    try:
        text.encode("utf-32")
    except UnicodeError:
        return bool(_UNDECODED.search(text))
    return False


def undecodable(encoding: str) -> InputError:
    return InputError(
        "encoding",
        f"it is not valid {encoding.removesuffix('-sig')} text. Name its encoding with "
        "--encoding, or save it as UTF-8.",
    )


def _encoding_of(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=False)["encoding"]
    if found is None:
        raise InputError(
            "unsupported_format",
            "it is neither text nor a format that can be read. Save it as PDF, DOCX or plain text.",
        )
    # `data` may be only the start of a file, and what follows is then most likely UTF-8.
    return "utf-8" if found == "ascii" else found
