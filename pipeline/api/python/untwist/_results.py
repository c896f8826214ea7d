"""What the functions return and raise."""

from dataclasses import dataclass
from typing import Any, AnyStr, Generic


@dataclass(frozen=True)
class Diagnostic:
    """Something that the command would say on standard error.

    `input` is a file's path, or empty. `line` counts from 1, and is 0 if no one line is meant.
    `status` is 0 for a warning, 1 for bad text or a doubt, and 2 for an input that cannot be read.
    """

    input: str
    line: int
    message: str
    status: int

    def __str__(self) -> str:
        place = f"{self.input or 'line'}:{self.line}" if self.line else self.input
        return f"{place}: {self.message}" if place else self.message


@dataclass(frozen=True)
class Cracked(Generic[AnyStr]):
    """What `crack` found.

    If it is `doubtful`, `text` is only a guess, `confidence` is under 0.5, and `diagnostics` say why.
    `cipher` is the one within any layers, and None if no key was found at all. `key` is None for a
    cipher without one. `recipe` has the layers and the cipher, in the form that `decode` takes.
    Each of `steps` in turn, as in `decode(text, **step)`, gives the plaintext again. They also have the
    options that are not part of a recipe, such as the `header` of a plain title.
    """

    text: AnyStr
    cipher: str | None
    key: str | None
    confidence: float
    doubtful: bool
    language: str | None
    steps: list[dict[str, Any]]
    diagnostics: list[Diagnostic]
    recipe: list[dict[str, Any]]


@dataclass(frozen=True)
class Summary:
    """What `decode_files` did. `status` is the command's, and `text` is None if it was written elsewhere."""

    records: int
    bad_records: int
    status: int
    diagnostics: list[Diagnostic]
    text: str | None


@dataclass(frozen=True)
class Cipher:
    """One cipher. `key_form` says in words what its key is, and is None if it has none."""

    name: str
    summary: str
    key_form: str | None
    example_key: str | None
    options: list[str]


class Error(ValueError):
    """A bad text, key or option, or a file that cannot be read or written.

    For a list, `item` is the index of the first text that is bad, or whose key is. From `decode_files`,
    `summary` has all that was done and found.
    """

    __module__ = "untwist"

    item: int | None = None
    summary: Summary | None = None
