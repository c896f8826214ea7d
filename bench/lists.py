"""Times the Python package on lists of short strings, against `str.translate` in a loop."""

import argparse
import random
import statistics
import string
import time
from collections.abc import Callable
from pathlib import Path

import untwist
from markdown import table

WORDS = Path(__file__).resolve().parents[1] / "data/words.txt"
LETTERS = string.ascii_lowercase
Job = Callable[[], object]


def phrases(count: int, most_words: int) -> list[str]:
    words = [line.split()[0] for line in WORDS.read_text().splitlines()]
    return [" ".join(random.choices(words, k=random.randint(1, most_words))) for _ in range(count)]


def medians(runs: int, *jobs: Job) -> list[float]:
    """Returns each job's median time. The jobs run in turn, and freeing a result is not timed."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(runs):
        for job, own in zip(jobs, times):
            start = time.perf_counter()
            result = job()
            own.append(time.perf_counter() - start)
            del result
    return [statistics.median(own) for own in times]


def comparison(texts: list[str], call: Job, peer: Job, runs: int) -> list[str]:
    """Returns a row with the mean length of `texts`, the times of both jobs, and their ratio."""
    ours, theirs = medians(runs, call, peer)
    length = statistics.mean(map(len, texts))
    return [f"{length:.0f}", f"{ours * 1e3:.0f}", f"{theirs * 1e3:.0f}", f"{ours / theirs:.2f}"]


def one_key(texts: list[str], runs: int, threads: int) -> list[str]:
    shifts = str.maketrans(LETTERS[3:] + LETTERS[:3], LETTERS)

    def loop() -> list[str]:
        return [text.translate(shifts) for text in texts]

    def call() -> list[str]:
        return untwist.decode(texts, "caesar", 3, threads=threads)

    assert call() == loop()
    return comparison(texts, call, loop, runs)


def key_for_each(texts: list[str], cipher: str, draw: Callable[[], str | int], runs: int, threads: int) -> str:
    keys = [draw() for _ in texts]
    secrets = untwist.encode(texts, cipher, keys)
    assert secrets != texts and untwist.decode(secrets, cipher, keys) == texts
    (seconds,) = medians(runs, lambda: untwist.decode(secrets, cipher, keys, threads=threads))
    return f"{len(texts) / seconds / 1e6:.1f}"


def word() -> str:
    return "".join(random.choices(LETTERS, k=random.randint(3, 12)))


def parsed_options(description: str, count: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--count", type=int, default=count, help="the number of strings")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--threads", type=int, default=0, help="by default, one for each CPU")
    return parser.parse_args()


def main() -> None:
    options = parsed_options(__doc__, 1_000_000)
    random.seed(0)

    rows = [one_key(phrases(options.count, words), options.runs, options.threads) for words in (1, 3, 8, 20)]
    print(table(["mean length", "`decode`, ms", "`translate`, ms", "ratio"], rows), end="\n\n")

    texts = phrases(options.count, 8)
    draws: dict[str, Callable[[], str | int]] = {
        "caesar": lambda: random.randint(1, 25),
        # These primes are larger than any text's length, so they are always valid keys.
        "twist": lambda: random.choice((211, 223, 227, 229, 233, 239, 241, 251)),
        "affine53": lambda: f"{random.randint(1, 52)},{random.randint(0, 52)}",
        "jayviru": word,
        "vigenere": word,
        "autokey": word,
        "substitution": word,
        "columnar": word,
    }
    rates = {}
    for cipher, draw in draws.items():
        suited = [text.replace(" ", "_") for text in texts] if cipher == "twist" else texts
        rates[f"`{cipher}`"] = key_for_each(suited, cipher, draw, options.runs, options.threads)
    print(table(["a key for each", "million strings a second"], rates.items()))


if __name__ == "__main__":
    main()
