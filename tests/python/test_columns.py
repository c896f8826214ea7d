"""Tests Arrow columns, with pyarrow, Polars and pandas."""

import base64
import codecs
import gc
import gzip
import random
import tracemalloc

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import untwist
from untwist import decode, encode

STRINGS = [pa.string(), pa.large_string(), pa.string_view()]
BINARIES = [pa.binary(), pa.large_binary(), pa.binary_view()]


def values(result):
    """Returns the rows of a result, after pyarrow has checked its buffers."""
    column = pa.chunked_array(result)
    column.validate(full=True)
    assert len(column) == len(result)
    return column.to_pylist()


def random_texts(count):
    """Returns nulls, and texts on both sides of the 12 bytes that a view holds by itself."""
    rng = random.Random(count)
    lengths = rng.choices([None, 0, 1, 11, 12, 13, 40, 300], k=count)
    alphabets = rng.choices(["abcXYZ ,", "abcnop é\n"], [9, 1], k=count)
    return [None if k is None else "".join(rng.choices(each, k=k)) for k, each in zip(lengths, alphabets)]


def each(function, texts):
    return [None if text is None else function(text) for text in texts]


def rot13(text):
    return codecs.encode(text, "rot13")


@pytest.mark.parametrize("kind", STRINGS + BINARIES, ids=str)
@pytest.mark.parametrize("threads", [0, 1])
def test_slices_and_chunks_keep_their_type_and_nulls(kind, threads):
    texts = random_texts(20_000)
    whole = pa.array(texts, kind)
    cuts = [3, 3, 4, 13, 270, 9_001, 19_995]
    column = pa.chunked_array([whole[start:end] for start, end in zip(cuts, cuts[1:])])
    expected = pa.array(each(rot13, texts), kind).to_pylist()
    result = decode(column, "rot13", threads=threads)
    assert pa.chunked_array(result).type == kind
    assert values(result) == pl.Series(result).to_list() == expected[3:19_995]
    assert values(encode(whole[5:], "rot13")) == expected[5:]
    assert values(encode(result, "rot13")) == column.to_pylist()


@pytest.mark.parametrize("kind", BINARIES, ids=str)
def test_any_bytes(kind):
    rng = random.Random(1)
    data = [rng.randbytes(rng.randrange(40)) for _ in range(5_000)] + [None, rng.randbytes(100_000)]
    encoded = pa.array(each(base64.b64encode, data), kind)
    assert values(decode(encoded, "base64")) == data
    assert values(encode(pa.array(data, kind), "base64", exact=True)) == encoded.to_pylist()


def test_polars():
    plain = random_texts(5_000)
    secret = pl.Series("note", each(lambda text: base64.b64encode(text.encode()).decode(), plain))
    result = pl.Series(decode(pl.concat([secret[7:], secret[:7]], rechunk=False), "base64"))
    assert (result.name, result.dtype, result.to_list()) == ("note", pl.String, plain[7:] + plain[:7])
    as_bytes = pl.Series(decode(secret.cast(pl.Binary), "base64"))
    assert as_bytes.to_list() == secret.str.decode("base64").to_list()
    categories = pl.Series(["n", None, "o", "n"], dtype=pl.Categorical)
    assert values(decode(categories, "rot13")) == ["a", None, "b", "a"]


@pytest.mark.parametrize("dtype", ["str", "string[pyarrow]", pd.ArrowDtype(pa.string()), object, "category"])
def test_pandas(dtype):
    column = pd.Series(["x", "nop", None, "qrs"], dtype=dtype)[1:]
    assert values(decode(column, "rot13")) == ["abc", None, "def"]


def test_pandas_takes_a_result_row_by_row():
    table = pd.DataFrame({"secret": ["n", "o"]}, index=[5, 3])
    assert table.assign(plain=decode(table["secret"], "rot13"))["plain"].to_dict() == {5: "a", 3: "b"}
    assert list(decode(pa.array([b"n", None]), "rot13")) == [b"a", None]


