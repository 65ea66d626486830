"""`textassay screen`."""

from argparse import Namespace
from importlib.util import find_spec

from textassay.cli import SOME_FAILED, complain
from textassay.cli.inputs import named_options, reading_settings
from textassay.core.catalogue import CHECKS
from textassay.core.errors import missing_extra
from textassay.report.safe import printable
from textassay.text.plural import counted


def run(arguments: Namespace) -> int:
    if not all(map(find_spec, ("distributed", "filelock", "fsspec", "psutil"))):
        raise missing_extra("screen", "cluster")
    from textassay.screen.run import Request, screen

    given = arguments.inputs, arguments.out, named_options(arguments), reading_settings(arguments)
    screened = screen(Request(*given, arguments.scheduler, arguments.workers, arguments.time_limit))
    tally = screened.digest.tally
    for failure in screened.failures:
        complain(failure)
    print(
        f"{counted(tally.documents, 'document')}, of which {screened.examined:,} were examined now "
        f"and {tally.unreadable:,} could not be read."
    )
    for check, counts in tally.checks.items():
        print(f"  {CHECKS[check].title}: {counts.describe()}")
    print(printable(f"{arguments.out.rstrip('/')}/index.html"))
    return SOME_FAILED if tally.unreadable or screened.failures else 0
