"""The options of a request. Light, so that a verb which only reads need not load the checks."""

import os
from collections.abc import Iterable
from typing import TypeAlias, TypedDict

from textassay.io.given import Inputs

Folder: TypeAlias = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """The keyword arguments of `examine` and its kin. Among inputs, a `str` is the text itself.

    only: the checks to run, as a list or joined by commas.
    depth: "fast" (the default) or "deep", for `machine_text`.
    method: another method than the default. It needs exactly one check in `only`.
    model: a model folder, or several, to use in place of the shipped ones.
    false_alarms: the highest share of innocent texts that each check may flag (default 0.01).
    ignore: text that is not the writer's, such as a prompt: a `str`, a `Path`, or several.
    phrases: a file of more tortured phrases, or several.
    known: texts by the candidates, or by one writer.
    features: what attribution counts, as in `--features`.
    closed_set: one of the known authors surely wrote the text.
    impostors: texts by other writers, for verification.
    sources: what to check the statements against.
    index: a folder in which to keep the index of `sources` for later runs.
    entailment: another entailment model for `sources`: its name on the hub, or its folder.
    profiles: give each finding its `profile`, the score along the document.
    """

    only: str | Iterable[str] | None
    depth: str | None
    method: str | None
    model: Folder | Iterable[Folder] | None
    false_alarms: float | None
    ignore: Inputs | None
    phrases: Folder | Iterable[Folder] | None
    known: Inputs | None
    features: str | None
    closed_set: bool
    impostors: Inputs | None
    sources: Inputs | None
    index: Folder | None
    entailment: Folder | None
    profiles: bool
