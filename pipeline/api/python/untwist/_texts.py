"""The functions for a text that is at hand, or a list of them."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, AnyStr, overload

from . import _native
from ._options import CrackOptions, DecodeOptions, EncodeOptions, Recipe, checked, with_cipher
from ._results import Cracked, Diagnostic, Error

if TYPE_CHECKING:
    from typing_extensions import Unpack

Key = str | bytes | int
# No tuple, since (5, 8) might mean one key. Lists are invariant, so `list[Key]` would refuse a `list[int]`.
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
    """Decodes a str, bytes or a list of them, and returns the same kind.

    `key` is the key that encrypted, or for a list of texts a list with one for each. Without one,
    twist, jayviru and affine53 read a contest's input, which holds its keys. Each text is read as the
    command reads a file: every line is a message, and CRLF becomes LF unless `exact` is set.

    `cipher` may also be a recipe: a list of steps from the outside in, each with its own key options.
    A list of keys is then for the one step that lacks its key.

    >>> decode("S2hvb3I=", [{"cipher": "base64"}, {"cipher": "caesar", "key": 3}])
    'Hello'
    >>> decode(["Khoor", "Jgnnq"], "caesar", [3, 2])
    ['Hello', 'Hello']
    >>> decode("10:00 INFO qvfx vf shyy", "rot13", field="3-")
    '10:00 INFO disk is full'

    Raises `Error` for a bad key or text, and names the first such item of a list. What is only odd,
    such as letters outside the alphabet, gives a `UserWarning`.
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
    """The inverse of `decode`, with the same kinds of text and key.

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

    `cipher` is "auto", a name, or several with commas between. Look at `doubtful` before you believe
    the result: a text that cannot be cracked raises nothing. For a long list of single lines,
    `per_line=True` is far quicker, and leaves out the layers and the slow searches.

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
        raise Error(f"the list of keys has {len(key)}, and the list of texts {len(text)}")
    return each(tuple(text), tuple(key), with_cipher(given, cipher, None)) if text else []


def _cracked(found: Any) -> Cracked[Any]:
    text, cipher, key, confidence, doubtful, language, steps, said, recipe = found
    diagnostics = [Diagnostic(*each) for each in said]
    return Cracked(
        text, cipher or None, key, confidence, doubtful, language or None, steps, diagnostics, recipe
    )
