"""The `textassay` command. It parses a request, calls the layers below and shows the result."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from textassay.cli.arguments import build_parser
from textassay.core.errors import InputError, TextassayError
from textassay.report.safe import printable

SOME_FAILED, WRONG_USAGE, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def program() -> int:
    """`main` as a process of its own."""
    # A quarter of the time to load a neural framework goes to collections that find nothing.
    gc.set_threshold(100_000, 20, 100)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    try:
        return main()
    finally:
        gc.freeze()


def _interrupt(*_: object) -> None:
    """A second Ctrl-C ends the process at once, and not with a traceback from its tidying up."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    raise KeyboardInterrupt


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Files and pipes get UTF-8 whatever the locale; a terminal gets what it can show.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    arguments = build_parser().parse_args(argv)
    try:
        # Only now, so that --help and a mistyped option cost no heavy import.
        status: int = import_module(f"textassay.cli.{arguments.command}").run(arguments)
        sys.stdout.flush()
        return status
    except TextassayError as error:
        complain(str(error))
        return SOME_FAILED if isinstance(error, InputError) else WRONG_USAGE
    except KeyboardInterrupt:
        complain("interrupted.")
        return INTERRUPTED
    except OSError as error:
        _give_up_unwritten_output()
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        complain(f"{error.filename or 'the output'} cannot be written: {error.strerror or error}.")
        return SOME_FAILED
    except Exception as error:
        if os.environ.get("TEXTASSAY_DEBUG"):
            raise
        complain(f"this is a fault in textassay ({error!r}). TEXTASSAY_DEBUG=1 shows where.")
        return SOME_FAILED


def _give_up_unwritten_output() -> None:
    """Python flushes once more on its way out, which must not fail again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def complain(message: str) -> None:
    print(f"textassay: {printable(message)}", file=sys.stderr)
