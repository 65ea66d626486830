"""The command's verbs and their options. Each verb's `run` is in the module of its name."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path

from textassay.cli import options
from textassay.cli.options import positive
from textassay.core.catalogue import BENCHMARKS, LABELS, VERIFICATION
from textassay.core.version import VERSION

_EXIT_STATUS = """
Exit status: 0 when every document was examined, whatever was found;
1 when some could not be; 2 for wrong usage."""


def build_parser(lists_research_apart: bool = True) -> ArgumentParser:
    research = (
        ("simulate", "alter texts with a language model, as Schuster et al. do", _simulate),
        ("bench", "rerun a paper's experiment, or measure beside the peers", _bench),
    )
    everyday = (
        ("examine", "run the checks, and say what was found and why", _examine),
        ("serve", "open the web page, on this machine only", _serve),
        ("attribute", "say which of some known authors wrote a text, if any", _attribute),
        ("verify", "say whether one known writer wrote a text", _verify),
        ("explore", "draw the styles of a corpus: trees, a map and contrasts", _explore),
        ("extract", "print the text that the checks see", _extract),
        ("train", "train or recalibrate a check on your own texts", _train),
        ("screen", "examine a whole archive, resumably, on many processes", _screen),
        ("fetch", "download the neural models, for use offline", _fetch),
        ("completion", "print a script that completes these commands in a shell", _completion),
    )
    listed = "".join(f"    {name:<12}{summary}\n" for name, summary, _ in research)
    parser = ArgumentParser(
        "textassay",
        description="Check where a text came from, and whether its sources support it.\n"
        "No text leaves this machine.",
        epilog=f"for research:\n{listed}{_EXIT_STATUS}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"textassay {VERSION}")
    verbs = parser.add_subparsers(
        title="everyday", dest="command", required=True, metavar="COMMAND"
    )
    for verb in (*everyday, *research):
        name, summary, add_options = verb
        description = f"{summary[0].upper()}{summary[1:]}."
        if verb in research and lists_research_apart:
            add_options(verbs.add_parser(name, description=description))
        else:
            add_options(verbs.add_parser(name, description=description, help=summary))
    return parser


def _examine(parser: ArgumentParser) -> None:
    options.inputs(parser)
    options.checks(parser)
    options.output(parser)


def _attribute(parser: ArgumentParser) -> None:
    options.inputs(parser)
    options.known(parser, required=True)
    parser.add_argument(
        "--method",
        default="linear",
        metavar="NAME",
        help="linear (default), juola, delta, cosine-delta, nearest:DISTANCE or centroid:DISTANCE",
    )
    parser.add_argument("--features", metavar="SPEC", help="what to count, such as words,top=500")
    parser.add_argument(
        "--closed-set", action="store_true", help="one of the known authors surely wrote it"
    )
    options.judging(parser)
    options.output(parser)
    parser.set_defaults(command="examine", only=["authorship"])


def _verify(parser: ArgumentParser) -> None:
    options.inputs(parser)
    options.known(parser)
    options.repeated(
        parser, "--impostors", "CORPUS", "like texts by others (default: English ones)"
    )
    options.judging(parser)
    options.output(parser)
    parser.set_defaults(command="examine", only=["authorship"], method=VERIFICATION)


def _explore(parser: ArgumentParser) -> None:
    options.inputs(parser, "CORPUS")
    options.out(parser, "the page, figures and tables")
    add = parser.add_argument
    add(
        "--mfw",
        default="100-1000",
        metavar="N[-M]",
        help="the most frequent words: N for the figures, up to M for the consensus (default: "
        "%(default)s)",
    )
    add("--mfw-step", type=positive, default=100, metavar="N", help="default: %(default)s")
    add(
        "--culling",
        type=float,
        default=0,
        metavar="PERCENT",
        help="keep words that so many texts have",
    )
    add("--delete-pronouns", action="store_true")
    add("--sample-size", type=positive, metavar="WORDS", help="cut the texts into samples")
    add(
        "--random-samples",
        type=positive,
        metavar="N",
        help="draw N bags of words from each text instead",
    )
    add(
        "--distance", default="burrows", type=str.lower, metavar="NAME", help="default: %(default)s"
    )
    add("--seed", type=int, default=0, metavar="N")
    add("--wordlist", type=Path, metavar="FILE", help="stylo's list of the words to count")
    add("--contrast", nargs=2, metavar="AUTHOR", help="for Zeta (default: the two with most words)")
    add("--rolling", metavar="TEXT", help="a file, or a text's name, to attribute window by window")


def _extract(parser: ArgumentParser) -> None:
    options.inputs(parser)
    options.ignore(parser)
    options.formats(parser)


def _train(parser: ArgumentParser) -> None:
    parser.add_argument(
        "check", choices=tuple(LABELS), type=lambda name: name.lower().replace("-", "_")
    )
    options.inputs(parser, "DATA")
    options.out(parser, "the model, to be used with --model")
    options.false_alarms(parser)
    options.depth(parser)
    parser.add_argument(
        "--generator",
        default="your generator",
        metavar="NAME",
        help="what generated_paper calls a new generator",
    )


def _screen(parser: ArgumentParser) -> None:
    options.inputs(parser)
    add = parser.add_argument
    add("--out", required=True, metavar="DIR", help="a folder or URL; the same one resumes a run")
    add(
        "--scheduler", metavar="ADDRESS", help="join this Dask cluster (default: start a local one)"
    )
    add(
        "--workers",
        type=positive,
        metavar="N",
        help="of a local cluster (default: one for each core)",
    )
    add(
        "--time-limit",
        type=positive,
        default=120,
        metavar="SECONDS",
        help="for reading one document (default: %(default)s)",
    )
    options.checks(parser)


def _serve(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: %(default)s")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="any other than %(default)s needs $TEXTASSAY_TOKEN",
    )


def _fetch(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="MODEL", help="default: all that the checks use"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: the Hugging Face cache")


def _completion(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"))


def _simulate(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("kind", choices=("negation", "extension", "qa"))
    options.inputs(parser)
    add(
        "--edits",
        type=int,
        default=2,
        metavar="M",
        help="negations to move: an even number (default: 2)",
    )
    add(
        "--share",
        type=options.rate,
        default=0.2,
        metavar="G",
        help="of an extension (default: 0.2)",
    )
    add("--seed", type=int, default=0, metavar="N")
    add(
        "--generator",
        metavar="NAME",
        help="a causal model's hub name or folder (default: GPT-2 Medium)",
    )
    add("--judge", metavar="NAME", help="the entailment model that labels answers true or false")
    add(
        "--controls",
        action="store_true",
        help="also print each human counterpart, as extension does",
    )
    add("--out", type=Path, metavar="FILE", help="write here, and resume if it exists")


def _bench(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("name", choices=BENCHMARKS)
    add("--data", type=Path, required=True, metavar="DIR", help="the folder of corpora")
    add(
        "--rows",
        type=positive,
        metavar="N",
        help="the size of the samples, where a benchmark draws them",
    )
    options.depth(parser)
    options.repeated(parser, "--job", "NAME", "for speed: only this job")
    add("--plot", type=Path, metavar="FILE", help="for korenblat and schuster (default: NAME.png)")
    schuster = parser.add_argument_group("schuster")
    schuster.add_argument("--quick", action="store_true", help="few texts and a small generator")
    schuster.add_argument("--generator", metavar="NAME", help="a causal model's hub name or folder")
    schuster.add_argument(
        "--work",
        type=Path,
        default=Path("schuster-sets"),
        metavar="DIR",
        help="keeps the simulated sets (default: %(default)s)",
    )
    schuster.add_argument(
        "--detector", metavar="MODULE:FUNCTION", help="yours: from a list of texts to scores"
    )
    schuster.add_argument(
        "--scores",
        type=Path,
        metavar="FILE",
        help="or its `id` and `score` for each text of --work",
    )
