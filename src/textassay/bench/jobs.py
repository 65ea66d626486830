"""What `bench speed` times: each verb and check, with its peer in `peers.py`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from textassay.runtime.catalogue import SMALL_GENERATOR

_ALL = "short.txt", "novel.txt", "many.jsonl"
# Neural models would take a day over those.
_SAMPLES = "short.txt", "chapter.txt", "few.jsonl"


@dataclass(frozen=True, slots=True)
class Job:
    """`options` are the library's, and `flags` what else the command needs to do the same.

    An option that ends in `.jsonl` or `.txt` names a workload.
    """

    verb: str
    peer: str
    options: Mapping[str, Any] = field(default_factory=dict)
    interfaces: tuple[str, ...] = ("library", "command")
    sizes: tuple[str, ...] = _ALL
    flags: str = "--format jsonl"

    def located(self, folder: Path) -> dict[str, Any]:
        return {
            name: folder / value if str(value).endswith((".jsonl", ".txt")) else value
            for name, value in self.options.items()
        }

    def arguments(self, path: Path, out: Path) -> list[str | Path]:
        arguments: list[str | Path] = [*self.verb.split(), path]
        for name, value in self.located(path.parent).items():
            if name != "only" or self.verb == "examine":
                arguments += [f"--{name.replace('_', '-')}", *([] if value is True else [value])]
        return arguments + [out if flag == "DIR" else flag for flag in self.flags.split()]


def _attribution(method: str, peer: str) -> Job:
    options = {"only": "authorship", "known": "known.jsonl", "method": method, "closed_set": True}
    return Job("attribute", peer, options)


def _command(verb: str, peer: str, sizes: tuple[str, ...], flags: str = "--out DIR") -> Job:
    return Job(verb, peer, {}, ("command",), sizes, flags)


_EVERYWHERE = "library", "command", "page"

# The page has no choice of checks or methods, and only the command has the other verbs.
JOBS = {
    "examine": Job("examine", "hashing", {}, _EVERYWHERE),
    "examine --known": Job("examine", "hashing and svm", {"known": "known.jsonl"}, ("page",)),
    "generated_paper": Job("examine", "words", {"only": "generated_paper"}),
    "machine_text": Job("examine", "hashing", {"only": "machine_text"}),
    "disguise": Job("examine", "characters", {"only": "disguise"}),
    "attribute": _attribution("linear", "svm"),
    "attribute juola": _attribution("juola", "juola"),
    "attribute delta": _attribution("delta", "delta"),
    "attribute delta, faststylometry": _attribution("delta", "faststylometry"),
    "verify": Job("verify", "impostors", {"only": "authorship", "known": "writer.jsonl"}),
    "extract": _command("extract", "extract", _ALL, ""),
    "explore": _command("explore", "explore", ("shelf.jsonl", "authors.jsonl")),
    "train": _command("train machine_text", "train", ("hundred.jsonl", "many.jsonl")),
    "screen": _command("screen", "screen", ("many.jsonl",)),
    "deep": Job("examine", "deep", {"depth": "deep"}, _EVERYWHERE, _SAMPLES),
    "sources": Job("examine", "sources", {"sources": "source.txt"}, _EVERYWHERE, ("draft.txt",)),
    "simulate": _command(
        "simulate extension", "extension", ("articles.jsonl",), f"--generator {SMALL_GENERATOR}"
    ),
}
