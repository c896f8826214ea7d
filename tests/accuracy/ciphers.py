"""The ciphers of the accuracy corpus, written again so that the corpus does not depend on untwist."""

import base64
import math
import random
import re
import string

LETTERS = string.ascii_lowercase
CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
rng = random.Random()


def word(length, letters=LETTERS):
    return "".join(rng.choices(letters, k=length))


def shuffled(letters=LETTERS):
    return "".join(rng.sample(letters, len(letters)))


def letters_of(text):
    text = text[:10_000]
    return CYRILLIC if len(re.findall("[а-я]", text)) > len(re.findall("[a-z]", text)) else LETTERS


def substituted(text, images, letters=LETTERS):
    """Substitutes each letter, using the cipher alphabets in `images` in rotation."""
    if len(images) == 1:
        return text.translate(str.maketrans(letters.upper() + letters, images[0].upper() + images[0]))
    turns = iter(range(len(text)))

    def replace(match):
        letter = images[next(turns) % len(images)][letters.index(match[0].lower())]
        return letter.upper() if match[0].isupper() else letter

    return re.sub(f"[{letters}{letters.upper()}]", replace, text)


def shifted(text, shifts, letters=LETTERS):
    return substituted(text, [letters[shift:] + letters[:shift] for shift in shifts], letters)


def caesar(text, letters=None):
    letters = letters or letters_of(text)
    return shifted(text, [rng.randrange(1, len(letters))], letters)


def vigenere(shortest, longest):
    def encrypt(text):
        letters = letters_of(text)
        return shifted(text, rng.choices(range(len(letters)), k=rng.randint(shortest, longest)), letters)

    return encrypt


def rot18(text):
    return shifted(text, [13]).translate(str.maketrans("0123456789", "5678901234"))


def ascii_shift(text):
    shift = rng.randint(1, 93)
    return re.sub("[!-~]", lambda match: chr(33 + (ord(match[0]) - 33 + shift) % 94), text)


def xor(text):
    key = rng.randint(1, 7)
    return re.sub("[ -w]", lambda match: chr(ord(match[0]) ^ key), text)


def substitution(text, alphabets=1):
    letters = letters_of(text)
    return substituted(text, [shuffled(letters) for _ in range(alphabets)], letters)


def keyword_substitution(text):
    return substituted(text, ["".join(dict.fromkeys(word(rng.randint(1, 8)) + LETTERS))])


def with_letters(text, change):
    """Replaces the list of the text's letters with `change` of it. Other characters stay in place."""
    changed = iter(change(re.findall("[A-Za-z]", text)))
    return re.sub("[A-Za-z]", lambda _: next(changed), text)


def autokey(text):
    def add(plain):
        key = word(rng.randint(3, 9)).upper() + "".join(plain)
        return [chr(65 + (ord(p) + ord(k) - 130) % 26) for p, k in zip(plain, key)]

    return with_letters(text, add)


def hill(text):
    while math.gcd((m := rng.choices(range(26), k=4))[0] * m[3] - m[1] * m[2], 26) != 1:
        pass
    pairs = [(ord(a) - 65, ord(b) - 65) for a, b in zip(text[::2], text[1::2])]
    return "".join(chr(65 + (m[row] * a + m[row + 1] * b) % 26) for a, b in pairs for row in (0, 2))


def playfair_plaintext(text, omitted):
    """Returns the upper-case letters `text` as a square without the letter `omitted` can encipher them."""
    filled = ""
    for letter in text.replace(omitted, "I" if omitted == "J" else ""):
        filled += "X" + letter if len(filled) % 2 and filled[-1] == letter else letter
    return "".join(pair for pair in re.findall("..", filled) if pair != "XX")


def playfair(text, omitted):
    square = shuffled(LETTERS.upper().replace(omitted, ""))
    result = ""
    for pair in re.findall("..", text):
        (row, column), (other_row, other_column) = (divmod(square.index(letter), 5) for letter in pair)
        if row == other_row:
            cells = [(row, column + 1), (row, other_column + 1)]
        elif column == other_column:
            cells = [(row + 1, column), (other_row + 1, column)]
        else:
            cells = [(row, other_column), (other_row, column)]
        result += "".join(square[r % 5 * 5 + c % 5] for r, c in cells)
    return result


def transposed(text, rank):
    """Sorts the letters by the `rank` of their positions."""
    return with_letters(text, lambda letters: [letters[at] for at in sorted(range(len(letters)), key=rank)])


def columnar(text):
    turns = rng.sample(range(width := rng.randint(5, 20)), width)
    return transposed(text, lambda place: (turns[place % width], place))


def permutation(text):
    turns = rng.sample(range(width := rng.randint(3, 20)), width)
    return transposed(text, lambda place: (place // width, turns[place % width]))


def railfence(text):
    period = 2 * rng.randint(2, 9) - 2
    return transposed(text, lambda place: min(place % period, -place % period))


def shuffled_rows(text):
    width = rng.randint(8, 30)
    turns = [rng.random() for _ in text]
    return transposed(text, lambda place: turns[place // width])


def backwards(text):
    return transposed(text, lambda place: -place)


def in_base64(text):
    return base64.encodebytes(text.encode()).decode().rstrip()


def in_numbers(text):
    return " ".join(str(ord(letter) - 54) for letter in re.findall("[A-Z]", text.upper()))
