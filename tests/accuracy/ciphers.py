"""The ciphers of the accuracy corpus, written again so that the corpus does not depend on untwist."""

import base64
import gzip
import itertools
import math
import random
import re
import string
import zlib
from urllib.parse import quote

LETTERS = string.ascii_lowercase
CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
rng = random.Random()


def word(length, letters=LETTERS):
    return "".join(rng.choices(letters, k=length))


def shuffled(letters=LETTERS):
    return "".join(rng.sample(letters, len(letters)))


def keyed(keyword, letters=LETTERS):
    return "".join(dict.fromkeys(keyword + letters))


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


def twist(line):
    symbols = "_" + LETTERS + "."
    key = rng.choice([key for key in range(1, 301) if math.gcd(key, len(line)) == 1])
    return "".join(symbols[(symbols.index(line[key * i % len(line)]) - i) % 28] for i in range(len(line)))


def jayviru(line):
    """Mirrors the letter at every position of the key but the last. `line` is in lower case."""
    shifts = rng.choices(range(26), k=rng.randint(3, 12))

    def encrypt(i, letter):
        turn, number = i % len(shifts), LETTERS.index(letter)
        return LETTERS[((number if turn == len(shifts) - 1 else 25 - number) + shifts[turn]) % 26]

    return "".join(encrypt(i, char) if char in LETTERS else char for i, char in enumerate(line))


def affine53(line):
    symbols = string.ascii_letters + " "
    factor, offset = rng.randrange(1, 53), rng.randrange(53)
    return "".join(symbols[(factor * symbols.index(char) + offset) % 53] for char in line)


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
    return substituted(text, [keyed(word(rng.randint(1, 8)))])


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


def playfair(text, omitted, keyword=None):
    letters = LETTERS.upper().replace(omitted, "")
    square = keyed(keyword.upper().replace("J", "I"), letters) if keyword else shuffled(letters)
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


def columnar(text, widest=20):
    turns = rng.sample(range(width := rng.randint(5, widest)), width)
    return transposed(text, lambda place: (turns[place % width], place))


def permutation(text, widest=20):
    turns = rng.sample(range(width := rng.randint(3, widest)), width)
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


def any_transposition(text):
    return rng.choice([lambda text: columnar(text, 10), lambda text: permutation(text, 10), railfence])(text)


def keyed_vigenere(text, alphabet):
    return shifted(text, rng.choices(range(26), k=rng.randint(4, 8)), alphabet)


def xor_bytes(data, shortest, longest):
    key = rng.choices(range(1, 256), k=rng.randint(shortest, longest))
    return bytes(byte ^ mask for byte, mask in zip(data, itertools.cycle(key)))


def in_any_code(data):
    return rng.choice([
        lambda: base64.b64encode(data).decode(), lambda: base64.b32encode(data).decode(),
        lambda: base64.a85encode(data).decode(), data.hex, lambda: " ".join(map(str, data)),
        lambda: quote(base64.b64encode(data), safe=""),
    ])()


def in_layers(text):
    data = rng.choice([bytes, gzip.compress, zlib.compress, lambda _: text.encode("utf-16-le")])(text.encode())
    for _ in range(rng.randint(1, 3)):
        data = in_any_code(data).encode()
    return rng.choice([str, caesar, lambda text: text[::-1]])(data.decode())


def in_symbols(text, count):
    """Writes the letters as `count` different numbers. The commoner letters have several."""
    owners = (LETTERS + "etaoinshrdletaoinetumcwfe" * 2)[:count]
    symbols = rng.sample(range(10, 100), count)
    choices = {letter: [str(symbol) for symbol, owner in zip(symbols, owners) if owner == letter]
               for letter in LETTERS}
    return rng.choice(["", " "]).join(rng.choice(choices[letter]) for letter in text)


def in_two_letters(text):
    """Writes the letters in Morse code, with two random letters for the dot and the dash."""
    codes = (".- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. -- -. --- .--. --.- .-. ... - ..- ...- .-- "
             "-..- -.-- --..").split()
    morse = " ".join(codes[ord(letter) - 65] for letter in text)
    return morse.translate(str.maketrans(".-", shuffled()[:2].upper()))
