"""Tests what `crack` solves beyond one cipher. Python makes the ciphertexts, independently of untwist."""

import base64
import codecs
import gzip
import itertools
import json
import re
import shlex
import string
import textwrap
import zlib
from pathlib import Path
from urllib.parse import quote

from harness import CommandTest, as_bytes, write

STORY = """\
When the lorry broke down outside the market, the driver asked if anyone
could lend him a jack, and half the street came out to give advice. The
baker thought that it was the axle, and the woman from the library was
quite sure that he had run out of fuel. By the time that a mechanic had
been found, a dozen boxes of oranges had been carried into the shade,
and the children were selling them to people who had only stopped to
watch. Nobody remembers who paid for the repair, but the driver married
the baker's daughter in the following spring, and now he keeps the shop.
"""
SEQUEL = """\
The shop has not changed much since then. The same brass bell hangs over the door, and the same cat
sleeps on the flour sacks, although people say that it must be another one by now. On Saturdays there
is a queue as far as the corner, and the talk is mostly of the weather and the price of petrol. When a
stranger asks why there is a box of oranges in the window of a bakery, everyone in the queue wants to be
the one who tells the story, and no two of them agree about the ending. The driver himself just smiles.
"""
LINE = "The museum closes early on Mondays, so we spent the afternoon in a cafe across the square."


def b64(data):
    return base64.b64encode(as_bytes(data)).decode()


def xor(data, key):
    return bytes(a ^ b for a, b in zip(as_bytes(data), itertools.cycle(key)))


def rot13(text):
    return codecs.encode(text, "rot13")


def letters(text):
    return re.sub("[^a-z]", "", text.lower())


def keyed(word):
    return "".join(dict.fromkeys(word + string.ascii_lowercase))


def substituted(text, alphabet):
    return text.translate(str.maketrans(string.ascii_letters, alphabet + alphabet.upper()))


def vigenere(text, key, alphabet=string.ascii_lowercase):
    shifts = itertools.cycle(map(alphabet.index, key))
    return re.sub("[a-z]", lambda letter: alphabet[(alphabet.index(letter[0]) + next(shifts)) % 26], text)


def transposed(text, rank):
    return "".join(text[at] for at in sorted(range(len(text)), key=rank))


def columnar(text, key):
    return transposed(text, lambda at: key[at % len(key)])


