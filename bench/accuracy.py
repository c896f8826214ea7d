"""Measures crack's accuracy by text length on held-out books, prints the counts and draws a chart.
"""

import argparse
import csv
import math
import subprocess
from pathlib import Path

from svg import COLOURS, GRID, Chart

BUILD = Path(__file__).resolve().parents[1] / "build"
SERIES = {
    ("caesar", "0"): "caesar",
    ("affine", "0"): "affine",
    ("affine53", "0"): "affine53",
    ("twist", "0"): "twist",
    ("vigenere", "5"): "vigenere, key of 5",
    ("vigenere", "20"): "vigenere, key of 20",
    ("auto", "10"): "auto, keys up to 10",
}


def draw_panel(chart: Chart, left: int, text: str, rows: list[dict[str, str]]) -> None:
    def place(length: float, share: float) -> tuple[float, float]:
        return left + 320 * math.log(length / 6) / math.log(300 / 6), 300 - 230 * share

    chart.text(left + 160, 56, f"{text} text", "middle")
    chart.text(left + 160, 336, "length", "middle")
    for percent in range(0, 101, 25):
        chart.line([place(6, percent / 100), place(300, percent / 100)], GRID)
        chart.text(left - 6, place(6, percent / 100)[1] + 4, f"{percent}%", "end")
    for length in (6, 10, 20, 40, 60, 100, 200, 300):
        chart.line([place(length, 0), place(length, 1)], GRID)
        chart.text(place(length, 0)[0], 317, str(length), "middle")
    for series, colour in zip(SERIES, COLOURS):
        own = [row for row in rows if (row["cipher"], row["key_length"], row["text"]) == (*series, text)]
        points = [place(int(row["length"]), int(row["right"]) / int(row["trials"])) for row in own]
        chart.line(points, colour, 2)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run accuracy", description=__doc__)
    parser.add_argument("books", help="a folder of English books, plain or compressed")
    parser.add_argument("--chart", type=Path, default=BUILD / "accuracy.svg")
    options = parser.parse_args()
    table = subprocess.check_output([BUILD / "bench/accuracy", options.books], text=True)
    print(table, end="")
    rows = list(csv.DictReader(table.splitlines()))
    chart = Chart(800, 400, "Exact plaintexts found, on books that the model never saw")
    draw_panel(chart, 56, "spaced", rows)
    draw_panel(chart, 450, "unspaced", rows)
    for i, (name, colour) in enumerate(zip(SERIES.values(), COLOURS)):
        chart.key(56 + 180 * (i % 4), 362 + 22 * (i // 4), name, colour)
    chart.save(options.chart)


if __name__ == "__main__":
    main()
