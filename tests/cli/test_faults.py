"""Tests that each injected fault results in either the correct output or a clear error."""

import fcntl
import gzip
import os
import random
import resource
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import BUILD, SANITIZED, CommandTest, tree, write

LINES = 60_000


def faulty(fault, **more):
    library = str(BUILD / "tests/libfaults.so")
    return {"env": os.environ | {"LD_PRELOAD": library, "FAULT": fault, "FAULT_FILE": "in"} | more}


def limited(kind, limit):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (limit, limit))}


class Faults(CommandTest):
    def setUp(self):
        super().setUp()
        self.text, self.plain = "nopqrst\n" * LINES, "abcdefg\n" * LINES
        write("in", self.text)

    def test_short_and_interrupted_calls(self):
        write("in.gz", gzip.compress(self.text.encode(), 0))
        self.expect("decode rot13 --chunk-size 9K in - in.gz", self.text, self.plain * 3, **faulty("flaky"))
        self.expect("decode rot13 in -O out", **faulty("flaky"))
        self.assertTrue(tree("out") == {"in": self.plain})

    def test_a_faulty_result_is_marked_without_extended_attributes(self):
        write("in", "2 ab\n")
        self.expect("decode twist in -O out", status=1, says="in:1", **faulty("xattr"))
        self.assertEqual(os.stat("out/in").st_mtime, 0)
        self.expect("decode twist in -O out --skip-existing", status=1, says="in:1")

    def test_read_error_midway(self):
        write("next", "nop\n")
        for size in ("7K", "1M"):
            out, says = self.plain[:100_000] + "abc\n", "in:12501: .*Input/output error"
            self.expect(f"decode rot13 --chunk-size {size} in next", "", out, 2, says, **faulty("eio"))

    def test_no_output_is_replaced_after_a_failed_call(self):
        write("out/in", "old\n")
        for fault, says in dict(enospc="space", close="write", rename="rename", fsync="sync").items():
            for args in ("-O out", "-o out/in"):
                self.expect(f"decode rot13 in --sync {args}", "", "", 2, f"out/in.*{says}", **faulty(fault))
                self.assertEqual(tree("out"), {"in": "old\n"})

    def test_a_descriptor_is_synced_too(self):
        with open("out", "wb") as file:
            args = f"decode rot13 in --sync -o /dev/fd/{file.fileno()}"
            self.expect(args, status=2, says="cannot sync", pass_fds=[file.fileno()], **faulty("fsync"))

    def test_another_run_removes_a_temporary_file_before_it_is_locked(self):
        self.expect("decode rot13 in -O out", **faulty("swept"))
        self.assertTrue(tree("out") == {"in": self.plain})

    def test_a_resume_leaves_the_files_of_a_running_job(self):
        os.mkdir("out")
        process = self.start("decode rot13 -o out/slow")
        self.wait_for(lambda: os.listdir("out"))
        self.expect("decode rot13 in -O out --skip-existing", says="skipped 0")
        process.communicate(b"nop\n")
        self.assertEqual(Path("out/slow").read_text(), "abc\n")

    def test_file_size_limit(self):
        self.expect("decode rot13 in -O o", "", "", 2, "too large", **limited(resource.RLIMIT_FSIZE, 999))
        self.assertEqual(tree("o"), {})

    def test_a_file_that_grows(self):
        write("in", "no", "ab")
        self.expect("decode rot13 --chunk-size 4K in", out=self.plain + "abc\n", **faulty("grow"))

    def test_a_file_that_shrinks(self):
        out = self.plain[:100_000]
        self.expect("decode rot13 -j1 --chunk-size 4K in", "", out, 2, "shrank", **faulty("shrink"))

    def test_a_file_that_vanishes(self):
        process = self.start("decode rot13 - in")
        process.stdin.write(b"nop\n")
        self.arrives(process, "abc\n")
        os.remove("in")
        process.stdin.close()
        self.says(process, "in: cannot open")
        self.assertEqual(process.wait(), 2)

    def test_a_file_under_a_lease_is_waited_for(self):
        self.addCleanup(signal.signal, signal.SIGIO, signal.signal(signal.SIGIO, signal.SIG_IGN))
        with open("in", "r+") as held:
            fcntl.fcntl(held, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            process = self.start("decode rot13 in")
            self.wait_for(lambda: fcntl.fcntl(held, fcntl.F_GETLEASE) != fcntl.F_WRLCK)
        self.assertTrue(process.communicate() == (self.plain.encode(), b""))

    def test_unreadable_as_another_user(self):
        for name in ("d/a", "d/b/c", "d/c"):
            write(name, "nop\n")
        os.chmod(".", 0o755)
        for name in ("d/a", "d/b"):
            os.chmod(name, 0)
        user = {"user": 65534} if os.geteuid() == 0 else {}
        program = shutil.copy(BUILD / "untwist", "./untwist")
        says = "d/a: .*denied\n.*d/b/: .*denied"
        self.expect("decode rot13 d", "", "abc\n", 2, says, executable=program, **user)

    def test_few_descriptors(self):
        for i in range(100):
            write(f"d/{i}", gzip.compress(b"nop\n" * 5000))
        self.expect("decode rot13 d -O out -j 16", **limited(resource.RLIMIT_NOFILE, 20))
        self.assertEqual(list(tree("out").values()), ["abc\n" * 5000] * 100)

    @unittest.skipIf(SANITIZED, "the runtime needs descriptors and threads of its own")
    def test_too_few_descriptors_or_threads_are_named(self):
        for limit in range(4, 11):
            says = r"\Auntwist: [^:]*(: cannot open)?: Too many open files; raise .* 'ulimit -n'\n\Z"
            self.expect("decode rot13 in", status=2, says=says, **limited(resource.RLIMIT_NOFILE, limit))
        for count in "01":
            says = "cannot start a thread.*ulimit -u"
            self.expect("decode rot13 in", status=2, says=says, **faulty("threads", FAULT_THREADS=count))
        self.expect("decode rot13 in", out=self.plain, **faulty("threads", FAULT_THREADS="2"))

    def test_a_decompression_bomb_without_a_line_ending(self):
        bomb = gzip.compress(b"nop\n") + gzip.compress(b"n" * (1 << 24)) * 500
        self.expect("decode rot13 --max-line 20M", bomb, "abc\n", 2, ":2: .*--max-line")
        if not SANITIZED:  # Sanitizers reserve more address space than any cap allows.
            cap = limited(resource.RLIMIT_AS, 400 << 20)
            self.expect("decode rot13 --max-line 9G", bomb, "abc\n", 2, ":2: .*memory", **cap)

    @unittest.skipIf(SANITIZED, "the runtime's own memory would be measured")
    def test_a_stalled_reader_stalls_the_input(self):
        process = self.start("decode rot13 -j 2")
        os.set_blocking(process.stdin.fileno(), False)
        sent, refusals = 0, 0
        while refusals < 100 and sent < 1 << 28:
            count = process.stdin.write(self.text.encode())
            sent, refusals = sent + (count or 0), 0 if count else refusals + 1
            time.sleep(0 if count else 0.002)
        self.assertLess(sent, 32 << 20)

    def test_kills_at_random_moments_and_a_resume(self):
        expected = {f"{i % 3}/{i}": "abc\n" * (i * 4000) for i in range(8)}
        for name, text in expected.items():
            write(f"d/{name}", text.replace("abc", "nop"))
        batch, rng = "decode rot13 d -O out --chunk-size 4K --skip-existing", random.Random(1)
        started = time.monotonic()
        self.expect(batch, says="skipped 0")
        duration = time.monotonic() - started
        for _ in range(20 if SANITIZED else 200):
            shutil.rmtree("out")
            with self.start(batch, stderr=subprocess.DEVNULL) as process:
                time.sleep(rng.uniform(0, duration))
                process.kill()
            for name, text in tree("out").items():
                self.assertTrue(Path(name).name.startswith(".") or text == expected[name], name)
            self.expect(batch, says="skipped")
            self.assertTrue(tree("out") == expected)
