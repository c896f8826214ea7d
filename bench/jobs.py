"""The jobs on which `compare.py` times untwist and other programs.

Each job creates the file `in` and the expected result `out` in the current directory. If the other
program does only the first part of the work, the file `ciphertext` has its expected result.
"""

import itertools
import json
import random
import string
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

Prepare = Callable[[int], None]
FormatRow = Callable[[dict[str, str]], str]
SHAPES = ("long", "short")
CONTEST_CIPHERS = ("jayviru", "affine53", "twist")


@dataclass
class Job:
    subject: str
    prepare: Prepare  # It takes the size of the input in bytes.
    arguments: str
    peer: str = ""  # The command of another program, which reads standard input.
    peer_result: str = "out"
    # These programs do not do the same job, so their output is not checked.
    references: dict[str, str] = field(default_factory=lambda: {"cat": "cat in"})
    measured: str = "in"  # The file whose size the rates refer to.


def shell(command: str) -> None:
    subprocess.run(["bash", "-o", "pipefail", "-c", command], check=True)


def generated(options: str, then: str = "true") -> Prepare:
    return lambda size: shell(f"untwist gen {options} --size {size} --answers out >in && {then}")


def random_bytes(encoder: str) -> Prepare:
    return lambda size: shell(f"head -c {size} /dev/urandom | tee out | {encoder} >in")


def compressed(compressor: str) -> Prepare:
    return generated("jayviru --shape long", f"mv in ciphertext && {compressor} <ciphertext >in")


def vigenere(text: str, key: str) -> str:
    letters = string.ascii_lowercase
    shifts = itertools.cycle(map(letters.index, key))
    return "".join(letters[(letters.index(c) + next(shifts)) % 26] if c in letters else c for c in text)


def log(row: FormatRow, header: str = "", *, extra: str = "", keyed: bool = False) -> Prepare:
    """`row` formats the fields of one record. `extra` has no letters, and starts each message."""

    def prepare(size: int) -> None:
        shell("untwist gen rot13 --records 10000 --answers out >in")
        chance = random.Random(0)
        files = {"in": "", "out": "", "ciphertext": ""}
        for line in Path("out").read_text().lower().splitlines():
            key = "".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 12))) if keyed else "n"
            time = f"2031-05-04T10:{chance.randint(10, 59)}:00Z"
            fields = {"time": time, "host": key if keyed else f"web{chance.randrange(300)}"}
            secret = vigenere(extra + line, key)
            files["in"] += row(fields | {"text": secret}) + "\n"
            files["out"] += row(fields | {"text": extra + line}) + "\n"
            files["ciphertext"] += secret + "\n"
        copies = size // len(files["in"]) + 1
        for name, text in files.items():
            Path(name).write_text((header if name != "ciphertext" else "") + text * copies)

    return prepare


def csv_row(fields: dict[str, str]) -> str:
    return '{},{},"{}"'.format(fields["time"], fields["host"], fields["text"].replace('"', '""'))


def contest(cipher: str, shape: str) -> Job:
    references = {"cat": "cat in", "tr": "tr a-zA-Z n-za-mN-ZA-M <in"}
    prepare = generated(f"{cipher} --shape {shape}")
    peer = f"getline_decoder {cipher}"
    return Job(f"{cipher}, {shape}", prepare, f"decode {cipher}", peer, references=references)


def by_line(options: str) -> Job:
    return Job("short lines", generated(options), f"decode {options}")


def on_fields(subject: str, prepare: Prepare, options: str, peer: str) -> Job:
    return Job(subject, prepare, f"decode {options}", peer, "ciphertext")


CONTEST = [contest(cipher, shape) for shape in SHAPES for cipher in CONTEST_CIPHERS]

CIPHERS = [
    Job("short lines", generated("rot13"), "decode rot13", "tr a-zA-Z n-za-mN-ZA-M"),
    by_line("vigenere --key lemon"),
    by_line("columnar --key zebras --move all"),
    by_line("playfair --key monarchy"),
    by_line("autokey --key queen --restart line"),
    by_line("morse"),
    by_line("base64"),
    by_line("hex"),
    Job("wrapped", random_bytes("base64"), "decode base64", "base64 -d"),
    Job("wrapped", random_bytes("xxd -p"), "decode hex", "xxd -r -p"),
]

CSV_HEADER = "time,host,text\n"
MILLER = "mlr --icsv --onidx cut -f text"
RIPGREP = "rg -o -r '$1' 'text=(.*)'"
SPACED = "{time} INFO {host} {text}".format_map
LABELLED = "{time} INFO {host} text={text}".format_map
FIELDS = [
    on_fields("ASCII", log(SPACED), "rot13 --field 4-", "cut -d' ' -f4-"),
    on_fields("not ASCII", log(SPACED, extra="€ "), "rot13 --field 4-", "cut -d' ' -f4-"),
    on_fields("quoted", log(csv_row, CSV_HEADER), "rot13 --csv-field text", MILLER),
    on_fields("two lines", log(csv_row, CSV_HEADER, extra='"1"\n'), "rot13 --csv-field text", MILLER),
    on_fields("no escapes", log(json.dumps), "rot13 --json-field text", "jq -r .text"),
    on_fields("escapes", log(json.dumps, extra='"1"\n'), "rot13 --json-field text", "jq -r .text"),
    on_fields("ASCII", log(LABELLED), "rot13 --match 'text=(.*)'", RIPGREP),
    on_fields("not ASCII", log(LABELLED, extra="€ "), "rot13 --match 'text=(.*)'", RIPGREP),
    on_fields("a key each", log(SPACED, keyed=True), "vigenere --key-field 3 --field 4-", "cut -d' ' -f4-"),
]

COMPRESSED = [
    Job(name, compressed(compressor), "decode jayviru", decompressor, "ciphertext", {}, "ciphertext")
    for name, compressor, decompressor in (
        ("gzip", "igzip -c", "igzip -dc"),
        ("zstd", "zstd -1", "zstd -dc"),
        ("xz", "xz -0 -T2", "xz -T0 -dc"),
    )
]
