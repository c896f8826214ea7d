"""What the functions return and raise."""

from dataclasses import dataclass
from typing import Any, AnyStr, Generic


@dataclass(frozen=True)
class Diagnostic:
    """A message that the command would print on standard error.

    `input` is a file's path, or empty. `line` counts from 1, and is 0 if the message is not about a
    specific line. `status` is 0 for a warning, 1 for bad text or a doubtful result, and 2 for an
    input that cannot be read.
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
    """The result of `crack`.

    If `doubtful` is true, `text` is only a guess, `confidence` is below 0.95, and `diagnostics`
    gives the reason. `cipher` is the innermost cipher, inside any encoding layers, or None if no
    key was found. `key` is None for a cipher that has no key. `recipe` lists the layers and the
    cipher, in the form that `decode` accepts.

    Applying each of `steps` in turn, as in `decode(text, **step)`, reproduces the plaintext. The
    steps also include options that are not part of a recipe, such as the `header` that skips an
    unencrypted title.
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
class Find:
    """A piece of encoded text that `scan` has found, or a place where a wanted word occurs.

    `file` is empty for a text in memory. `line` and `column` count from 1, and `column` and `length`
    are in bytes of UTF-8. Decoding those bytes with `recipe` gives `text`, whose control characters
    are not escaped. The recipe of plain text is empty.
    """

    file: str
    line: int
    column: int
    length: int
    recipe: list[dict[str, Any]]
    text: str


@dataclass(frozen=True)
class Summary:
    """The result of `decode_files`.

    `status` is the exit status that the command would have. `text` is None if the output was
    written to a file or directory.
    """

    records: int
    bad_records: int
    status: int
    diagnostics: list[Diagnostic]
    text: str | None


@dataclass(frozen=True)
class Cipher:
    """Describes a cipher. `key_form` describes its key in words, and is None if it has no key."""

    name: str
    summary: str
    key_form: str | None
    example_key: str | None
    options: list[str]


class Error(ValueError):
    """Raised for an invalid text, key or option, or for a file that cannot be read or written.

    For a list or a column, `item` is the index of the first text that is invalid or has an invalid
    key. If `decode_files` raised the error, `summary` holds its counts, diagnostics and results.
    """

    __module__ = "untwist"

    item: int | None = None
    summary: Summary | None = None
