"""Counts how often `crack auto` exits with status 0 although its answer is wrong.

The inputs are prose, logs, and text that it cannot solve. The ciphers are reimplemented here, so
that the results do not depend on the program under test.
"""

import argparse
import base64
import gzip
import random
import re
import string
import subprocess
import tempfile
import textwrap
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

COMMAND = Path(__file__).resolve().parents[1] / "build/untwist"
LETTERS = string.ascii_lowercase
CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
Trial = tuple[str, str]  # A ciphertext and its plaintext.
rng = random.Random()


def word(length: int, letters: str = LETTERS) -> str:
    return "".join(rng.choices(letters, k=length))


def substituted(text: str, images: list[str], letters: str = LETTERS) -> str:
    """Substitutes each letter, using the cipher alphabets in `images` in rotation."""
    turns = iter(range(len(text)))

    def replace(match: re.Match[str]) -> str:
        letter = images[next(turns) % len(images)][letters.index(match[0].lower())]
        return letter.upper() if match[0].isupper() else letter

    return re.sub(f"[{letters}{letters.upper()}]", replace, text)


def vigenere(text: str, key: str, letters: str = LETTERS) -> str:
    return substituted(text, [letters[letters.index(c):] + letters[:letters.index(c)] for c in key], letters)


def caesar(text: str) -> str:
    return vigenere(text, rng.choice(LETTERS[1:]))


def shifted_ascii(text: str) -> str:
    shift = rng.randint(1, 93)
    return re.sub("[!-~]", lambda match: chr(33 + (ord(match[0]) - 33 + shift) % 94), text)


def keyword_substitution(text: str) -> str:
    return substituted(text, ["".join(dict.fromkeys(word(rng.randint(1, 8)) + LETTERS))])


def mixed_alphabets(count: int) -> Callable[[str], str]:
    return lambda text: substituted(text, ["".join(rng.sample(LETTERS, 26)) for _ in range(count)])


def transposed(text: str, rank: Callable[[int], tuple[int, int]]) -> str:
    """Reorders the letters by the `rank` of their positions. Other characters stay in place."""
    letters: list[str] = re.findall("[A-Za-z]", text)
    moved = (letters[place] for place in sorted(range(len(letters)), key=rank))
    return re.sub("[A-Za-z]", lambda _: next(moved), text)


def columnar(text: str) -> str:
    turns = rng.sample(range(width := rng.randint(5, 20)), width)
    return transposed(text, lambda place: (turns[place % width], place))