def permutation(text, key):
    return transposed(text, lambda at: (at // len(key), key[at % len(key)]))


class Solving(CommandTest):
    def solve(self, data, plain, args="auto"):
        """Checks that `crack` is sure of `plain`, and that its command gives the same. Returns the command."""
        write("in", data)
        got = self.untwist(["crack", *args.split(), "in"])
        self.assertEqual((got.stdout, got.returncode), (as_bytes(plain), 0), got.stderr)
        printed = got.stderr.decode().split(": untwist ")[1]
        self.expect(shlex.split(printed), out=plain)
        return printed.removeprefix("decode ").removesuffix(" in\n")


class Layers(Solving):
    def test_every_code_is_removed(self):
        data = LINE.encode()
        for name, text in {
            "base32": base64.b32encode(data).decode(),
            "base85": base64.a85encode(data).decode(),
            "url": quote(LINE),
            "escapes": "".join(f"\\u{byte:04x}" for byte in data),
            "decimal": " ".join(map(str, data)),
            "binary": " ".join(f"{byte:08b}" for byte in data),
            "base64 --then gzip": b64(gzip.compress(data)),
            "hex --then deflate": zlib.compress(data).hex(),
            "base64 --then deflate": b64(zlib.compress(data)[2:-4]),
            "base64 --then utf16": b64(LINE.encode("utf-16-le")),
        }.items():
            self.assertEqual(self.solve(text + "\n", LINE + "\n"), name)

    def test_a_simple_cipher_may_be_around_a_code(self):
        for recipe, text in {
            "rot13 --then base64": rot13(b64(LINE)),
            "reverse --then base64": b64(LINE)[::-1],
            "rot13 --then base64 --then gzip": rot13(b64(gzip.compress(LINE.encode()))),
            "hex --then xor --key 0x91 --then base64": xor(b64(LINE), b"\x91").hex(),
            "base64 --then xor --key abc --then gzip": b64(xor(gzip.compress(LINE.encode()), b"abc")),
        }.items():
            self.assertEqual(self.solve(text + "\n", LINE + "\n"), recipe)

    def test_there_may_be_eight_layers(self):
        text = rot13(LINE)
        for _ in range(4):
            text = b64(text.encode().hex())
        self.solve(text + "\n", LINE + "\n")

    def test_a_few_escapes_are_part_of_the_plaintext(self):
        plain = STORY.replace("the market", "the%20market").replace("a jack", "a\\tjack")
        self.assertEqual(self.solve(rot13(plain), plain), "rot13")

    def test_each_line_may_have_other_layers(self):
        rows = STORY.splitlines()[:5]
        texts = [b64(rows[0]), rows[1], xor(rows[2], b"\x35").hex(), quote(rows[3]), rot13(b64(rows[4]))]
        self.expect("crack auto --per-line", "\n".join(texts), "\n".join(rows) + "\n")

    def test_fields_may_have_layers(self):
        def table(change):
            return "".join(f"{i}\t<{change(row)}>\n" for i, row in enumerate(STORY.splitlines()))

        self.solve(table(lambda row: xor(row, b"key").hex()), table(str), "auto --match <(.*)>")

    def test_only_the_inside_of_a_flag_is_deciphered(self):
        inside = "crossing_the_river_at_night"
        for change in (rot13, b64):
            printed = self.solve(f"flag{{{change(inside)}}}\n", f"flag{{{inside}}}\n")
            self.assertIn("--match '\\{(.*)\\}'", printed)
        self.assertEqual(self.solve(rot13(f"flag{{{inside}}}\n"), f"flag{{{inside}}}\n"), "rot13")
        self.expect("crack auto --per-line", f"flag{{{rot13(inside)}}}\n", f"flag{{{inside}}}\n")


class Xor(Solving):
    def test_the_key_may_have_32_bytes(self):
        key = bytes(range(101, 229, 4))
        wrapped = textwrap.fill(b64(xor(STORY * 2, key)), 60)
        self.assertIn(f"--key 0x{key.hex()}", self.solve(wrapped + "\n", STORY * 2))

    def test_the_key_restarts_with_each_record(self):
        self.solve("".join(xor(row, b"\x81\x07\xf0").hex() + "\n" for row in STORY.splitlines()), STORY)

    def test_a_crib_gives_the_key_of_a_short_text(self):
        plain = "ctf{x0r_1s_n0t_s4f3_9ac1}"
        got = self.untwist("crack hex,xor --crib ctf{", xor(plain, b"\x9b\x11\xe4\x70").hex())
        self.assertEqual(got.stdout.decode(), plain + "\n")

    def test_a_binary_input_keeps_every_byte(self):
        plain = STORY.replace("\n", "\r\n").rstrip()
        for key in (b"\x13\xf0secret\x00\x80", b"*", b"e"):
            self.solve(xor(plain, key), plain)
        self.assertEqual(self.solve(xor(gzip.compress(STORY.encode()), b"Z"), STORY), "xor --key 0x5a --then gzip")
        self.assertEqual(self.solve(STORY.encode("utf-16-le"), STORY), "utf16")

    def test_a_binary_input_has_the_other_layouts(self):
        write("in", xor(STORY, b"secret"))
        self.assertRegex(self.untwist("crack xor --top 1 in").stdout, b"^1.000\txor --key secret\tWhen the")
        record = json.loads(self.untwist("crack auto --json in").stdout)
        self.assertEqual((record["cipher"], record["key"], record["text"]), ("xor", "secret", STORY))

    def test_a_change_of_key_in_a_binary_input_is_reported(self):
        got = self.untwist("crack auto", xor(STORY * 600, b"secret") + xor(STORY, b"sacred"))
        self.assertEqual(got.returncode, 1)
        self.assertRegex(got.stderr, b":480\\d: doubtful")

    def test_other_binary_data_is_refused(self):
        got = self.untwist("crack auto", b"\0" + Path("/bin/sh").read_bytes()[:5000])
        self.assertEqual((got.stdout, got.returncode), (b"", 2))
        self.assertIn(b"this is binary data", got.stderr)

    def test_text_in_another_encoding_stays_text(self):
        plain = STORY.replace("a jack", "a caf\xe9")
        self.assertEqual(self.solve(rot13(plain).encode("latin-1"), plain.encode("latin-1")), "rot13")


class TwoCiphers(Solving):
    plain = letters(STORY + SEQUEL)
    alphabet = "qwertyuiopasdfghjklzxcvbnm"

    def solve_letters(self, text):
        return self.solve(text + "\n", self.plain + "\n")

    def test_a_transposition_on_a_substitution(self):
        text = substituted(self.plain, self.alphabet)
        self.assertRegex(self.solve_letters(columnar(text, "stone")), "^columnar --key 4,5,3,2,1 --then subst")
        self.solve_letters(permutation(text, "marble"))
        self.solve_letters(transposed(text, lambda at: min(at % 6, -at % 6)))

    def test_a_shift_on_a_transposition(self):
        printed = self.solve_letters(vigenere(columnar(self.plain, "stone"), "j"))
        self.assertEqual(printed, "caesar --key 9 --then columnar --key 4,5,3,2,1")

    def test_a_word_key_and_a_transposition_in_either_order(self):
        printed = self.solve_letters(vigenere(permutation(self.plain, "stone"), "fig"))
        self.assertEqual(printed, "vigenere --key fig --then permutation --key 4,5,3,2,1")
        printed = self.solve_letters(columnar(vigenere(self.plain, "wolf"), "stone"))
        self.assertEqual(printed, "columnar --key 4,5,3,2,1 --then vigenere --key wolf")

    def test_xor_on_a_word_key(self):
        self.solve(xor(vigenere(STORY.lower(), "wolf"), b"\x90\xa7").hex() + "\n", STORY.lower())
