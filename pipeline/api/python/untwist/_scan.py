"""The functions that find encoded text within other text."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, AnyStr, Literal, overload

from . import _native
from ._many import ArrowColumn, Many, as_many
from ._options import Path, ScanFileOptions, ScanOptions, checked, encoded_inputs
from ._results import Diagnostic, Error, Find

if TYPE_CHECKING:
    from typing_extensions import Unpack


@overload
def scan(text: str | bytes, **options: Unpack[ScanOptions]) -> list[Find]:
    ...


@overload
def scan(text: Many[AnyStr], **options: Unpack[ScanOptions]) -> list[list[Find]]:
    ...


@overload
def scan(text: ArrowColumn, **options: Unpack[ScanOptions]) -> list[list[Find] | None]:
    ...


def scan(text: Any, **options: Any) -> Any:
    """Finds the encoded text within a str or bytes.

    For a list or an Arrow column, it returns the finds of each item, and None for each null.
    `find` takes a word or a list of words, and limits the result to the places where they occur.

    >>> [(each.column, each.text) for each in scan("cmd=ZGVsZXRlIHRoZSBiYWNrdXBz")]
    [(5, 'delete the backups')]
    """
    given = checked(options, ScanOptions, "scan")
    if (texts := as_many(text)) is None:
        return _finds(_native.scan_each((text,), given)[0])
    return [None if rows is None else _finds(rows) for rows in _native.scan_each(texts, given)]


def replace_finds(text: AnyStr, **options: Unpack[ScanOptions]) -> AnyStr:
    """Returns `text` with each find decoded in place, and the find's control characters escaped.

    >>> replace_finds("cmd=ZGVsZXRlIHRoZSBiYWNrdXBz ok")
    'cmd=delete the backups ok'
    """
    replaced: AnyStr = _native.replace_finds(text, checked(options, ScanOptions, "replace_finds"))
    return replaced


def scan_files(
    paths: Path | Iterable[Path], *, errors: Literal["raise", "warn"] = "raise",
    **options: Unpack[ScanFileOptions]
) -> list[Find]:
    """Finds the encoded text in files and directories, in order, as `untwist scan` does.

    A file that cannot be read, or is binary, raises `Error`. If `errors` is "warn", it gives a
    `UserWarning` instead, and the finds of the other files are returned.
    """
    if errors not in ("raise", "warn"):
        raise TypeError(f"errors takes 'raise' or 'warn', not {errors!r}")
    rows, said = _native.scan_files(encoded_inputs(paths), checked(options, ScanFileOptions, "scan_files"))
    for diagnostic in (Diagnostic(*each) for each in said):
        if diagnostic.status != 0 and errors == "raise":
            raise Error(str(diagnostic))
        warnings.warn(str(diagnostic), stacklevel=2)
    return _finds(rows)


def _finds(rows: list[Any]) -> list[Find]:
    return [Find(os.fsdecode(file), *rest) for file, *rest in rows]
