"""Runs the built command as a user would. Every test runs in its own empty directory."""

import os
import re
import select
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("UNTWIST_BUILD", ROOT / "build"))
SANITIZED = bool(os.environ.get("UNTWIST_SANITIZE"))
TIMEOUT = 60
# `bench` may print this whenever other tests run at the same time.
BUSY_WARNING = re.compile(r"untwist: warning: the machine is too busy .*\n")


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def write(path, data, mode="wb"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with open(path, mode) as file:
        file.write(as_bytes(data))


def tree(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_text() for path in files}


def command(args):
    return [str(BUILD / "untwist"), *(args.split() if isinstance(args, str) else args)]


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, ROOT)
        os.chdir(folder.name)

    def untwist(self, args, stdin="", **more):
        return subprocess.run(
            command(args), input=as_bytes(stdin), capture_output=True, timeout=TIMEOUT, **more
        )

    def expect(self, args, stdin="", out="", status=0, says=r"\A\Z", **more):
        got = self.untwist(args, stdin, **more)
        self.assertRegex(got.stderr.decode(), says)
        self.assertEqual(got.returncode, status)
        self.assertTrue(got.stdout == as_bytes(out), f"{len(got.stdout)} bytes: {got.stdout[:200]}")

    def start(self, args, **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(command(args), bufsize=0, **pipes | streams)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def read_until(self, fd, done):
        got = b""
        while not done(got):
            self.assertTrue(select.select([fd], [], [], TIMEOUT)[0], f"only {got} came")
            got += (more := os.read(fd, 1))
            self.assertTrue(more, f"it ended after {got}")
        return got.decode()

    def arrives(self, process, text):
        got = self.read_until(process.stdout.fileno(), lambda got: len(got) == len(text))
        self.assertEqual(got, text)

    def says(self, process, pattern):
        line = self.read_until(process.stderr.fileno(), lambda got: got.endswith(b"\n"))
        self.assertRegex(line, pattern)

    def wait_for(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.001)
