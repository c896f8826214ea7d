"""Runs `crack auto` on the seeded corpus, prints its rates, and fails if one is too low.

An answer is right if every byte is. At most one answer in 200 may be wrong and still have status 0.
"""

import argparse
import math
import os
import re
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import corpus
from ciphers import rng

OUTCOMES = ("sure", "doubted", "misled", "wrong")


def crack(command, text):
    return subprocess.run([command, "crack", "auto", "-j", "1"], input=text + "\n", capture_output=True,
                          encoding="utf-8", errors="replace")


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def count_outcomes(name, options):
    rng.seed(f"{options.seed} {name}")
    trials = [corpus.KINDS[name].make() for _ in range(options.trials)]
    counts = dict.fromkeys(OUTCOMES, 0)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for (_, plain), got in zip(trials, pool.map(lambda trial: crack(options.command, trial[0]), trials)):
            if got.returncode not in (0, 1):
                sys.exit(f"{name}: status {got.returncode}: {got.stderr}")
            outcome = OUTCOMES[2 * (got.stdout != plain + "\n") + got.returncode]
            counts[outcome] += 1
            if outcome in options.show:
                start = max(len(os.path.commonprefix([plain, got.stdout])) - 60, 0) if outcome != "doubted" else 0
                print(f"{outcome}: {plain[start:start + 150]!r}\n{got.stdout[start:start + 150]!r}\n{got.stderr}")
    return counts


def reaches(count, trials, share):
    """Whether `count` is within three standard deviations of the expected share, or above it."""
    return count >= trials * share - 3 * math.sqrt(trials * share * (1 - share))


def main():
    parser = argparse.ArgumentParser(prog="tests/run-accuracy", description=__doc__)
    parser.add_argument("--texts", required=True, help="the directory in which the packages are unpacked")
    parser.add_argument("--command", default="build/untwist")
    parser.add_argument("--trials", type=int, default=200, help="the number of inputs of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="a regular expression for the kinds to run")
    parser.add_argument("--show", choices=OUTCOMES, nargs="+", default=[], help="print such trials too")
    options = parser.parse_args()
    corpus.load(options.texts)

    names = [name for name in corpus.KINDS if re.search(options.only, name)]
    trials, misled, failures = options.trials, 0, []
    print("| input | right | right with status 0 | wrong with status 0 | CPU seconds |\n|---|---|---|---|---|")
    for name in names:
        start = cpu_seconds()
        counts = count_outcomes(name, options)
        right, kind = counts["sure"] + counts["doubted"], corpus.KINDS[name]
        shares = (f"{count / trials:.0%}" for count in (right, counts["sure"]))
        seconds = f"{(cpu_seconds() - start) / trials:.2f}"
        print("|", " | ".join([name, *shares, str(counts["misled"]), seconds]), "|", flush=True)
        misled += counts["misled"]
        if not (reaches(right, trials, kind.right) and reaches(counts["sure"], trials, kind.sure)
                and reaches(trials - counts["misled"], trials, 0.995)):
            failures.append(name)
    if misled > max(1, len(names) * trials / 200):
        failures.append(f"{misled} wrong answers have status 0")
    sys.exit("too low: " + "; ".join(failures) if failures else 0)


if __name__ == "__main__":
    main()
