"""Tests the `analyze` command."""

import fcntl
import gzip
import json
import os
import pty
import resource
import string
import struct
import subprocess
import termios
import unicodedata
import unittest

from harness import SANITIZED, CommandTest, write

TALE = (
    "The ferry left the harbour before the sun was up, and by the time we had found our seats the town was "
    "only a row of lights behind us. My brother slept with his head against the window. I watched the crew "
    "coil the wet ropes and wondered whether anyone would be waiting for us on the island, since our letter "
    "had been posted so late. An old woman told me that the weather would turn before evening."
)
LOWER = string.ascii_lowercase
LETTERS = [c for c in TALE.lower() if c in LOWER]
SECRET = "".join(LOWER[(LOWER.index(c) + LOWER.index("signals"[i % 7])) % 26] for i, c in enumerate(LETTERS))


def columns_of(line):
    return sum(2 if unicodedata.east_asian_width(c) == "W" else 1 for c in line)


class Reports(CommandTest):
    def reports(self, args="", stdin="", **more):
        got = self.untwist(f"analyze --json {args}", stdin, **more)
        self.assertEqual((got.stderr, got.returncode), (b"", 0))
        return [json.loads(line) for line in got.stdout.splitlines()]

    def test_a_repeating_key(self):
        [report] = self.reports(stdin=SECRET.upper())
        size = len(SECRET)
        self.assertEqual((report["file"], report["letters"]), ("<stdin>", size))
        self.assertEqual(report["counts"], {c: SECRET.count(c) for c in LOWER})
        same = sum(a == b for i, a in enumerate(SECRET) for b in SECRET[:i])
        self.assertAlmostEqual(report["coincidence"], same / (size * (size - 1) / 2), places=5)
        self.assertEqual(report["periods"][:2], [7, 14])
        self.assertEqual(report["kinds"], ["a repeating key of 7 letters"])

    def test_each_input_has_its_report(self):
        write("in/a.gz", gzip.compress(b"abc"))
        write("in/b", "four".encode("utf-16"))
        write("in/c.skip", "x")
        write("marked", "\ufeffhello")
        reports = self.reports("in --exclude *.skip --text hi - marked", "x")
        self.assertEqual(
            [(report["file"], report["letters"], report["symbols"]) for report in reports],
            [("in/a.gz", 3, {}), ("in/b", 4, {}), ("<text>", 2, {}), ("<stdin>", 1, {}), ("marked", 5, {})],
        )

    def test_unreadable_inputs_do_not_stop_the_others(self):
        write("cut.gz", gzip.compress(TALE.encode())[:-20])
        write("good", TALE)
        got = self.untwist("analyze --json missing cut.gz good")
        self.assertRegex(got.stderr.decode(), r"\Auntwist: missing: .*\nuntwist: cut.gz: .*\n\Z")
        self.assertEqual((json.loads(got.stdout)["kinds"], got.returncode), (["plain text"], 2))

    def test_no_letters(self):
        for text, symbols in (
            ("", {}),
            ("11 12\n", {"1": 3, "2": 1}),
            (b'\0"\xc3', {"\\x00": 1, '"': 1, "\\xc3": 1}),
        ):
            [report] = self.reports(stdin=text)
            self.assertEqual((report["letters"], report["coincidence"], report["periods"]), (0, 0, []))
            self.assertEqual(report["symbols"], symbols)

    def test_counts_cover_all_and_no_block_cuts_a_character(self):
        write("in", "é€😀a" * 300_000)
        [report] = self.reports("in")
        self.assertEqual((report["letters"], report["symbols"]), (300_000, dict.fromkeys("é€😀", 300_000)))

    @unittest.skipIf(SANITIZED, "sanitizers need address space")
    def test_a_line_need_not_fit_in_memory(self):
        write("in.gz", gzip.compress(b"ab" * 2**19) * 100)
        limit = (32 * 2**20,) * 2
        [report] = self.reports("in.gz", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, limit))
        self.assertEqual(report["letters"], 100 * 2**20)

    def test_options_of_other_commands_are_refused(self):
        for option in ("--follow", "--key=3", "--stats"):
            self.expect(f"analyze {option}", status=2, says=option)

    def test_bash_completes_paths(self):
        script = self.untwist("--generate bash").stdout.decode()
        script += "compopt() { echo no paths; }; COMP_CWORD=2; "
        for name, expected in (("analyze", b""), ("gen", b"no paths\n")):
            call = f"COMP_WORDS=(untwist {name} c); _untwist; :"
            self.assertEqual(subprocess.check_output(["bash", "-c", script + call]), expected)


class Charts(CommandTest):
    def drawn(self, text, args="", **variables):
        got = self.untwist(f"analyze {args}", text, env=variables)
        self.assertEqual((got.stderr, got.returncode), (b"", 0))
        return got.stdout.decode()

    def test_the_period_is_marked_and_named(self):
        page = self.drawn(SECRET)
        columns = [SECRET[i::7] for i in range(7)]
        same = sum(column.count(c) - 1 for column in columns for c in column)
        pairs = sum(len(column) * (len(column) - 1) for column in columns)
        self.assertIn(f"\n    > 7 {same / pairs:.3f} ####", page)
        self.assertRegex(page, r"\nIt looks like a repeating key of 7 letters\.\nTry: untwist crack auto\n\Z")

    def test_bars_are_in_proportion(self):
        self.assertIn(f"Other symbols\n1 4 {'#' * 28}\n2 1 {'#' * 7}\n", self.drawn("11 12 1", COLUMNS="33"))

    def test_an_empty_input(self):
        self.assertEqual(
            self.drawn(""),
            "<stdin>: 0 letters, 0 other symbols\n\nThere is too little text to tell what it is.\n",
        )

    def test_no_line_is_too_wide(self):
        name = "a long name " + "語" * 40
        write(f"in/{name}", SECRET)
        write("in/one letter", "e" * 1_000_000)
        write("in/symbols", "語😀\u0085".encode() * 9 + bytes(range(256)))
        for columns in (30, 31, 45, 59, 60, 61, 80, 5000):
            for locale in ("C", "C.UTF-8"):
                page = self.drawn("", "in", COLUMNS=str(columns), LANG=locale)
                self.assertLess(max(map(columns_of, page.splitlines())), min(columns, 100), page)

    def test_the_width_is_80_for_want_of_a_number(self):
        for columns in ("", "0", "-5", "wide"):
            self.assertEqual(self.drawn(TALE, COLUMNS=columns), self.drawn(TALE, COLUMNS="80"))

    def test_a_terminal_outranks_the_variable(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 40, 0, 0))
        self.start(["analyze", "--text", TALE], stdout=theirs, env={"COLUMNS": "90"})
        page = self.read_until(ours, lambda got: got.endswith(b"plain text.\r\n"))
        piped = self.untwist(["analyze", "--text", TALE], env={"COLUMNS": "40"}).stdout.decode()
        self.assertEqual(page.splitlines(), piped.splitlines())

    def test_blocks_need_a_utf8_locale(self):
        self.assertIn("█", self.drawn(TALE, LANG="en_GB.UTF-8"))
        self.assertIn("█", self.drawn(TALE, LANG="C", LC_CTYPE="C.utf8"))
        page = self.drawn("éééa", LANG="en_GB.UTF-8", LC_ALL="C")
        self.assertTrue(page.isascii())
        self.assertIn("U+00E9 3 ###", page)
