"""The functions for an in-memory text or a list of texts."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, AnyStr, overload

from . import _native
from ._options import CrackOptions, DecodeOptions, EncodeOptions, Recipe, checked, with_cipher
from ._results import Cracked, Diagnostic, Error

if TYPE_CHECKING:
    from typing_extensions import Unpack

Key = str | bytes | int
# A tuple is not accepted, because (5, 8) could mean a single key. The elements are `Any` because
# lists are invariant, so `list[Key]` would reject a `list[int]`.
Keys = Key | list[Any]
Many = list[AnyStr] | tuple[AnyStr, ...]


@overload
def decode(
    text: AnyStr, cipher: str | Recipe, key: Key | None = None, **options: Unpack[DecodeOptions]
) -> AnyStr:
    ...


@overload
def decode(
    text: Many[AnyStr], cipher: str | Recipe, key: Keys | None = None, **options: Unpack[DecodeOptions]
) -> list[AnyStr]:
    ...


def decode(text: Any, cipher: str | Recipe, key: Keys | None = None, **options: Any) -> Any:
    """Decodes a str, bytes or a list of them, and returns the same type.

    `key` is the encryption key. For a list of texts, it may be a list with one key for each text.
    Without a key, twist, jayviru and affine53 read a contest input, which contains its own keys.
    Every line of a text is a message. Line endings and byte-order marks come back as they were, and
    a text is never decompressed or converted.

    `cipher` may also be a recipe, which is a list of steps, outermost first, each with its own key
    options. A list of keys then applies to the one step whose key is missing.

    >>> decode("S2hvb3I=", [{"cipher": "base64"}, {"cipher": "caesar", "key": 3}])
    'Hello'
    >>> decode(["Khoor", "Jgnnq"], "caesar", [3, 2])
    ['Hello', 'Hello']
    >>> decode("10:00 INFO qvfx vf shyy", "rot13", field="3-")
    '10:00 INFO disk is full'

    Raises `Error` for an invalid key or text. For a list, the error identifies the first such item.
    Input that is only suspicious, such as letters outside the alphabet, gives a `UserWarning`.
    """
    given = checked(options, DecodeOptions, "decode")
    return _map(_native.decode, _native.decode_each, text, cipher, key, given)


@overload
def encode(
    text: AnyStr, cipher: str | Recipe, key: Key | None = None, **options: Unpack[EncodeOptions]
) -> AnyStr:
    ...


@overload
def encode(
    text: Many[AnyStr], cipher: str | Recipe, key: Keys | None = None, **options: Unpack[EncodeOptions]
) -> list[AnyStr]:
    ...


def encode(text: Any, cipher: str | Recipe, key: Keys | None = None, **options: Any) -> Any:
    """The inverse of `decode`. It accepts the same types of text and key.

    >>> encode(b"Attack at dawn", "vigenere", "lemon")
    b'Lxfopv ef rnhr'
    """
    given = checked(options, EncodeOptions, "encode")
    return _map(_native.encode, _native.encode_each, text, cipher, key, given)


@overload
def crack(text: AnyStr, cipher: str = "auto", **options: Unpack[CrackOptions]) -> Cracked[AnyStr]:
    ...


@overload
def crack(text: Many[AnyStr], cipher: str = "auto", **options: Unpack[CrackOptions]) -> list[Cracked[AnyStr]]:
    ...


def crack(text: Any, cipher: str = "auto", **options: Any) -> Any:
    """Finds the key of a text and decodes it. For a list, each text has its own key and result.

    `cipher` is "auto", a cipher name, or a comma-separated list of names. Check `doubtful` before
    you trust the result, because a text that cannot be cracked does not raise an exception. For a
    long list of single lines, `per_line=True` is much faster, but skips the slow solvers.

    >>> found = crack("Wkh wudlq lv odwh djdlq")
    >>> found.cipher, found.key, found.doubtful
    ('caesar', '3', False)
    """
    given = checked(options, CrackOptions, "crack") | {"cipher": cipher}
    if isinstance(text, (list, tuple)):
        return [_cracked(found) for found in _native.crack_each(tuple(text), given)]
    return _cracked(_native.crack(text, given))


def _map(
    one: Callable[..., Any], each: Callable[..., Any], text: Any, cipher: Any, key: Any, given: dict[str, Any]
) -> Any:
    is_many = isinstance(text, (list, tuple))
    if not isinstance(key, Collection) or isinstance(key, (str, bytes)):
        given = with_cipher(given, cipher, key)
        return each(tuple(text), (), given) if is_many else one(text, given)
    if not (is_many and isinstance(key, list)):
        raise TypeError(
            f"key takes one key, such as 3 or '5,8', not {type(key).__name__}; "
            "for a key for each text, give a list of texts and a list of keys"
        )
    if len(key) != len(text):
        raise Error(f"the number of keys is {len(key)}, but the number of texts is {len(text)}")
    given = with_cipher(given, cipher, None)
    if text:
        return each(tuple(text), tuple(key), given)
    # The library cannot tell an empty list of keys from no list, so a dummy item is used to
    # validate the options.
    try:
        each(("",), ("",), given)
    except Error as error:
        if error.item is None:
            raise
    return []


def _cracked(found: Any) -> Cracked[Any]:
    text, cipher, key, confidence, doubtful, language, steps, said, recipe = found
    diagnostics = [Diagnostic(*each) for each in said]
    return Cracked(
        text, cipher or None, key, confidence, doubtful, language or None, steps, diagnostics, recipe
    )
