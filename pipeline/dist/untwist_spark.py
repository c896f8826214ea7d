#!/usr/bin/env python3
"""Decodes, encodes, cracks or scans on a Spark cluster, by sending text through untwist on each executor.

The results are the part files of OUTPUT, in name order. Besides the options below, it takes untwist's
own options for keys, recipes, searches, contest input and fields; see 'untwist decode --help'.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any, NoReturn

COMMANDS = ("decode", "encode", "crack", "scan")
# Spark does the reading and writing, so the options in these groups are not passed on.
SPARKS_GROUPS = ("options", "input", "output", "diagnostics", "tuning")
# These options are exceptions. They need a file's bytes exactly as they are stored.
FOR_WHOLE_FILES = ("--binary", "--exact")
MODEL = "--model="
FINDINGS = 1
USAGE_ERROR = 2
UNREADABLE = "Spark cannot read a path with a comma or a colon, or a name that starts with _ or .; rename it"


@dataclass(frozen=True)
class Command:
    words: list[str]

    def on_executor(self) -> list[str]:
        """Returns the arguments, with each model path replaced by that of the executor's copy."""
        from pyspark import SparkFiles  # type: ignore[import-not-found]

        return [
            MODEL + SparkFiles.get(word.removeprefix(MODEL)) if word.startswith(MODEL) else word
            for word in self.words
        ]

    def for_fragments(self) -> Command:
        return self if self.words[1] == "scan" else Command([*self.words, "--fragment"])

    def lists_finds(self) -> bool:
        return self.words[1] == "scan" and "--replace" not in self.words


class Reports:
    """A Spark accumulator for each task's status and diagnostics. A retried task counts once."""

    def zero(self, _: object) -> dict[str, tuple[int, str]]:
        return {}

    def addInPlace(self, all_so_far: dict[str, Any], more: dict[str, Any]) -> dict[str, Any]:
        all_so_far.update(more)
        return all_so_far


def through(command: Command, pieces: Iterable[bytes], name: str, reports: Any) -> Iterator[bytes]:
    """Pipes `pieces` through the command and yields its output lines.

    If the command fails, raises an error that contains its diagnostics.
    """
    failures: list[BaseException] = []

    def feed(pipe: IO[bytes]) -> None:
        # Ignore a broken pipe, because a command that stops reading early reports the reason.
        with suppress(BrokenPipeError), pipe:
            try:
                pipe.writelines(pieces)
            except BrokenPipeError:
                raise
            except BaseException as failure:
                failures.append(failure)

    with tempfile.TemporaryFile() as errors:
        pipe = subprocess.PIPE
        with subprocess.Popen(command.on_executor(), stdin=pipe, stdout=pipe, stderr=errors) as process:
            assert process.stdout is not None
            feeder = threading.Thread(target=feed, args=(process.stdin,), daemon=True)
            feeder.start()
            yield from (line.removesuffix(b"\n") for line in process.stdout)
            feeder.join()
        errors.seek(0)
        said = errors.read().decode(errors="replace").replace("<stdin>", name)
    if failures:
        raise failures[0]
    # Neither a doubtful line nor a partition without finds may fail the whole job.
    if process.returncode not in (0, FINDINGS if command.words[1] in ("crack", "scan") else 0):
        raise RuntimeError(f"untwist ended with status {process.returncode} on {name}\n{said}")
    reports.add({name: (process.returncode, said)})


def relocated(finds: Iterable[bytes], file: str, lines_before: int) -> Iterator[bytes]:
    """Gives each find of `scan` its place in the file, since the command saw only standard input."""
    name = file.removeprefix("file:")
    for find in finds:
        # What follows "<stdin>" is the name of a member, if the file is an archive.
        if in_json := re.match(rb'{"file":"<stdin>(.*?)","line":(\d+)', find):
            start = f'{{"file":{json.dumps(name)[:-1]}'.encode() + in_json[1]
            yield start + f'","line":{lines_before + int(in_json[2])}'.encode() + find[in_json.end():]
        elif place := re.match(rb"<stdin>(.*?):(\d+)(?=:\d+\t)", find):
            shown = name if name.isprintable() else repr(name)[1:-1]
            yield shown.encode() + place[1] + f":{lines_before + int(place[2])}".encode() + find[place.end():]
        else:
            raise RuntimeError(f"untwist scan wrote a line in an unexpected format: {find!r}")


def ask(context: Any, command: Command, advice: str = "") -> str:
    """Runs the command with empty input and returns its output.

    It runs on an executor, so untwist need not be installed on the driver.
    """

    def run(_: int) -> tuple[int, str, str]:
        try:
            done = subprocess.run(command.on_executor(), input="", capture_output=True, errors="replace")
        except OSError as error:
            return USAGE_ERROR, "", f"an executor cannot run untwist: {error}; give its path with --untwist"
        return done.returncode, done.stdout, done.stderr

    status, output, said = context.parallelize([0], 1).map(run).first()
    if status != 0 and not (status == FINDINGS and command.lists_finds()):
        refuse((said.strip() or f"untwist ended with status {status}") + advice)
    return str(output)


