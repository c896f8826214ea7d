"""Tests directory inputs, output files and `--check`."""

import bz2
import gzip
import json
import lzma
import os
import random
import subprocess
from pathlib import Path

from harness import ROOT, CommandTest, command, tree, write


class Inputs(CommandTest):
    def test_examples(self):
        for cipher in ("twist", "jayviru", "affine53"):
            example = ROOT / "data/examples" / cipher
            answer = Path(f"{example}.out").read_text()
            self.expect(["decode", cipher, "--strict", f"{example}.in"], out=answer)

    def test_walk(self):
        for name in ("d/b/z", "d/B", "d/b.x", "d/.h/y", "d/a.x"):
            write(name, f"1 {name[-1]}\n")
        self.expect("decode twist d/ -H", out="d/B:b\nd/a.x:x\nd/b/z:z\nd/b.x:x\n")
        self.expect("decode twist --hidden --glob [yz] --glob B d", out="y\nb\nz\n")
        os.symlink("..", "d/b/up")
        os.symlink("z", "d/b/link")
        os.mkfifo("d/b/pipe")
        self.expect("decode twist d/b", out="z\nz\n", says="pipe: warning.*\n.*up: warning")
        self.expect("decode twist d/b -q", out="z\nz\n")

    def test_exclude(self):
        for name in ("d/a.txt", "d/b.dat", "d/old/c.txt", "d/new/old/e.txt"):
            write(name, Path(name).stem)
        self.expect("decode caesar -k 0 d --exclude *.dat", out="a\ne\nc\n")
        self.expect("decode caesar -k 0 d --exclude old/ --exclude a*", out="b\n")
        self.expect("decode caesar -k 0 d --exclude old/* --glob *.txt", out="a\ne\n")
        for pattern in ("d/old", "./old", "/old/"):
            self.expect(f"decode caesar -k 0 d --exclude {pattern}", out="a\nb\ne\n")
        self.expect("decode caesar -k 0 d/b.dat --exclude *.dat", out="b\n")
        self.expect("decode caesar -k 0 d --exclude plain -O d/plain")

    def test_a_pattern_in_another_syntax_is_refused(self):
        write("d/a.txt", "n\n")
        write("d/{b,c}", "o\n")
        for pattern, says in (("*.{txt,dat}", "repeat --exclude"), ("a{1..3}", "braces"), ("!a*", "--glob")):
            self.expect(f"decode rot13 d --exclude {pattern}", status=2, says=says)
        self.expect(r"decode rot13 d --exclude \{b,c}", out="a\n")
        for glob, says in (("*.{in,out}", "repeat --glob"), ("!a*", "--exclude"), ("x/*", "not paths")):
            self.expect(f"decode rot13 d --glob *.txt --glob {glob}", status=2, says=says)

    def test_a_walk_that_finds_nothing(self):
        write("d/a.txt", "nop\n")
        os.mkdir("e")
        self.expect("decode rot13 e d", out="abc\n", says=r"\Auntwist: e: warning: .* no file to read\n\Z")
        self.expect("decode rot13 d --glob *.txt --exclude a*", says="--exclude skips")
        self.expect("decode rot13 d --check .txt", status=2, says="other than the answer files")
        write("e/.a", "")
        self.expect("decode rot13 e", says="--hidden")
        self.expect("decode rot13 d --glob !*.dat", says="--exclude")
        self.expect("decode rot13 d --glob *.{txt,dat}", says="repeat --glob")
        self.expect("decode rot13 d --glob *.in --check .out -q", status=2, says="no file.*\n.*0 files")

    def test_each_input_stands_alone(self):
        write("a", "aaa")
        self.expect("encode vigenere -k ab a no - a -", "aa\n", "aba\nab\naba\n", 2, "^untwist: no: ")

    def test_odd_names_and_values(self):
        write("[a,b]", "nop\n")
        write('x\n\x1b"', "2 ab\n")
        self.expect("decode rot13 [a,b]", out="abc\n")
        self.expect("decode caesar -k -1 --alphabet [a]", "[a]\n", "a][\n")
        self.expect("decode vigenere --key= [a,b]", status=2, says="empty")
        got = self.untwist(["decode", "twist", "--json", 'x\n\x1b"'])
        self.assertEqual(json.loads(got.stdout)["file"], 'x\n\x1b"')
        self.assertRegex(got.stderr.decode(), r'\Auntwist: x\\n\\x1b":1: [^\n]*\n\Z')

    def test_two_dashes_end_the_options_anywhere(self):
        for name in ("a", "-q", "--"):
            write(name, "nop\n")
        for args in ("decode rot13 -- a -q --", "decode rot13 a -- -q --", "decode -- rot13 a -q -",
                     "-- decode rot13 a -q a", "decode rot13 -j 1 a a a --"):
            self.expect(args, "nop\n", "abc\n" * 3)
        self.expect("decode vigenere --alphabet n- -qk -- -- a", out="-op\n")

    def test_a_text_is_an_input_in_its_place(self):
        write("a", "nop\n")
        self.expect("decode rot13 -H -t - a --text=-q -t no a", "unread",
                    "<text>:-\na:abc\n<text>:-d\n<text>:ab\na:abc\n")
        self.expect(["encode", "vigenere", "-k", "ab", "-t", "a\na", "-t", "", "-ta"], out="a\nb\na\n")
        self.expect(["decode", "rot13", "Uryyb gurer"], status=2, says="No such file.*--text")

    def test_standard_input_starts_at_its_current_offset(self):
        write("in", "skip\n" + "nop\n" * 99)
        with open("in", "rb", buffering=0) as file:
            file.read(5)
            got = subprocess.check_output(command("decode rot13 --chunk-size 16 - -"), stdin=file)
        self.assertEqual(got, b"abc\n" * 99)

    def test_a_file_that_claims_no_size(self):
        self.expect("decode caesar -k 0 /proc/version", out=Path("/proc/version").read_text())

    def test_endless_nuls_are_refused(self):
        self.expect("decode rot13 /dev/zero --max-line 1M", status=2, says=":1: the input has a NUL")

    def test_usage(self):
        for args, says in {
            "": "--help",
            "decode": "no cipher was given",
            "decode caesar": "--key.*crack",
            "encode twist": "--key",
            "decode rot13 -j 0": "--threads",
            "decode rot13 --chunk-size 1X": "K, M or G",
            "decode rot13 --simd mmx": "scalar",
            "decode rot13 --strict": "contest input formats",
            "encode beaufort -k oak --fragment": "key continues",
            "crack caesar --fragment": "--per-line",
            "crack caesar --per-line --top 2 --fragment": "--top",
            "crack caesar --per-line --header 1 --fragment": "--header",
            "decode affine53 --fragment": "lines before",
            "decode jayviru --concatenated --fragment": "lines before",
            "decode twist --fragment": "lines before",
            "decode twist --concatenated --strict --fragment": "lines before",
            "decode jayviru --inverted most": "all-but-last",
            "decode twist --exact": "needs --key",
            "decode rot13 -O out": "standard input",
            "decode rot13 -O out -t a": "--text",
            "gen rot13 --records 1 --answers=": "--answers",
            "decode rot13 --new": "--follow",
            "decode rot13 -f a /dev/null": "regular files",
            "decode rot13 -f -t a": "--follow",
            "decode rot13 -f a -o out": "--follow",
            "decode rot13 --skip-existing": "--out-dir",
            "decode rot13 --rejects -": "does not take - for standard output",
            "decode rot13 a -O -": "does not take - for standard output",
            "gen twist --records 1 --answers -": "standard output",
            "crack caesar -k 3": "decode",
            "gen twist": "--size",
        }.items():
            self.expect(args, status=2, says=says)


