"""Tests the ciphers that gather their symbols, on messages of all sizes and densities."""

import random
import string

from harness import CommandTest

RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
SQUARE = "monarchybdefgiklpqstuvwxz"


def messages(letters, others):
    """Yields short lines, and long ones in which letters are dense or rare."""
    rng = random.Random(1)
    short = [(rng.randrange(200), 0.8) for _ in range(400)]
    both_cases = letters + letters.upper()
    for size, density in [*short, (9001, 1), (70_000, 0.5), (50_000, 0.001)]:
        yield "".join(rng.choice(both_cases if rng.random() < density else others) for _ in range(size))


def with_letters(text, letters, function):
    """Applies `function` to the list of the letters of `text`, in lower case, and keeps all else."""
    results = iter(function([c for c in text.lower() if c in letters]))
    return "".join(
        c if c.lower() not in letters else next(results) if c.islower() else next(results).upper() for c in text
    )


def added(letters, plain, key):
    return [letters[(letters.index(p) + letters.index(k)) % len(letters)] for p, k in zip(plain, key)]


def playfair_decoded(cipher):
    plain = []
    for pair in zip(cipher[::2], cipher[1::2]):
        (row, column), (other_row, other_column) = (divmod(SQUARE.index(c), 5) for c in pair)
        if row == other_row:
            column, other_column = column - 1, other_column - 1
        elif column == other_column:
            row, other_row = row - 1, other_row - 1
        else:
            column, other_column = other_column, column
        plain += SQUARE[row % 5 * 5 + column % 5] + SQUARE[other_row % 5 * 5 + other_column % 5]
    return plain


class LongTexts(CommandTest):
    def test_running_keys(self):
        for letters, language, word in ((string.ascii_lowercase, "en", "queen"), (RUSSIAN, "ru", "ёлка")):
            lines = [f"{line}\n" for line in messages(letters, " .1é«")]
            for cipher, key in (("autokey", lambda plain: [*word, *plain]),
                                ("vigenere", lambda plain: word * len(plain))):
                for restart, texts in (("line", lines), ("file", ["".join(lines)])):
                    result = "".join(
                        with_letters(text, letters, lambda plain: added(letters, plain, key(plain)))
                        for text in texts
                    )
                    options = f"{cipher} -q --key {word} --lang {language} --restart {restart} --chunk-size 20K"
                    self.expect(f"encode {options}", "".join(lines), result)
                    self.expect(f"decode {options}", result, "".join(lines))

    def test_a_letter_with_a_combining_accent_advances_the_key_once(self):
        # The line has four characters, so the key returns to its start on every fifth line.
        plain = "и\u0306 а\n" * 5000
        shifted = "".join(
            RUSSIAN[RUSSIAN.index(c) + i % 5] if c in RUSSIAN else c for i, c in enumerate("й а\n" * 5)
        )
        options = "-k 0,1,2,3,4 --lang ru --advance all --chunk-size 1K -q"
        self.expect(f"encode vigenere {options}", plain, shifted * 1000)

    def test_pairs_and_messages_that_lack_a_letter(self):
        lines = list(messages(SQUARE, " .1"))
        is_even = [sum(map(str.isalpha, line)) % 2 == 0 for line in lines]
        lines += [line + "a" for line, good in zip(lines, is_even) if not good]
        is_even += [True] * (len(lines) - len(is_even))
        plain = [
            with_letters(line, SQUARE, playfair_decoded) if good else "" for line, good in zip(lines, is_even)
        ]
        self.expect("decode playfair -k monarchy", "\n".join(lines) + "\n", "\n".join(plain) + "\n", 1,
                    "not a multiple of 2")
