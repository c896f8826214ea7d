"""The kinds of input on which `crack auto` is measured.

The plaintexts come from Debian packages that no model was trained on: the quotations of `fortunes` in five
languages, and the sample logs of about ninety servers in `fail2ban`.
"""

import json
import re
import textwrap
from base64 import b64encode
from pathlib import Path

import ciphers as c
from ciphers import rng

QUOTATIONS = {
    "en": ["people", "wisdom", "literature", "science", "work", "politics", "education", "art", "law"],
    "de": ["de/zitate"],
    "es": ["es/sabiduria.fortunes", "es/vida.fortunes"],
    "it": ["it/definizioni", "it/italia"],
    "ru": ["ru/knowledge", "ru/life"],
}
books = {}
logs = []


def load(root):
    """Reads the plaintexts from the packages that are unpacked in the directory `root`."""
    for language, names in QUOTATIONS.items():
        text = "".join(Path(root, "usr/share/games/fortunes", name).read_text() for name in names)
        prose = [line for line in text.splitlines() if line.isprintable() and not re.match(r"%|\s", line)]
        books[language] = " ".join(" ".join(prose).split())
    for path in sorted(next(Path(root).rglob("tests/files/logs")).rglob("*")):
        lines = path.read_text(errors="replace").splitlines() if path.is_file() else []
        lines = [line for line in lines if line.strip() and line[0] != "#" and line.isprintable()]
        if len(lines) >= 5:
            logs.append(lines)


def prose(least, most, language="en"):
    """Returns whole words, with about that many characters, in lines of up to 70."""
    start = rng.randrange(len(books[language]) - most - 20)
    words = books[language][start:start + rng.randint(least, most) + 10].split()[1:-1]
    return "\n".join(textwrap.wrap(" ".join(words), 70, break_on_hyphens=False))


def foreign(least, most):
    return prose(least, most, rng.choice(["de", "es", "it", "ru"]))


def plain_words(least, most):
    """Returns one line of lower-case words without punctuation."""
    return " ".join(re.sub(r"[^a-z\s]", "", prose(least, most).lower()).split())


def bare(least, most, language="en"):
    text = prose(2 * most, 2 * most, language).upper()
    text = text.replace("Ä", "AE").replace("Ö", "OE").replace("Ü", "UE")
    return re.sub("[^A-Z]", "", text)[:rng.randint(least, most)]


def groups(least, most):
    return "\n".join(textwrap.wrap(" ".join(textwrap.wrap(bare(least, most), 5)), 60))


def false_words(least, most):
    """Returns letters with gaps at random places."""
    return re.sub("..", lambda pair: pair[0] + rng.choice(["", "", " "]), bare(least, most)).strip()


def log(least, most):
    count = rng.randint(least, most)
    start = rng.randrange(max(len(lines := rng.choice(logs)) - count, 0) + 1)
    return "\n".join(lines[start:start + count])


def under(encrypt, plain, before="", after=""):
    """Returns a ciphertext and its plaintext. The text `before` and `after` it is not enciphered."""
    return before + encrypt(plain) + after, before + plain + after


def terse_log(count):
    """Returns lines that are filled in from a few templates, as a service writes them."""
    events = rng.sample(["conn from {0}.{1} port {2}", "GET /v{0}/items/{2} 200", "txn {2} done in {1} ms",
                         "cfg reload ok pid={2}", "recv buf {2} KB", "auth failed, retry {0}"], 3)
    name = rng.choice(["httpd", "sshd", "dbpool", "cron", "kernel"])
    return "\n".join(f"10:{line // 60 % 60:02}:{line % 60:02} {name}: "
                     + rng.choice(events).format(*(rng.randrange(10 ** size) for size in (1, 2, 4)))
                     for line in range(count))


def token_log(count):
    """Returns a terse log in which each line ends in a random token in base64."""
    return "\n".join(f"{line} token {b64encode(rng.randbytes(24)).decode()}"
                     for line in terse_log(count).splitlines())


def title():
    return prose(25, 60) + "\n\n"


def label():
    name = rng.choice(["note", "INFO", "Hint", "Message", "warning", "From Alice", "Question 2", "cipher"])
    return name + rng.choice([": ", " - ", " "])


