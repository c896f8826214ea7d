"""The options of each function. Each means the same as the command-line option of that name."""

import os
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, Literal, TypedDict

from . import _native

Path = str | os.PathLike[str]
# A list of steps, outermost first. Each step has a "cipher" and that cipher's key options.
Recipe = Sequence[Mapping[str, object]]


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
    max_line: int


class EncodeOptions(KeyedOptions, total=False):
    random_key: bool
    seed: int | None
    key_length: str | int | None


class CrackOptions(CommonOptions, total=False):
    key: str | None
    crib: str | Sequence[str] | None
    key_length: str | int | None
    max_key_length: int
    known: str | None
    spaces: bool
    effort: int
    per_line: bool


class InputOptions(TypedDict, total=False):
    glob: str | Sequence[str]
    exclude: str | Sequence[str]
    hidden: bool
    binary: bool


class FileOptions(DecodeOptions, InputOptions, total=False):
    out_dir: Path | None
    skip_existing: bool


class ScanOptions(TypedDict, total=False):
    find: str | Sequence[str] | None
    exact: bool
    threads: int


class ScanFileOptions(ScanOptions, InputOptions, total=False):
    max_line: int


def encoded_path(path: Path | bytes) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError(f"a path cannot have a NUL: {path!r}")
    return name


def encoded_inputs(paths: Path | Iterable[Path]) -> list[bytes]:
    listed = [paths] if isinstance(paths, (str, bytes, os.PathLike)) else paths
    # The library would treat a bare "-" as standard input.
    return [b"./-" if name == b"-" else name for name in map(encoded_path, listed)]


# Each cipher declares its own key options. The classes above give types for only some of them.
_KEY_OPTIONS = {"key_field", "lang", "model", *(name for *_, names in _native.ciphers() for name in names)}
_UNTYPED_KEY_OPTIONS = _KEY_OPTIONS - KeyedOptions.__optional_keys__ - {"key"}


def checked(given: Mapping[str, object], allowed: Any, function: str) -> dict[str, object]:
    """Checks the option names in `given`, and returns the options in the native module's form.

    `allowed` is one of the classes above.
    """
    names = allowed.__optional_keys__
    takes_key_options = names >= CommonOptions.__optional_keys__
    return _native_form(given, names | _UNTYPED_KEY_OPTIONS if takes_key_options else names, f"{function}()")


def with_cipher(given: dict[str, object], cipher: str | Recipe, key: object) -> dict[str, object]:
    """Adds a cipher and its key, or the steps of a recipe, to options that have been checked."""
    if not isinstance(cipher, (list, tuple)):
        return given | {"cipher": cipher, "key": key}
    for name, value in (given | {"key": key}).items():
        if name in _KEY_OPTIONS and value is not None:
            raise TypeError(f"with a recipe, {name} belongs in the step that it is for")
    if not cipher or not all(isinstance(step, Mapping) and step.get("cipher") for step in cipher):
        raise TypeError("a recipe is a list of one or more steps, such as {'cipher': 'caesar', 'key': 3}")
    first, *rest = (_native_form(step, _KEY_OPTIONS | {"cipher"}, "a step of a recipe") for step in cipher)
    return given | first | {"then": rest}


def _native_form(given: Mapping[str, object], allowed: Set[str], owner: str) -> dict[str, object]:
    options = dict(given)
    for name, value in given.items():
        if name not in allowed:
            raise TypeError(f"{owner} has no option {name!r}; it takes {', '.join(sorted(allowed))}")
        if name in ("model", "out_dir") and isinstance(value, (str, os.PathLike)):
            options[name] = encoded_path(value)
    return options
