"""Runs all the benchmarks, and rewrites every table and the chart of docs/performance.md."""

import argparse
import json
import os
import re
import subprocess
from pathlib import Path

import compare
import suites
from markdown import table, with_tables

ROOT = Path(__file__).resolve().parents[1]
PYTHON = str(ROOT / "build-python/clean/bin/python")
PEERS = {"coreutils": "cat", "Miller": "mlr", "ripgrep": "rg", "Python": PYTHON}
PEERS |= {name: name for name in ("xxd", "jq", "zstd", "xz")}


def output_of(*command: str) -> str:
    return subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)


def version_of(program: str) -> str:
    return str(re.findall(r"\d+(?:[.-]\d+)+", output_of(program, "--version"))[0])


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run report", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only test the benchmarks, and write to build/")
    quick = parser.parse_args().quick
    folder = compare.BUILD if quick else ROOT / "docs"
    if quick:
        os.environ["UNTWIST_BENCH_SMALL"] = "1"

    machine = json.loads(subprocess.check_output([compare.BUILD / "untwist", "bench", "rot13", "--json"]))
    if machine["busy"] and not quick:
        raise SystemExit("the page was not rewritten, because the machine is too busy")
    versions = (f"{name} {version_of(program)}" for name, program in PEERS.items())
    polars = output_of(PYTHON, "-c", "import polars; print(polars.__version__)").strip()
    facts = {
        "processor": f"{machine['cpu']}, {max(row['threads'] for row in machine['results'])} cores",
        "instruction set": machine["simd"],
        "compiler": machine["compiler"],
        "other programs": ", ".join([*versions, f"Polars {polars}"]),
    }
    tables = {"machine": table(["part", "version"], facts.items())}

    sizes = ["--mib=1", "--runs=1"] if quick else []
    tables |= compare.tables(compare.make_parser().parse_args([f"--chart={folder}/throughput.svg", *sizes]))
    tables |= suites.tables(machine["simd"], 0 if quick else 0.2)
    counts = ["--count=1000", "--runs=1"] if quick else []
    lists = output_of(PYTHON, "-B", str(ROOT / "bench/lists.py"), *counts)
    tables["lists"], tables["keys"] = lists.strip().split("\n\n")
    tables["columns"] = output_of(PYTHON, "-B", str(ROOT / "bench/columns.py"), *counts).strip()

    (folder / "performance.md").write_text(with_tables((ROOT / "docs/performance.md").read_text(), tables))


if __name__ == "__main__":
    main()
