"""Tests the `crack` command."""

import json
import os
import pty
import random
import shlex
import signal
import subprocess
import zlib
from pathlib import Path

from harness import BUILD, TIMEOUT, CommandTest, write

PROSE = """\
The museum closes early on Mondays, so we spent the afternoon in a cafe across the square.
My sister wrote postcards while I tried to work out which train would get us home by midnight.
"""


class Crack(CommandTest):
    def expect_cracked(self, encryption, plain):
        write("it's", self.untwist(f"encode {encryption}", plain).stdout.replace(b"\n", b"\r\n"))
        for options in ("", "--chunk-size 50 -j 3"):
            got = self.untwist(f"crack auto it's {options}")
            self.assertEqual((got.stdout.decode(), got.returncode), (plain, 0))
            self.expect(shlex.split(got.stderr.decode().split(": untwist ")[1]), out=plain)

    def test_the_printed_command_gives_the_same(self):
        self.expect_cracked("beaufort -k signal --advance all", PROSE * 40)

    def expect_pasted(self, args, plain):
        got = self.untwist(args)
        printed = got.stderr[got.stderr.rindex(b": untwist ") + 2:]
        again = subprocess.check_output(["bash", "-c", printed], env={"PATH": f"{BUILD}:/usr/bin:/bin"})
        self.assertEqual((got.stdout, again), (plain.encode(),) * 2, printed)

    def test_the_printed_command_can_be_pasted(self):
        text = self.untwist("encode caesar -k 9", PROSE).stdout
        for name in (os.fsdecode(b"caf\xe9\t'\\x41\n1"), "-a b", "<stdin>", "$(x) é\\"):
            write(name, text)
            self.expect_pasted(["crack", "caesar", "--", name], PROSE)
        self.expect_pasted(["crack", "caesar", "-t", b"-" + text], "-" + PROSE)
        write("odd", b"\0\r\n" + text)
        self.expect_pasted("crack caesar --binary odd", "\0\n" + PROSE)
        self.expect_pasted("crack caesar --exact odd", "\0\r\n" + PROSE)
        self.assertIn(b"--max-line 1073741824 ", self.untwist("crack caesar --max-line 1G -t x").stderr)

    def test_an_autokey_starts_again_in_each_field(self):
        plain = "".join(f"a {row}\n" for row in [PROSE.replace("\n", " ").strip(), "Yes", "Agreed"])
        text = self.untwist("encode autokey --key lemon --field 2-", plain).stdout
        self.expect("crack autokey --field 2-", text, plain, says="decode autokey --key lemon --field 2-\n$")

    def test_plain_member_names_are_doubtful_and_get_advice(self):
        plain = "".join(json.dumps({"id": i, "msg": row}) + "\n" for i, row in enumerate(PROSE.splitlines()))
        text = self.untwist("encode rot13 --json-field msg", plain).stdout
        got = self.untwist("crack auto", text)
        self.assertEqual(got.returncode, 1)
        self.assertIn(b"--json-field", got.stderr)
        self.expect("crack auto --json-field msg", text, plain, says="decode rot13")

    def test_every_crib_must_occur(self):
        text = self.untwist("encode caesar --key 3", PROSE).stdout
        self.expect("crack caesar --crib museum --crib sister", text, PROSE, says="--key 3")
        self.expect("crack caesar --crib zzzzzz --crib sister", text, status=1, says="no key")

    def test_a_message_beyond_the_limit_is_told_so(self):
        text = self.untwist("encode columnar --key zebras", PROSE.replace("\n", " ") * 2000).stdout
        self.expect("crack columnar", text, text, 1, "limited to messages of 256 KiB")

    def test_layers_are_printed_as_a_recipe(self):
        text = PROSE.encode()
        for step in ("caesar -k 9", "reverse", "base64"):
            text = self.untwist(f"encode {step}", text).stdout
        write("in", b"Orders for the morning\n" + text)
        self.expect_pasted("crack auto --max-line 1K in", "Orders for the morning\n" + PROSE)
        row = json.loads(self.untwist("crack auto --json", text).stdout.splitlines()[0])
        self.assertEqual((row["layers"], row["cipher"], row["key"]), (["base64", "reverse"], "caesar", "9"))
        steps = [(step["cipher"], step.get("key")) for step in row["recipe"]]
        self.assertEqual(steps, [("base64", None), ("reverse", None), ("caesar", "9")])

    def test_a_message_may_span_the_records_of_its_encoding(self):
        text = self.untwist("encode railfence -k 4 --unit file", PROSE).stdout
        write("in", self.untwist("encode hex", text).stdout)
        self.expect_pasted("crack auto in", PROSE)

    def test_nested_encodings_may_have_a_message_on_each_line(self):
        write("in", self.untwist("encode hex", PROSE).stdout.hex() + "\n")
        self.expect_pasted("crack auto in", PROSE)

    def test_a_bad_record_within_layers_is_named(self):
        text = self.untwist("encode hex", self.untwist("encode rot13", PROSE * 40).stdout).stdout
        self.expect("crack auto", text + b"6g\n", PROSE * 40 + "\n", 1, r":81: step 1 \(hex\): character 2")

    def test_a_message_may_be_longer_than_the_first_sample(self):
        words = PROSE.split()
        plain = "".join(" ".join(random.Random(line).sample(words, 12)) + "\n" for line in range(100))
        self.expect_cracked("railfence -k 5 --unit file", plain)

    def test_an_encoding_layer_in_a_field_is_removed(self):
        log = "".join(f"10:00 {line}\n" for line in PROSE.splitlines())
        text = self.untwist("encode rot13 --field 2-", log).stdout
        write("log", self.untwist("encode base64 --field 2-", text).stdout)
        self.expect_pasted("crack auto --field 2- log", log)

    def test_a_search_shows_its_progress_and_ends_at_a_signal(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        process = self.start("crack playfair --effort 100000 -t " + "qzxvkjwqpfgh" * 20, stdout=theirs,
                             stderr=theirs)
        self.read_until(ours, lambda got: got.endswith(b"trying playfair: 0%"))
        process.terminate()
        self.assertEqual(process.wait(TIMEOUT), -signal.SIGTERM)

    def test_a_twist_key_is_reported_however_the_input_ends(self):
        plain = "the_museum_closes_early_on_mondays\n" * 130
        text = self.untwist("encode twist -k 7", plain).stdout
        told = "untwist decode twist --key 7"
        self.expect("crack twist --max-line 50", text + b"x" * 51, plain, 2, f"longer.*\n.*{told}")
        self.expect("crack twist --fail-fast --chunk-size 1K", text + b"?\n" + text, plain, 1, told)
        process = self.start("crack twist")
        process.stdin.write(text)
        self.arrives(process, plain)
        process.terminate()
        self.says(process, told)

    def test_later_lines_refine_a_twist_key(self):
        late = "we_never_found_the_station.\nso_we_slept_on_a_bench_in_the_park_until_morning.\n"
        self.expect_cracked("twist -k 1000003", "the_museum_closes_early_on_mondays\n" * 130 + late)

    def test_per_line(self):
        first, second = PROSE.splitlines(True)
        text = self.untwist("encode caesar -k 9", first).stdout + b"\n"
        text += self.untwist("encode vigenere -k oak", second).stdout + b"1234\n"
        self.expect("crack auto --per-line", text, f"{first}\n{second}1234\n", 1, r"\A.*:4: doubtful.*\n\Z")
        row = json.loads(self.untwist("crack auto --per-line --json", text).stdout.splitlines()[2])
        self.assertEqual((row["cipher"], row["key"], row["line"]), ("vigenere", "oak", 3))
        self.assertGreater(row["confidence"], 0.9)

    def test_top_and_crib(self):
        text = self.untwist("encode caesar -k 9", PROSE).stdout
        listed = self.untwist("crack CAESAR --top 3", text).stdout.decode().splitlines()
        self.assertEqual((len(listed), listed[0]), (3, f"1.000\tcaesar --key 9\t{PROSE[:60]}"))
        self.expect("crack caesar --crib zebra -o out", text, "", 1, "crib")
        self.assertFalse(Path("out").exists())
        self.expect("crack Auto")

    def test_a_fault_that_cuts_the_sample_short_is_reported(self):
        text = self.untwist("encode caesar -k 9", PROSE).stdout
        said = r"crib.*\n.*:2: the line is longer"
        self.expect("crack caesar --max-line 90 --crib postcards", text, "", 2, said)

    def test_a_doubtful_line_can_be_kept(self):
        noise = "qzxv kjwq pfgh zzkq xjvb\n"
        text = f"Gur genva vf yngr ntnva\n{noise}eth0: link is up\n"
        self.expect("crack caesar,affine --per-line --doubtful keep --rejects bad", text,
                    f"The train is late again\n{noise}eth0: link is up\n", 1, r"\A.*:2: doubtful.*\n\Z")
        self.assertEqual(Path("bad").read_text(), noise)

    def test_the_key_length_is_enforced(self):
        text = self.untwist("encode vigenere -k manner", PROSE).stdout
        self.expect("crack vigenere --key-length 5-6", text, PROSE, says="--key manner")
        self.assertEqual(self.untwist("crack vigenere --key-length 5", text).returncode, 1)

    def test_invalid_options_are_refused(self):
        for options, says in (("auto --doubtful keep", "needs --per-line"), ("auto --doubtful x", "or keep"),
                              ("caesar --key-length 3", "has no such key"), ("auto --key-length 5-", "MIN-MAX"),
                              ("auto --effort 0", "least 1"), ("reverse --per-line --unit file", "each line"),
                              ("hex --follow --unit paragraph in", "first lines")):
            self.expect(f"crack {options}", status=2, says=says)


class Live(CommandTest):
    def test_a_pause_yields_the_key_and_later_lines_its_restart_mode(self):
        process = self.start("crack vigenere")
        for line, told in zip(PROSE.splitlines(True), ("lemon$", "lemon --restart line$")):
            process.stdin.write(self.untwist("encode vigenere -k lemon", line).stdout)
            self.arrives(process, line)
            self.says(process, told)
        self.assertEqual((process.communicate(), process.returncode), ((b"", b""), 0))

    def test_a_title_may_come_alone(self):
        process = self.start("crack auto")
        process.stdin.write(b"Report from the northern station\n")
        self.arrives(process, "Report from the northern station\n")
        out, said = process.communicate(self.untwist("encode vigenere -k lemon", PROSE).stdout)
        self.assertEqual((out.decode(), process.returncode), (PROSE, 0))
        self.assertIn(b"--key lemon --header 1", said)

    def test_it_asks_once_for_more(self):
        process = self.start("crack caesar")
        process.stdin.write(b"Nu\n")
        self.says(process, "more text is needed")
        process.stdin.write(self.untwist("encode rot13", PROSE).stdout)
        self.arrives(process, "Ah\n" + PROSE)
        self.says(process, "--key 13")
        self.assertEqual(process.communicate(), (b"", b""))

    def test_a_compressed_stream_continues_after_a_pause(self):
        process = self.start("crack caesar")
        packer = zlib.compressobj(wbits=31)
        for line in PROSE.splitlines(True):
            text = self.untwist("encode rot13", line).stdout
            process.stdin.write(packer.compress(text) + packer.flush(zlib.Z_SYNC_FLUSH))
            self.arrives(process, line)
        self.assertEqual((process.communicate(packer.flush())[0], process.returncode), (b"", 0))

    def test_a_followed_file_with_fields(self):
        write("log", "")
        process = self.start("crack caesar --field 2- -f log")
        for number in range(12):
            line = f"INFO {PROSE.splitlines()[number % 2]}\r\n"
            write("log", self.untwist("encode rot13 --field 2-", line).stdout, "ab")
            self.arrives(process, line)
