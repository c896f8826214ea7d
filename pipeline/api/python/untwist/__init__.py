"""Decode, encode and crack classical ciphers, in bulk.

>>> import untwist
>>> untwist.decode("Lxfopv ef rnhr", "vigenere", "lemon")
'Attack at dawn'
>>> untwist.crack("Wkh wudlq lv odwh djdlq").text
'The train is late again'

The options are those of the `untwist` command, with `_` in place of `-`. Long-running calls release
the GIL, use all cores unless `threads` is set, and can be interrupted with Ctrl-C.
"""

from . import _native
from ._files import decode_files
from ._native import Column
from ._results import Cipher, Cracked, Diagnostic, Error, Find, Summary
from ._scan import replace_finds, scan, scan_files
from ._texts import crack, decode, encode

__all__ = [
    "Cipher",
    "Column",
    "Cracked",
    "Diagnostic",
    "Error",
    "Find",
    "Summary",
    "ciphers",
    "crack",
    "decode",
    "decode_files",
    "encode",
    "replace_finds",
    "scan",
    "scan_files",
]
__version__ = _native.version


def ciphers() -> list[Cipher]:
    """Returns every cipher, with a description of its key and the names of its key options."""
    return [
        Cipher(name, summary, key_form or None, example_key or None, options)
        for name, summary, key_form, example_key, options in _native.ciphers()
    ]
