"""The methods, as scikit-learn estimators on lists of strings."""

from typing import TYPE_CHECKING, Any

from textassay.core.lazy import imported

if TYPE_CHECKING:
    from textassay.estimators.attribution import AuthorshipClassifier
    from textassay.estimators.juola import JuolaClassifier
    from textassay.estimators.linear import LinearStyleClassifier
    from textassay.estimators.mean_dependency import MeanDependencyDBO, MeanDependencyKNN
    from textassay.estimators.stock_phrases import StockPhraseClassifier
    from textassay.estimators.wording import WordingClassifier

__all__ = [
    "AuthorshipClassifier",
    "JuolaClassifier",
    "LinearStyleClassifier",
    "MeanDependencyDBO",
    "MeanDependencyKNN",
    "StockPhraseClassifier",
    "WordingClassifier",
]

_MODULES = {
    "AuthorshipClassifier": "attribution",
    "JuolaClassifier": "juola",
    "LinearStyleClassifier": "linear",
    "MeanDependencyDBO": "mean_dependency",
    "MeanDependencyKNN": "mean_dependency",
    "StockPhraseClassifier": "stock_phrases",
    "WordingClassifier": "wording",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return imported("estimators", f"{_MODULES[name]}:{name}")


def __dir__() -> list[str]:
    return __all__
