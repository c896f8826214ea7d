"""The functions for an in-memory text, a list of texts or an Arrow column."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, AnyStr, Literal, overload

from . import _native
from ._many import ArrowColumn, Many, as_many, is_column
from ._native import Column
from ._options import CrackOptions, DecodeOptions, EncodeOptions, Recipe, checked, with_cipher
from ._results import Cracked, Diagnostic

if TYPE_CHECKING:
    from typing_extensions import Unpack

Key = str | bytes | int
# A tuple is not accepted, because (5, 8) could mean a single key. The elements are `Any` because
# lists are invariant, so `list[Key]` would reject a `list[int]`.
Keys = Key | list[Any]
Errors = Literal["raise", "null"]


@overload
def decode(
    text: AnyStr, cipher: str | Recipe, key: Key | None = None, *,
    errors: Literal["raise"] = "raise", **options: Unpack[DecodeOptions]
) -> AnyStr:
    ...


@overload
def decode(
    text: AnyStr, cipher: str | Recipe, key: Key | None = None, *,
    errors: Errors, **options: Unpack[DecodeOptions]
) -> AnyStr | None:
    ...


@overload
def decode(
    text: Many[AnyStr], cipher: str | Recipe, key: Keys | None = None, *,
    errors: Literal["raise"] = "raise", **options: Unpack[DecodeOptions]
) -> list[AnyStr]:
    ...


@overload
def decode(
    text: Many[AnyStr] | list[AnyStr | None], cipher: str | Recipe, key: Keys | ArrowColumn | None = None, *,
    errors: Errors = "raise", **options: Unpack[DecodeOptions]
) -> list[AnyStr | None]:
    ...


@overload
def decode(
    text: ArrowColumn, cipher: str | Recipe, key: Keys | ArrowColumn | None = None, *,
    errors: Errors = "raise", **options: Unpack[DecodeOptions]
) -> Column:
    ...


def decode(
    text: Any, cipher: str | Recipe, key: Any = None, *, errors: Errors = "raise", **options: Any
) -> Any:
    """Decodes a str, bytes or a list of them, and returns the same type.

    `text` may also be an Arrow column, such as a pyarrow array or a Polars or pandas Series. The
    result is then a `Column` of the same Arrow type, in which nulls stay null.

    `key` is the encryption key. For many texts, it may be a list or a column with a key for each.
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

    Raises `Error` for the first invalid text or key. With `errors="null"`, its result is null or
    None instead. Input that is only suspicious, such as letters outside the alphabet, gives a
    `UserWarning`.
    """
    given = checked(options, DecodeOptions, "decode")
    return _map(_native.decode, _native.decode_each, text, cipher, key, errors, given)


@overload
def encode(
    text: AnyStr, cipher: str | Recipe, key: Key | None = None, *,
    errors: Literal["raise"] = "raise", **options: Unpack[EncodeOptions]
) -> AnyStr:
    ...


@overload
def encode(
    text: AnyStr, cipher: str | Recipe, key: Key | None = None, *,
    errors: Errors, **options: Unpack[EncodeOptions]
) -> AnyStr | None:
    ...


@overload
def encode(
    text: Many[AnyStr], cipher: str | Recipe, key: Keys | None = None, *,
    errors: Literal["raise"] = "raise", **options: Unpack[EncodeOptions]
) -> list[AnyStr]:
    ...


@overload
def encode(
    text: Many[AnyStr] | list[AnyStr | None], cipher: str | Recipe, key: Keys | ArrowColumn | None = None, *,
    errors: Errors = "raise", **options: Unpack[EncodeOptions]
) -> list[AnyStr | None]:
    ...


@overload
def encode(
    text: ArrowColumn, cipher: str | Recipe, key: Keys | ArrowColumn | None = None, *,
    errors: Errors = "raise", **options: Unpack[EncodeOptions]
) -> Column:
    ...


def encode(
    text: Any, cipher: str | Recipe, key: Any = None, *, errors: Errors = "raise", **options: Any
) -> Any:
    """The inverse of `decode`. It accepts the same types of text and key.

    >>> encode(b"Attack at dawn", "vigenere", "lemon")
    b'Lxfopv ef rnhr'
    """
    given = checked(options, EncodeOptions, "encode")
    return _map(_native.encode, _native.encode_each, text, cipher, key, errors, given)


@overload
def crack(text: AnyStr, cipher: str = "auto", **options: Unpack[CrackOptions]) -> Cracked[AnyStr]:
    ...


@overload
def crack(text: Many[AnyStr], cipher: str = "auto", **options: Unpack[CrackOptions]) -> list[Cracked[AnyStr]]:
    ...


@overload
def crack(
    text: ArrowColumn, cipher: str = "auto", **options: Unpack[CrackOptions]
) -> list[Cracked[Any] | None]:
    ...


def crack(text: Any, cipher: str = "auto", **options: Any) -> Any:
    """Finds the key of a text and decodes it.

    For a list or an Arrow column, each text is cracked separately, and the result is a list. It has
    None for each null.

    `cipher` is "auto", a cipher name, or a comma-separated list of names. Check `doubtful` before
    you trust the result, because a text that cannot be cracked does not raise an exception. For a
    long list of single lines, `per_line=True` is much faster, but skips the slow solvers.

    >>> found = crack("Wkh wudlq lv odwh djdlq")
    >>> found.cipher, found.key, found.doubtful
    ('caesar', '3', False)
    """
    given = checked(options, CrackOptions, "crack") | {"cipher": cipher}
    if (texts := as_many(text)) is not None:
        return [None if found is None else _cracked(found) for found in _native.crack_each(texts, given)]
    return _cracked(_native.crack(text, given))


def _map(
    one: Callable[..., Any], each: Callable[..., Any], text: Any, cipher: Any, key: Any, errors: Errors,
    given: dict[str, Any]
) -> Any:
    if errors not in ("raise", "null"):
        raise TypeError(f"errors takes 'raise' or 'null', not {errors!r}")
    texts = as_many(text)
    if texts is not None and (isinstance(key, list) or is_column(key)):
        return each(texts, as_many(key), errors == "null", with_cipher(given, cipher, None))
    if is_column(key) or (isinstance(key, Collection) and not isinstance(key, (str, bytes))):
        raise TypeError(
            f"key takes one key, such as 3 or '5,8', not {type(key).__name__}; "
            "for a key for each text, give a list of texts and a list of keys, or two columns"
        )
    given = with_cipher(given, cipher, key)
    if texts is not None:
        return each(texts, None, errors == "null", given)
    return each((text,), None, True, given)[0] if errors == "null" else one(text, given)


def _cracked(found: Any) -> Cracked[Any]:
    text, cipher, key, confidence, doubtful, language, steps, said, recipe = found
    diagnostics = [Diagnostic(*each) for each in said]
    return Cracked(
        text, cipher or None, key, confidence, doubtful, language or None, steps, diagnostics, recipe
    )
