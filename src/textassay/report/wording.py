"""The words that the terminal and the page share."""

from textassay.core.report import FalseAlarms, Finding
from textassay.stats.intervals import percent

CAUTION = (
    "A finding is statistical evidence about a text. It says nothing of anyone's intent, and is "
    "never sole grounds for action: talk to the writer, and ask for drafts or notes. "
    "“Not found” proves nothing about who wrote a text, or whether it is true."
)
PASSAGES = {
    "generated": "Generated passage",
    "tortured_phrase": "Tortured phrase",
    "machine": "Machine-like passage",
    "tool_mark": "Tool mark",
    "disguised": "Disguised passage",
    "telling": "Telling passage",
    "contradicted": "Contradicted",
    "unsupported": "Unverified",
    "supported": "Supported",
    "shared": "Shared with other documents",
}
DOES_NOT_PROVE = {
    "generated_paper": "It cannot tell who made the text or why, and a text that passes may "
    "still be a fake of another kind.",
    "machine_text": "It does not prove who wrote the text, that a rule was broken, or that "
    "anything in it is false. Much machine text is not found.",
    "disguise": "It does not prove an intent to deceive: some people write this way by nature. "
    "Plainer disguises go unseen.",
    "authorship": "It does not prove authorship or ghostwriting: editing, a new topic and the "
    "passing of time all change a style.",
    "sources": "It says what these sources say, not what is true. An unverified statement may "
    "well be right, and a source may be wrong.",
}


def verdict(finding: Finding) -> str:
    return "FOUND" if finding.outcome == "found" else finding.outcome.replace("_", " ")


def natural(alarms: FalseAlarms, check: str) -> str:
    texts = "texts by others" if check == "authorship" else "innocent texts"
    if not alarms.rate:
        return f"none seen, and at most {_one_in(alarms.interval[1])} {texts}"
    return f"about {_one_in(alarms.rate)} {texts} of this length"


def in_full(alarms: FalseAlarms, check: str) -> str:
    low, high = map(percent, alarms.interval)
    return (
        f"{natural(alarms, check)} (95% interval {low} to {high}). Measured on {alarms.population}"
    )


def _one_in(rate: float) -> str:
    return f"1 in {float(f'{1 / rate:.2g}'):,.0f}"