def flag(is_name_plain):
    name = rng.choice(["flag", "FLAG", "key", "picoCTF", "HTB", c.word(3) + "ctf", c.word(4).upper()])
    text = "_".join(re.findall("[a-z]+", prose(30, 60).lower()))
    if rng.random() < 0.5:
        text = text.translate(str.maketrans("oeat", "0347"))
    text = f"{{{text}_{rng.getrandbits(32):08x}}}"
    return under(c.caesar, text, name) if is_name_plain else under(c.caesar, name + text)


def plain_word():
    """Enciphers all of a text but one of its longer words."""
    plain, shift = prose(100, 400), rng.randint(1, 25)
    start, end = rng.choice(list(re.finditer(r"\b[A-Za-z]{6,}\b", plain))).span()
    return c.shifted(plain[:start], [shift]) + plain[start:end] + c.shifted(plain[end:], [shift]), plain


def json_values():
    name, shift = rng.choice(["msg", "text", "body", "message", "value"]), rng.randint(1, 25)
    rows = prose(60, 400).splitlines()
    return tuple("\n".join(json.dumps({"id": i, name: c.shifted(row, [by])}) for i, row in enumerate(rows))
                 for by in (shift, 0))


def with_change(plain, first, end, encrypt):
    """Enciphers the lines from `first` up to `end` with `encrypt`, and the others with one shift."""
    rows, shift = plain.splitlines(True), rng.randint(1, 25)
    before, changed, after = "".join(rows[:first]), "".join(rows[first:end]), "".join(rows[end:])
    return c.shifted(before, [shift]) + encrypt(changed) + c.shifted(after, [shift]), plain


def changed_lines(plain, count, encrypt):
    first = rng.randint(1, plain.count("\n") - count)
    return with_change(plain, first, first + count, encrypt)


