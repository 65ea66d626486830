"""Choose between attribution and verification, from what a request gives."""

from collections.abc import Callable, Sequence

from textassay.checks.authorship.attribution import Attribution
from textassay.checks.authorship.corpus import Corpus, read_corpus
from textassay.checks.authorship.verification import Verifier
from textassay.core.catalogue import VERIFICATION
from textassay.core.errors import UsageError
from textassay.core.report import Finding, ModelVersion
from textassay.core.version import VERSION
from textassay.estimators.attribution import AuthorshipClassifier
from textassay.features.ignoring import Ignored
from textassay.io.given import Inputs
from textassay.text.view import View


class AuthorshipCheck:
    """It attributes when the known texts have several authors, and otherwise verifies."""

    def __init__(
        self,
        known: Inputs | None,
        impostors: Inputs | None,
        method: str | None,
        features: str | None,
        closed_set: bool,
        ignored: Ignored,
    ) -> None:
        estimator = AuthorshipClassifier(method or "linear", features)
        if method != VERIFICATION:
            estimator.stages()
        must_attribute = method not in (None, VERIFICATION) or closed_set or features is not None
        if known is None and must_attribute:
            raise UsageError("Attribution needs texts by the candidates. Name them with --known.")
        self._known = (
            None if known is None else read_corpus(known, "known", ignored, must_attribute)
        )
        others = None if impostors is None else read_corpus(impostors, "impostors", ignored)
        self.failures = tuple(
            f for corpus in (self._known, others) if corpus for f in corpus.failures
        )
        authors = sorted(self._known.by_author) if self._known else []
        self._attribution = None
        if self._known and len(authors) > 1 and method != VERIFICATION:
            self._attribution = Attribution(self._known.with_authors(), estimator, closed_set)
        elif must_attribute:
            raise UsageError(f"--known has only one author, {authors[0]}. Use `textassay verify`.")
        else:
            self._verifier = Verifier(others)
        self._ignored = ignored
        self._has_several = len(authors) > 1

    def examine(
        self, views: Sequence[View], rate: float | None, disguised: Callable[[], Sequence[bool]]
    ) -> list[Finding]:
        """`disguised` says which of the views read as disguised, and is called only if needed."""
        if self._attribution:
            return self._attribution.examine(views, rate, disguised)
        findings: dict[int, Finding] = {}
        claims: dict[Corpus, list[int]] = {}
        for text, view in enumerate(views):
            try:
                claims.setdefault(self._claimed_writer(view), []).append(text)
            except UsageError as error:
                version = ModelVersion("authorship", VERSION)
                findings[text] = Finding("authorship", "not_applicable", str(error), version)
        hiding = disguised() if claims else ()
        for known, texts in claims.items():
            own, are_hiding = [views[text] for text in texts], [hiding[text] for text in texts]
            findings.update(
                zip(texts, self._verifier.examine(own, known, rate, are_hiding), strict=True)
            )
        return [findings[text] for text in range(len(views))]

    def _claimed_writer(self, view: View) -> Corpus:
        document = view.document
        if document.known:
            return read_corpus(document.known, "known", self._ignored)
        if not self._known:
            raise UsageError("There are no known texts to compare with. Name them with --known.")
        if not self._has_several:
            return self._known
        if not (own := self._known.by_author.get(document.author or "")):
            raise UsageError(
                "--known has several authors, and this text claims none of them. Give one "
                "writer's texts, or use `textassay attribute`."
            )
        return own
