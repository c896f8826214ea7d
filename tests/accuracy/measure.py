"""Runs `crack auto` on the seeded corpus, prints its rates, and fails if one is too low.

An answer is right if every byte is. The rates must reach those in docs/cracking.md, give or take chance. At
most one answer in 200 may be wrong and still have status 0.
"""

import argparse
import math
import os
import re
import resource
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import repeat
from pathlib import Path

import corpus
from ciphers import rng

OUTCOMES = ("sure", "doubted", "misled", "wrong")


def crack(command, text):
    return subprocess.run([command, "crack", "auto", "-j", "1"], input=text + "\n", capture_output=True,
                          encoding="utf-8", errors="replace")


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def documented():
    """Returns the share that is right, the share with status 0 too, and the CPU seconds for each kind."""
    row = re.compile(r"^\| (.*) \| (\d+)% \| (\d+)% \| \d+ \| ([\d.]+) \|$", re.MULTILINE)
    rows = row.findall(Path("docs/cracking.md").read_text())
    return {name: (int(right) / 100, int(sure) / 100, float(seconds)) for name, right, sure, seconds in rows}


def show(outcome, plain, got):
    start = 0 if outcome == "doubted" else max(len(os.path.commonprefix([plain, got.stdout])) - 60, 0)
    print(f"{outcome}: {plain[start:start + 150]!r}\n{got.stdout[start:start + 150]!r}\n{got.stderr}")


def count_outcomes(name, count, options):
    """Returns how often each outcome occurs, and the CPU seconds of a trial."""
    start = cpu_seconds()
    rng.seed(f"{options.seed} {name}")
    trials = [corpus.KINDS[name]() for _ in range(count)]
    counts = dict.fromkeys(OUTCOMES, 0)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for (_, plain), got in zip(trials, pool.map(lambda trial: crack(options.command, trial[0]), trials)):
            if got.returncode not in (0, 1):
                sys.exit(f"{name}: status {got.returncode}: {got.stderr}")
            outcome = OUTCOMES[2 * (got.stdout != plain + "\n") + got.returncode]
            counts[outcome] += 1
            if outcome in options.show:
                show(outcome, plain, got)
    return counts, (cpu_seconds() - start) / count


def reaches(count, trials, share):
    """Whether `count` is within three standard deviations of the expected share, or above it."""
    return count >= trials * share - 3 * math.sqrt(trials * share * (1 - share))


def main():
    parser = argparse.ArgumentParser(prog="tests/run-accuracy", description=__doc__)
    parser.add_argument("--texts", required=True, help="the directory in which the packages are unpacked")
    parser.add_argument("--command", default="build/untwist")
    parser.add_argument("--trials", type=int, default=200, help="the number of inputs of each kind")
    parser.add_argument("--quick", action="store_true", help="spend about a second on each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="a regular expression for the kinds to run")
    parser.add_argument("--show", choices=OUTCOMES, nargs="+", default=[], help="print such trials too")
    options = parser.parse_args()

    names = [name for name in corpus.KINDS if re.search(options.only, name)]
    expected = documented()
    rates = [expected.get(name, (0, 0, 1)) for name in names]
    sizes = [min(math.ceil(1.5 / seconds), 30) if options.quick else options.trials for *_, seconds in rates]
    total, misled, failures = sum(sizes), 0, []
    print("| input | right | right with status 0 | wrong with status 0 | CPU seconds |\n|---|---|---|---|---|")
    # A slow kind has only one quick trial, so several kinds have to run at once to use all cores.
    pool = ProcessPoolExecutor(None if options.quick else 1, initializer=corpus.load, initargs=[options.texts])
    results = pool.map(count_outcomes, names, sizes, repeat(options))
    for name, trials, (least_right, least_sure, _), (counts, seconds) in zip(names, sizes, rates, results):
        right = counts["sure"] + counts["doubted"]
        shares = (f"{count / trials:.0%}" for count in (right, counts["sure"]))
        print("|", " | ".join([name, *shares, str(counts["misled"]), f"{seconds:.2f}"]), "|", flush=True)
        misled += counts["misled"]
        # The documented rates are estimates themselves, hence the margin.
        if not (name in expected and reaches(right, trials, 0.97 * least_right)
                and reaches(counts["sure"], trials, 0.95 * least_sure)
                and reaches(trials - counts["misled"], trials, 0.995)):
            failures.append(name)
    if misled > max(1, total / 200):
        failures.append(f"{misled} wrong answers have status 0")
    sys.exit("too low, or not documented: " + "; ".join(failures) if failures else 0)


if __name__ == "__main__":
    main()