def test_columns_without_texts():
    for column in (pa.array([], pa.string()), pa.chunked_array([], pa.string()), pa.array([]), pl.Series([])):
        assert values(decode(column, "rot13")) == pl.Series(decode(column, "rot13")).to_list() == []
    assert values(decode(pa.nulls(3), "rot13")) == [None] * 3
    assert values(decode(pa.array([None], pa.string()), "rot13", json_field="a")) == [None]
    with pytest.raises(untwist.Error, match="enigma"):
        decode(pa.array([], pa.string()), "enigma")


def test_a_dictionary_may_hold_a_null():
    dictionary = pa.array(["x", "n", None, "o"])[1:]
    column = pa.DictionaryArray.from_arrays(pa.array([1, 0, None, 2], pa.uint8()), dictionary)
    assert values(decode(column, "rot13")) == [None, "a", None, "b"]


@pytest.mark.parametrize("bits", [8, 16, 32, 64])
@pytest.mark.parametrize("name", ["int", "uint"])
def test_integer_keys(name, bits):
    least = 0 if name == "uint" else -(2 ** (bits - 1))
    shifts = [least, least + 2**bits - 1, None, 3] * 200
    keys = pa.array([9, *shifts], f"{name}{bits}")[1:]
    expected = each(lambda shift: chr(ord("a") + shift % 26), shifts)
    assert values(encode(pa.array(["a"] * 800), "caesar", keys)) == expected
    assert values(encode(pa.array(["a"] * 800), "caesar", keys.dictionary_encode())) == expected


def test_texts_and_keys_in_different_forms():
    texts = pa.chunked_array([["cc"], ["cc", None, "cc"]])
    keys = pa.chunked_array([["ab", "bc", "not used!"], [None]])
    assert values(decode(texts, "vigenere", keys)) == ["cb", "ba", None, None]
    assert values(decode(texts, "caesar", [1, "2", 3, b"0"])) == ["bb", "aa", None, "cc"]
    assert decode(["cc", b"cc", "cc"], "caesar", pl.Series([1, 2, None])) == ["bb", b"aa", None]
    recipe = [{"cipher": "hex"}, {"cipher": "caesar"}]
    assert values(decode(pa.array(["63", "63"]), recipe, pd.Series([1, 2]))) == ["b", "a"]
    with pytest.raises(untwist.Error, match="keys is 1, but the number of texts is 4"):
        decode(texts, "caesar", pa.array([1]))


@pytest.mark.parametrize("bad, says", [("Y!", "character 2"), ("/w==", "not UTF-8.*or a binary column")])
def test_bad_rows(bad, says):
    texts = ["YQ==", None] * 50_000
    texts[70_001] = texts[99_999] = bad
    column = pa.chunked_array([texts[:60_000], texts[60_000:]])
    with pytest.raises(untwist.Error, match=f"item 70001: .*{says}") as caught:
        decode(column, "base64")
    assert caught.value.item == 70_001
    assert values(decode(column, "base64", errors="null")) == ["a", None] * 50_000


def test_half_a_character_in_each_of_two_rows_is_not_utf8():
    assert values(decode(pa.array(["61"] * 999 + ["c3", "a9"]), "hex", errors="null"))[-3:] == ["a", None, None]


def test_errors_null_covers_keys_and_lists_but_not_options():
    assert values(decode(pa.array(["b", "b"]), "caesar", pa.array(["x!", "1"]), errors="null")) == [None, "a"]
    assert decode(["61", "ff", b"ff", "x", "\udcff"], "hex", errors="null") == ["a", None, b"\xff", None, None]
    assert (decode("x", "hex", errors="null"), decode("61", "hex", errors="null")) == (None, "a")
    with pytest.raises(untwist.Error, match="x!"):
        decode(pa.array(["b"]), "caesar", "x!", errors="null")


def test_errors_null_takes_none_in_a_list():
    assert decode(["b", None, "b", "b", "c"], "caesar", [1, 1, None, "\ud800", 2], errors="null") == [
        "a", None, None, None, "a"
    ]


