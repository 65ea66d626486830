"""Import on first use, since a short run spends most of its time on imports."""

from importlib import import_module
from typing import Any


def imported(package: str, name: str) -> Any:
    """`name` is `module:attribute`, with the module in `textassay.PACKAGE`."""
    module, _, attribute = name.partition(":")
    return getattr(import_module(f"textassay.{package}.{module}"), attribute)
