"""Each job as a short script would do it, with plain scikit-learn or transformers.

A peer takes the records to work on, and the folder of workloads. Each imports what it needs, since
its start-up is timed. As a command: `python -m textassay.bench.peers NAME FILE`.
"""

import json
import pickle
import re
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeAlias

Rows: TypeAlias = Sequence[dict[str, Any]]

_WORDS = r"[^\W\d_]+"
_SENTENCE_GAP = re.compile(r"(?<=[.!?])\s+")
_IMPOSTORS = 375


def records(name: str, data: bytes) -> Rows:
    if name.endswith(".jsonl"):
        return list(map(json.loads, data.splitlines()))
    return [{"text": data.decode()}]


def read(path: Path) -> Rows:
    return records(path.name, path.read_bytes())


def texts(rows: Rows) -> list[str]:
    return [row["text"] for row in rows]


def _hashed() -> Any:
    from sklearn.feature_extraction.text import HashingVectorizer
    from sklearn.pipeline import make_union

    return make_union(
        HashingVectorizer(ngram_range=(1, 2)),
        HashingVectorizer(analyzer="char", ngram_range=(3, 5)),
    )


def fit_models(folder: Path) -> None:
    """Beforehand, as ours are. The pickles never leave the scratch folder."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    rows = read(folder / "many.jsonl")[-1500:]
    features = {
        "words": TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, min_df=2),
        "hashing": _hashed(),
        "characters": TfidfVectorizer(analyzer="char", ngram_range=(3, 3), sublinear_tf=True),
    }
    for name, own in features.items():
        model = make_pipeline(own, LogisticRegression(solver="liblinear"))
        model.fit(texts(rows), [row["label"] for row in rows])
        (folder / name).write_bytes(pickle.dumps(model))
    space = TfidfVectorizer(analyzer="char", ngram_range=(3, 4), max_features=8000)
    impostors = space.fit_transform(texts(rows[:_IMPOSTORS])).toarray().astype("float32")
    (folder / "impostors").write_bytes(pickle.dumps((space, impostors)))


@cache
def _model(path: Path) -> Any:
    return pickle.loads(path.read_bytes())


def classify(model: str, rows: Rows, folder: Path) -> list[Any]:
    return _model(folder / model).decision_function(texts(rows)).tolist()


def _known(folder: Path) -> tuple[list[str], list[str]]:
    rows = read(folder / "known.jsonl")
    return texts(rows), [row["author"] for row in rows]


def svm_authors(asked: Sequence[str], known: Sequence[str], authors: Sequence[str]) -> list[str]:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    asked, known = ([" ".join(text.split()) for text in own] for own in (asked, known))
    model = make_pipeline(
        TfidfVectorizer(
            analyzer="char", ngram_range=(2, 4), lowercase=False, min_df=2, sublinear_tf=True
        ),
        LinearSVC(class_weight="balanced", dual=True, random_state=0),
    )
    return model.fit(known, authors).predict(asked).tolist()


def svm(rows: Rows, folder: Path) -> list[Any]:
    return svm_authors(texts(rows), *_known(folder))


def juola(rows: Rows, folder: Path) -> list[Any]:
    from sklearn.feature_extraction.text import TfidfVectorizer

    known, authors = _known(folder)
    grams = TfidfVectorizer(analyzer="char", ngram_range=(3, 3), use_idf=False)
    profiles = grams.fit_transform(known)
    return [authors[at] for at in (grams.transform(texts(rows)) @ profiles.T).toarray().argmax(1)]


def delta(rows: Rows, folder: Path) -> list[Any]:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.neighbors import NearestCentroid

    known, authors = _known(folder)
    counts = CountVectorizer(token_pattern=_WORDS).fit_transform(known + texts(rows))
    top = (-counts[: len(known)].sum(axis=0).A1).argsort()[:500]
    shares = counts[:, top].toarray() / counts.sum(axis=1).A.clip(1)
    shares /= shares[: len(known)].std(axis=0)
    fitted = NearestCentroid("manhattan").fit(shares[: len(known)], authors)
    return fitted.predict(shares[len(known) :]).tolist()


def faststylometry(rows: Rows, folder: Path) -> list[Any]:
    import faststylometry as library

    known, asked = library.Corpus(), library.Corpus()
    for number, (text, author) in enumerate(zip(*_known(folder), strict=True)):
        known.add_book(author, str(number), text)
    for number, text in enumerate(texts(rows)):
        asked.add_book("unknown", str(number), text)
    for corpus in (known, asked):
        corpus.tokenise(library.tokenise_remove_pronouns_en)
    return library.calculate_burrows_delta(known, asked, vocab_size=500).idxmin().tolist()


def impostors(rows: Rows, folder: Path) -> list[Any]:
    """The share of impostors that are farther from the text than the writer is."""
    space, others = _model(folder / "impostors")
    asked = space.transform(texts(rows)).astype("float32")
    writer = space.transform([" ".join(texts(read(folder / "writer.jsonl")))])
    return ((asked @ others.T) < (asked @ writer.T).toarray()).mean(axis=1).tolist()


def train(rows: Rows, folder: Path) -> list[Any]:
    """With five folds for a threshold, as ours has."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict

    features, labels = _hashed().transform(texts(rows)), [row["label"] for row in rows]
    model = LogisticRegression(solver="liblinear", dual=True)
    scores = cross_val_predict(model, features, labels, method="decision_function")
    (folder / "trained").write_bytes(pickle.dumps(model.fit(features, labels)))
    return scores.tolist()


