"""Tests `decode` and `encode`."""

import pickle
import string
from pathlib import Path

import pytest
import untwist
from untwist import decode, encode

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize(
    "cipher, key, plain, secret",
    [
        ("twist", 5, "cat", "cs."),
        ("jayviru", "tiger", "hello world", "ldusf lrmcp"),
        ("affine53", "3,4", "x", "u"),
        ("caesar", -23, "Café", "Fdié"),
        ("caesar", 26**30 + 1, "a", "b"),
        ("Vigenère", b"lemon", "Attack at dawn", "Lxfopv ef rnhr"),
        ("rot13", None, "a\0b\nc\n", "n\0o\np\n"),
        ("rot13", None, "", ""),
    ],
)
def test_the_same_kind_comes_back(cipher, key, plain, secret):
    for kind in (str, str.encode, lambda text: [text, text.encode()]):
        assert encode(kind(plain), cipher, key) == kind(secret)
        assert decode(kind(secret), cipher, key=key) == kind(plain)


def test_a_key_for_each():
    assert decode(["b", b"c", "d\nd"], "caesar", [1, "2", b"3"]) == ["a", b"a", "a\na"]
    assert encode(("a", "a"), "vigenere", ["b", "c"]) == ["b", "c"]
    assert decode([], "caesar", []) == decode([], "rot13") == []


@pytest.mark.parametrize("threads", [0, 1])
def test_a_long_list_keeps_its_order(threads):
    letters = string.ascii_lowercase
    texts = [f"{i} {letters[i % 26] * (i % 7)}" for i in range(100_000)]
    keys = [i // 3 for i in range(100_000)]
    expected = [f"{i} {letters[(i + key) % 26] * (i % 7)}" for i, key in enumerate(keys)]
    assert encode(texts, "caesar", keys, threads=threads) == expected


def test_a_long_text():
    assert decode("nop é\n" * 1_000_000, "rot13") == "abc é\n" * 1_000_000


def test_options():
    assert decode("5 cs.\n0\n", "twist", strict=True) == "cat\n"
    assert decode("nz", "affine53", pairs="h n A z") == "hA"
    assert decode("ldrpf", "jayviru", "tiger", inverted=2) == "hello"
    assert decode(["1 b", "alone"], "caesar", field=2, key_field=1) == ["1 a", "alone"]
    assert decode("Ёмэ", "caesar", 1, lang="ru", alphabet=None) == "Ель"
    assert encode("eñ", "caesar", 1, model=ROOT / "tests/models/version-1.model") == "ña"
    assert encode("aaa", "vigenere", random_key=True, key_length=3, seed=1).count("\t") == 1
    assert decode("\ufeffn\r\n", "rot13") == "\ufeffa\r\n"
    assert decode("n\r\n", "rot13", exact=True) == "a\r\n"


@pytest.mark.parametrize(
    "call, item, says",
    [
        (lambda: decode(["cs.", "a!", "b!"], "twist", 5), 1, "item 1: line 1: character 2"),
        (lambda: decode(["a", "a", "a"], "caesar", [1, 2, "three"]), 2, "item 2: .*'three'"),
        (lambda: decode(["61", "ff"], "hex"), 1, "item 1: the result is not UTF-8"),
        (lambda: decode(["a", "\udcff"], "rot13"), 1, "item 1: .*surrogate"),
        (lambda: decode(b"a\xff", "twist", 1), None, "^line 1: character 2"),
        (lambda: decode(["a"], "enigma"), None, "enigma"),
        (lambda: decode([], "enigma"), None, "enigma"),
        (lambda: decode([], "enigma", []), None, "enigma"),
        (lambda: encode([], "caesar", [], alphabet="aa"), None, "repeats 'a'"),
        (lambda: untwist.crack([], "enigma"), None, "enigma"),
        (lambda: decode(["a"], "caesar"), None, "needs --key"),
        (lambda: decode(["a"], "caesar", []), None, "number of keys is 0"),
        (lambda: decode("a", "rot13", unit="file"), None, "rot13 takes no --unit"),
    ],
)
def test_an_error_names_its_item(call, item, says):
    with pytest.raises(untwist.Error, match=says) as caught:
        call()
    assert caught.value.item == pickle.loads(pickle.dumps(caught.value)).item == item


@pytest.mark.parametrize(
    "call, says",
    [
        (lambda: decode(None, "rot13"), "a text is str or bytes, or a list .* of them, not NoneType"),
        (lambda: decode(["a", None], "rot13"), "item 1: a text is"),
        (lambda: decode(["a"], "caesar", [1.0]), "item 0: key takes a str or an int, not float"),
        (lambda: decode("a", "caesar", True), "not bool"),
        (lambda: decode("a", "affine", [5, 8]), "such as 3 or '5,8', not list"),
        (lambda: decode(["a", "a"], "railfence", (3, 2)), "not tuple; .* a list of keys"),
        (lambda: decode(["a", "a"], "caesar", range(2)), "not range; .* a list of keys"),
        (lambda: decode("a", "rot13", crib="a"), "no option 'crib'"),
        (lambda: decode("a", "rot13", header=-1), "header takes a whole number"),
        (lambda: decode("a", "rot13", exact="no"), "exact takes True or False"),
    ],
)
def test_wrong_types(call, says):
    with pytest.raises(TypeError, match=says):
        call()


def test_a_warning_points_at_the_caller():
    with pytest.warns(UserWarning, match="item 1: most letters") as caught:
        assert decode(["b", "Привет"], "caesar", 1) == ["a", "Привет"]
    assert [each.filename for each in caught] == [__file__]


def test_every_listed_cipher_takes_its_example_key():
    ciphers = untwist.ciphers()
    assert len(ciphers) == 37
    for cipher in ciphers:
        plain = b"abc\tdef" if cipher.name in ("url", "escapes") else b"abcdef"
        secret = encode(plain, cipher.name, cipher.example_key)
        assert secret != plain
        assert decode(secret, cipher.name, cipher.example_key).lower() == plain
