"""Tests the `train` command, `--model` and `--lang`."""

import gzip
import json
import os
import zlib
from pathlib import Path
from string import ascii_letters

from harness import ROOT, CommandTest, write

PROSE = "".join(path.read_text() for path in sorted((ROOT / "docs").glob("*.md")))


class Train(CommandTest):
    def test_the_file_is_as_documented(self):
        self.expect("train --alphabet ABCÑ --long-runs 0 -q -o model", "abc ñab\n" * 200)
        model = Path("model").read_bytes()
        self.expect("train --alphabet abcñ --long-runs 0 -q -o -", "abc ñab\n" * 200, model)
        name, alphabet, rest = model.split(b"\n", 2)
        self.assertEqual((name, alphabet.decode()), (b"untwist-model 2", "abcñ"))
        for _ in ("words", "classes", "names"):
            size, rest = rest.split(b"\n", 1)
            rest = rest[int(size):]
        self.assertEqual(len(rest), 2 * 6**4 + 4)
        self.assertEqual(int.from_bytes(model[-4:], "little"), zlib.crc32(model[:-4]))

    def test_any_inputs_give_the_same_model(self):
        first, rest = PROSE[:9000].split("\n", 1)
        write("texts/a", first.encode("utf-16"))
        write("texts/b.gz", gzip.compress(rest.encode()))
        self.expect("train texts -o one", says="warning: .* model will be weak")
        self.expect("train -q -o other", PROSE[:9000].replace("\n", "\r\n"))
        self.assertTrue(Path("one").read_bytes() == Path("other").read_bytes())

    def test_a_word_list_decides_between_words(self):
        for word in ("cheer", "jolly"):  # Each is a shift of the other.
            write("words", f"{word}\n" * 800)
            self.expect("train -q --word-list words -o model", PROSE)
            self.assertEqual(self.untwist("crack caesar --model model", "diffs\n").stdout.decode(), f"{word}\n")

    def test_a_refusal_leaves_the_old_model(self):
        write("model", "old")
        write("text", PROSE)
        for args, stdin, cause in [
            ("", "", "too short.* 0 letters"),
            ("", "a" * 999, "too short.* 999 letters.* 1000"),
            ("", "да нет " * 900 + "yes " * 900, "4500 of the text's 7200 letters.*--alphabet"),
            ("text missing", "", "missing: .*\n.*no model was written"),
            ("text --word-list missing", "", "missing: "),
            ("text model", "", "would be overwritten"),
            ("text --alphabet [:graph:]", "", "94 symbols.* 2 to 64"),
            ("text --long-runs 1G", "", "at most 128M"),
        ]:
            self.expect(f"train -o model {args}", stdin, status=2, says=cause)
            self.assertEqual((sorted(os.listdir()), Path("model").read_text()), (["model", "text"], "old"))
        self.expect("train text", status=2, says="needs --output")


class OwnModel(CommandTest):
    """English written in Greek letters stands in for a language that is not built in."""

    GREEK = "αβψδεφγηιξκλμνοπϙρστθωϝχυζ"
    PLAIN = "The harbour is closed until the storm has passed, so tell the others to wait for us.\n"

    def greek(self, text):
        return text.translate(str.maketrans(ascii_letters, self.GREEK + self.GREEK.upper()))

    def setUp(self):
        super().setUp()
        self.expect(f"train -q --alphabet {self.GREEK} -o greek", self.greek(PROSE))

    def test_it_gives_the_language_and_the_alphabet(self):
        plain = self.greek(self.PLAIN)
        text = self.greek(self.untwist("encode vigenere -k key", self.PLAIN).stdout.decode())
        self.expect("crack auto --model greek", text, plain, says="decode vigenere --key 'κευ' --model greek\n")
        self.expect("decode vigenere --key κευ --model greek", text, plain)
        self.assertIn(b'"language":"greek"', self.untwist("crack auto --model greek --json", text).stdout)
        self.assertIn(b'"kinds":["plain text"]', self.untwist("analyze --model greek --json", plain).stdout)
        self.assertEqual(self.untwist("crack auto", text).returncode, 1)

    def test_a_bad_one_is_refused_by_name(self):
        model = Path("greek").read_bytes()
        write("cut", model[:-100])
        write("later", model.replace(b"model 2", b"model 12", 1))
        for name, cause in [
            ("cut", "the model is damaged"),
            ("later", "the model has format version 12"),
            ("/dev/zero", "this is not a language model"),
            ("missing", "cannot open"),
        ]:
            self.expect(f"crack auto --model {name}", "text\n", status=2, says=f"^untwist: {name}: {cause}")
        self.expect("crack auto --model greek --lang de", status=2, says="not both")

    def test_no_output_replaces_it(self):
        for output in ("-o", "--rejects"):
            self.expect(f"encode atbash --model greek {output} greek", status=2, says="would be overwritten")


