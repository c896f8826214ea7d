"""Tests of field selection that need the whole command.

They cover streams, multiple files, `--check` and `--rejects`.
"""

from pathlib import Path

from harness import CommandTest, tree, write


class Live(CommandTest):
    def test_a_fragment_without_the_field_is_only_warned_of(self):
        self.expect("decode rot13 --field 2 --fragment", "n\n", "n\n", says="warning: no record has a field")

    def test_each_record_comes_at_once(self):
        for options, steps in (
            ("--field 2", (("n n\r", "n a\r"), ("\nn o\nn", "\nn b\n"))),
            ("--match o", (("no\n", "nb\n"),)),
            ("--json-field m", (('{"m":"n"}\n', '{"m":"a"}\n'),)),
            ("--csv-field 2", (("n;n\n", "n;a\n"),)),
            ("--csv-field b", (("a,b\n", "a,b\n"), ('n,n\nn,"n\r', "n,a\n"), ('\nn"\n', 'n,"a\r\na"\n'))),
        ):
            process = self.start(f"decode rot13 {options}")
            for sent, due in steps:
                process.stdin.write(sent.encode())
                self.arrives(process, due)

    def test_a_followed_file_has_a_new_header_after_rotation(self):
        write("log", "a,b\nn,n\nn,cut")
        process = self.start("decode rot13 --csv-field b --follow log")
        self.arrives(process, "a,b\nn,a\n")
        write("new", "b;a\nn;n\n")
        Path("new").rename("log")
        self.arrives(process, "n,cut\nb;a\na;n\n")
        self.says(process, "log:3: .*rotated")

    def test_what_was_there_still_gives_the_header(self):
        write("log", "a,b\nn,=n\n")
        process = self.start("decode rot13 --csv-field b --follow --new log missing")
        # This warning shows that the initial size of `log` has been recorded.
        self.says(process, "missing: .*waiting")
        write("log", "o,=o\n", "ab")
        self.arrives(process, "o,'=b\n")
        self.says(process, "log:3: .*--raw-cells")

    def test_a_user_of_cut_is_told_what_f_is(self):
        self.says(self.start("decode rot13 -f 2,4"), "waiting.*--field")


class Files(CommandTest):
    def test_the_records_of_two_are_never_joined(self):
        write("a", "n n")
        self.expect("decode rot13 --field 2 a a", out="n a\nn a")
        self.expect("decode rot13 --field 2 --exact a a", out="n an a")

    def test_each_file_has_its_own_header_and_status(self):
        write("in/1", "a,b\nn,n\n")
        write("in/2", "c\nn\n")
        write("in/3", "a;b\nn\n")
        write("in/4", "b\tc\nn\tn")
        says = "in/2:1: no column is called 'b'.*\n.*in/3: no record has a field"
        self.expect("decode rot13 --csv-field b in -O out", status=2, says=says)
        self.assertEqual(tree("out"), {"1": "a,b\nn,a\n", "3": "a;b\nn\n", "4": "b\tc\na\tn"})

    def test_a_check_ignores_line_endings(self):
        write("a.in", "n n\r\nn o\r\n")
        write("a.out", "n a\nn b\n")
        self.expect("decode rot13 --field 2 --check .out --chunk-size 1 a.in", says="1 passed")

    def test_rejects_get_whole_rows(self):
        rows = '61,"x\ny"\n6x,"x\ny"\n'
        out = rows.replace("61", "a")
        self.expect("decode hex --csv-field 1 --rejects bad", rows, out, 1, ":3: ")
        self.assertEqual(Path("bad").read_text(), '6x,"x\ny"\n')

    def test_max_line_applies_to_a_whole_row(self):
        self.expect("decode rot13 --csv-field 1 --max-line 9", 'n\n"' + "n\n" * 9, "a\n", 2, ":2: .*--max-line")

    def test_lists_add_up(self):
        self.expect("decode rot13 --field 1 --field 3", "n n n", "a n a")
        self.expect("decode rot13 --match a --match b", status=2, says="--match can be given only once")

    def test_bench_measures_them(self):
        write("log", "n n\n" * 100)
        self.assertIn(b"rot13", self.untwist("bench rot13 --field 2 --input log --runs 1").stdout)
        self.assertEqual(self.untwist("bench rot13 --field 3 --input log --runs 1").returncode, 1)
        self.expect("bench rot13 --field 2", status=2, says="need --input")
