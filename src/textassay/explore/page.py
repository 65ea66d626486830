"""Write the folder: one page, with its figures and tables beside it."""

import json
import math
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path

from textassay.core.document import Document
from textassay.core.errors import InputError, UsageError
from textassay.core.version import VERSION
from textassay.explore import analysis, figures, stylo
from textassay.explore.counting import Frequencies, Text, count_words, named_texts, samples
from textassay.explore.settings import Settings
from textassay.io.reading import read
from textassay.report.safe import cell
from textassay.report.templating import render
from textassay.store.replacing import check_replaceable, replacing
from textassay.text.arrays import Array
from textassay.text.plural import counted
from textassay.text.view import gather

_FILES = """index.html settings.json dendrogram.svg consensus.svg pca.svg zeta.svg rolling.svg
    table_with_frequencies.txt distance_table.txt wordlist.txt edges.csv zeta.csv""".split()
_LEAST_WORDS, _LEAST_TEXTS, _MOST_TEXTS = 50, 3, 2000


@dataclass(frozen=True, slots=True)
class _Figure:
    """Without `svg`, the caption says why it could not be drawn."""

    name: str
    title: str
    caption: str
    svg: str | None = None

    @property
    def address(self) -> str:
        return f"data:image/svg+xml;base64,{b64encode((self.svg or '').encode()).decode()}"


def explore(corpus: Frequencies | Iterable[Document], settings: Settings, folder: Path) -> Path:
    # A folder of stylo's own has some of these names too.
    check_replaceable(folder, _FILES if (folder / "settings.json").exists() else (), "--out")
    wordlist = stylo.read_wordlist(settings.wordlist) if settings.wordlist else None
    given = [] if isinstance(corpus, Frequencies) else named_texts(corpus)
    gather([text.view for text in given])
    least = max(_LEAST_WORDS, settings.sample_size or 0)
    texts = [text for text in given if text.view.word_count >= least]
    cut = list(samples(texts, settings))
    count = len(corpus.names if isinstance(corpus, Frequencies) else cut)
    if not _LEAST_TEXTS <= count <= _MOST_TEXTS:
        raise UsageError(
            f"explore draws from {_LEAST_TEXTS} to {_MOST_TEXTS:,} texts or samples, of {least:,} "
            f"words or more, and has {count:,}."
        )
    table = (corpus if isinstance(corpus, Frequencies) else count_words(cut)).chosen(
        settings, wordlist
    )
    if len(table.words) < 2:
        raise UsageError(
            "Fewer than two words remain to count. Lower --culling, or check --wordlist."
        )

    sizes = sorted({min(size, len(table.words)) for size in settings.sizes})
    tables = analysis.distances(table.percents, settings.measure, sizes)
    first = next(tables)
    trees = list(map(analysis.linkage, chain([first], tables)))
    files = {
        "table_with_frequencies.txt": stylo.table(table.words, table.names, table.percents.T),
        "distance_table.txt": stylo.table(table.names, table.names, first),
        "wordlist.txt": "".join(f"{word}\n" for word in table.words),
        "edges.csv": stylo.edges(table.names, first),
    }
    drawn = [
        *_maps(table, sizes, trees, settings),
        _zeta(texts, settings, files),
        _rolling(texts, settings),
    ]
    recorded = {"textassay": VERSION, **asdict(settings)}
    files |= {f"{figure.name}.svg": figure.svg for figure in drawn if figure.svg}
    files["settings.json"] = json.dumps(recorded, indent=2, default=str) + "\n"
    left_out = [text.name for text in given if text.view.word_count < least]
    files["index.html"] = render(
        "explore.html",
        figures=drawn,
        settings=recorded,
        table=table,
        files=sorted(files),
        left_out=left_out,
    )
    with replacing(folder) as new:
        for name, content in files.items():
            (new / name).write_text(content, "utf-8", "replace")
    return folder / "index.html"


def _maps(
    table: Frequencies, sizes: list[int], trees: list[Array], settings: Settings
) -> Iterator[_Figure]:
    groups = [group for group in analysis.consensus(trees[:1]) if len(group) > 1]
    words = f"the {sizes[0]:,} most frequent words"
    yield _Figure(
        "dendrogram",
        "Dendrogram",
        f"Texts that join early are alike in {words}. Genre and period group texts too.",
        figures.tree(
            dict(zip(groups, trees[0][:, 2], strict=True)), table, f"Distance ({settings.distance})"
        ),
    )
    agreed = analysis.consensus(trees)
    yield _Figure(
        "consensus",
        "Consensus tree",
        f"The groups that most of {counted(len(trees), 'tree')} agree on, from {sizes[0]:,} to "
        f"{sizes[-1]:,} words.",
        figures.tree(
            {group: math.log2(len(group)) for group in agreed}, table, "Size of the group (log 2)"
        ),
    )
    points, shares = analysis.principal_components(table.percents[:, : sizes[0]])
    caption = f"The two strongest directions of variation in {words}."
    yield _Figure("pca", "Principal components", caption, figures.components(points, shares, table))


def _zeta(texts: Sequence[Text], settings: Settings, files: dict[str, str]) -> _Figure:
    words = Counter[str]()
    for text in (text for text in texts if text.author):
        words[text.author] += text.view.word_count
    pair = settings.contrast or [author for author, _ in words.most_common(2)]
    if texts and not set(pair) <= words.keys():
        raise UsageError(f"--contrast names two of the authors: {', '.join(sorted(words))}.")
    sides = [[text for text in texts if text.author == author] for author in pair]
    if len(pair) < 2 or not (scores := analysis.zeta(*sides)):
        return _Figure("zeta", "Zeta", "This needs the texts of two authors, of 500 words or more.")
    files["zeta.csv"] = stylo.comma_separated(
        [("word", "zeta"), *((cell(w), z) for w, z in scores.items())]
    )
    caption = f"The words that {pair[0]} and {pair[1]} each use in more of their 500-word slices."
    return _Figure("zeta", "Zeta", caption, figures.contrast(scores, *pair))


def _rolling(texts: Sequence[Text], settings: Settings) -> _Figure:
    text = max(texts, key=lambda text: (not text.author, text.view.word_count), default=None)
    if settings.rolling:
        text = _named(settings.rolling, texts)
    if not (text and (rolled := analysis.rolling(text, texts))):
        return _Figure(
            "rolling",
            "Rolling attribution",
            "This needs a text of 600 words, and others by two authors.",
        )
    hands = "; ".join(f"{author} from word {word:,}" for author, word in rolled.hands)
    caption = f"Who ranks first along {rolled.name}: {hands}. One window alone is weak evidence."
    return _Figure("rolling", "Rolling attribution", caption, figures.along(rolled))


def _named(name: str, texts: Sequence[Text]) -> Text:
    if text := next((text for text in texts if text.name == name), None):
        return text
    try:
        document = next(read(name))
        content = document.text
    except InputError as error:
        raise UsageError(f"--rolling names a file, or a text of the corpus. {error}") from error
    same = (text for text in texts if text.view.document.text == content)
    return next(same, None) or named_texts([document])[0]  # type: ignore[list-item]
