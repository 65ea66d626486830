"""The checks and their methods, by name. Light, so that `--help` can list them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Check:
    """The first of `methods` is the default. With an `option`, it runs unasked only beside that."""

    title: str
    methods: tuple[str, ...]
    option: str | None = None


CHECKS = {
    "generated_paper": Check("Generated paper", ("phrases", "dbo", "knn")),
    "machine_text": Check("Machine-written text", ("ngrams", "deep")),
    "disguise": Check("Disguised style", ("manner", "juola"), option="known"),
    "authorship": Check("Authorship", ("linear", "juola", "delta", "cosine-delta"), option="known"),
    "sources": Check("Contradiction by the sources", ("entailment",), option="sources"),
}

# The method of `authorship` that `verify` uses.
VERIFICATION = "impostors"
# The method of `machine_text` at each depth.
DEPTHS = {"fast": "ngrams", "deep": "deep"}

# For each check that can be trained, the label of innocent texts, and of the others.
LABELS = {
    "generated_paper": ("human", "generated"),
    "machine_text": ("human", "machine"),
    "disguise": ("honest", "disguised"),
}

BENCHMARKS = (
    *("korenblat", "juola", "schuster", "papers", "machine-text", "authorship", "claims"),
    *("speed", "methods", "readers", "scaling", "web", "screen"),
)
