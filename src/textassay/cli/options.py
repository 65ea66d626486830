"""Groups of options that several verbs share."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from textassay.core.catalogue import CHECKS, DEPTHS


def inputs(parser: ArgumentParser, name: str = "INPUT") -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar=name,
        help="a document, a file of records, a folder, an archive, or - for standard input",
    )
    reading = parser.add_argument_group("reading")
    reading.add_argument(
        "--encoding", metavar="NAME", help="the encoding of text files (default: detected)"
    )
    reading.add_argument(
        "--text-column", metavar="NAME", help="the column or field to read (default: text)"
    )
    reading.add_argument(
        "--ask-password",
        action="store_true",
        help="ask for the password of locked PDFs and zips (default: $TEXTASSAY_PASSWORD)",
    )


def checks(parser: ArgumentParser) -> None:
    """All that decides what `examine` finds."""
    unasked = ",".join(name for name, check in CHECKS.items() if check.option is None)
    methods = "; ".join(f"{name}: {', '.join(check.methods)}" for name, check in CHECKS.items())
    repeated(parser, "--only", "CHECK,...", f"from {', '.join(CHECKS)} (default: {unasked})")
    depth(parser)
    parser.add_argument(
        "--method",
        metavar="NAME",
        help=f"the method for the one check in --only; the first is the default ({methods})",
    )
    repeated(parser, "--model", "DIR", "a model folder to use in place of the shipped one")
    repeated(parser, "--phrases", "FILE", "more tortured phrases, each with its usual term")
    judging(parser)
    known(parser)
    sources = parser.add_argument_group("checking against sources (needs the extra `neural`)")
    sources.add_argument(
        "--sources",
        action="append",
        metavar="PATH",
        help="an INPUT to check each statement against; may be repeated",
    )
    sources.add_argument(
        "--index", metavar="DIR", help="keep the sources' index here for later runs"
    )
    sources.add_argument(
        "--entailment", metavar="MODEL", help="another entailment model: a hub name or a folder"
    )


def judging(parser: ArgumentParser) -> None:
    false_alarms(parser)
    ignore(parser)


def depth(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--depth",
        type=str.lower,
        choices=tuple(DEPTHS),
        help="deep finds more machine text, slowly, and needs the extra `neural` (default: fast)",
    )


def false_alarms(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--false-alarms",
        type=rate,
        metavar="RATE",
        help="the highest share of innocent texts that a check may flag (default: 0.01)",
    )


def known(parser: ArgumentParser, required: bool = False) -> None:
    parser.add_argument(
        "--known",
        action="append",
        required=required,
        metavar="CORPUS",
        help="texts whose authors are known: a folder for each, or files named Author_Title.txt",
    )


def ignore(parser: ArgumentParser) -> None:
    repeated(parser, "--ignore", "FILE", "text that is not the writer's, such as a prompt")


def output(parser: ArgumentParser) -> None:
    formats(parser, "csv")
    parser.add_argument("--html", type=Path, metavar="FILE", help="also write a report to hand on")


def formats(parser: ArgumentParser, *others: str) -> None:
    parser.add_argument(
        "--format", type=str.lower, choices=("text", "jsonl", *others), default="text"
    )


def out(parser: ArgumentParser, what: str) -> None:
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help=f"the folder for {what}"
    )


def repeated(parser: ArgumentParser, name: str, value: str, meaning: str) -> None:
    parser.add_argument(name, action="append", metavar=value, help=f"{meaning}; may be repeated")


def rate(typed: str) -> float:
    try:
        return float(typed.removesuffix("%")) / (100 if typed.endswith("%") else 1)
    except ValueError:
        raise ArgumentTypeError(f"{typed!r} is not a share. Write it like 0.01 or 1%.") from None


def positive(typed: str) -> int:
    if not typed.isdecimal() or not int(typed):
        raise ArgumentTypeError(f"{typed!r} is not a whole number above 0.")
    return int(typed)
