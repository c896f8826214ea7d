"""Tests `scan`, `replace_finds` and `scan_files`."""

import base64
import gzip

import pytest
from untwist import Error, Find, decode, replace_finds, scan, scan_files

SECRET = "the password\nis on the board"
RUN = base64.b64encode(gzip.compress(SECRET.encode())).decode()
RECIPE = [{"cipher": "base64"}, {"cipher": "gzip"}]


def test_a_find_has_its_place_and_a_recipe_for_decode():
    assert scan(f"ok\né {RUN}") == [Find("", 2, 4, len(RUN), RECIPE, SECRET)]
    assert decode(RUN, scan(RUN.encode())[0].recipe) == SECRET


def test_each_text_of_a_list_has_its_own_finds():
    found = scan(["nothing", b"drowssap", RUN], find="password")
    assert [[each.text for each in finds] for finds in found] == [[], ["password"], [SECRET]]


def test_replacing_keeps_the_type():
    assert replace_finds(f"a {RUN}\r\n") == "a the password\\nis on the board\r\n"
    assert replace_finds(b"\xff " + RUN.encode(), find=["treasure"]) == b"\xff " + RUN.encode()


def test_bad_options_are_refused():
    with pytest.raises(TypeError, match="no option 'key'"):
        scan("", key=3)
    with pytest.raises(Error, match="takes a word"):
        scan([], find="")


def test_a_bomb_gives_a_warning():
    with pytest.warns(UserWarning, match="line 1: the encoded text at column 1 decompresses"):
        assert scan(base64.b64encode(gzip.compress(b"some text " * 1_000_000))) == []


def test_large_finds_stay_in_order(tmp_path):
    texts = [f"text number {i} " * 2000 for i in range(600)]
    runs = (base64.b64encode(gzip.compress(each.encode(), 1)) for each in texts)
    (tmp_path / "a").write_bytes((b" " * 1000 + b"\n").join(runs))
    assert [each.text for each in scan_files(tmp_path)] == texts


def test_files(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(f"x {RUN}\n".encode()))
    (tmp_path / "b.bin").write_bytes(b"x\0\1")
    expected = [Find(str(tmp_path / "a.gz"), 1, 3, len(RUN), RECIPE, SECRET)]
    assert scan_files(tmp_path, glob="*.gz") == expected
    with pytest.raises(Error, match="b.bin"):
        scan_files(tmp_path)
    with pytest.warns(UserWarning, match="b.bin"):
        assert scan_files([tmp_path], errors="warn") == expected
