"""Runs the Google Benchmark suites, and arranges their results in tables."""

import json
import subprocess
from collections.abc import Callable

from compare import BUILD
from jobs import CONTEST_CIPHERS, SHAPES
from markdown import rounded, table

Results = dict[str, dict[str, float]]


def run(pattern: str, seconds: float) -> Results:
    """Returns the median counters of each benchmark that matches, by its name and arguments."""
    options = {"filter": pattern, "min_time": seconds, "repetitions": 3 if seconds else 2, "format": "json"}
    options |= {"enable_random_interleaving": "true", "report_aggregates_only": "true"}
    flags = [f"--benchmark_{name}={value}" for name, value in options.items()]
    report = json.loads(subprocess.check_output([BUILD / "bench/benchmarks", *flags]))
    return {
        result["run_name"].split("/iterations:")[0].removesuffix("/real_time"): result
        for result in report["benchmarks"]
        if result["aggregate_name"] == "median"
    }


def grid(corner: str, rows: dict[str, str], columns: dict[str, str], cell: Callable[[str, str], str]) -> str:
    """`rows` and `columns` map the arguments of `cell` to their headings."""
    body = ([heading, *(cell(row, column) for column in columns)] for row, heading in rows.items())
    return table([corner, *columns.values()], body)


def as_code(*names: str) -> dict[str, str]:
    return {name: f"`{name}`" for name in names}


def slow_cases(results: Results) -> str:
    def cell(cipher: str, change: str) -> str:
        suite = "checks" if change in ("strict", "bad") else "cliff"
        ratios = []
        for shape in SHAPES:
            changed, clean = (results.get(f"{suite}/{cipher}/{shape}/{name}") for name in (change, "clean"))
            ratios.append(rounded(clean["records"] / changed["records"]) if changed and clean else "-")
        return "" if ratios == ["-", "-"] else ", ".join(ratios)

    changes = {"crlf": "CRLF", "non_ascii": "1% not ASCII", "long_key": "key of 1,000 letters"}
    changes |= {"strict": "`--strict`", "bad": "every record bad"}
    return grid("cipher", as_code(*CONTEST_CIPHERS, "vigenere"), changes, cell)


def twist_lengths(results: Results) -> str:
    ranges = [name.removeprefix("twist/decode/") for name in results if name.startswith("twist/decode/")]
    bounds = sorted(tuple(map(int, name.split("/"))) for name in ranges)
    counters = {"median_gb_s": "GB/s on one core", "median_over_plain": "time relative to the scalar loop"}
    counters |= {"worst_over_plain": "the same in the worst case"}
    return grid(
        "characters",
        {f"{first}/{last}": f"{first:,} to {last:,}" for first, last in bounds},
        counters,
        lambda row, name: ", ".join(rounded(results[f"twist/{to}/{row}"][name]) for to in ("decode", "encode")),
    )


def process(results: Results) -> str:
    def figure(name: str, counter: str, divisor: float = 1) -> str:
        return rounded(results[f"process/{name}"][counter] / divisor)

    def stream(name: str) -> str:
        return f"{figure(name, 'real_time', 1e6)} s, {figure(name, 'peak_mib')} MiB resident"

    rows = {
        "start, one record, and exit": f"{figure('start_up', 'real_time', 1e3)} ms",
        "latency from input line to output line, median": f"{figure('latency', 'p50_us')} µs",
        "the same at the 99th percentile": f"{figure('latency', 'p99_us')} µs",
        "CPU time in an idle second": f"{figure('idle', 'cpu_us')} µs",
        "512 MiB of long lines": stream("stream/mib:512/line_kib:19"),
        "5 GiB of long lines": stream("stream/mib:5120/line_kib:19"),
        "1 GiB of lines of 100 MiB": stream("stream/mib:1024/line_kib:102400"),
        "one wrapped message of 512 MiB, with `decode base64`": stream("wrapped_base64"),
    }
    return table(["measurement", "result"], rows.items())


def tables(simd: str, seconds: float) -> dict[str, str]:
    """`seconds` is the least time for which each benchmark runs."""
    suites = "cliff|checks|alphabet|twist|gen|process|serial|crack|scan"
    results = run(f"^({suites})/|^kernel/(memcpy|.*/{simd}/)", seconds)

    def figure(name: str, counter: str, divisor: float = 1) -> Callable[[str, str], str]:
        return lambda row, column: rounded(results[name.format(row, column)][counter] / divisor)

    def microseconds(kernel: str, shape: str) -> str:
        name = kernel if kernel == "memcpy" else f"{kernel}/{shape}/{simd}"
        return rounded(results[f"kernel/{name}"]["real_time"])

    shapes = {shape: f"{shape} lines" for shape in SHAPES}
    contest = as_code(*CONTEST_CIPHERS)
    scripts = {"ascii": "ASCII", "cyrillic": "Cyrillic", "mixed": "mixed byte lengths, as with `ñ`"}
    replacing = as_code("caesar", "vigenere", "autokey")
    kernels = as_code("memcpy") | {"scan": "finding the line endings"} | as_code("caesar", "vigenere") | contest
    ordered = as_code("jayviru", "affine53", "vigenere")
    cracked = as_code("caesar", "twist", "affine53") | {"vigenere": "`vigenere`, with a key of five letters"}
    cracked |= {"auto-plain": "`auto`, on plain lines", "auto-simple": "`auto`, on the simple ciphers"}
    scans = {"rare": "one in 2,000", "rare/word": "one in 2,000, with `--find password`", "every-line": "all"}
    return {
        "slow cases": slow_cases(results),
        "alphabets": grid("GB/s", scripts, replacing, figure("alphabet/{}/{}", "bytes_per_second", 1e9)),
        "kernels": grid("microseconds", kernels, shapes, microseconds),
        "twist": twist_lengths(results),
        "generating": grid("MB/s", contest, shapes, figure("gen/{}/{}", "bytes_per_second", 1e6)),
        "process": process(results),
        "sequential": grid("% of the work", ordered, shapes, figure("serial/{}/{}", "serial_percent")),
        "cracking lines": grid("cipher", cracked, {"": "lines a second"}, figure("crack/{}", "records")),
        "cracking streams": grid(
            "GB/s",
            as_code("caesar", "vigenere"),
            as_code("decode", "crack"),
            figure("crack/stream/{}/{}", "bytes_per_second", 1e9),
        ),
        "scanning": grid("lines with a find", scans, {"": "MB/s"}, figure("scan/{}", "bytes_per_second", 1e6)),
    }