def screen(rows: Rows, folder: Path) -> list[Any]:
    from concurrent.futures import ProcessPoolExecutor

    shards = (rows[start : start + 500] for start in range(0, len(rows), 500))
    with ProcessPoolExecutor() as pool:
        scored = pool.map(partial(classify, "hashing", folder=folder), shards)
        return [score for shard in scored for score in shard]


def explore(rows: Rows, folder: Path) -> list[Any]:
    """Two trees, a map, a contrast and a rolling attribution, with their tables."""
    import numpy as np
    from matplotlib.figure import Figure
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import pdist, squareform
    from sklearn.decomposition import PCA
    from sklearn.feature_extraction.text import CountVectorizer

    counter, authors = CountVectorizer(token_pattern=_WORDS), [str(row["author"]) for row in rows]
    counts = counter.fit_transform(texts(rows))
    top = (-counts.sum(axis=0).A1).argsort()[:5000]
    shares = counts[:, top].toarray() / counts.sum(axis=1).A
    scores = (shares - shares.mean(axis=0)) / (shares.std(axis=0) + 1e-12)
    distances = [pdist(scores[:, :size], "cityblock") for size in range(100, 1001, 100)]
    trees = [hierarchy.linkage(own, "ward") for own in distances]
    np.savetxt(folder / "frequencies", shares.T, "%.15g")
    np.savetxt(folder / "distances", squareform(distances[0]), "%.15g")

    figures = [Figure((8, 1 + 0.17 * len(rows))) for _ in range(2)] + [Figure() for _ in range(3)]
    first, second, points, bars, line = (figure.add_subplot() for figure in figures)
    for axes, tree in ((first, trees[0]), (second, trees[-1])):
        hierarchy.dendrogram(tree, labels=authors, orientation="right", ax=axes)
    points.scatter(*PCA(2).fit_transform(scores[:, :100]).T)
    zeta = np.subtract(
        *((shares[np.equal(authors, a)] > 0).mean(0) for a in sorted(set(authors))[:2])
    )
    shown = zeta.argsort()[np.r_[:20, -20:0]]
    bars.barh(counter.get_feature_names_out()[top[shown]], zeta[shown])
    words = rows[0]["text"].split()
    windows = [" ".join(words[at : at + 1000]) for at in range(0, len(words), 250)]
    line.plot(svm_authors(windows, texts(rows[1:]), authors[1:]))
    for number, figure in enumerate(figures):
        figure.savefig(folder / f"{number}.svg", bbox_inches="tight")
    return []


def extract(rows: Rows, folder: Path) -> list[Any]:
    import chardet

    chardet.detect(rows[0]["text"].encode())
    return texts(rows)


def deep(rows: Rows, folder: Path) -> list[Any]:
    from textassay.runtime.plainly import plain_models

    return list(map(plain_models(), texts(rows)))


def all_pairs(claims: Sequence[str], premises: Sequence[str]) -> float:
    """Laban et al.'s zero-shot SummaC score, from 0 to 1, with our model in float32."""
    import numpy as np

    from textassay.runtime.catalogue import ENTAILMENT
    from textassay.runtime.entailment import entailment_model

    pairs = [(premise, claim) for claim in claims for premise in premises]
    odds = np.exp(entailment_model(ENTAILMENT, False).logits(pairs))
    best = (odds / odds.sum(1, keepdims=True)).reshape(len(claims), -1, 3).max(1)
    return float(1 + np.mean(best[:, 0] - best[:, 2])) / 2


def sources(rows: Rows, folder: Path) -> list[Any]:
    premises = _SENTENCE_GAP.split((folder / "source.txt").read_text("utf-8"))
    return [all_pairs(_SENTENCE_GAP.split(text), premises) for text in texts(rows)]


def extension(rows: Rows, folder: Path) -> list[Any]:
    from textassay.runtime.plainly import plain_continuations

    return plain_continuations([" ".join(text.split()[:500]) for text in texts(rows)])


PEERS: dict[str, Callable[[Rows, Path], list[Any]]] = {
    **{name: partial(classify, name) for name in ("words", "hashing", "characters")},
    **{
        peer.__name__: peer
        for peer in (svm, juola, delta, faststylometry, impostors, deep, sources)
    },
    **{peer.__name__: peer for peer in (train, screen, explore, extract, extension)},
    "hashing and svm": lambda rows, folder: classify("hashing", rows, folder) + svm(rows, folder),
}

if __name__ == "__main__":
    name, path = sys.argv[1], Path(sys.argv[2])
    sys.stdout.writelines(
        json.dumps(result) + "\n" for result in PEERS[name](read(path), path.parent)
    )
