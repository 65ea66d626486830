"""Rank the known authors, and name one only if an outsider would seldom score as high."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import pairwise
from operator import itemgetter
from statistics import median

import numpy as np

from textassay.checks.authorship.corpus import LEAST_WORDS, Corpus, fingerprints
from textassay.checks.authorship.deciding import Deciding
from textassay.checks.authorship.verification import Verifier
from textassay.checks.evidence import rounded
from textassay.checks.scope import nothing_to_compare
from textassay.core.report import Finding, ModelVersion, Outcome
from textassay.core.version import VERSION
from textassay.estimators.attribution import AuthorshipClassifier
from textassay.features.genre import are_among, genre_marks
from textassay.stats.calibration import false_alarms
from textassay.stats.intervals import describe_share
from textassay.text.arrays import Array
from textassay.text.view import View

# The shares of outsiders' texts that may get a name, and of candidates' that may get "none".
_DEFAULT_RATE, _DISOWNED = 0.08, 0.015
_LEAST_AUTHORS, _LEAST_TRIALS = 5, 20
# Student's prediction bound for the share `_DISOWNED`, with the fewest trials.
_DISOWNED_DEVIATIONS = 2.4
_USUAL_SHARE, _MOST_PIECES = 0.8, 12


class Attribution:
    def __init__(self, known: Corpus, estimator: AuthorshipClassifier, closed_set: bool) -> None:
        self._known, self._closed_set = known, closed_set
        self._usual_words = float(median(known.word_counts))
        # Before fitting, which may free the arrays that these are read from.
        _ = known.marks, known.languages, known.fingerprints
        documents = [view.document for view in known.views]
        works = (document.group or number for number, document in enumerate(documents))
        estimator.fit(known.views, [document.author for document in documents], works)
        self._classifier, self._authors = estimator.classifier_, estimator.classes_.tolist()
        # Those who pick a method and close the set are studying that method.
        self._minds_disguise = not closed_set or estimator.method == "linear"
        # Any other canoniciser moves the characters.
        self._has_passages = set(self._classifier.table.spec.canonicisers) <= {
            "lower",
            "no-accents",
        }
        self._trials = self._classifier.trials()
        features = f" on {estimator.features}" if estimator.features else ""
        self._version = ModelVersion(f"authorship/{estimator.method}{features}", VERSION)

    def examine(
        self, views: Sequence[View], rate: float | None, disguised: Callable[[], Sequence[bool]]
    ) -> list[Finding]:
        comparison = self._classifier.compare(views)
        orders = (-comparison.scores).argsort(axis=1, kind="stable")
        ranked = np.take_along_axis(comparison.scores, orders, axis=1).astype(float).round(4)
        at_home = are_among(genre_marks(views), self._known.marks).tolist()
        hiding = disguised() if self._minds_disguise else [False] * len(views)
        keys, findings = fingerprints(views), []
        for text, occurrences in enumerate(self._classifier.table.occurrences(views)):
            view, order = views[text], orders[text].tolist()
            if unfit := self._unfit(view):
                findings.append(unfit)
                continue
            names, scores = itemgetter(*order)(self._authors), tuple(ranked[text].tolist())
            effects = comparison.effects(text, order[0], order[1], occurrences.columns)
            deciding = Deciding(occurrences, effects)
            finding = Finding(
                "authorship",
                *self._by_rank(
                    names, self._known.repeat_of(keys[text]), hiding[text], at_home[text]
                ),
                self._version,
                scores[0],
                reasons=(*deciding.features(*names[:2]), self._accuracy, *self._known.remarks),
                ranking=(names, scores),
            )
            if not finding.summary:
                finding = self._open_set(
                    finding, view, comparison.scores[text], rate or _DEFAULT_RATE
                )
            if finding.outcome == "found":
                telling = deciding.passage(view) if self._has_passages else ()
                finding = replace(finding, author=names[0], passages=telling)
            findings.append(finding)
        return findings

    def _unfit(self, view: View) -> Finding | None:
        if unfit := nothing_to_compare(view, LEAST_WORDS, self._known.other_language):
            return Finding("authorship", *unfit, self._version, reasons=self._known.remarks)
        return None

    def _by_rank(
        self, names: Sequence[str], repeat: str | None, is_disguised: bool, is_at_home: bool
    ) -> tuple[Outcome, str]:
        """The summary is empty where it takes the scores of outsiders to decide."""
        if repeat:
            return "inconclusive", repeat
        if is_disguised:
            return "inconclusive", (
                "The text reads as if its style were disguised, and attribution fails on such "
                "texts, so nobody is named."
            )
        if self._closed_set:
            caution = "" if is_at_home else " The text is of another genre, so trust this little."
            return (
                "found",
                f"If one of these {len(names)} wrote it, it is most likely {names[0]}.{caution}",
            )
        if not is_at_home:
            return "inconclusive", (
                "The text is of another genre than the known ones, which alone changes a style, "
                "so nobody is named or ruled out."
            )
        return "inconclusive", ""

    def _open_set(self, ranked: Finding, view: View, scores: Array, rate: float) -> Finding:
        best, trials = int(scores.argmax()), self._trials
        named = replace(
            ranked, outcome="found", summary=f"The style matches that of {self._authors[best]}."
        )
        unclear = replace(
            ranked,
            summary=f"{self._authors[best]} is the nearest of these {len(scores)}, but not so near "
            "that an outsider can be ruled out.",
        )
        nobody = replace(
            ranked,
            outcome="not_found",
            summary="None of these: the style matches no candidate's. A few texts that a candidate "
            "did write get this answer too, so it proves no ghostwriting.",
        )
        if not len(trials.labels):
            return replace(
                ranked,
                summary=f"{self._authors[best]} ranks first. With one work for each author, it "
                "cannot be estimated how near an outsider would come, so nobody is named.",
            )
        score = float(self._at_the_usual_length(view, scores)[best])
        if len(scores) < _LEAST_AUTHORS or len(trials.labels) < _LEAST_TRIALS:
            return self._among_few(view, score, best, (named, unclear, nobody))

        outsiders = self._outsiders
        threshold = float(outsiders[max(0, int(rate * (len(outsiders) + 1)) - 1)])
        hits = int(np.count_nonzero(outsiders > threshold))
        population = f"{len(outsiders):,} of the known texts, each with its author left out"
        alarms = false_alarms(hits, len(outsiders), population, sets_threshold=True)
        # A short text scores low for everyone.
        is_disowned = 2 * view.word_count >= self._usual_words and score < self._lowest_own_score
        verdict = named if score > threshold else nobody if is_disowned else unclear
        return replace(
            verdict, score=rounded(score), threshold=rounded(threshold), false_alarms=alarms
        )

    def _among_few(
        self,
        view: View,
        score: float,
        best: int,
        answers: tuple[Finding, Finding, Finding],
    ) -> Finding:
        """So few stand in badly for outsiders: the text must also score as the author's own do."""
        named, unclear, nobody = answers
        verified = cache(lambda author: self._verified(view, self._authors[author]))
        own = self._trials.present[self._trials.labels == best, best]
        usual = float(np.median(own)) if len(own) else np.inf
        is_usual = score >= usual - (1 - _USUAL_SHARE) * abs(
            usual - np.median(self._trials.present)
        )
        if is_usual and (verified(best).score or 0) >= 0:
            unmeasured = (
                "With so few known texts or authors, how often an outsider is named is unmeasured."
            )
            return replace(named, reasons=(*named.reasons, unmeasured))
        # The nearest first, as the likeliest to settle it.
        authors = [best, *range(len(self._authors))]
        return nobody if all(verified(at).outcome == "not_found" for at in authors) else unclear

    def _verified(self, view: View, author: str) -> Finding:
        return self._verifier.examine([view], self._known.by_author[author], _DEFAULT_RATE)[0]

    def _at_the_usual_length(self, view: View, scores: Array) -> Array:
        """A longer text scores higher for anyone, so score pieces of the known texts' length."""
        count = int(view.word_count / self._usual_words)
        if count < 2:
            return scores
        text, starts = view.normalised.text, view.words.starts
        edges = [*starts[np.arange(count) * len(starts) // count].tolist(), len(text)]
        pieces = [View(text[a:b]) for a, b in list(pairwise(edges))[:: -(-count // _MOST_PIECES)]]
        return self._classifier.compare(pieces).scores.mean(axis=0)

    @cached_property
    def _verifier(self) -> Verifier:
        return Verifier()

    @cached_property
    def _outsiders(self) -> Array:
        """Each known text's best score without its author, the highest first."""
        return np.sort(self._trials.absent.max(axis=1))[::-1]

    @cached_property
    def _lowest_own_score(self) -> float:
        own = self._trials.present.max(axis=1)
        lowest = float(np.quantile(own, _DISOWNED, method="lower"))
        if (len(own) + 1) * _DISOWNED >= 1:
            return lowest
        # Chance alone would too often pass the lowest of so few, so go by their spread.
        return min(lowest, float(own.mean() - _DISOWNED_DEVIATIONS * own.std(ddof=1)))

    @cached_property
    def _accuracy(self) -> str:
        right = self._trials.present.argmax(axis=1) == self._trials.labels
        if not len(right):
            return "With one work for each author, the accuracy cannot be estimated."
        return (
            f"With each known work left out in turn, its author ranks first for "
            f"{describe_share(int(right.sum()), len(right))}. Expect less on a new topic."
        )
