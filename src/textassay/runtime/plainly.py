"""Neural models as a first script would call them: a baseline for the benchmarks."""

from collections.abc import Callable, Sequence
from functools import cache

from textassay.runtime.catalogue import EMBEDDING, LANGUAGE_PAIR, SMALL_GENERATOR
from textassay.runtime.loading import load

# What the encoder can read at once, and what `simulate extension` adds to 500 words by default.
_WINDOW_WORDS, _NEW_TOKENS = 350, 170


@cache
def plain_models() -> Callable[[str], list[float]]:
    import torch

    (tokeniser, base), (_, tuned) = (
        load(n, "AutoModelForCausalLM", torch.float32) for n in LANGUAGE_PAIR
    )
    pieces, encoder = load(EMBEDDING, "AutoModel", torch.float32)

    def score(text: str) -> list[float]:
        ids = tokeniser(text, return_tensors="pt").input_ids
        with torch.inference_mode():
            first, second = (model(ids).logits[0, :-1].log_softmax(-1) for model in (base, tuned))
            seen = first.gather(-1, ids[0, 1:, None])
            hidden = encoder(**pieces(text, truncation=True, return_tensors="pt")).last_hidden_state
        expected = first.exp()
        sums = seen, expected * first, expected * first**2, expected * second, first > seen, hidden
        return [float(values.sum()) for values in sums]

    def windows(text: str) -> list[float]:
        words = text.split()
        starts = range(0, len(words), _WINDOW_WORDS)
        return [value for at in starts for value in score(" ".join(words[at : at + _WINDOW_WORDS]))]

    return windows


def plain_continuations(prompts: Sequence[str]) -> list[str]:
    import torch

    tokeniser, model = load(SMALL_GENERATOR, "AutoModelForCausalLM", torch.float32)
    lengths = {"min_new_tokens": _NEW_TOKENS, "max_new_tokens": _NEW_TOKENS}
    return [
        tokeniser.decode(model.generate(**inputs, **lengths, do_sample=True, top_k=40)[0])
        for inputs in (tokeniser(prompt, return_tensors="pt") for prompt in prompts)
    ]
