"""Tests `crack`."""

import pytest
import untwist
from untwist import crack, decode, encode

PLAIN = "We leave at dawn, so bring the maps and enough water for three days."


def test_one_text():
    found = crack(encode(PLAIN, "vigenere", "lemon"))
    assert (found.text, found.cipher, found.key, found.language) == (PLAIN, "vigenere", "lemon", "en")
    assert found.confidence > 0.9 and found.doubtful is False and found.diagnostics == []


def test_each_of_a_list_has_its_own_key():
    texts = [encode(PLAIN, "caesar", 7), encode(PLAIN.encode(), "atbash"), "xq zj", ""]
    first, second, noise, empty = crack(texts, "caesar,atbash")
    assert (first.text, first.key) == (PLAIN, "7")
    assert (second.text, second.cipher, second.key) == (PLAIN.encode(), "atbash", None)
    assert noise.doubtful and noise.confidence < 0.5 and "doubtful" in str(noise.diagnostics[0])
    assert (empty.text, empty.cipher, empty.doubtful) == ("", None, True)


def test_the_steps_decode_again():
    text = encode(encode(PLAIN, "caesar", 3), "hex")
    found = crack(text)
    assert found.steps == [{"cipher": "hex"}, {"cipher": "caesar", "key": "3"}]
    for step in found.steps:
        text = decode(text, **step)
    assert text == found.text == PLAIN


def test_options():
    assert crack("10:00 wkh edfnxs glg qrw ilqlvk", field="2-").text == "10:00 the backup did not finish"
    assert crack("Ifmmp", "caesar", crib="gdkkn").key == "2"
    assert crack("Ifmmp", "caesar", crib=["gd", "kn"]).key == "2"
    assert crack("Ifmmp", "caesar", crib=["gd", "llo"]).doubtful
    assert [each.key for each in crack(["Wkh wudlq lv odwh", "Uif usbjo jt mbuf"], per_line=True)] == ["3", "1"]
    secret = encode(PLAIN, "jayviru", "tiger", inverted="half")
    assert crack(secret, "jayviru", key="tiger").text == PLAIN
    assert crack(secret, "jayviru", key_length=5, effort=2).key == "tiger"


def test_a_plaintext_that_is_no_str_costs_no_other():
    good, binary = crack(["68656c6c6f", "ffd8ffe0"], "hex")
    assert good.text == "hello"
    assert binary.doubtful and binary.text == "ffd8ffe0" and "pass bytes" in binary.diagnostics[0].message


def test_errors():
    with pytest.raises(untwist.Error, match="enigma"):
        crack([], "enigma")
    with pytest.raises(untwist.Error, match="item 1: line 1: no column") as caught:
        crack(["text\nabc", "other\nabc"], "caesar", csv_field="text")
    assert caught.value.item == 1


def test_steps_that_cannot_run_separately_are_one_recipe():
    plain = "The museum closes early on Mondays, so we spent the afternoon in a cafe.\n"
    masked = bytes(byte ^ 0x9A for byte in plain.encode())
    inside = plain.strip().encode().hex().encode().hex()
    for text, options, expected in (
        (masked.hex() + "\n", {}, plain),
        (masked, {}, plain.encode()),
        (f"<{inside}>", {"match": "<([0-9]+)>"}, f"<{plain.strip()}>"),
    ):
        found = untwist.crack(text, **options)
        (step,) = found.steps
        assert (found.text, found.doubtful) == (expected, False)
        assert untwist.decode(text, **step) == expected


def test_known_letters_and_spaces():
    assert untwist.crack("z ozq zq z qzoq", "substitution", known="z=a,o=r,q=t").text == "a rat at a tart"
    assert crack("zhohdyhdwgdzqvreulqjwkhpdsv", spaces=True).text == "we leave at dawn so bring the maps"
