"""Times the Python package on a Polars column of base64, against Polars' own decoder."""

import base64
import random

import polars
import untwist
from lists import comparison, parsed_options, phrases
from markdown import table


def compare(texts: list[str], runs: int, threads: int) -> list[str]:
    encoded = [base64.b64encode(text.encode()).decode() for text in texts]
    column = polars.Series(encoded)

    def ours() -> polars.Series:
        return polars.Series(untwist.decode(column, "base64", threads=threads))

    def theirs() -> polars.Series:
        return column.str.decode("base64")

    assert ours().to_list() == texts and theirs().equals(ours().cast(polars.Binary))
    return comparison(encoded, ours, theirs, runs)


def main() -> None:
    options = parsed_options(__doc__, 3_000_000)
    random.seed(0)
    rows = [compare(phrases(options.count, words), options.runs, options.threads) for words in (1, 8, 40)]
    print(table(["mean length", "`decode`, ms", "`str.decode`, ms", "ratio"], rows))


if __name__ == "__main__":
    main()
