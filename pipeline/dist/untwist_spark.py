#!/usr/bin/env python3
"""Decodes on a Spark cluster, by sending text through the untwist command on each executor.

The results are the part files of OUTPUT, in name order. The options are those of `untwist decode`
that choose a cipher and key.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO, Any, NoReturn

KEY_OPTIONS = ("key", "pairs", "alphabet", "advance", "restart", "inverted", "unit", "move", "lang")
FLAGS = ("strict", "concatenated")
USAGE_ERROR = 2
UNREADABLE = "Spark reads no path with a comma or a colon, nor a name that starts with _ or .; rename it"


def command_for(options: argparse.Namespace) -> list[str]:
    given = vars(options)
    values = [f"--{name}={given[name]}" for name in KEY_OPTIONS if given[name] is not None]
    flags = [f"--{name}" for name in FLAGS if given[name]]
    return [options.untwist, "decode", options.cipher, "--threads=1", *values, *flags]


def through(command: list[str], pieces: Iterable[bytes], name: str) -> Iterator[bytes]:
    """Yields the command's lines for the input `pieces`. Raises its diagnostics if it fails."""
    failures: list[BaseException] = []

    def feed(pipe: IO[bytes]) -> None:
        # A command that stops reading early gives its reason itself.
        with suppress(BrokenPipeError), pipe:
            try:
                pipe.writelines(pieces)
            except BrokenPipeError:
                raise
            except BaseException as failure:
                failures.append(failure)

    with tempfile.TemporaryFile() as errors:
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors) as process:
            assert process.stdout is not None
            feeder = threading.Thread(target=feed, args=(process.stdin,), daemon=True)
            feeder.start()
            yield from (line[:-1] for line in process.stdout)
            feeder.join()
        errors.seek(0)
        said = errors.read().decode(errors="replace").replace("<stdin>", name)
    if failures:
        raise failures[0]
    if process.returncode != 0:
        raise RuntimeError(f"untwist ended with status {process.returncode} on {name}\n{said}")
    sys.stderr.write(said)


def check_on_executor(context: Any, command: list[str], advice: str = "") -> None:
    """Ends the job if the command refuses its options. The driver need not have the command."""

    def refusal(_: int) -> str:
        done = subprocess.run(command, input="", capture_output=True, errors="replace")
        return done.stderr.strip() if done.returncode == USAGE_ERROR else ""

    if said := context.parallelize([0], 1).map(refusal).first():
        refuse(said + advice)


def refuse(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(USAGE_ERROR)


def walk_local(path: str) -> Iterator[str]:
    """Hadoop would follow every link, and cannot list a name with a colon."""
    for entry in sorted(os.scandir(path), key=lambda entry: os.fsencode(entry.name)):
        if entry.name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from walk_local(entry.path)
        elif entry.is_file():
            yield entry.path
        elif not os.path.exists(entry.path):
            refuse(f"{entry.path}: cannot open: a link to nothing")
        else:
            what = "a link to a directory" if entry.is_dir() else "not a regular file"
            print(f"{entry.path}: warning: skipped: {what}", file=sys.stderr)


def list_files(context: Any, path: str) -> list[str]:
    """The files at `path` in the order in which untwist walks them, on any Hadoop file system."""
    if ":" in path and os.path.exists(path):
        refuse(f"{path}: {UNREADABLE}")  # Hadoop would take it for a file system's name.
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
    """Spark takes a path as a list of globs. This one matches `file` alone."""
    path = re.sub("^[^:/]+:(//[^/]*)?", "", file)
    if "," in file or ":" in path or os.path.basename(path).startswith(("_", ".")):
        refuse(f"{file}: {UNREADABLE}")
    return "".join("\\" + char if char in "\\*?[]{}" else char for char in file)


def decode_whole(context: Any, file: str, command: list[str]) -> Any:
    contents = context.binaryFiles(as_pattern(file), 1).values()
    return contents.mapPartitions(lambda pieces: through(command, pieces, file))


def decode_split(context: Any, file: str, command: list[str], partitions: int) -> Any:
    def decode(index: int, lines: Iterable[bytes]) -> Iterator[bytes]:
        return through(command, (checked(line) + b"\n" for line in lines), f"{file} (part {index})")

    def checked(line: bytes) -> bytes:
        # Spark hands on UTF-16 and archives that it does not know as broken lines.
        if b"\0" in line or "\ufffd".encode() in line:
            raise RuntimeError(f"{file} is not plain UTF-8, so it cannot be split; use --whole-files")
        return line

    if file.endswith((".zst", ".xz")):
        refuse(f"{file}: Spark cannot unpack this; use --whole-files")
    lines = context.textFile(as_pattern(file), partitions, use_unicode=False)
    return lines.mapPartitionsWithIndex(decode)


def save(context: Any, lines: Any, folder: str) -> None:
    """Writes the bytes as they are. `saveAsTextFile` would turn what is not UTF-8 into U+FFFD."""
    from pyspark.sql import SparkSession  # type: ignore[import-not-found]

    table = SparkSession(context).createDataFrame(lines.map(lambda line: (line,)), "line binary")
    table.select(table.line.cast("string")).write.text(folder)

    # A table's parts have a random word after their number.
    path = context._jvm.org.apache.hadoop.fs.Path
    system = path(folder).getFileSystem(context._jsc.hadoopConfiguration())
    for status in system.listStatus(path(folder)):
        if part := re.match("part-[0-9]+", status.getPath().getName()):
            if not system.rename(status.getPath(), path(folder, part[0])):
                raise RuntimeError(f"{status.getPath()} cannot be renamed to {part[0]}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cipher")
    parser.add_argument("input", nargs="+", help="files or directories")
    parser.add_argument("--output", required=True, help="a directory that does not exist yet")
    parser.add_argument("--whole-files", action="store_true", help="one task for each file")
    parser.add_argument("--partitions", type=int, default=2, help="at least so many for each file")
    parser.add_argument("--untwist", default="untwist", help="the command on the executors")
    parser.add_argument("-k", "--key")
    for name in KEY_OPTIONS[1:]:
        parser.add_argument(f"--{name}")
    for name in FLAGS:
        parser.add_argument(f"--{name}", action="store_true")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    command = command_for(options)

    from pyspark import SparkContext  # type: ignore[import-not-found]

    with SparkContext(appName="untwist") as context:
        check_on_executor(context, command)
        if not options.whole_files:
            check_on_executor(context, [*command, "--fragment"], "; use --whole-files")
        files = [file for path in options.input for file in list_files(context, path)]
        results = [
            decode_whole(context, file, command)
            if options.whole_files
            else decode_split(context, file, command, options.partitions)
            for file in files
        ]
        save(context, context.union(results or [context.emptyRDD()]), options.output)


if __name__ == "__main__":
    main()
