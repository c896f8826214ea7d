"""Tests `--manifest`, and the report of `crack` that serves as one."""

import codecs
import gzip
import json
import os
import string
from pathlib import Path

from harness import ROOT, CommandTest, tree, write
from test_archives import as_tar, as_zip
from test_solving import STORY, b64, rot13, xor


def shifted(text, by, letters=string.ascii_lowercase):
    table = letters[by:] + letters[:by]
    return text.translate(str.maketrans(letters + letters.upper(), table + table.upper()))


def json_lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def rows_of(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


class Manifests(CommandTest):
    BOTH = "d/one/app.log:Hello\nd/two/app.log.gz:Attack\n"

    def setUp(self):
        super().setUp()
        write("d/one/app.log", "Khoor\n")
        write("d/two/app.log.gz", gzip.compress(b"Lxfopv\n"))

    def test_it_may_be_saved_in_many_ways(self):
        csv = "file,cipher,key\none/app.log,caesar,3\nd/two/app.log.gz,vigenere,lemon\n"
        first = {"file": "one/app.log", "cipher": "caesar", "key": 3, "alphabet": None}
        second = {"file": "d/two/app.log.gz", "recipe": [{"cipher": "vigenere", "key": "lemon"}]}
        for text in (
            csv,
            csv.rstrip().replace("\n", "\r"),
            csv.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
            gzip.compress(csv.encode()),
            "\ufeffsep=|\n" + csv.replace(",", "|"),
            "Keys of May;;\n\n" + csv.replace(",", ";") + ";;\n;;\n",
            csv.replace(",", " , ").replace("\n", " \n"),
            csv + csv.splitlines(True)[1],
            ',Key,Alphabet,CIPHER,File\n0,3,,Caesar,.\\one\\app.log\n1,"lemon",,Vigenère,"two//app.log.gz"\n',
            json_lines(first, second),
            "\ufeff" + json_lines(first | {"key": 3.0}, second).replace("\n", "\r\n\r\n"),
        ):
            with self.subTest(text):
                write("keys", text)
                self.expect("decode --manifest keys d -H", out=self.BOTH)
        self.expect("decode ./d/ --manifest -", csv, "Hello\nAttack\n")
        write("d/keys", csv)
        self.expect("decode --manifest d/keys d -H", out=self.BOTH)

    def test_encoding_undoes_decoding(self):
        write("keys", "file,cipher,key\none/app.log,caesar,3\ntwo/app.log.gz,xor,0x0102\n")
        self.expect("encode --manifest keys d -O out")
        self.assertEqual(Path("out/one/app.log").read_text(), "Nkrru\n")
        self.expect("decode --manifest keys out -O back")
        for name in ("one/app.log", "two/app.log.gz"):
            self.assertEqual(Path("back", name).read_bytes(), Path("d", name).read_bytes())

    def test_a_row_has_any_key_option_and_may_select_fields(self):
        header = "file,cipher,key,Key Field,alphabet,field\n"
        write("keys", header + "a,caesar,1,,ab ,\nb,caesar,,1,,\n-,rot13,,,,1\n")
        write("a", "b a\n")
        write("b", "1 b b\n")
        self.expect("decode --manifest keys --field 2- a b -", "n n\n", "b  \n1 a a\na n\n")

    def test_inputs_and_rows_without_a_partner(self):
        write("secret", "n\n")
        write("keys", "file,cipher,key\none/app.log,caesar,3\nsecret,rot13,\n../secret,rot13,\n")
        says = r"\A.*two/app.log.gz: .* no row.*\n.*keys:3: 'secret' is not among.*\n.*keys:4: .*\n\Z"
        self.expect("decode --manifest keys d -O out", status=1, says=says)
        self.assertEqual(tree("out"), {"one/app.log": "Hello\n"})
        write("keys", "")
        self.expect("decode --manifest keys d", status=1, says="no row")

    def test_a_bad_row_is_refused_before_anything_is_written(self):
        good = {"file": "one/app.log", "cipher": "rot13"}
        head = 'file,cipher,key,header\n"one/app.log",caesar,3\n'
        for text, cause in {
            head + "x,affine,2": "3: the key '2' is not two integers",
            head + "x,nonsense": "3: no cipher is called",
            head + "x,vigenere": "3: vigenere needs",
            head + "x,,3": "3: this row has no value for 'cipher'",
            head + ",caesar,3": "3: this row has no value for 'file'",
            head + "x,affine,5,1,8": "3: the cell '8' is in a column that the header does not name",
            head + 'x,caesar,"3\n\n': "3: a quote opens",
            head + "x,caesar,3,some": "3: header takes a whole number",
            head + "./one/app.log,caesar,4": "3: line 2 already gives another recipe",
            "file,cipher,key,Key\n": "1: more than one column",
            "file,cipher,max_line\nx,rot13,0": "2: max_line must be at least 1",
            "name,cipher\n": "1: no column is called 'file'",
            "file,cipher,key,alphabt\nx,caesar,1,ab": "2: 'alphabt' looks like a misspelling of 'alphabet'",
            "file,cipher,key,model\nx,caesar,1,/dev/zero": "2: a manifest cannot name a model",
            json_lines(good) + "{": "2: each line has to be one JSON object",
            json.dumps([good]): "1: this line is not a JSON object",
            json_lines(good | {"recipe": []}): "1: this row has a recipe",
            json_lines({"file": "x", "recipe": "rot13"}): "1: a recipe is an array",
            json_lines({"file": "x", "recipe": [{"cipher": "hex"}, {}]}): "1: step 2 .* names no cipher",
            json_lines({"file": "x", "recipe": [{"cipher": "hex", "x": 1}]}): "1: no key option is called 'x'",
            as_zip({"sheet": "a"}): " this is an archive or a workbook",
            "file,cipher\n".encode("utf-16-le"): " this is binary data",
        }.items():
            with self.subTest(text):
                write("keys", text)
                self.expect("decode --manifest keys d -O out", status=2, says=f"^untwist: keys:{cause}")
                self.assertFalse(os.path.exists("out"))

    def test_an_empty_recipe_copies_lines_in_every_layout(self):
        write("in", "a\nb\n")
        rows = [{"file": "in", "line": line, "key": "", "text": text} for line, text in [(1, "a"), (2, "b")]]
        for fields in ({}, {"field": "1"}):
            write("keys", json_lines({"file": "in", "recipe": [], **fields}))
            self.expect("decode --manifest keys in -H", out="in:a\nin:b\n")
            output = self.untwist("decode --manifest keys in --json").stdout
            self.assertEqual([json.loads(line) for line in output.splitlines()], rows)

    def test_other_columns_are_ignored_with_a_warning(self):
        write("keys", "file,cipher,owner,empty\napp.log,rot13,x,\n")
        self.expect("decode --manifest keys d/one", out="Xubbe\n", says=r"\A.*keys:2: warning: 'owner'.*\n\Z")

    def test_a_row_that_fits_two_inputs_is_refused(self):
        write("e/one/app.log", "x\n")
        write("keys", "file,cipher\none/app.log,rot13\n")
        self.expect("decode --manifest keys d e", status=2, says="keys:2: .* matches both d/one.* and e/one")

    def test_usage_errors(self):
        write("keys", "file,cipher\n")
        for args, cause in {
            "decode rot13 --manifest keys d": "leave out 'rot13'",
            "decode --manifest keys --key 3 d": "in its rows",
            "decode --manifest keys d -o keys": "keys: this input would be overwritten",
            "decode --manifest - -": "both the manifest and an input",
            "decode --manifest none d": "none: cannot open",
            "decode": "no cipher was given",
            "crack auto d --report -": "does not take - for standard output",
            "crack auto d --report d/keys": "inside an input directory",
            "crack auto d --report keys --per-line": "--json",
            "crack auto keys --report r --follow": "cannot be used with --follow",
            "crack auto none --report keys": "none: cannot open",
        }.items():
            self.expect(args, status=2, says=cause)
        self.assertEqual(Path("keys").read_text(), "file,cipher\n")

    def test_members_have_their_own_rows_or_that_of_their_archive(self):
        write("c.zip", as_zip({"x/a": "b\n", "b": "c\n", "in.tar": as_tar({"c": "d\n", "d": "e\n"})}))
        write("keys", "file,cipher,key\nx/a,caesar,1\nc.zip/b,caesar,2\nin.tar,caesar,3\nin.tar/d,caesar,4\n")
        self.expect("decode --manifest keys c.zip", out="a\n" * 4)

    def test_many_rows(self):
        names = [f"{i % 100}/{i}" for i in range(20_000)]
        write("c.tar", as_tar({name: shifted("a\n", i % 26) for i, name in enumerate(names)}))
        write("keys", "file,cipher,key\n" + "".join(f"{name},caesar,{i}\n" for i, name in enumerate(names)))
        self.expect("decode --manifest keys c.tar", out="a\n" * len(names))


class Reports(CommandTest):
    def test_the_stored_format_is_still_read(self):
        inputs = {"plain shift": "Khoor\n", "layers": b64("Lxfopv\nLxfopv\n") + "\n", "titled": "T\nSr\n"}
        inputs |= {"table": "n;=n\n", "caf\udce9": "n\r\n", "c.zip": as_zip({"empty": ""})}
        for name, data in inputs.items():
            write(f"d/{name}", data)
        report = ROOT / "tests/reports/version-1.jsonl"
        self.expect(["decode", "--manifest", report, "d"], out="a\r\nAttack\nAttack\nHello\nn;=a\nT\nHi\n")

    def expect_same_output(self, options, status=0):
        self.assertEqual(self.untwist(f"crack auto d {options} -O a --report keys").returncode, status)
        self.expect("decode --manifest keys d -O b")
        self.assertEqual(tree("b"), tree("a"))
        return {row["file"]: row for row in rows_of("keys")}

    def test_decode_repeats_what_crack_did(self):
        write("d/shift\udcff", shifted(STORY, 3))
        write("d/title", "A letter from the country\n\n" + shifted(STORY, 7))
        write("d/c.zip", as_zip({"layers": b64(rot13(STORY)), "binary": xor(STORY, b"\x9a"), "empty": ""}))
        write("d/packed.gz", xor(gzip.compress(STORY.encode()), b"\x9a"))
        write("d/unclear", "qzx vvk\n")
        rows = self.expect_same_output("", status=1)
        for name in ("shift\udcff", "c/layers", "c/binary", "packed"):
            self.assertEqual(tree("b")[name], STORY)
        self.assertEqual([name for name, row in rows.items() if row["doubtful"]], ["d/unclear"])
        self.assertEqual(rows["d/title"]["recipe"], [{"cipher": "caesar", "key": "7"}])
        self.assertEqual(rows["d/c.zip/empty"]["recipe"], [])
        self.assertGreater(rows["d/title"]["confidence"], 0.95)

    def test_it_has_the_fields(self):
        write("d/a", "id;text\r\n" + "".join(f"1;{rot13(line)}\r\n" for line in STORY.splitlines()))
        write("d/b", "id;text\r\n")
        self.assertEqual(self.expect_same_output("--csv-field text")["d/a"]["csv_field"], "text")
        self.assertEqual(Path("b/b").read_bytes(), b"id;text\r\n")

    def test_it_has_the_alphabet_in_place_of_a_model(self):
        greek = "αβψδεφγηιξκλμνοπϙρστθωϝχυζ"
        plain = STORY.lower().translate(str.maketrans(string.ascii_lowercase, greek))
        self.expect(f"train -q --alphabet {greek} -o greek", plain * 3)
        write("d/a", shifted(plain, 3, greek))
        rows = self.expect_same_output("--model greek")
        self.assertEqual(rows["d/a"]["recipe"], [{"cipher": "caesar", "key": "3", "alphabet": greek}])

    def test_a_change_of_key_makes_the_row_doubtful(self):
        write("d/a", shifted(STORY * 20, 3) + shifted(STORY, 9))
        self.assertTrue(self.expect_same_output("", status=1)["d/a"]["doubtful"])

    def test_a_resumed_run_has_every_row(self):
        write("d/a", shifted(STORY, 1))
        write("d/b", shifted(STORY, 2))
        write("d/c.zip", as_zip({"c": shifted(STORY, 3), "d": codecs.encode(STORY, "rot13")}))
        rows = self.expect_same_output("")
        lines = Path("keys").read_text().splitlines(True)
        write("keys", lines[0] + lines[2] + lines[3][:20])
        says = r"\A.*skipped 1 file .*\n.*d/b: .*\n.*d/c.zip/d: .*\n.*skipped 1 member .*\n\Z"
        self.expect("crack auto d -O a --report keys --skip-existing", says=says)
        self.assertEqual({row["file"]: row for row in rows_of("keys")}, rows)
