"""Times untwist and other programs in turn on the same files, and prints tables of the results."""

import argparse
import contextlib
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import jobs
from markdown import rounded, table
from svg import COLOURS, Chart

BUILD = Path(__file__).resolve().parents[1] / "build"


@dataclass
class Timing:
    job: jobs.Job
    gigabytes: float
    rounds: list[dict[str, float]]  # Each round has the seconds that each program took.

    def rate(self, program: str) -> float:
        return self.gigabytes / statistics.median(each[program] for each in self.rounds)

    def ratio(self, program: str, other: str) -> str:
        return rounded(statistics.median(each[program] / each[other] for each in self.rounds))


def seconds(command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, shell=True, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def measure(job: jobs.Job, size: int, options: argparse.Namespace) -> Timing:
    commands = {"untwist": f"untwist {job.arguments} --simd {options.simd} in", **job.references}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        job.prepare(size)
        jobs.shell(f"{commands['untwist']} | cmp - out")
        if job.peer:
            commands["peer"] = f"{job.peer} <in"
            jobs.shell(f"{commands['peer']} | cmp - {job.peer_result}")
        rounds = [{name: seconds(command) for name, command in commands.items()} for _ in range(options.runs)]
        return Timing(job, os.path.getsize(job.measured) / 1e9, rounds)


def draw(timings: list[Timing], names: dict[str, str], path: Path) -> None:
    chart = Chart(720, 70 + 76 * len(timings), "GB/s from a cached file; longer is faster")
    scale = 520 / max(timing.rate(program) for timing in timings for program in names)
    for i, name in enumerate(names.values()):
        chart.key(140 + 100 * i, 48, name, COLOURS[i])
    for row, timing in enumerate(timings):
        chart.text(130, 100 + 76 * row, timing.job.subject, "end")
        for i, rate in enumerate(map(timing.rate, names)):
            y = 66 + 76 * row + 15 * i
            chart.box(140, y, rate * scale, 13, COLOURS[i])
            chart.text(145 + rate * scale, y + 11, rounded(rate))
    chart.save(path)


def contest_table(options: argparse.Namespace) -> str:
    names = {"untwist": "untwist", "cat": "cat", "tr": "tr", "peer": "getline"}
    timings = [measure(job, options.mib << 20, options) for job in jobs.CONTEST]
    draw(timings, names, options.chart)
    rows = (
        [timing.job.subject, *(rounded(timing.rate(name)) for name in names), timing.ratio("untwist", "cat")]
        for timing in timings
    )
    return table(["GB/s", *names.values(), "time relative to `cat`"], rows)


def peer_table(chosen: list[jobs.Job], options: argparse.Namespace) -> str:
    """Uses half the size, because some of the other programs are slow."""
    rows = []
    for job in chosen:
        timing = measure(job, options.mib << 19, options)
        peer = [f"`{job.peer}`", rounded(timing.rate("peer"))] if job.peer else ["", ""]
        ratios = [timing.ratio("untwist", name) for name in job.references]
        subject = [f"`{job.arguments.removeprefix('decode ')}`", job.subject]
        rows.append([*subject, rounded(timing.rate("untwist")), *ratios, *peer])
    relative = [f"time relative to `{name}`" for name in chosen[0].references]
    return table(["`decode`", "input", "GB/s", *relative, "other program", "its GB/s"], rows)


def tables(options: argparse.Namespace) -> dict[str, str]:
    os.environ["PATH"] = f"{BUILD}:{BUILD / 'bench'}:{os.environ['PATH']}"
    return {
        "contest": contest_table(options),
        "ciphers": peer_table(jobs.CIPHERS, options),
        "fields": peer_table(jobs.FIELDS, options),
        "compressed": peer_table(jobs.COMPRESSED, options),
    }


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bench/run compare", description=__doc__)
    parser.add_argument("--mib", type=int, default=512, help="the size of an input, which is put under TMPDIR")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--simd", default="auto")
    parser.add_argument("--chart", type=Path, default=BUILD / "throughput.svg")
    return parser


if __name__ == "__main__":
    print(*tables(make_parser().parse_args()).values(), sep="\n\n")
