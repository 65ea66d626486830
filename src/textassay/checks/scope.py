"""Texts on which nothing was measured, and what to tell the reader about them."""

from collections.abc import Callable

from textassay.core.report import Outcome
from textassay.text.language import language_name
from textassay.text.plural import counted
from textassay.text.view import View

_FORMS = {
    "repetition": "The text repeats the same few words over and over",
    "code": "The text looks like source code",
    "verse": "The text looks like verse, or another form set in short lines",
    "list": "The text looks like a list or table, not sentences",
}


def out_of_scope(view: View) -> str | None:
    if view.form == "prose":
        return None
    if view.form == "empty":
        if view.raw.strip() != view.document.text.strip():
            return (
                "The body is empty: all the text is quotation, references or otherwise set aside."
            )
        return "The document is empty: it has no words to examine."
    if view.form == "foreign":
        cause = f"The text's language is not English (it reads as {language_name(view.language)})"
    else:
        cause = _FORMS[view.form]
    return f"{cause}, and this check was measured only on English prose."


def too_short(view: View, least_words: int) -> str | None:
    words = view.word_count
    if words >= least_words:
        return None
    return (
        f"The text is too short for a verdict: it has {counted(words, 'word')}, "
        f"and this check needs {least_words:,}."
    )


def nothing_to_compare(
    view: View, least_words: int, foreign: Callable[[View], str | None]
) -> tuple[Outcome, str] | None:
    """For a check that any language or form may have. `foreign` says why this one may not."""
    if not view.word_count:
        return "not_applicable", out_of_scope(view) or ""
    if reason := too_short(view, least_words):
        return "inconclusive", reason
    return ("not_applicable", reason) if (reason := foreign(view)) else None
