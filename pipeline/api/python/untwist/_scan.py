"""The functions that find encoded text within other text."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, AnyStr, Literal, overload

from . import _native
from ._options import Path, ScanFileOptions, ScanOptions, checked, encoded_inputs
from ._results import Diagnostic, Error, Find
from ._texts import Many

if TYPE_CHECKING:
    from typing_extensions import Unpack


@overload
def scan(text: str | bytes, **options: Unpack[ScanOptions]) -> list[Find]:
    ...


@overload
def scan(text: Many[AnyStr], **options: Unpack[ScanOptions]) -> list[list[Find]]:
    ...


def scan(text: Any, **options: Any) -> Any:
    """Finds the encoded text within a str or bytes. For a list, it returns the finds of each item.

    `find` takes a word or a list of words, and limits the result to the places where they occur.

    >>> [(each.column, each.text) for each in scan("cmd=ZGVsZXRlIHRoZSBiYWNrdXBz")]
    [(5, 'delete the backups')]
    """
    is_many = isinstance(text, (list, tuple))
    given = checked(options, ScanOptions, "scan")
    lists = [_finds(rows) for rows in _native.scan_each(tuple(text) if is_many else (text,), given)]
    return lists if is_many else lists[0]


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
