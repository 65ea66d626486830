"""`machine_text` with neural models."""

from collections.abc import Iterator

from textassay.checks.machine_text import MachineWording
from textassay.estimators.deep import DeepClassifier
from textassay.runtime.loading import require_neural
from textassay.text.arrays import Array
from textassay.text.view import View

_PARTS = {
    "ngrams": "its choice of words",
    "encoder": "its phrasing, to a model trained on both kinds of text",
    "language_models": "how closely it follows what a language model would say next",
}


class DeepMachineWording(MachineWording):
    method = "deep"
    is_neural = True
    estimator_type = DeepClassifier
    estimator: DeepClassifier

    def require(self) -> None:
        require_neural("--depth deep")
        _ = self.estimator.encoder, self.estimator.pair

    def _reasons(self, view: View, within: Array, sums: Array) -> Iterator[str]:
        raised = {part: added for part, added in self.estimator.effects(sums).items() if added > 0}
        shares = (
            f"{raised[part] / sum(raised.values()):.0%} from {_PARTS[part]}"
            for part in sorted(raised, key=lambda part: -raised[part])
        )
        yield f"The evidence comes {'; '.join(shares)}."
        if "ngrams" in raised:
            yield from super()._reasons(view, within, sums)
