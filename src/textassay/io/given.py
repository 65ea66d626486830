"""Documents from whatever a program passes: texts, paths or documents."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from textassay.core.document import Document, Origin, Unreadable
from textassay.io.limits import refusal_of_length
from textassay.io.reading import Reading, read
from textassay.io.settings import Settings
from textassay.text.structure import structure, with_structure

Input: TypeAlias = str | os.PathLike[str] | Document | Unreadable
Inputs: TypeAlias = Input | Iterable[Input]

SIDE_INPUTS = ("ignore", "known", "impostors", "sources")


def side_reading(paths: Iterable[str], settings: Settings) -> Reading:
    """Prompts, sources and known texts come from elsewhere than the INPUTs, in other encodings."""
    return Reading(paths, replace(settings, encoding=None))


def with_inputs_read(named: Mapping[str, Any], settings: Settings) -> dict[str, Any]:
    """A command names files, where a `str` given by a program is the text itself."""
    return {k: side_reading(v, settings) if k in SIDE_INPUTS else v for k, v in named.items()}


def several(inputs: Inputs) -> Iterable[Input]:
    is_one = isinstance(inputs, str | bytes | os.PathLike | Document | Unreadable)
    return [inputs] if is_one else inputs  # type: ignore[list-item, return-value]


def given_documents(inputs: Inputs, name: str = "text") -> Iterator[Document | Unreadable]:
    """A `str` is the text itself, and its id is the name with a number."""
    for number, item in enumerate(several(inputs), start=1):
        if isinstance(item, os.PathLike):
            yield from read(item)
        elif isinstance(item, Unreadable):
            yield item
        elif isinstance(item, Document):
            yield refusal_of_length(item.text, item.id, item.origin) or (
                item if item.regions else with_structure(item)
            )
        elif isinstance(item, str):
            id = f"{name}-{number}"
            yield refusal_of_length(item, id, Origin()) or Document(
                item, id, regions=structure(item)
            )
        else:
            raise TypeError(f"Expected a str, a Path or a Document, not {type(item).__name__}.")
