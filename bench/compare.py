"""Times untwist, cat, tr and a getline decoder on the same files.

It runs them in turn, prints a table and draws a chart.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from svg import COLOURS, Chart

BUILD = Path(__file__).resolve().parents[1] / "build"
PROGRAMS = ("untwist", "cat", "tr", "getline")
WORKLOADS = (
    ("jayviru", "long"),
    ("affine53", "long"),
    ("twist", "long"),
    ("jayviru", "short"),
    ("affine53", "short"),
    ("twist", "short"),
)


def seconds(command: str, folder: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, shell=True, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def measure(cipher: str, shape: str, size: str, runs: int) -> dict[str, float]:
    """Returns each program's median throughput in GB/s."""
    commands = {
        "untwist": f"'{BUILD}/untwist' decode {cipher} in",
        "cat": "cat in",
        "tr": "tr a-zA-Z n-za-mN-ZA-M <in",
        "getline": f"'{BUILD}/bench/getline_decoder' {cipher} <in",
    }
    with tempfile.TemporaryDirectory() as folder:
        seconds(f"'{BUILD}/untwist' gen {cipher} --shape {shape} --size {size} --answers out >in", folder)
        for decoder in ("untwist", "getline"):
            seconds(f"{commands[decoder]} | cmp - out", folder)
        rounds = [{name: seconds(commands[name], folder) for name in PROGRAMS} for _ in range(runs)]
        gigabytes = Path(folder, "in").stat().st_size / 1e9
    return {name: gigabytes / statistics.median(each[name] for each in rounds) for name in PROGRAMS}


def draw(rates: dict[str, dict[str, float]], path: Path) -> None:
    chart = Chart(720, 70 + 76 * len(rates), "GB/s from a cached file; longer is faster")
    scale = 520 / max(rate for row in rates.values() for rate in row.values())
    for i, name in enumerate(PROGRAMS):
        chart.key(140 + 100 * i, 48, name, COLOURS[i])
    for row, (workload, by_program) in enumerate(rates.items()):
        chart.text(130, 100 + 76 * row, workload, "end")
        for i, rate in enumerate(by_program.values()):
            y = 66 + 76 * row + 15 * i
            chart.box(140, y, rate * scale, 13, COLOURS[i])
            chart.text(145 + rate * scale, y + 11, f"{rate:.2f}")
    chart.save(path)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run compare", description=__doc__)
    parser.add_argument("--size", default="512M", help="of each file, which is put under TMPDIR")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--chart", type=Path, default=BUILD / "throughput.svg")
    options = parser.parse_args()
    print("| GB/s |", " | ".join(PROGRAMS), "| time over `cat`'s |\n|---|---|---|---|---|---|")
    rates = {}
    for cipher, shape in WORKLOADS:
        row = rates[f"{cipher}, {shape}"] = measure(cipher, shape, options.size, options.runs)
        figures = " | ".join(f"{rate:.2f}" for rate in row.values())
        print(f"| {cipher}, {shape} | {figures} | {row['cat'] / row['untwist']:.2f} |", flush=True)
    draw(rates, options.chart)


if __name__ == "__main__":
    main()
