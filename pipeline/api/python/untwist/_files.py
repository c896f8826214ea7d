"""Decoding of files and directories."""

from __future__ import annotations

import codecs
import io
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, Any, Literal

from . import _native
from ._options import FileOptions, Path, Recipe, checked, encoded_inputs, encoded_path, with_cipher
from ._results import Diagnostic, Error, Summary

if TYPE_CHECKING:
    from typing_extensions import Unpack


def decode_files(
    paths: Path | Iterable[Path],
    cipher: str | Recipe,
    key: str | bytes | int | None = None,
    *,
    output: Path | IO[Any] | None = None,
    errors: Literal["raise", "report"] = "raise",
    **options: Unpack[FileOptions],
) -> Summary:
    """Decodes files and directories in order, as `untwist decode` does.

    Compressed files are decompressed. `output` is either a path, which is written atomically, or an
    open file. Alternatively, `out_dir` gives each input its own output file. If neither is given,
    the results are returned in the summary's `text`, where bytes that are not valid UTF-8 appear as
    surrogate escapes.

    A bad record produces an empty line, and an unreadable file is skipped. Decoding continues in
    both cases, but an `output` path is not written if a file was unreadable. At the end, `Error` is
    raised for the first of the most severe problems, unless `errors` is "report".
    """
    if errors not in ("raise", "report"):
        raise TypeError(f"errors takes 'raise' or 'report', not {errors!r}")
    given = with_cipher(checked(options, FileOptions, "decode_files"), cipher, key)
    collected = io.StringIO(newline="")
    file: IO[Any] = collected
    if output is not None and given.get("out_dir") is not None:
        raise Error("give output or out_dir, not both")
    if isinstance(output, (str, bytes, os.PathLike)):
        if os.path.exists(output) and not os.path.isfile(output):
            # Opening a FIFO can block forever, so do it in Python, where Ctrl-C interrupts it.
            with open(output, "wb") as special:
                return decode_files(paths, cipher, key, output=special, errors=errors, **options)
        given["output"] = encoded_path(output)
    elif output is not None:
        file = output

    names = encoded_inputs(paths)
    if not names:
        warnings.warn("no path was given, so nothing was decoded or written", stacklevel=2)
    with _writer(file) as write:
        records, bad_records, status, said = _native.decode_files(names, write, given)
    diagnostics = [Diagnostic(*each) for each in said]
    text = collected.getvalue() if output is None and given.get("out_dir") is None else None
    summary = Summary(records, bad_records, status, diagnostics, text)
    if status != 0 and errors == "raise":
        error = Error(str(max(diagnostics, key=lambda each: each.status)))
        error.summary = summary
        raise error
    return summary


@contextmanager
def _writer(file: IO[Any]) -> Iterator[Callable[[bytes], object]]:
    """Yields a function that writes bytes to `file`. A write may end inside a character."""
    if isinstance(file, io.RawIOBase):
        raise TypeError("output must be buffered, since a raw file may take only part of a write")
    if not hasattr(file, "encoding"):
        yield file.write
        return
    decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    yield lambda piece: file.write(decoder.decode(piece))
    if rest := decoder.decode(b"", final=True):
        file.write(rest)
