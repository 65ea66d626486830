"""`textassay bench`."""

from argparse import Namespace
from importlib import import_module
from inspect import signature
from pathlib import Path

from textassay.core.errors import missing_extra


def run(arguments: Namespace) -> int:
    """Each benchmark's `run` takes, by name, the options that it uses."""
    try:
        benchmark = import_module(f"textassay.bench.{arguments.name.replace('-', '_')}").run
    except ModuleNotFoundError as error:
        raise missing_extra("This benchmark", "bench") from error
    given = {**vars(arguments), "plot": arguments.plot or Path(f"{arguments.name}.png")}
    used = {
        name: given[name] for name in signature(benchmark).parameters if given[name] is not None
    }
    for section in benchmark(**used):
        print(section, end="\n\n", flush=True)
    return 0
