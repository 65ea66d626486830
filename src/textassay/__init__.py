"""Where did this text come from? Offline checks with measured false-alarm rates."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from textassay.core.version import VERSION as __version__

if TYPE_CHECKING:
    from textassay.api.functions import attribute, examine, examine_many, verify
    from textassay.core.document import Document, Origin, Region, Span, Unreadable
    from textassay.core.errors import InputError, ModelError, TextassayError, UsageError
    from textassay.core.report import (
        Candidate,
        Difference,
        Evidence,
        Finding,
        Passage,
        Quotation,
        Report,
    )
    from textassay.io.reading import read

__all__ = [
    "Candidate",
    "Difference",
    "Document",
    "Evidence",
    "Finding",
    "InputError",
    "ModelError",
    "Origin",
    "Passage",
    "Quotation",
    "Region",
    "Report",
    "Span",
    "TextassayError",
    "Unreadable",
    "UsageError",
    "__version__",
    "attribute",
    "examine",
    "examine_many",
    "read",
    "verify",
]

# Lightest first, and only on first use, so that `textassay --help` never loads NumPy.
_HOMES = ("core.errors", "core.document", "core.report", "io.reading", "api.functions")


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            if name in vars(module := import_module(f"textassay.{home}")):
                return getattr(module, name)
    raise AttributeError(f"module 'textassay' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
