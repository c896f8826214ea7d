"""Tests recipes, which are lists of steps passed in place of a cipher name."""

import base64
import gzip

import pytest

import untwist
from untwist import crack, decode, decode_files, encode

LAYERS = [{"cipher": "base64"}, {"cipher": "vigenere", "key": "lemon"}]
WRAPPED = base64.b64encode(b"Lxfopv ef rnhr").decode()


def test_the_same_recipe_decodes_and_encodes():
    assert decode(WRAPPED, LAYERS) == "Attack at dawn"
    assert encode([b"Attack at dawn"] * 2000, LAYERS) == [WRAPPED.encode()] * 2000


def test_binary_codes_take_and_give_bytes():
    assert decode([b"a\r\n", b"", b"b"], "xor", key="0x01") == [b"`\x0c\x0b", b"", b"c"]
    assert gzip.decompress(encode(b"a\r\nb", "gzip")) == b"a\r\nb"
    texts = [base64.b64encode(gzip.compress(b"a" * 600)).decode()] * 5000
    recipe = [{"cipher": "base64"}, {"cipher": "gzip"}]
    assert decode(texts, recipe, max_line=600) == ["a" * 600] * 5000
    with pytest.raises(untwist.Error, match="more than 599 bytes"):
        decode(texts, recipe, max_line=599)


def test_a_step_has_any_key_option():
    recipe = [{"cipher": "hex"}, {"cipher": "caesar", "key_field": 1, "alphabet": "abc"}]
    assert decode("1 61", recipe, field=2) == "1 c"


def test_a_list_of_keys_is_for_the_step_without_one():
    recipe = [{"cipher": "hex"}, {"cipher": "caesar"}, {"cipher": "caesar", "key": 1}]
    assert decode(["64", "64"], recipe, key=[1, 2]) == ["b", "a"]
    with pytest.raises(untwist.Error, match="exactly one step"):
        decode(["64"], LAYERS, key=[1])


def test_files(tmp_path):
    (tmp_path / "in").write_text(WRAPPED)
    assert decode_files(tmp_path / "in", LAYERS).text == "Attack at dawn\n"


def test_crack_returns_a_recipe():
    text = base64.b64encode(b"Wkh wudlq lv odwh djdlq").decode()
    found = crack(text)
    assert found.recipe == [{"cipher": "base64"}, {"cipher": "caesar", "key": "3"}]
    assert decode(text, found.recipe) == "The train is late again"


def test_a_bad_text_names_its_step():
    with pytest.raises(untwist.Error, match=r"step 2 \(hex\)"):
        decode("eno=", [{"cipher": "base64"}, {"cipher": "hex"}])


@pytest.mark.parametrize(
    "recipe, options, words",
    [
        ([], {}, "one or more steps"),
        (["rot13"], {}, "one or more steps"),
        ([{"cipher": "rot13", "field": 2}], {}, "a step of a recipe has no option 'field'"),
        (LAYERS, {"key": "a"}, "key belongs in the step"),
        (LAYERS, {"unit": "file"}, "unit belongs in the step"),
    ],
)
def test_a_malformed_recipe_is_refused(recipe, options, words):
    with pytest.raises(TypeError, match=words):
        decode("a", recipe, **options)


def test_a_text_file_gets_whole_characters(tmp_path):
    text = "é" * 400_000
    (tmp_path / "in").write_bytes(base64.encodebytes(text.encode()))
    assert decode_files(tmp_path / "in", "base64").text == text


@pytest.mark.parametrize("ending", ["", "\n"])
def test_the_steps_of_a_wrapped_text_give_the_same(ending):
    text = base64.encodebytes(("Wkh wudlq lv odwh djdlq. " * 5 + ending).encode()).decode()
    found = crack(text)
    assert decode(text, found.recipe) == found.text
    for step in found.steps:
        text = decode(text, **step)
    assert text == found.text == "The train is late again. " * 5 + "\n"