def refuse(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(USAGE_ERROR)


def walk_local(path: str) -> Iterator[str]:
    """Lists a local directory recursively.

    Hadoop's own listing would follow every link, and fails on a name that contains a colon.
    """
    for entry in sorted(os.scandir(path), key=lambda entry: os.fsencode(entry.name)):
        if entry.name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from walk_local(entry.path)
        elif entry.is_file():
            yield entry.path
        elif not os.path.exists(entry.path):
            refuse(f"{entry.path}: cannot open: a dangling symbolic link")
        else:
            what = "a link to a directory" if entry.is_dir() else "not a regular file"
            print(f"{entry.path}: warning: skipped: {what}", file=sys.stderr)


def list_files(context: Any, path: str) -> list[str]:
    """Lists the files at `path`, on any Hadoop file system, in the order that untwist uses."""
    if ":" in path and os.path.exists(path):
        refuse(f"{path}: {UNREADABLE}")  # Hadoop would parse the colon as a URI scheme.
    root = context._jvm.org.apache.hadoop.fs.Path(path)
    system = root.getFileSystem(context._jsc.hadoopConfiguration())
    top = system.getFileStatus(root)
    if top.isDirectory() and system.getUri().getScheme() == "file":
        return [f"file:{file}" for file in walk_local(top.getPath().toUri().getPath())]

    def walk(status: Any) -> Iterator[str]:
        if not status.isDirectory():
            yield status.getPath().toString()
            return
        entries = {entry.getPath().getName(): entry for entry in system.listStatus(status.getPath())}
        for name in sorted(entries, key=os.fsencode):
            if not name.startswith("."):
                yield from walk(entries[name])

    return list(walk(top))


def as_pattern(file: str) -> str:
    """Returns a pattern that matches only `file`, since Spark treats a path as a list of globs."""
    path = re.sub("^[^:/]+:(//[^/]*)?", "", file)
    if "," in file or ":" in path or os.path.basename(path).startswith(("_", ".")):
        refuse(f"{file}: {UNREADABLE}")
    return "".join("\\" + char if char in "\\*?[]{}" else char for char in file)


def map_whole(context: Any, file: str, command: Command, reports: Any) -> Any:
    contents = context.binaryFiles(as_pattern(file), 1).values()
    results = contents.mapPartitions(lambda pieces: through(command, pieces, file, reports))
    return results.mapPartitions(lambda finds: relocated(finds, file, 0)) if command.lists_finds() else results


def map_split(context: Any, file: str, command: Command, reports: Any, partitions: int) -> Any:
    def map_part(index: int, lines: Iterable[bytes]) -> Iterator[bytes]:
        return through(command, (checked(line) + b"\n" for line in lines), f"{file} (part {index:05})", reports)

    def checked(line: bytes) -> bytes:
        # Spark passes on UTF-16 text and unknown compression formats as corrupt lines.
        if b"\0" in line or "\ufffd".encode() in line:
            raise RuntimeError(f"{file} has a NUL, a U+FFFD or bytes that are not UTF-8; use --whole-files")
        return line

    if file.endswith((".zst", ".xz")):
        refuse(f"{file}: Spark cannot decompress zstd or xz; use --whole-files")
    lines = context.textFile(as_pattern(file), partitions, use_unicode=False)
    results = lines.mapPartitionsWithIndex(map_part)
    if not command.lists_finds():
        return results
    counts = lines.mapPartitions(lambda part: [sum(1 for _ in part)]).collect()
    return results.mapPartitionsWithIndex(lambda index, finds: relocated(finds, file, sum(counts[:index])))


def save(context: Any, lines: Any, directory: str) -> None:
    """Writes the bytes unchanged. `saveAsTextFile` would replace invalid UTF-8 with U+FFFD."""
    from pyspark.sql import SparkSession  # type: ignore[import-not-found]

    table = SparkSession(context).createDataFrame(lines.map(lambda line: (line,)), "line binary")
    table.select(table.line.cast("string")).write.text(directory)

    # Remove the random suffix that a DataFrame's part files have after their number.
    path = context._jvm.org.apache.hadoop.fs.Path
    system = path(directory).getFileSystem(context._jsc.hadoopConfiguration())
    for status in system.listStatus(path(directory)):
        if part := re.match("part-[0-9]+", status.getPath().getName()):
            if not system.rename(status.getPath(), path(directory, part[0])):
                raise RuntimeError(f"{status.getPath()} cannot be renamed to {part[0]}")


def own_options() -> argparse.ArgumentParser:
    usage = """%(prog)s [decode|encode|crack] CIPHER [OPTIONS] INPUT... --output OUTPUT
       %(prog)s scan [OPTIONS] INPUT... --output OUTPUT"""
    parser = argparse.ArgumentParser(usage=usage, description=__doc__)
    parser.add_argument("--output", required=True, help="the directory for the results; it must not exist yet")
    parser.add_argument("--whole-files", action="store_true", help="give each task a whole file; do not split")
    parser.add_argument("--partitions", type=int, default=2, help="the minimum number of partitions per file")
    parser.add_argument("--untwist", help="the path of untwist on the executors (default: untwist)")
    return parser


def passed_options(context: Any, untwist: str, command: str) -> dict[tuple[str, ...], bool]:
    """Asks the executors' untwist for the names of each option, and whether it takes a value."""
    options: dict[tuple[str, ...], bool] = {}
    for option in map(json.loads, ask(context, Command([untwist, "--generate", "json"])).splitlines()):
        flag = "--" + option["name"]
        is_passed = option["group"].lower() not in SPARKS_GROUPS or flag in (*FOR_WHOLE_FILES, "--max-line")
        is_passed |= (command, flag) == ("scan", "--json")
        if option["command"] == command and is_passed:
            names = ("-" + option["letter"], flag) if "letter" in option else (flag,)
            options[names] = "value" in option
    return options


def with_values_attached(words: list[str], options: dict[tuple[str, ...], bool]) -> list[str]:
    """Writes each option as --name=value, since argparse takes a value such as -3,4 for an option."""
    flags = {name: names[-1] for names, takes_value in options.items() if takes_value for name in names}
    attached: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "--":
            return [*attached, word, *rest]
        value = next(rest, None) if word in flags else None
        attached.append(word if value is None else f"{flags[word]}={value}")
    return attached


class InOrder(argparse.Action):
    """Collects options in command-line order, which determines the recipe step of each."""

    def __call__(self, parser: Any, given: Any, value: Any, flag: str | None = None) -> None:
        name = self.option_strings[-1]
        given.options.append(name if self.nargs == 0 else f"{name}={value}")


def parse_arguments(context: Any, untwist: str, words: list[str]) -> tuple[Command, argparse.Namespace]:
    """Returns the command for the executors, and the job's own options and inputs."""
    name = words[0] if words and words[0] in COMMANDS else "decode"
    passed = passed_options(context, untwist, name)
    parser = own_options()
    if name != "scan":
        parser.add_argument("cipher")
    parser.add_argument("input", nargs="+")
    for names, takes_value in passed.items():
        parser.add_argument(*names, action=InOrder, nargs=None if takes_value else 0)
    words = with_values_attached(words[1:] if words[:1] == [name] else words, passed)
    job = parser.parse_args(words, argparse.Namespace(options=[]))
    if job.output == "-":
        refuse("--output takes the name of a directory, since Spark cannot write to standard output")
    options = [with_model_sent(context, option) for option in job.options]
    cipher = [] if name == "scan" else [job.cipher]
    return Command([untwist, name, *cipher, "--threads=1", *options]), job


def with_model_sent(context: Any, option: str) -> str:
    """Sends the file that a --model option names to the executors, which know it by its base name."""
    if not option.startswith(MODEL):
        return option
    context.addFile(option.removeprefix(MODEL))
    return MODEL + os.path.basename(option.removeprefix(MODEL))


def run_job(context: Any, command: Command, job: argparse.Namespace) -> int:
    ask(context, command)
    if not job.whole_files:
        if set(FOR_WHOLE_FILES) & set(command.words):
            refuse(f"{' and '.join(FOR_WHOLE_FILES)} need --whole-files")
        command = command.for_fragments()
        ask(context, command, "; use --whole-files")
        # Split on LF only, because the CR of a CRLF must be preserved when fields are selected.
        context._jsc.hadoopConfiguration().set("textinputformat.record.delimiter", "\n")
    reports = context.accumulator({}, Reports())
    results = [
        map_whole(context, file, command, reports)
        if job.whole_files
        else map_split(context, file, command, reports, job.partitions)
        for path in job.input
        for file in list_files(context, path)
    ]
    save(context, context.union(results or [context.emptyRDD()]), job.output)
    sys.stderr.writelines(said for _, (_, said) in sorted(reports.value.items()))
    statuses = [int(status) for status, _ in reports.value.values()]
    return min(statuses, default=FINDINGS) if command.lists_finds() else max(statuses, default=0)


def main() -> int:
    if "--help" in sys.argv or sys.argv[1:] in ([], ["-h"]):
        own_options().parse_args()  # This prints the help or the usage, and exits.
    # The other options can be parsed only after the command has said which of them take a value.
    locator = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    locator.add_argument("--untwist", default="untwist")
    located, words = locator.parse_known_args()

    from pyspark import SparkContext

    with SparkContext(appName="untwist") as context:
        return run_job(context, *parse_arguments(context, located.untwist, words))


if __name__ == "__main__":
    sys.exit(main())
