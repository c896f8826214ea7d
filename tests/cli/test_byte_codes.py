"""Tests that base64 and hex preserve every byte. Python's standard library is the oracle."""

import base64
import gzip
import random
import textwrap
from pathlib import Path

from harness import CommandTest, write

NOISE = random.Random(1).randbytes(300_000)
CODES = {"base64": base64.b64encode, "hex": lambda data: data.hex().encode()}


class WholeFiles(CommandTest):
    def test_any_bytes_come_back(self):
        for data in (b"ab\n\n", b"\xef\xbb\xbfa\r\n", gzip.compress(b"hi"), NOISE):
            for name, oracle in CODES.items():
                for how in ("--unit file", "--exact"):
                    self.expect(f"encode {name} {how} --max-line 1K", data, oracle(data) + b"\n")
                    self.expect(f"decode {name} {how} --max-line 1K", oracle(data) + b"\n", data)

    def test_a_line_of_a_pem_block_that_is_too_long(self):
        pem = "-----BEGIN X-----\n" + ("YWJj" * 16 + "\n") * 40 + "YWJj" * 200 + "\n-----END X-----\n"
        # The decoder gets the first 101 digits of the long line, which have 25 whole groups.
        for size in ("256K", "1000", "300", "64"):
            self.expect(f"decode base64 --max-line 100 --chunk-size {size}", pem, "abc" * (16 * 40 + 25), 2,
                        "42: the line is longer than 100 bytes")

    def test_blocks_are_decoded_apart_and_written_in_order(self):
        wrapped = base64.encodebytes(NOISE)
        combined = bytes(byte ^ b"key"[i % 3] for i, byte in enumerate(NOISE))
        for size in (999, 4096, 70_001):
            for args, data, result in (
                ("decode base64", wrapped, NOISE),
                ("decode base64 --unit file", wrapped.replace(b"A\n", b"\nA") + b"YQ==\nYg", NOISE + b"ab"),
                ("encode base64 --unit file", NOISE, base64.b64encode(NOISE) + b"\n"),
                ("decode xor -k key", combined, NOISE),
            ):
                self.expect(f"{args} --chunk-size {size}", data, result)
            damaged = wrapped[:77 * 3000] + b"?" + wrapped[77 * 3000 + 1:]
            says = ":3001: character 231001 "
            self.expect(f"decode base64 --chunk-size {size}", damaged, NOISE[:57 * 3000], 1, says)

    def test_an_encoded_file_keeps_its_suffix(self):
        write("d/a.gz", gzip.compress(b"hi", mtime=0))
        self.expect("encode hex --unit file d -O out")
        self.assertEqual(Path("out/a.gz").read_text(), gzip.compress(b"hi", mtime=0).hex() + "\n")

    def test_nothing_comes_between_two_inputs(self):
        write("a", base64.encodebytes(NOISE))
        write("b.gz", gzip.compress(base64.b64encode(b"\xff")))
        self.expect("decode base64 a b.gz a --chunk-size 1000", out=NOISE + b"\xff" + NOISE)

    def test_a_corrupt_input_creates_no_output_file(self):
        write("in", base64.encodebytes(NOISE) + b"!")
        self.expect("decode base64 in -o out", status=1, says="in:5265: .*'!'")
        self.assertFalse(Path("out").exists())

    def test_a_check_takes_results_in_pieces(self):
        text = "".join(f"line {i}\r\n" for i in range(5000))
        write("a.in", base64.encodebytes(text.encode()))
        write("a.out", text)
        self.expect("decode base64 a.in --check .out --chunk-size 100", says="1 passed")


class Wrapped(CommandTest):
    def test_every_length_and_width(self):
        for size in [*range(46, 62), *range(94, 118)]:
            data = b"\xff" + NOISE[:size]
            self.expect("decode base64", base64.encodebytes(data), data)
            self.expect("decode base64", "\n".join(textwrap.wrap(base64.b64encode(data).decode(), 64)), data)
            self.expect("decode hex", "\n".join(textwrap.wrap(data.hex(), 60)), data)

    def test_a_live_input_is_joined_as_it_comes(self):
        process = self.start("decode base64")
        for message in ("short\n", "long " * 30 + "\n", "short again\n"):
            process.stdin.write(base64.encodebytes(message.encode()))
            self.arrives(process, message)

    def test_a_live_record_does_not_wait_for_ever(self):
        process = self.start("decode base64")
        full = base64.encodebytes(b"x" * 57)
        process.stdin.write(full)
        self.arrives(process, "x" * 57 + "\n")
        process.stdin.write(full + b"YQ==\n")
        self.says(process, "some lines look wrapped")

    def test_crack_gives_what_its_command_gives(self):
        plain = "We leave at dawn, so bring the maps and enough water for three days.\n"
        for text in (plain * 3, plain * 3 + "Go"):
            write("in", base64.encodebytes(text.encode()))
            self.expect("crack auto in", out=text, says="untwist decode base64 in\n")
        write("in", b"".join(base64.encodebytes(line.encode()) for line in ("Dear all,\n", plain, "Bye\n")))
        self.expect("crack auto in", out=f"Dear all,\n{plain}Bye\n", says="untwist decode base64 in\n")
