"""Each method's core beside its plain equivalent, on the corpus that its target names."""

from collections.abc import Iterator
from pathlib import Path

from textassay.api.functions import examine_many
from textassay.bench import peers
from textassay.bench.jobs import JOBS
from textassay.bench.literal import literal_dzv
from textassay.bench.racing import Race, call, python, textassay, timings
from textassay.bench.workloads import mixed_texts, save, scratch
from textassay.estimators.dzv import dzv_between
from textassay.features.ngrams import count_ngrams
from textassay.features.vocabulary import Vocabulary
from textassay.io.datasets import load_rows
from textassay.text.characters import code_points


def run(data: Path) -> Iterator[str]:
    yield timings("Within one process.", ("Job", "Peer"), _calls(data))
    with scratch() as folder:
        yield timings("Whole commands, on Reuters C50.", ("Job", "Peer"), _commands(data, folder))


def _calls(data: Path) -> Iterator[Race]:
    from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

    news = peers.texts(load_rows(data, "news/articles"))
    papers = peers.texts(load_rows(data, "real-papers/papers"))[::5]

    def count() -> object:
        vocabulary = Vocabulary()
        return count_ngrams(map(code_points, news), [3], vocabulary.learn).to_scipy(len(vocabulary))

    counter = CountVectorizer(analyzer="char", ngram_range=(3, 3), lowercase=False)
    yield Race(
        (f"Count 3-grams, {len(news):,} articles", "CountVectorizer"),
        call(count),
        call(lambda: counter.fit_transform(news)),
    )
    pair = papers[0][:6000].lower(), papers[1][:6000].lower(), 200, 10
    yield Race(
        ("Mean Dependency, 400 pairs", "literal spearmanr"),
        call(lambda: dzv_between(*pair)),
        call(lambda: literal_dzv(*pair)),
    )
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True).fit(news[-300:])
    yield Race(
        (f"generated_paper, {len(papers)} papers", "word TF-IDF alone"),
        call(lambda: list(examine_many(papers, only="generated_paper"))),
        call(lambda: words.transform(papers)),
    )


def _commands(data: Path, folder: Path) -> Iterator[Race]:
    stories = load_rows(data, "reuters-c50/documents")
    save(folder / "many.jsonl", mixed_texts(data, 1500))
    peers.fit_models(folder)
    save(folder / "known.jsonl", (row for row in stories if row["split"] == "train"))
    asked = save(folder / "asked.jsonl", (row for row in stories if row["split"] == "test"))
    for name, path in {
        "machine_text": save(folder / "every.jsonl", stories),
        **dict.fromkeys(("attribute", "attribute juola", "attribute delta"), asked),
    }.items():
        job = JOBS[name]
        yield Race(
            (name, job.peer),
            textassay(*job.arguments(path, folder)),
            python("-m", peers.__name__, job.peer, path),
        )
