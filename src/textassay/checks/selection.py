"""Choose and load the detectors that a request asks for."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from textassay.checks.detector import AnyDetector
from textassay.core.catalogue import CHECKS, DEPTHS
from textassay.core.errors import ModelError, UsageError
from textassay.core.lazy import imported
from textassay.store.folder import damaged, load_model

SHIPPED = Path(__file__).parent.parent / "models"

_DETECTORS = {
    "generated_paper": {
        "phrases": "generated_paper:GeneratedPaper",
        "dbo": "mean_dependency:DistanceBasedOutliers",
        "knn": "mean_dependency:NearestChunks",
    },
    "machine_text": {"ngrams": "machine_text:MachineWording", "deep": "deep:DeepMachineWording"},
    "disguise": {"manner": "disguise:AssumedManner", "juola": "disguise:NearestText"},
}


def folder_name(check: str, method: str) -> str:
    return f"{check}-{method}"


def load_detector(folder: Path) -> AnyDetector:
    stored = load_model(folder)
    if not (name := _DETECTORS.get(stored.check, {}).get(stored.method)):
        raise ModelError(
            f"{folder}: this model is for {stored.version.name}, which this textassay does not "
            "have. Upgrade textassay."
        )
    try:
        return imported("checks", name).restore(stored)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise damaged(folder, "it lacks parts that its method needs") from error


@cache
def shipped_detector(check: str, method: str) -> AnyDetector:
    return load_detector(SHIPPED / folder_name(check, method))


def select_detectors(
    checks: list[str], method: str | None, folders: Iterable[Path], depth: str | None = None
) -> list[AnyDetector]:
    own: dict[str, tuple[Path, AnyDetector]] = {}
    for folder in folders:
        detector = load_detector(folder)
        if detector.check in own:
            raise UsageError(
                f"{own[detector.check][0]} and {folder} are both models for {detector.check}. "
                "Give one model for each check."
            )
        own[detector.check] = folder, detector

    methods = {} if method is None else dict.fromkeys(checks, _method_name(method, checks))
    if depth is not None:
        if depth not in DEPTHS:
            raise UsageError(f"--depth is {' or '.join(DEPTHS)}, not {depth!r}.")
        if methods.setdefault("machine_text", DEPTHS[depth]) != DEPTHS[depth]:
            raise UsageError(f"--depth {depth} is another method than {method}. Give only one.")
    for check, (folder, detector) in own.items():
        if check not in checks:
            raise UsageError(
                f"{folder} is a model for {check}, which would not run. Name it in --only."
            )
        if methods.get(check, detector.method) != detector.method:
            raise UsageError(
                f"{folder} is a model for the method {detector.method}, not {methods[check]}, and "
                "its calibration fits no other. Leave out --method and --depth."
            )
    return [
        own[check][1]
        if check in own
        else shipped_detector(check, methods.get(check, CHECKS[check].methods[0]))
        for check in checks
        if check in _DETECTORS
    ]


def check_names(only: str | Iterable[str] | None, given: Mapping[str, bool]) -> list[str]:
    """`given` says, of each option that brings checks in, whether it was used."""
    if only is None:
        return [n for n, check in CHECKS.items() if check.option is None or given.get(check.option)]
    typed = only.split(",") if isinstance(only, str) else only
    names = {name.strip().lower().replace("-", "_") for name in typed} - {""}
    unknown = sorted(names - CHECKS.keys())
    if unknown or not names:
        problem = f"There is no check named {unknown[0]!r}" if unknown else "--only names no check"
        raise UsageError(f"{problem}. Choose from {', '.join(CHECKS)}.")
    return [name for name in CHECKS if name in names]


def _method_name(method: str, checks: list[str]) -> str:
    method = method.strip().lower()
    if len(checks) != 1:
        owner = next((name for name, check in CHECKS.items() if method in check.methods), "CHECK")
        raise UsageError(f"--method needs exactly one check. Use it with --only {owner}.")
    methods = CHECKS[checks[0]].methods
    # Its pipeline combines many more, and checks the name itself.
    if method not in methods and checks != ["authorship"]:
        raise UsageError(
            f"{checks[0]} has no method named {method!r}. Choose from {', '.join(methods)}."
        )
    return method