class Outputs(CommandTest):
    def test_batch_and_resume(self):
        write("d/x/a.gz", gzip.compress(b"5 cs.\n2 ab\n"))
        write("d/cut.gz", gzip.compress(b"5 cs.\n")[:-3])
        write("d/empty", "")
        batch = "decode twist d -O out --rejects bad"
        self.expect(f"{batch} --stats", status=2, says="cut.gz.*truncated(.|\n)*3 files, 3 records, 1 bad")
        self.assertEqual(tree("out"), {"x/a": "cat\n\n", "empty": ""})
        write("d/cut.gz", gzip.compress(b"4 ab\n"))
        write("out/x/.untwist-1-0.tmp", "litter")
        self.expect(f"{batch} --skip-existing", status=1, says="skipped 1 file ")
        self.assertEqual(tree("out"), {"x/a": "cat\n\n", "empty": "", "cut": "\n"})
        self.assertEqual(Path("bad").read_text(), "4 ab\n2 ab\n")

    def test_a_resumed_batch_ends_with_the_status_of_a_whole_one(self):
        for number, (args, faulty, repaired) in enumerate((
            ("decode twist", "5 cs.\n2 ab\n", "5 cs.\n"),
            ("decode rot13 --field 2", "a\n", "a b\n"),
            ("crack caesar", "xq zj\n", "Wkh wudlq lv odwh djdlq\n"),
        )):
            batch = f"{args} d -O out{number}"
            write("d/a", faulty)
            self.expect(batch, status=1, says="d/a")
            self.expect(f"{batch} --skip-existing", status=1, says="skipped 0 files")
            write("d/a", repaired)
            self.expect(f"{batch} --skip-existing", says="skipped 0 files")
            self.expect(f"{batch} --skip-existing", says="skipped 1 file ")
            self.assertEqual(os.listdir(f"out{number}"), ["a"])

    def test_the_suffixes_of_compressed_files_are_dropped(self):
        write("d/a.txt.xz", lzma.compress(b"nop\n"))
        write("d/b.bz2", bz2.compress(b"qrs\n"))
        self.expect("decode rot13 d -O out")
        self.assertEqual(tree("out"), {"a.txt": "abc\n", "b": "def\n"})

    def test_exact_gives_any_file_back_under_its_name(self):
        data = gzip.compress(random.Random(1).randbytes(600_000))
        write("d/a.gz", data)
        for cipher in ("rot47", "vigenere -k lemon --advance all", "jayviru -k tiger", "affine53 -k 3,4"):
            self.expect(f"encode {cipher} --exact d -O there")
            self.assertTrue(Path("there/a.gz").read_bytes() != data)
            self.expect(f"decode {cipher} --exact there -O back")
            self.assertTrue(Path("back/a.gz").read_bytes() == data)

    def test_exact_checks_every_byte(self):
        write("a.in", "n\r\no")
        write("a.out", "a\r\nb")
        self.expect("decode rot13 --exact a.in --check .out", says="1 passed")
        write("a.out", "a\nb")
        self.expect("decode rot13 --exact a.in --check .out", status=1, says="a.out:1: ")

    def test_diagnostics_of_a_batch_keep_their_order(self):
        for i in range(60):
            write(f"d/{i:02}", "5 cs.\n" * (i % 7 * 300) + "x\n" * (i % 2))
        said = self.untwist("decode twist d -O out -j 5 --chunk-size 1K").stderr.decode()
        self.assertEqual([int(line[11:13]) for line in said.splitlines()], list(range(1, 60, 2)))

    def test_collisions_are_refused(self):
        write("d/a", "nop\n")
        write("e/a.gz", gzip.compress(b"nop\n"))
        os.link("d/a", "same")
        among_inputs = ("d -O d", "d -O d/o", "d -o d/new", "e d/ -o d/new", "d/. -o d/new")
        write("<stdin>", "nop\n")
        for args in ("d e -O o", *among_inputs, "d/a -o same", "d/a --rejects d/a", "<stdin> -o <stdin>"):
            self.expect(f"decode rot13 {args}", status=2, says="both|inside an input directory|overwritten")
        with open("d/a", "ab") as out:
            self.assertEqual(self.start("decode rot13 d", stdout=out).wait(), 2)
        self.assertEqual(tree("d"), {"a": "nop\n"})
        self.expect("decode rot13 e --glob *.gz -O e")
        self.assertEqual(Path("e/a").read_text(), "abc\n")

    def test_indirect_collisions_are_refused(self):
        for name in ("p/x/y", "q/x", "a.in", "a.out"):
            write(name, "nop\n")
        os.symlink("target", "link")
        before = tree(".")
        for args in ("p q -O o", "q p -O o", "a.in --check .out --rejects a.out", "q -o link --rejects target"):
            self.expect(f"decode rot13 {args}", status=2, says="both|overwritten")
        self.assertEqual(tree("."), before)
        os.symlink("../o/x", "q/y")
        self.expect("decode rot13 q -O o -j 1", status=2, says="q/y: cannot open")

    def test_an_output_file_is_replaced_atomically(self):
        write("o/real", "old\n")
        os.chmod("o/real", 0o600)
        os.symlink("o/real", "link")
        self.expect("decode twist -o link --fail-fast", "5 cs.\nx\n", status=1, says=":2:")
        self.expect("decode twist -o link - missing", "5 cs.\n", status=2, says="missing")
        self.assertEqual(tree("o"), {"real": "old\n"})
        self.expect("decode twist -o link --sync", "5 cs.\n")
        self.assertEqual(tree("o"), {"real": "cat\n"})
        self.assertEqual(os.stat("o/real").st_mode & 0o777, 0o600)
        self.expect("decode twist -o /dev/stdout", "5 cs.\n", "cat\n")

    def test_check(self):
        answers = {"a": "\ufeffcat\r\ncat", "b": "cat\ncot\n", "c": "cat\n", "d": "cat\ncat\n\n"}
        for name in "abcde":
            write(f"d/{name}.in", "5 cs.\n5 cs.\n0\n")
        for name, answer in answers.items():
            write(f"d/{name}.out", answer)
        said = r"\A.*b.out:2: .*cot.*\n.*c.out:2: .*\n.*d.out:3: .*\n.*e.out is missing\n.*1 passed, 4 f"
        self.expect("decode twist d --strict --check .out", status=1, says=said)
        self.expect("decode twist d/a.in no.in --check .out", status=2, says="1 passed, 1 failed")

    def test_a_halted_check_has_failed(self):
        write("a.in", "5 cs.\n2 ab\n5 cs.\n")
        write("a.out", "cat\nno\ncat\n")
        self.expect("decode twist a.in --check .out --fail-fast", status=1, says="0 passed, 1 failed")

    def test_a_result_that_contains_line_endings_passes(self):
        write("a.in", "efbbbf410d0a420d43\n440d\n")
        write("a.out", b"\xef\xbb\xbfA\r\nB\rC\nD\r\n")
        self.expect("decode hex a.in --check .out", says="1 passed")
        write("a.out", "A\nBC\nD\n")
        self.expect("decode hex a.in --check .out", status=1, says="a.out:2: ")