def changed_last_line(size):
    plain = prose(size // 2, size) + "\n" + prose(20, 50)
    return with_change(plain, plain.count("\n"), len(plain), rng.choice([str, c.caesar]))


def lines_in_a_code(text):
    return "".join(c.in_any_code(row.encode()) + "\n" for row in text.splitlines())


def playfair(omitted, language="en", letters=(300, 600), keyword=None):
    plain = c.playfair_plaintext(bare(*letters, language), omitted)
    return c.playfair(plain, omitted, keyword), plain


def keyword():
    return rng.choice(re.findall(r"\b[a-z]{6,}\b", prose(2000, 2000)))


def line(least, most):
    return prose(least, most).replace("\n", " ")


def under_xor(plain, shortest, longest):
    return c.in_any_code(c.xor_bytes(plain.encode() + b"\n", shortest, longest)), plain


def under_both(first, second):
    return under(lambda text: second(first(text)), groups(900, 2000))


def separate_lines():
    return "\n".join(line(20, 60) for _ in range(rng.randint(2, 8)))


def unknown_cipher(text):
    return rng.choice([
        c.vigenere(40, 60), c.xor, c.shuffled_rows,
        lambda text: c.substitution(text, alphabets=3),
        lambda text: c.columnar(c.columnar(text)),
        lambda text: c.substitution(c.columnar(c.columnar(text))),
        lambda text: c.autokey(c.backwards(text.upper())),
    ])(text)


# Each function returns a ciphertext and its plaintext.
KINDS = {
    "prose, 20 to 60 characters, caesar": lambda: under(c.caesar, prose(20, 60)),
    "prose, 40 to 100, a shift over ASCII": lambda: under(c.ascii_shift, prose(40, 100)),
    "prose, 60 to 2,000, vigenere of 3 to 12": lambda: under(c.vigenere(3, 12), prose(60, 2000)),
    "prose, 40 to 100, vigenere of 8 to 20": lambda: under(c.vigenere(8, 20), prose(40, 100)),
    "prose, 35 to 60, substitution": lambda: under(c.substitution, prose(35, 60)),
    "prose, 60 to 120, substitution": lambda: under(c.substitution, prose(60, 120)),
    "prose, 120 to 400, substitution": lambda: under(c.substitution, prose(120, 400)),
    "prose, 100 to 1,000, keyword substitution": lambda: under(c.keyword_substitution, prose(100, 1000)),
    "prose, 100 to 1,000, permutation": lambda: under(c.permutation, prose(100, 1000)),
    "words, 20 to 70, twist": lambda: under(c.twist, plain_words(20, 70).replace(" ", "_")),
    "words, 60 to 2,000, jayviru of 3 to 12": lambda: under(c.jayviru, plain_words(60, 2000)),
    "words, 20 to 70, affine53": lambda: under(c.affine53, plain_words(20, 70)),
    "groups, 50 to 150 letters, vigenere of 8 to 20": lambda: under(c.vigenere(8, 20), groups(50, 150)),
    "groups below a title, vigenere": lambda: under(c.vigenere(1, 12), groups(300, 2000), title()),
    "groups, 60 to 120 letters, substitution": lambda: under(c.substitution, groups(60, 120)),
    "groups, 500 to 3,000, substitution": lambda: under(c.substitution, groups(500, 3000)),
    "groups, 500 to 3,000, columnar": lambda: under(c.columnar, groups(500, 3000)),
    "groups, 500 to 3,000, permutation": lambda: under(c.permutation, groups(500, 3000)),
    "groups, 50 to 500, railfence": lambda: under(c.railfence, groups(50, 500)),
    "groups, 60 to 500, autokey": lambda: under(c.autokey, groups(60, 500)),
    "groups, vigenere, reversed, base64":
        lambda: under(lambda text: c.in_base64(c.backwards(c.vigenere(1, 12)(text))), groups(500, 5000)),
    "200 letters, hill": lambda: under(c.hill, bare(200, 200)),
    "300 to 600 letters, playfair without J or Q": lambda: playfair(rng.choice("JQ")),
    "150 to 300 letters with false gaps, substitution": lambda: under(c.substitution, false_words(150, 300)),
    "a repeated phrase without spaces, caesar": lambda: under(c.caesar, bare(20, 40) * rng.randint(3, 10)),
    "5,000 to 30,000 letters in lines, reversed":
        lambda: under(c.backwards, "\n".join(textwrap.wrap(bare(5000, 30_000), 400))),
    "separate lines, each reversed":
        lambda: under(lambda text: "\n".join(line[::-1] for line in text.splitlines()), separate_lines()),
    "log, 1 line, plain": lambda: under(str, log(1, 1)),
    "log, 1 line, caesar": lambda: under(c.caesar, log(1, 1)),
    "log, 1 line, vigenere of 3 to 8": lambda: under(c.vigenere(3, 8), log(1, 1)),
    "log, 5 to 200 lines, caesar": lambda: under(c.caesar, log(5, 200)),
    "log with a token in each line, caesar": lambda: under(c.caesar, token_log(rng.randint(5, 200))),
    "log, 5 to 40 lines, vigenere of 3 to 12": lambda: under(c.vigenere(3, 12), log(5, 40)),
    "log, 1 to 40 lines, rot18": lambda: under(c.rot18, log(1, 40)),
    "log, 1 to 40 lines, a shift over a-z0-9":
        lambda: under(lambda text: c.caesar(text, c.LETTERS + "0123456789"), log(1, 40).lower()),
    "log, 5 to 40 lines, substitution": lambda: under(c.substitution, log(5, 40)),
    "a flag, caesar": lambda: flag(is_name_plain=False),
    "other languages, 20 to 60 characters, caesar": lambda: under(c.caesar, foreign(20, 60)),
    "other languages, 60 to 2,000, vigenere": lambda: under(c.vigenere(3, 12), foreign(60, 2000)),
    "other languages, 300 to 1,000, substitution": lambda: under(c.substitution, foreign(300, 1000)),
    "Spanish, a shift over 27 letters":
        lambda: under(lambda text: c.caesar(text, "abcdefghijklmnñopqrstuvwxyz"), prose(60, 300, "es")),
    "German, 300 to 600 letters, playfair": lambda: playfair("J", "de"),
    "a flag with a plain name": lambda: flag(is_name_plain=True),
    "prose, 100 to 300, in up to five layers": lambda: under(c.in_layers, line(100, 300)),
    "prose, 30 to 100, xor of 1 byte, a code": lambda: under_xor(prose(30, 100), 1, 1),
    "prose, 500 to 2,000, xor of 2 to 32, a code": lambda: under_xor(prose(500, 2000), 2, 32),
    "log, 5 to 40 lines, xor of 1 to 8, a code": lambda: under_xor(log(5, 40), 1, 8),
    "groups, 900 to 2,000, substitution and transposition":
        lambda: under_both(c.substitution, c.any_transposition),
    "groups, 900 to 2,000, vigenere and transposition":
        lambda: under_both(*rng.sample([c.vigenere(3, 9), c.any_transposition], 2)),
    "200 to 600 letters, as 26 numbers":
        lambda: under(lambda text: c.in_symbols(text, 26), bare(200, 600).lower()),
    "400 to 800 letters, as 50 numbers":
        lambda: under(lambda text: c.in_symbols(text, 50), bare(400, 800).lower()),
    "200 to 600 letters, vigenere, Morse in two letters":
        lambda: under(lambda text: c.in_two_letters(c.vigenere(3, 9)(text)), bare(200, 600)),
    "prose, 300 to 600, vigenere over a word's alphabet":
        lambda: under(lambda text: c.keyed_vigenere(text, c.keyed(keyword())), prose(300, 600)),
    "800 to 1,200 letters, vigenere over any alphabet":
        lambda: under(lambda text: c.keyed_vigenere(text, c.shuffled()), bare(800, 1200)),
    "50 to 100 letters, playfair with a word": lambda: playfair("J", letters=(50, 100), keyword=keyword()),
    "150 to 200 letters, playfair": lambda: playfair("J", letters=(150, 200)),
    # For the remaining kinds no recipe gives the plaintext, except by chance. The status must say so.
    "random letters": lambda: (c.word(rng.choice([10, 20, 40, 100, 500])), ""),
    "random numbers": lambda: (c.in_symbols(c.word(rng.choice([100, 400])), rng.choice([26, 50])), ""),
    "random bytes, a code": lambda: (c.in_any_code(rng.randbytes(rng.choice([10, 40, 300]))), ""),
    "random words": lambda: (" ".join(map(c.word, rng.choices(range(1, 9), k=rng.randint(3, 20)))), ""),
    "prose under an unknown cipher": lambda: under(unknown_cipher, prose(100, 2000)),
    "groups below a title, an unknown cipher": lambda: under(unknown_cipher, groups(100, 2000), title()),
    "caesar after a plain label": lambda: under(c.caesar, prose(40, 400), label()),
    "caesar around one plain word": plain_word,
    "JSON with plain member names": json_values,
    "a short text whose last line has another key": lambda: changed_last_line(1000),
    "a long text whose last line has another key": lambda: changed_last_line(100_000),
    "a long text in which one line has another key":
        lambda: changed_lines(prose(50_000, 100_000), 1, c.caesar),
    "a long text in which three lines are transposed":
        lambda: changed_lines(prose(50_000, 100_000), 3, c.railfence),
    "a text in which one line has a shift over ASCII":
        lambda: changed_lines(prose(*rng.choice([(400, 2000), (50_000, 100_000)])), 1, c.ascii_shift),
    "20 MB in which one line has another key":
        lambda: changed_lines("\n".join([prose(100_000, 100_000)] * 200), 1, c.caesar),
    "a log in which one line has another key": lambda: changed_lines(log(5, 200), 1, c.caesar),
    "a log in which three lines have a word key": lambda: changed_lines(log(5, 200), 3, c.vigenere(3, 8)),
    "a terse log in which one line has another key":
        lambda: changed_lines(terse_log(rng.choice([20, 200, 20_000])), 1, c.caesar),
    "a terse log in which one line has another cipher":
        lambda: changed_lines(terse_log(rng.choice([20, 200, 20_000])), 1, c.vigenere(3, 8)),
    "3 MB of a log with tokens, in which one line is transposed":
        lambda: changed_lines("\n".join([token_log(4000)] * 10), 1, c.railfence),
    "a log in which three lines are in a code": lambda: changed_lines(log(5, 200), 3, lines_in_a_code),
    "a file of separate lines, reversed as a whole":
        lambda: under(lambda text: text[::-1], separate_lines() + "\n"),
    "wrapped prose, reversed as a whole": lambda: under(lambda text: text[::-1], prose(150, 600)),
    "prose whose letters have moved in two blocks":
        lambda: under(lambda text: c.with_letters(text, lambda letters: letters[40:] + letters[:40]),
                      prose(100, 200)),
    "prose, 100 to 400, vigenere of 33 to 48": lambda: under(c.vigenere(33, 48), prose(100, 400)),
    "prose, 100 to 300, in shuffled blocks": lambda: under(c.shuffled_rows, prose(100, 300)),
    "groups, 100 to 300 letters, in shuffled blocks": lambda: under(c.shuffled_rows, groups(100, 300)),
}
