"""The most that one input may hold. Each is far above a long novel or thesis."""

import io
from typing import IO, Any

from textassay.core.document import Origin, Unreadable
from textassay.core.errors import InputError
from textassay.io.refusals import refuse

MEGABYTE = 10**6
MOST_CHARACTERS = 20_000_000
MOST_TEXT_BYTES = 4 * MOST_CHARACTERS
MOST_FILE_BYTES = 500 * MEGABYTE
MOST_PART_BYTES = 200 * MEGABYTE
MOST_PAGES = 5_000
MOST_NESTING = 4
MOST_EXPANSION, FREE_EXPANSION_BYTES = 100, 250 * MEGABYTE


def too_large(size: str) -> InputError:
    return InputError("too_large", f"it is over the limit of {size}. Split it into parts.")


def too_long() -> InputError:
    return too_large(f"{MOST_CHARACTERS:,} characters")


def refusal_of_length(text: str, id: str, origin: Origin) -> Unreadable | None:
    return refuse(id, origin, too_long()) if len(text) > MOST_CHARACTERS else None


def check_size(size: int, most: int) -> None:
    if size > most:
        raise too_large(f"{most // MEGABYTE} MB")


def read_up_to(stream: IO[bytes], most: int) -> bytes:
    # In pieces, because one call would reserve the whole limit for every small file.
    data = io.BytesIO()
    while piece := stream.read(1 << 20):
        data.write(piece)
        check_size(data.tell(), most)
    return data.getvalue()


class Allowance:
    """The bytes that one file may still expand to, shared by all the archives inside it."""

    def __init__(self, packed_bytes: int) -> None:
        self.left = max(FREE_EXPANSION_BYTES, MOST_EXPANSION * packed_bytes)

    def take(self, size: int) -> None:
        if size > self.left:
            raise expands_too_far()
        self.left -= size


def expands_too_far() -> InputError:
    return InputError(
        "too_large",
        f"it unpacks to over {FREE_EXPANSION_BYTES // MEGABYTE} MB and {MOST_EXPANSION} times the "
        "archive's size, which is the limit. If you trust it, unpack it yourself.",
    )


class Metered(io.RawIOBase):
    """A decompressing stream that charges an allowance for each byte, once."""

    def __init__(self, stream: Any, allowance: Allowance, seekable: bool) -> None:
        self._stream, self._allowance, self._seekable = stream, allowance, seekable
        self._charged = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._seekable

    def tell(self) -> int:
        return int(self._stream.tell())

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:
            while self.read(1 << 20):
                pass
        position = offset if whence == io.SEEK_SET else self.tell() + offset
        self._charge(position)
        return int(self._stream.seek(position))

    def readinto(self, buffer: Any) -> int:
        count: int = self._stream.readinto(buffer)
        self._charge(self.tell())
        return count

    def _charge(self, position: int) -> None:
        if position > self._charged:
            self._allowance.take(position - self._charged)
            self._charged = position
