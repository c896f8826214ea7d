"""The options of each function. Each means what the command's option of that name does."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

Path = str | os.PathLike[str]


class CommonOptions(TypedDict, total=False):
    alphabet: str | None
    advance: Literal["letters", "all"] | None
    restart: Literal["line", "file"] | None
    inverted: str | int | None
    unit: Literal["line", "paragraph", "file"] | None
    move: Literal["letters", "all"] | None
    lang: str | None
    model: Path | None
    field: str | int | None
    csv_field: str | int | None
    json_field: str | None
    match: str | None
    delimiter: str | None
    header: int
    raw_cells: bool
    exact: bool
    threads: int


class KeyedOptions(CommonOptions, total=False):
    pairs: str | None
    key_field: str | int | None


class DecodeOptions(KeyedOptions, total=False):
    strict: bool
    concatenated: bool


class EncodeOptions(KeyedOptions, total=False):
    random_key: bool
    seed: int | None
    key_length: str | int | None


class CrackOptions(CommonOptions, total=False):
    key: str | None
    crib: str | None
    key_length: str | int | None
    max_key_length: int
    effort: int
    per_line: bool


class FileOptions(DecodeOptions, total=False):
    glob: str | Sequence[str]
    exclude: str | Sequence[str]
    hidden: bool
    binary: bool
    max_line: int
    out_dir: Path | None
    skip_existing: bool


def encoded_path(path: Path | bytes) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError(f"a path cannot have a NUL: {path!r}")
    return b"./-" if name == b"-" else name  # The library would take that for standard input.


def checked(given: Mapping[str, object], allowed: Any, function: str) -> dict[str, object]:
    """`given` as the native module takes it. `allowed` is one of the classes above."""
    options = dict(given)
    for name, value in given.items():
        if name not in allowed.__optional_keys__:
            names = ", ".join(sorted(allowed.__optional_keys__))
            raise TypeError(f"{function}() has no option {name!r}; it takes {names}")
        if name in ("model", "out_dir") and isinstance(value, (str, os.PathLike)):
            options[name] = encoded_path(value)
    return options
