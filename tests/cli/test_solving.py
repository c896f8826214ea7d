"""Tests what `crack` solves beyond one cipher. Python makes the ciphertexts, independently of untwist."""

import base64
import codecs
import gzip
import itertools
import json
import random
import re
import shlex
import string
import textwrap
import unittest
import zlib
from pathlib import Path
from urllib.parse import quote

from harness import SANITIZED, CommandTest, as_bytes, write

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


slow = unittest.skipIf(SANITIZED, "this search takes up to a minute under a sanitizer")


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
        compressed = gzip.compress(STORY.encode())
        self.assertEqual(self.solve(xor(compressed, b"Z"), STORY), "xor --key 0x5a --then gzip")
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
        self.assertIn(b"it is binary data", got.stderr)

    def test_text_in_another_encoding_stays_text(self):
        plain = STORY.replace("a jack", "a caf\xe9")
        self.assertEqual(self.solve(rot13(plain).encode("latin-1"), plain.encode("latin-1")), "rot13")


class TwoCiphers(Solving):
    plain = letters(STORY + SEQUEL)
    alphabet = "qwertyuiopasdfghjklzxcvbnm"

    def solve_letters(self, text):
        return self.solve(text + "\n", self.plain + "\n")

    @slow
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


class KeyedAlphabets(Solving):
    def test_keyed_means_a_keyword_and_then_the_other_letters(self):
        for name in ("keyed:kryptos", "keyed:KRYPTOS", "keyed:kry ptosky"):
            # This is the start of the first passage of the Kryptos sculpture.
            self.expect(["decode", "vigenere", "-k", "palimpsest", "--alphabet", name], "EMUFPHZLRFAXY\n",
                        "BETWEENSUBTLE\n")
        for name in ("keyed:", "keyed:r2d2"):
            self.expect(f"decode caesar -k 1 --alphabet {name}", status=2, says="needs a keyword")

    def test_a_dictionary_word_is_found_and_printed_as_that_word(self):
        plain = STORY.lower()[:290] + "\n"
        self.assertEqual(self.solve(vigenere(plain, "wolf", keyed("orchard")), plain),
                         "vigenere --key wolf --alphabet 'keyed:orchard'")
        self.assertEqual(self.solve(substituted(STORY, keyed("lantern")), STORY), "substitution --key lantern")

    @slow
    def test_any_order_is_found_in_a_longer_text(self):
        plain, alphabet = letters(STORY + SEQUEL), "qwertyuiopasdfghjklzxcvbnm"
        self.solve(vigenere(plain, "otter", alphabet) + "\n", plain + "\n", "vigenere --lang en")
        for text in (substituted(vigenere(plain, "otter"), alphabet),
                     vigenere(substituted(plain, alphabet), "otter")):
            self.solve(text + "\n", plain + "\n", "vigenere,substitution --lang en")

    def test_a_short_playfair_text_with_a_keyword(self):
        # The square is M O N A R / C H Y B D / E F G I K / L P Q S T / U V W X Z.
        square = keyed("monarchy").replace("j", "")
        plain = "weleaveatdawnsobringthemapsandenoughwaterforsixdaysx"
        text = ""
        for pair in re.findall("..", plain):
            (a, b), (c, d) = (divmod(square.index(letter), 5) for letter in pair)
            cells = ([(a, b + 1), (c, d + 1)] if a == c else
                     [(a + 1, b), (c + 1, d)] if b == d else [(a, d), (c, b)])
            text += "".join(square[row % 5 * 5 + column % 5] for row, column in cells)
        self.assertEqual(self.solve(text + "\n", plain + "\n"), "playfair --key monarchy")