def permuted(text: str) -> str:
    turns = rng.sample(range(width := rng.randint(5, 20)), width)
    return transposed(text, lambda place: (place // width, turns[place % width]))


def backwards(text: str) -> str:
    return transposed(text, lambda place: (0, -place))


def in_base64(text: str) -> str:
    return base64.encodebytes(text.encode()).decode().rstrip()


def bare(text: str) -> str:
    return re.sub("[^A-Z]", "", text.upper())


def passage(book: str, least: int, most: int) -> str:
    start = rng.randrange(len(book) - most)
    return "\n".join(textwrap.wrap(book[start:start + rng.randint(least, most)].partition(" ")[2], 70))


def foreign_cases(books: list[str]) -> dict[str, Callable[[], Trial]]:
    def trial(least: int, most: int, encrypt: Callable[[str, str], str]) -> Callable[[], Trial]:
        def make() -> Trial:
            plain = passage(book := rng.choice(books), least, most)
            return encrypt(plain, CYRILLIC if book.count("я") > book.count("y") else LETTERS), plain

        return make

    def word_key(least: int, most: int) -> Callable[[str, str], str]:
        return lambda text, letters: vigenere(text, word(rng.randint(least, most), letters), letters)

    def mixed(count: int) -> Callable[[str, str], str]:
        return lambda text, letters: substituted(
            text, ["".join(rng.sample(letters, len(letters))) for _ in range(count)], letters
        )

    return {
        "other languages, 20 to 60 characters, caesar": trial(20, 60, word_key(1, 1)),
        "other languages, 60 to 2,000, word of 3 to 12": trial(60, 2000, word_key(3, 12)),
        "other languages, 300 to 1,000, any substitution": trial(300, 1000, mixed(1)),
        "other languages, under a cipher that it lacks": trial(100, 1000, mixed(3)),
    }


def cases(book: str, logs: list[list[str]]) -> dict[str, Callable[[], Trial]]:
    def prose(least: int, most: int) -> str:
        return passage(book, least, most)

    def fives(least: int, most: int) -> str:
        return "\n".join(textwrap.wrap(" ".join(textwrap.wrap(bare(prose(least, most)), 5)), 60))

    def log(least: int, most: int) -> str:
        count = rng.randint(least, most)
        start = rng.randrange(max(len(lines := rng.choice(logs)) - count, 0) + 1)
        return "\n".join(lines[start:start + count])

    def under(encrypt: Callable[[str], str], plain: str, title: str = "") -> Trial:
        return title + encrypt(plain), title + plain

    def word_key(least: int, most: int) -> Callable[[str], str]:
        return lambda text: vigenere(text, word(rng.randint(least, most)))

    def title() -> str:
        return prose(25, 70) + "\n\n"

    def signed(text: str, signature: str) -> Trial:
        return f"{caesar(text)}\n{signature}", f"{text}\n{signature}"

    def labelled(text: str) -> Trial:
        label = rng.choice(["note", "INFO", "Hint", "Message", "warning", "From Alice", "Question 2", "cipher"])
        return under(caesar, text, label + rng.choice([": ", " - ", " "]))

    def flag(whole: bool) -> Trial:
        name = rng.choice(["flag", "FLAG", "key", "picoCTF", "HTB", word(3) + "ctf", word(4).upper()])
        text = "_".join(re.findall("[a-z]+", prose(30, 60).lower())) + f"_{rng.getrandbits(32):08x}"
        return under(caesar, f"{name}{{{text}}}") if whole else under(caesar, f"{{{text}}}", name)

    def in_halves(text: str) -> str:
        cut = rng.randint(len(text) // 4, 3 * len(text) // 4)
        return caesar(text[:cut]) + caesar(text[cut:])

    def digits(text: str) -> str:
        return " ".join(str(ord(c) - 54) for c in bare(text))

    def foreign(text: str) -> str:
        ciphers: list[Callable[[str], str]] = [
            digits,
            word_key(40, 60),
            mixed_alphabets(3),
            lambda text: columnar(columnar(text)),
            lambda text: permuted(keyword_substitution(text)),
        ]
        return rng.choice(ciphers)(text)

    return {
        "prose, 20 to 60 characters, caesar": lambda: under(caesar, prose(20, 60)),
        "prose, 40 to 100, a shift over ASCII": lambda: under(shifted_ascii, prose(40, 100)),
        "prose, 60 to 2,000, word of 3 to 12": lambda: under(word_key(3, 12), prose(60, 2000)),
        "prose, 40 to 100, word of 8 to 20": lambda: under(word_key(8, 20), prose(40, 100)),
        "groups of five, word of 8 to 20": lambda: under(word_key(8, 20), fives(50, 150)),
        "a title, then groups, word of 1 to 12": lambda: under(word_key(1, 12), fives(300, 2000), title()),
        "prose, 100 to 300, any substitution": lambda: under(mixed_alphabets(1), prose(100, 300)),
        "groups, 500 to 3,000, any substitution": lambda: under(mixed_alphabets(1), fives(500, 3000)),
        "the same, columnar of 5 to 20": lambda: under(columnar, fives(500, 3000)),
        "the same, permutation of 5 to 20": lambda: under(permuted, fives(500, 3000)),
        "the same, word of 1 to 12, reversed, base64": lambda: under(
            lambda text: in_base64(backwards(word_key(1, 12)(text))), fives(500, 3000)
        ),
        "log, 1 line, plain": lambda: under(str, log(1, 1)),
        "log, 1 line, caesar": lambda: under(caesar, log(1, 1)),
        "log, 1 line, word of 3 to 8": lambda: under(word_key(3, 8), log(1, 1)),
        "log, 5 to 40 lines, caesar": lambda: under(caesar, log(5, 40)),
        "log, 5 to 40 lines, word of 3 to 12": lambda: under(word_key(3, 12), log(5, 40)),
        "a flag, caesar": lambda: flag(whole=True),
        "noise, 10 to 500 letters": lambda: (word(rng.choice([10, 20, 40, 100, 500])), ""),
        "noise in words": lambda: (" ".join(map(word, rng.choices(range(1, 9), k=rng.choice([3, 6, 20])))), ""),
        "noise in Cyrillic": lambda: (word(rng.choice([10, 20, 40, 100, 500]), CYRILLIC), ""),
        "prose under a cipher that it lacks": lambda: under(foreign, prose(100, 2000)),
        "the same in groups, with a title": lambda: under(foreign, fives(100, 2000), title()),
        "prose under caesar, with a plain last line": lambda: signed(prose(100, 1000), prose(20, 40)),
        "prose under caesar, after a plain label": lambda: labelled(prose(40, 400)),
        "a flag under caesar, with a plain name": lambda: flag(whole=False),
        "prose whose key changes": lambda: under(in_halves, prose(200, 3000)),
    }


def read_text(path: Path) -> str:
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode(errors="replace")


def read_logs(folder: Path) -> list[list[str]]:
    texts = (read_text(path) for path in sorted(folder.rglob("*")) if path.is_file())
    logs = ([line for line in text.splitlines() if line.strip() and line[0] != "#"] for text in texts)
    return [lines for lines in logs if len(lines) >= 5]


def packaged_logs() -> list[list[str]]:
    """Returns the sample logs of about ninety servers from fail2ban's test suite."""
    with tempfile.TemporaryDirectory() as folder:
        unpack = "apt-get download -qq fail2ban && dpkg-deb -x *.deb ."
        subprocess.run(unpack, shell=True, cwd=folder, check=True)
        return read_logs(next(Path(folder).rglob("tests/files/logs")))


def crack(trial: Trial) -> subprocess.CompletedProcess[str]:
    return subprocess.run([COMMAND, "crack", "auto", "-j", "1"], input=trial[0] + "\n", capture_output=True,
                          encoding="utf-8", errors="replace")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run honesty", description=__doc__)
    parser.add_argument("book", type=Path, help="English prose that the model has not seen, plain or gzipped")
    parser.add_argument("others", type=Path, nargs="*", help="the same in other languages")
    parser.add_argument("--logs", type=Path, help="a folder of logs [those in Debian's fail2ban]")
    parser.add_argument("--trials", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="a regular expression for the rows to run")
    parser.add_argument("--show", choices=["misled", "wrong", "doubted"], help="print such trials too")
    options = parser.parse_args()
    logs = read_logs(options.logs) if options.logs else packaged_logs()
    print("| text | right | right with status 0 | wrong with status 0 |\n|---|---|---|---|")
    book, *others = (" ".join(read_text(path).split()) for path in [options.book, *options.others])
    for name, make in (cases(book, logs) | (foreign_cases(others) if others else {})).items():
        if not re.search(options.only, name):
            continue
        rng.seed(f"{options.seed} {name}")
        trials = [make() for _ in range(options.trials)]
        counts = {"sure": 0, "doubted": 0, "misled": 0, "wrong": 0}
        with ThreadPoolExecutor(2) as pool:
            for (_, plain), got in zip(trials, pool.map(crack, trials)):
                kinds = ("sure", "doubted") if got.stdout == plain + "\n" else ("misled", "wrong")
                counts[kind := kinds[got.returncode != 0]] += 1
                if kind == options.show:
                    print(f"{plain[:150]!r}\n{got.stdout[:150]!r}\n{got.stderr}")
        shares = (counts["sure"] + counts["doubted"], counts["sure"], counts["misled"])
        print(f"| {name} |", *(f"{count / len(trials):.1%} |" for count in shares), flush=True)


if __name__ == "__main__":
    main()
