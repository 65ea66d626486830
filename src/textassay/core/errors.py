"""Errors meant for users. Each message names the input, the cause and the remedy."""


class TextassayError(Exception):
    """Something that the user can put right."""


class UsageError(TextassayError, ValueError):
    """The request itself is wrong, so nothing was examined."""


class ModelError(TextassayError):
    """A model folder cannot be used."""


class InputError(TextassayError):
    """An input cannot be read. `code` is stable, for programs; `message` is for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def missing_extra(feature: str, extra: str) -> UsageError:
    # Never the project's name: the package index has no textassay, or a stranger's.
    return UsageError(
        f"{feature} needs the extra `{extra}`. "
        f"In a clone of textassay, run: pip install '.[{extra}]'"
    )
