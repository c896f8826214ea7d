"""Tests `decode_files`."""

import gzip
import io
from pathlib import Path

import pytest
import untwist
from untwist import decode_files


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/a.txt").write_bytes(b"pns\xc3\xa9\r\n")
    Path("in/b.gz").write_bytes(gzip.compress(b"nop\xff\n"))


def test_the_text_is_returned():
    assert decode_files("in", "rot13") == untwist.Summary(2, 0, 0, [], "café\nabc\udcff\n")
    assert decode_files(Path("in").glob("*.txt"), "caesar", 13).text == "café\n"
    assert decode_files("in", "rot13", exclude="*.gz").text == "café\n"
    with pytest.warns(UserWarning, match="no path"):
        assert decode_files([], "rot13").text == ""


def test_a_path_is_only_a_name():
    Path("-").write_text("nop\n")
    assert decode_files(Path("./-"), "rot13").text == "abc\n"
    for option in ("output", "out_dir"):
        with pytest.raises(untwist.Error, match="does not take - for standard output"):
            decode_files("in", "rot13", **{option: "-"})
    with pytest.raises(ValueError, match="NUL"):
        decode_files("in", "rot13", output="out\0x")


def test_each_kind_of_output():
    expected = b"caf\xc3\xa9\nabc\xff\n"
    assert decode_files(["in"], "rot13", output=Path("all")).text is None
    assert Path("all").read_bytes() == expected
    decode_files("in", "rot13", output=(binary := io.BytesIO()))
    assert binary.getvalue() == expected
    decode_files("in/a.txt", "rot13", output=(text := io.StringIO()))
    assert text.getvalue() == "café\n"
    decode_files("in", "rot13", out_dir="out")
    assert Path("out/a.txt").read_bytes() + Path("out/b").read_bytes() == expected


def test_no_input_is_overwritten():
    with pytest.raises(untwist.Error, match="would be overwritten"):
        decode_files("in/a.txt", "rot13", output="in/a.txt")


def test_faults_are_raised_after_the_rest_is_done():
    Path("cases").write_text("2 ab\n5 cs.\n")
    with pytest.raises(untwist.Error, match="^cases:1: the key 2") as caught:
        decode_files("cases", "twist")
    assert (caught.value.summary.text, caught.value.summary.bad_records) == ("\ncat\n", 1)
    summary = decode_files(["cases", "missing"], "twist", errors="report")
    assert summary.status == 2
    assert [(each.input, each.line, each.status) for each in summary.diagnostics] == [
        ("cases", 1, 1),
        ("missing", 0, 2),
    ]


def test_what_a_write_raises_is_passed_on():
    class Full:
        def write(self, _):
            raise OSError("no room")

    with pytest.raises(OSError, match="no room"):
        decode_files("in", "rot13", output=Full())