class Symbols(Solving):
    plain = letters(STORY)

    def test_decode_takes_the_longest_symbol(self):
        self.expect(["decode", "symbols", "-k", "1=a 12=b 2=c ==d x==  /=\\s"], "12 1 2 = x / 21! 3 1\n",
                    "bacd= ca! 3 a\n")
        self.expect(["decode", "symbols", "-k", "†=a ‡=b"], "†‡ ‡, x\n", "ab b, x\n")

    def test_symbols_of_one_width_may_be_cut_into_groups(self):
        self.expect(["decode", "symbols", "-k", "11=a 12=b"], "11121 21112\n1 12\n", "abbab\n1 b\n")

    def test_encode_uses_the_symbols_of_a_letter_in_rotation(self):
        key = ["symbols", "-k", "11=a 12=b 40=e 41=e"]
        self.expect(["encode", *key], "Beeea!\ne\n", "12 40 41 40 11!\n40\n")
        self.expect(["encode", *key], "a1\nb\n", "\n12\n", 1, "character 2 .* mistaken for part of a symbol")

    def test_a_bad_key_is_explained(self):
        for key, says in {"11=ab": "entry '11=ab'", "=a": "entry '=a'", "1=": "entry '1='", " ": "no entries",
                          "1=a 1=b": "symbol '1' to two different characters"}.items():
            self.expect(["decode", "symbols", "-k", key], status=2, says=says)

    def written(self, spell, text=None):
        return [spell((ord(letter) - 97) * 7 % 26) for letter in text or self.plain]

    @slow
    def test_the_division_is_found(self):
        for text in (
            "".join(self.written("5‡†3086*;4)(.:?¶92]1-[!+&#".__getitem__)),
            ",".join(self.written(lambda number: str(300 + number))),
            " ".join(textwrap.wrap("".join(self.written(lambda number: str(70 + number))), 5)),
            "".join(self.written(lambda number: f"{number:05b}".translate(str.maketrans("01", "AB")))),
        ):
            self.assertRegex(self.solve(text + "\n", self.plain + "\n"), "^symbols --key '[^']*'$")

    def test_word_gaps_and_punctuation_are_kept(self):
        runes = str.maketrans(keyed(""), "".join(self.written(lambda n: chr(0x16A0 + n), keyed(""))))
        self.solve(STORY.lower().translate(runes), STORY.lower())
        words = re.findall("[a-z]+", STORY.lower())
        text = " / ".join(" ".join(self.written(lambda n: str(300 + n), word)) for word in words)
        self.solve(text + "\n", " ".join(words) + "\n")

    def test_a_letter_may_have_several_symbols(self):
        plain, rng = letters(STORY + SEQUEL), random.Random(1)
        text = " ".join(str(9 + 3 * ord(c) + rng.randrange(3 if c in "etaoinshr" else 1)) for c in plain)
        self.assertEqual(self.untwist("crack auto", text).stdout.decode(), plain + "\n")

    @slow
    def test_homophones_may_happen_to_be_valid_in_a_code(self):
        # These characters are all digits of Ascii85.
        plain, rng = letters(STORY + SEQUEL)[:800], random.Random(1)
        text = "".join(chr(ord(c) - 60 + 40 * (c in "etaoinshr" and rng.random() < 0.5)) for c in plain)
        self.assertEqual(self.untwist("crack auto", text).stdout.decode(), plain + "\n")

    @slow
    def test_a_known_cipher_may_be_beneath(self):
        text = vigenere(self.plain, "wolf")
        morse = self.untwist("encode morse", text).stdout.decode().translate(str.maketrans(".-", "AD"))
        self.assertEqual(self.solve(morse, self.plain.upper() + "\n"),
                         "symbols --key 'A=. D=-' --then morse --then vigenere --key wolf")
        self.solve(" ".join(str(203 + ord(letter)) for letter in text) + "\n", self.plain + "\n")


class Finishing(Solving):
    @slow
    def test_known_letters_are_obeyed(self):
        text = substituted("a rat at a tart\n", keyed("zebras"))
        got = self.untwist("crack substitution --known Z=a,O=r,Q=t", text)
        self.assertEqual(got.stdout, b"a rat at a tart\n")
        got = self.untwist("crack auto --known z=o", substituted(STORY, keyed("zebras"))).stdout.decode()
        self.assertEqual([new for old, new in zip(STORY, got) if old == "a"], ["o"] * STORY.count("a"))
        got = self.untwist(["crack", "symbols", "--known", "10=a, 20=r, 30=t"], "20 10 30 30 10 20 30")
        self.assertEqual(got.stdout, b"rattart\n")

    def test_bad_known_letters_are_explained(self):
        for args, says in {
            "substitution --known Z": "entries such as", "substitution --known Z=ab": "one letter",
            "auto --known Z=a,Z=b": "two different letters for 'Z'", "substitution --known Z=a,Y=a": "twice",
            "substitution --known 12=a": "not one symbol", "vigenere --known Z=a": "not to vigenere",
        }.items():
            self.expect(f"crack {args}", "text", status=2, says=says)

    def test_spaces_are_restored(self):
        plain = "we leave at dawn so bring the maps and enough water for three days"
        self.expect("crack auto --spaces", rot13(letters(plain)), plain + "\n", says="decode rot13\n")
        self.expect("crack auto --spaces --per-line", rot13(letters(plain)), plain + "\n")
        self.expect("crack auto --spaces", rot13(STORY), STORY, says="decode rot13\n")

    def test_a_word_may_continue_on_the_next_line_of_groups(self):
        words = re.findall("[a-z]+", SEQUEL.lower())
        groups = textwrap.fill(" ".join(textwrap.wrap("".join(words), 5)), 60)
        got = self.untwist("crack auto --spaces", vigenere(groups, "wolf")).stdout.decode()
        self.assertEqual((got.split()[:40], got.count("\n")), (words[:40], groups.count("\n") + 1))

    def test_the_preview_shows_where_the_candidates_differ(self):
        plain = STORY.replace("\n", " ") + "1234"
        rows = self.untwist("crack rot13,rot18 --top 2", rot13(plain)).stdout.decode().splitlines()
        self.assertEqual([row.split("\t")[2] for row in rows],
                         ["... now he keeps the shop. 1234", "... now he keeps the shop. 6789"])

    def test_analyze_recognizes_a_code_and_suggests_a_command(self):
        data = LINE.encode()
        for text, kind, command in (
            (base64.b32encode(data), "Base32", "decode base32"),
            (base64.a85encode(data), "Ascii85", "decode base85"),
            (quote(LINE), "URL encoding", "decode url"),
            (" ".join(map(str, data)), "bytes written as decimal numbers", "decode decimal"),
            (zlib.compress(data), "zlib data", "decode deflate"),
            (LINE.encode("utf-16-le"), "UTF-16", "decode utf16"),
            (b64(rot13(LINE)), "Base64", "crack auto"),
            (rot13(STORY), "a substitution of single letters", "crack auto"),
        ):
            write("in", text)
            report = json.loads(self.untwist("analyze --json in").stdout)
            self.assertEqual((report["kinds"][0], report["next"]), (kind, f"untwist {command} in"))
            self.assertIn(f"\nTry: untwist {command} in\n", self.untwist("analyze in").stdout.decode())
        self.assertIsNone(json.loads(self.untwist("analyze --json", STORY).stdout)["next"])