class BuiltIn(CommandTest):
    SPANISH = "abcdefghijklmnñopqrstuvwxyz"
    LINE = "Mañana por la tarde los niños vuelven del año nuevo con el señor de la montaña.\n"

    def test_russian_has_its_alphabet(self):
        self.expect("encode caesar -k 1 --lang ru", "Ель, ok\n", "Ёмэ, ok\n")
        self.expect("encode caesar -k 1 --lang ru --alphabet ель", "Ель\n", "Лье\n")
        self.expect("encode caesar -k 1 --lang de", "Bär\n", "Cäs\n")
        self.expect("decode twist --lang nl", status=2, says="--lang takes en, de, fr, es, it or ru")
        self.expect("gen caesar -k 1 --lang ru --records 0", says="gen writes English")
        self.expect("bench --lang ru", status=2, says="your own text with --input")
        self.assertIn(b"--lang or --model", self.untwist("analyze", "Поезд опять опаздывает").stdout)

    def test_exact_composes_nothing(self):
        self.expect("encode caesar -k 1 --lang ru", "и\u0306\n", "к\n")
        self.expect("encode caesar -k 1 --lang ru --exact", "и\u0306", "й\u0306")

    def test_an_accent_that_joins_another_letter_is_reported(self):
        encode = f"encode caesar -k 13 --alphabet {self.SPANISH}"
        self.expect(encode, "a\u0303\n", "n\u0303\n", 1, ":1: .*decoded as 'ñ'.*--exact")
        self.expect(f"{encode} --exact", "a\u0303\n", "n\u0303\n")
        self.expect(encode, "n\u0303a\u0301\n", "an\u0301\n")

    def test_each_line_may_have_its_language(self):
        lines = {
            "en": "The train is late again this morning",
            "es": self.LINE.strip(),
            "ru": "Поезд сегодня опять опаздывает",
        }
        text = "".join(
            self.untwist(f"encode caesar -k 9 --lang {code}", lines[code]).stdout.decode() for code in lines
        )
        rows = map(json.loads, self.untwist("crack auto --per-line --json", text).stdout.splitlines())
        self.assertEqual({row["language"]: row["text"] for row in rows}, lines)

    def test_samples_are_checked_where_symbols_differ_in_length(self):
        plain = self.LINE * 12000
        first, second = (
            self.untwist(f"encode caesar -k {key} --alphabet {self.SPANISH}", plain).stdout for key in (3, 14)
        )
        crack = f"crack caesar --alphabet {self.SPANISH}"
        self.expect(crack, first, plain, says="--key 3 [^\n]*\n$")
        said = self.untwist(crack, first + second).stderr.decode()
        self.assertRegex(said, ":12001: doubtful: .* not plaintext")

    def test_a_change_of_language_is_not_a_change_of_key(self):
        english = "We leave at dawn, so bring the maps and enough water for three days.\n"
        plain = english * 70 + self.LINE * 3000
        self.expect("crack auto", self.untwist("encode caesar -k 5", plain).stdout, plain, says="--key 5\n$")
