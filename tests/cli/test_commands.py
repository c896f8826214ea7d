"""Tests the `ciphers`, `gen` and `bench` commands."""

import gzip
import json
import os
import subprocess
import zlib
from pathlib import Path

from harness import BUSY_WARNING, CommandTest, write


class Ciphers(CommandTest):
    def test_the_list_is_grouped_by_kind(self):
        groups = [group.splitlines() for group in self.untwist("ciphers").stdout.decode().split("\n\n")]
        headings = {line.split()[0]: lines[0] for lines in groups for line in lines[1:] if line[0] != " "}
        self.assertEqual(headings["playfair"], "# Substitution ciphers")
        self.assertEqual(headings["reverse"], "# Transposition ciphers")
        self.assertEqual(headings["hex"], "# Codes that write any bytes as text")


class Mistakes(CommandTest):
    def test_the_diagnostic_says_what_to_do(self):
        os.mkdir("folder")
        for args, advice in {
            "decode auto -t a": "use 'untwist crack auto'",
            "decode base32,rot13 -t a": "put --then between them",
            "decode rot13 Uryyb": "give it with --text",
            "decode rot13 -t a -o folder": "use --out-dir",
            "decode rot13 -t a -o new/": "use --out-dir",
            "gen twist -o out": "unexpected argument '-o'; see 'untwist gen --help'",
        }.items():
            self.expect(args, status=2, says=advice)

    def test_the_statistics_count_failed_inputs(self):
        write("good", "n\n")
        write("binary", "n\0")
        self.expect("decode rot13 good --stats", out="a\n", says=r"/s\n\Z")
        self.expect("decode rot13 good binary no.such --stats", "", "a\n", 2, r"/s; 2 inputs failed\n\Z")


class Gen(CommandTest):
    def test_decode_gives_the_answers(self):
        keyed = ("twist -k 30", "jayviru -k abc --inverted half", "affine53 -k 3,4", "beaufort -k oak")
        for cipher in ("twist", "jayviru", "affine53", "rot47", "xor -k oak", *keyed):
            for shape in ("short", "long"):
                corpus = self.untwist(f"gen {cipher} --shape {shape} --size 300K --answers plain").stdout
                self.assertAlmostEqual(len(corpus), 300 << 10, delta=21_000)
                self.expect(f"decode {cipher}", corpus, Path("plain").read_text())

    def test_records_and_seeds(self):
        first, again, other = (self.untwist(f"gen rot13 --records 2 --shape long --seed {n}") for n in "112")
        self.assertEqual([len(line.split()) for line in first.stdout.splitlines()], [3500, 3500])
        self.assertEqual(first.stdout, again.stdout)
        self.assertNotEqual(first.stdout, other.stdout)

    def test_the_bytes_for_a_seed_never_change(self):
        """The checksums are of release 1.0.0's output."""
        released = {
            "twist": (0xC7EB1A4D, 0x96607EBC),
            "twist -k 30": (0xA54C137B, 0x0A754105),
            "jayviru": (0x27689277, 0x178628FD),
            "jayviru --inverted 12": (0xD7580421, 0x6C63B5DE),
            "jayviru -k tiger": (0xBEF0E658, 0xC685481B),
            "affine53": (0x87189E68, 0xF90A8C45),
            "affine53 -k 3,4": (0x58763E0E, 0x583FAA70),
            "caesar -k 3": (0x6BBFC36A, 0x63F524C4),
            "rot13": (0x923AF3E4, 0x9EC3904F),
            "rot47": (0x291FBD22, 0xB440ADEC),
            "atbash": (0x02F1D7B9, 0x2B15FD0E),
            "affine -k 5,8": (0xE027DAA7, 0xD9CCDA9B),
            "vigenere -k lemon": (0x3923E2A5, 0x95643FA3),
            "beaufort -k signal --advance all": (0xD16A6E67, 0x0B9D44CE),
        }
        for cipher, checksums in released.items():
            for amount, checksum in zip(("--records 200 --seed 7", "--size 50K --shape long"), checksums):
                with self.subTest(cipher=cipher, amount=amount):
                    self.assertEqual(zlib.crc32(self.untwist(f"gen {cipher} {amount}").stdout), checksum)


