"""Tests the codes against Python's standard library and coreutils, and their limits."""

import base64
import codecs
import gzip
import itertools
import json
import random
import subprocess
import zlib
from pathlib import Path
from urllib.parse import quote

from harness import CommandTest, write

NOISE = bytes(5) + random.Random(2).randbytes(200_000) + bytes(9) + b"\n"
BASE58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"


def base58(data):
    number, digits = int.from_bytes(data, "big"), ""
    while number:
        number, digit = divmod(number, 58)
        digits = BASE58[digit] + digits
    return "1" * (len(data) - len(data.lstrip(b"\0"))) + digits


def tool(line, data):
    return subprocess.run(line.split(), input=data, capture_output=True, check=True).stdout


class Oracles(CommandTest):
    def both_ways(self, args, plain, coded):
        self.expect(f"encode {args}", plain, coded)
        self.expect(f"decode {args}", coded, plain)

    def test_text_codes(self):
        oracles = {
            "base32": lambda data: base64.b32encode(data).decode(),
            "base85": lambda data: base64.a85encode(data).decode(),
            "url": lambda data: quote(data, safe=""),
            "escapes": lambda data: codecs.encode(data.decode("latin-1"), "unicode_escape").decode(),
            "decimal": lambda data: " ".join(map(str, data)),
            "binary": lambda data: " ".join(f"{byte:08b}" for byte in data),
        }
        for name, oracle in oracles.items():
            for data in (NOISE, *(NOISE[3:4 + size] for size in range(10))):
                self.both_ways(f"{name} --unit file", data, oracle(data) + "\n")

    def test_base58(self):
        for size in (*range(1, 30), 3000):
            self.both_ways("base58 --unit file", NOISE[3:3 + size], base58(NOISE[3:3 + size]) + "\n")

    def test_python_literals(self):
        self.expect("decode escapes", repr(NOISE), NOISE)
        text = "é\"😀\0\\/\n"
        self.expect("decode escapes", json.dumps(text)[1:-1], text)
        self.expect("decode base85", base64.a85encode(NOISE, adobe=True, wrapcol=72), NOISE)

    def test_wrapped_base32(self):
        for size in (*range(44, 52), *range(92, 99), 5000):
            for data in (b"\xff" + NOISE[5:4 + size], b"x" * (size - 1) + b"\n"):
                self.expect("decode base32", tool("base32", data), data)

    def test_dumps(self):
        data = NOISE[:3000] + bytes(500) + b"cafe" * 100 + b"ab cd ef "
        for line in ("od -tx1", "od -Ax -tx1z", "od -Ad -v -tx1", "od -tx1 -w8"):
            self.expect("decode hexdump", tool(line, data), data)
        for line in ("od", "od -x", "od -c", "od -tu1", "od -An -tx1"):
            self.expect("decode hexdump", tool(line, data), "", 1, "line 1 of the dump")

    def test_xor(self):
        combined = bytes(a ^ b for a, b in zip(NOISE, itertools.cycle(b"ICE")))
        self.both_ways("xor -k ICE --chunk-size 1000", NOISE, combined)

    def test_utf16(self):
        text = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x11000)]))
        self.both_ways("utf16", text, text.encode("utf-16-le"))

    def test_compression(self):
        for data in (b"", b"a", NOISE, b"line\n" * 100_000):
            self.assertEqual(gzip.decompress(self.untwist("encode gzip", data).stdout), data)
            self.assertEqual(zlib.decompress(self.untwist("encode deflate", data).stdout), data)
            for level in (0, 1, 9):
                self.expect("decode gzip", gzip.compress(data, level), data)
                self.expect("decode deflate", zlib.compress(data, level), data)
                self.expect("decode deflate", zlib.compress(data, level)[2:-4], data)


class Files(CommandTest):
    def test_a_bomb_creates_no_output_file(self):
        write("in", gzip.compress(gzip.compress(bytes(5_000_000))))
        self.expect("decode gzip --then gzip in -o out --max-line 1M", status=1, says="step 2.*--max-line")
        self.assertFalse(Path("out").exists())

    def test_large_results_of_several_inputs_stay_in_order(self):
        texts = [bytes([ord("a") + i]) * 5_000_000 + b"\n" for i in range(6)]
        for i, text in enumerate(texts):
            write(f"d/{i}", (base64.b64encode(gzip.compress(text)) + b"\n") * 2)
        expected = b"".join(text * 2 for text in texts)
        self.assertTrue(self.untwist("decode base64 --then gzip d --chunk-size 3000 -j 3").stdout == expected)
        self.expect("decode base64 --then gzip d -O out -j 3")
        self.assertTrue(b"".join(Path(f"out/{i}").read_bytes() for i in range(6)) == expected)

    def test_a_live_input_is_decoded_as_it_comes(self):
        process = self.start("decode xor -k 0x20")
        process.stdin.write(b"AB")
        self.arrives(process, "ab")

    def test_binary_output_is_not_formatted(self):
        self.expect("encode gzip --json", "a", status=2, says="gzip writes binary data")
        self.expect("encode xor --random-key", "a", status=2, says="does not fit on a line")
        self.expect("gen gzip --records 1", status=2, says="gen does not compress")
