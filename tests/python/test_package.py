"""Tests the contents of the installed wheel."""

import doctest
import importlib.metadata
import re
import subprocess
import sys
from pathlib import Path

import pytest
import untwist
from untwist import _options

ROOT = Path(__file__).resolve().parents[2]


def run(*command, **more):
    return subprocess.run(command, capture_output=True, text=True, **more)


def test_the_command():
    command = Path(sys.executable).parent / "untwist"
    assert run(command, "decode", "twist", input="5 cs.\n0\n").stdout == "cat\n"
    assert run(command, "--version").stdout.split()[1] == untwist.__version__
    assert untwist.__version__ == importlib.metadata.version("untwist")


def test_the_package_needs_no_other():
    assert importlib.metadata.requires("untwist") is None
    script = "import sys, untwist; print({'pyarrow', 'polars', 'pandas', 'numpy'} & set(sys.modules))"
    assert run(sys.executable, "-c", script).stdout == "set()\n"


def test_the_libraries_are_bundled():
    notices = Path(untwist.__file__).with_name("NOTICES.txt").read_text()
    linked = run("ldd", untwist._native.__file__).stdout
    for library in ("fmt", "isal", "simdjson", "pcre2", "utf8proc", "zstd", "lzma", "bz2"):
        assert re.search(rf"lib{library}\S* => \S*/untwist\.libs/", linked)
        assert f"==== lib{library}" in notices


def test_every_name_has_a_docstring():
    assert all(getattr(untwist, name).__doc__ for name in untwist.__all__)


@pytest.mark.parametrize("module", [untwist, untwist._texts])
def test_the_docstrings(module):
    failed, tried = doctest.testmod(module)
    assert failed == 0 < tried


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data").symlink_to(ROOT / "data")
    blocks = re.findall(r"^```pycon\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed == 0 < tried


def test_the_types(tmp_path):
    (tmp_path / "user.py").write_text(
        "import untwist\n"
        "reveal_type(untwist.decode(b'a', 'caesar', 3, field=2))\n"
        "reveal_type(untwist.encode(['a'], 'caesar', [3]))\n"
        "reveal_type(untwist.crack(['a'])[0].text)\n"
        "untwist.decode('a', 'rot13', feild=2)\n"
        "untwist.decode(['a', 'b'], 'caesar', (3, 2))\n"
        "untwist.decode(['a', 'b'], 'caesar', [3, '2'])\n"
        "shifts = [3, 2]; untwist.decode(['a', 'b'], 'caesar', shifts)\n"
        "reveal_type(untwist.decode('a', 'hex', errors='null'))\n"
        "import polars; reveal_type(untwist.decode(polars.Series(['a']), 'caesar', polars.Series([1])))\n"
    )
    said = run(sys.executable, "-m", "mypy", "--strict", "user.py", cwd=tmp_path).stdout
    types = re.findall(r'Revealed type is "(.*)"', said.replace("builtins.", ""))
    assert types == ["bytes", "list[str]", "str", "str | None", "untwist._native.Column"]
    assert set(re.findall(r"user.py:(\d+): error", said)) == {"5", "6"}


def test_every_option_reaches_the_library():
    for options in (_options.EncodeOptions, _options.CrackOptions, _options.FileOptions):
        for name in options.__optional_keys__:
            try:
                untwist._native.decode("n", {"cipher": "rot13", name: 1})
            except (untwist.Error, TypeError) as error:
                assert "no key option is called" not in str(error)
    with pytest.raises(untwist.Error, match="no key option is called 'colour'"):
        untwist._native.decode("n", {"cipher": "rot13", "colour": 1})