class Bench(CommandTest):
    def test_json(self):
        report = json.loads(self.untwist("bench twist vigenere --size 100K --runs 2 -j 2 --json").stdout)
        self.assertEqual([row["cipher"] for row in report["results"]], ["twist", "vigenere"] * 2)
        for row in report["results"]:
            self.assertTrue(0 < row["min_mb_per_s"] <= row["mb_per_s"] <= row["max_mb_per_s"])
            self.assertGreater(row["baseline_mb_per_s"], 0)

    def test_the_columns_are_explained(self):
        table, notes = self.untwist("bench rot13 --size 10K --runs 1").stdout.decode().split("\n\n")[1:]
        self.assertEqual({line.split()[0] for line in table.splitlines()[1:]}, {"rot13"})
        self.assertRegex(notes, r"(?s)shape .*3500 words.*Writing is not timed.*spread .*baseline ")

    def test_a_busy_machine_is_pointed_out(self):
        cpu = {min(os.sched_getaffinity(0))}
        self.addCleanup(os.sched_setaffinity, 0, os.sched_getaffinity(0))
        os.sched_setaffinity(0, cpu)
        with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as rival:
            try:
                got = self.untwist("bench rot13 --size 10K --runs 1 --json")
            finally:
                rival.kill()
        self.assertTrue(json.loads(got.stdout)["busy"])
        self.assertRegex(got.stderr.decode(), BUSY_WARNING)
        self.assertEqual(got.returncode, 0)

    def test_the_users_input(self):
        write("logs/a", "uryyb\n" * 1000)
        write("logs/b.gz", gzip.compress(b"uryyb\n" * 500))
        report = json.loads(self.untwist("bench caesar -k 13 --input logs --runs 1 -j 1 --json").stdout)
        self.assertEqual([row["cipher"] for row in report["results"]], ["caesar"])
        got = self.untwist("bench rot13 --input logs/a --input logs/b.gz --runs 1")
        self.assertRegex(got.stdout.decode(), r"\n9000 bytes of input(.|\n)*\nrot13 +input +1 ")
        self.assertEqual((BUSY_WARNING.sub("", got.stderr.decode()), got.returncode), ("", 0))

    def test_a_bad_record_is_reported_once(self):
        write("in", "5 cs.\n2 ab\n")
        got = self.untwist("bench twist --input in")
        self.assertRegex(BUSY_WARNING.sub("", got.stderr.decode()), r"\Auntwist: in:2: the key 2 .*\n\Z")
        self.assertRegex(got.stdout.decode(), r"\ntwist +input")
        self.assertEqual(got.returncode, 1)

    def test_input_that_cannot_be_measured(self):
        write("in", "abc\n")
        write("empty", "")
        os.mkfifo("fifo")
        for args, cause in {
            "--input in": "needs one cipher",
            "rot13 --input in --size 1K": "do not go with --input",
            "vigenere --input in": "needs --key",
            "jayviru --input in": "in:1: a contest input starts with",
            "rot13 --input in --input missing": "missing: cannot open",
            "rot13 --input empty": "no record",
            "rot13 --input -": "<stdin>: .* save it to a file",
            "rot13 --input fifo": "fifo: .* save it to a file",
        }.items():
            with self.subTest(args):
                self.expect(f"bench {args}", status=2, says=cause)

    def test_threads_are_capped_at_the_cpus(self):
        report = json.loads(self.untwist("bench rot13 --size 10K --runs 1 -j 9999 --json").stdout)
        self.assertEqual({row["threads"] for row in report["results"]}, {len(os.sched_getaffinity(0))})


class Completions(CommandTest):
    def offered(self, line):
        script = self.untwist("--generate bash").stdout.decode()
        script += f'COMP_WORDS=({line}); COMP_CWORD={len(line.split()) - 1}; _untwist; echo "${{COMPREPLY[*]}}"'
        return subprocess.check_output(["bash", "-c", script], text=True).strip()

    def test_the_cipher_is_the_first_operand(self):
        for options in ("", "-k 3", "-q -k3", "--key = 3 --json", "-k -k -t a : b"):
            self.assertEqual(self.offered(f"untwist decode {options} cae"), "caesar", options)
            self.assertEqual(self.offered(f"untwist decode {options} rot13 cae"), "", options)
