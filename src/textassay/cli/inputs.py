"""The options that every verb shares for reading its inputs."""

import os
import sys
from argparse import Namespace
from typing import Any

from textassay.core.errors import UsageError
from textassay.io.options import Options
from textassay.io.settings import Settings


def reading_settings(arguments: Namespace) -> Settings:
    # Never an option's value, which other users and the shell's history would see.
    password = _asked() if arguments.ask_password else os.environ.get("TEXTASSAY_PASSWORD")
    return Settings(arguments.encoding, arguments.text_column, password or None)


def named_options(arguments: Namespace) -> dict[str, Any]:
    """The `Options` that were given, with inputs still as their names."""
    given = {name: getattr(arguments, name, None) for name in Options.__annotations__}
    given["only"] = given["only"] and ",".join(given["only"])
    return {
        name: value for name, value in given.items() if value is not None and value is not False
    }


def _asked() -> str:
    from getpass import getpass

    try:
        return getpass("Password: ", sys.stderr)
    except EOFError:
        raise UsageError(
            "No password was typed. Without a terminal, set TEXTASSAY_PASSWORD."
        ) from None