def test_the_first_bad_item_of_a_list_may_be_one_that_is_not_utf8():
    with pytest.raises(untwist.Error, match="item 0: the result is not UTF-8"):
        decode(["/w==", "!"], "base64")


@pytest.mark.filterwarnings("error")
def test_errors_null_only_warns_about_a_batch_without_the_field():
    assert decode(["x !", "short"], "base64", field="2", errors="null") == [None, "short"]
    with pytest.warns(UserWarning, match="no record has a field"):
        assert values(decode(pa.array(["short"]), "base64", field="2", errors="null")) == ["short"]
    with pytest.raises(untwist.Error, match="no record has a field"):
        decode(pa.array(["short"]), "base64", field="2")


@pytest.mark.parametrize("method", ["__arrow_c_stream__", "__arrow_c_array__"])
def test_a_capsule_is_used_only_once(method):
    source = pa.array(["n"]) if "array" in method else pa.chunked_array([["n"]])
    exported = getattr(source, method)()
    careless = type("Careless", (), {method: lambda self: exported})()
    assert values(decode(careless, "rot13")) == ["a"]
    with pytest.raises(untwist.Error, match="used already"):
        decode(careless, "rot13")


def test_compressed_data_gets_a_suggestion():
    column = pa.array([base64.b64encode(gzip.compress(b"login")).decode()])
    with pytest.raises(untwist.Error, match="try --then gzip"):
        decode(column, "base64")
    assert values(decode(column, [{"cipher": "base64"}, {"cipher": "gzip"}])) == ["login"]


def test_fields_and_warnings():
    assert values(decode(pa.array(['{"a":"n"}', None]), "rot13", json_field="a")) == ['{"a":"a"}', None]
    with pytest.warns(UserWarning, match="item 2000: most letters"):
        decode(pa.array([None] * 2000 + ["Привет"]), "caesar", 1)


@pytest.mark.parametrize(
    "call, says",
    [
        (lambda: decode(pa.array([1]), "rot13"), "strings or binaries, but .* 'l'"),
        (lambda: decode(pa.array(["a"]), "caesar", pa.array([1.0])), "or integers, but .* floating-point"),
        (lambda: decode(pa.table({"a": ["a"]}), "rot13"), "pass one of its columns"),
        (lambda: decode(pl.DataFrame({"a": ["a"]}), "rot13"), "pass one of its columns"),
        (lambda: decode("a", "caesar", pa.array([1])), "key takes one key"),
        (lambda: decode("a", "rot13", errors="ignore"), "errors takes 'raise' or 'null'"),
    ],
)
def test_wrong_types(call, says):
    with pytest.raises(TypeError, match=says):
        call()


def test_crack_and_scan_give_a_list():
    secret = "Wkh wudlq lv odwh djdlq"
    for kind, plain in [(pl.String, str), (pl.Binary, str.encode)]:
        null, found = untwist.crack(pl.Series([None, secret]).cast(kind), "caesar")
        assert (null, found.text, found.key) == (None, plain("The train is late again"), "3")
    null, none, (find,) = untwist.scan(pa.array([None, "ok", "cmd=ZGVsZXRlIHRoZSBiYWNrdXBz"]))
    assert (null, none, find.text) == (None, [], "delete the backups")


def test_the_input_is_released_and_the_result_outlives_its_column():
    gc.collect()
    before = pa.total_allocated_bytes()
    for texts in (["nop"] * 1000, [1] * 1000):
        for make in (pa.array, lambda texts: pa.chunked_array([texts, texts])):
            try:
                kept = pa.chunked_array(decode(make(texts), "rot13"))
            except TypeError:
                pass
    decode(kept, "rot13").__arrow_c_stream__()
    gc.collect()
    assert pa.total_allocated_bytes() == before
    assert kept.to_pylist() == ["abc"] * 2000


def test_no_python_object_is_made_for_a_row():
    texts, keys = pa.array(["some text"] * 100_000), pa.array(range(100_000))
    tracemalloc.start()
    result = decode(texts, "caesar", keys)
    pa.chunked_array(result), pl.Series(result)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000
