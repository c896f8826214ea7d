"""Tests `--follow` on directories, through every kind of rotation."""

import gzip
import lzma
import os
import random
import resource
import select
import shutil
import signal
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from harness import TIMEOUT, CommandTest, write


def append(path, text):
    write(path, text, "ab")


def compress(path, packer=gzip, suffix=".gz"):
    """Replaces a file as gzip does, and writes the compressed one in several pieces."""
    data = packer.compress(Path(path).read_bytes())
    with open(f"{path}{suffix}", "wb", buffering=0) as file:
        for piece in (data[:1], data[1:20], data[20:]):
            file.write(piece)
    shutil.copystat(path, f"{path}{suffix}")
    os.remove(path)


def descriptors(count):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (count, count))}


class DirectoryTest(CommandTest):
    def follow(self, args, first="a\n", **more):
        """Starts the command, and waits until it has read `d/first.log`."""
        write("d/first.log", "n\n")
        process = self.start(f"{args} -f d", **more)
        self.arrives(process, first)
        return process

    def is_all(self, process, last="m\n", errors=b""):
        """Checks that no more output comes before that of a line that is written now."""
        time.sleep(0.2)
        append("d/first.log", "z\n")
        self.arrives(process, last)
        process.terminate()
        self.assertEqual(process.communicate(), (b"", errors))

    @contextmanager
    def stopped(self, process):
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        yield
        process.send_signal(signal.SIGCONT)


class Appearing(DirectoryTest):
    def test_files_and_directories_that_appear(self):
        process = self.follow("decode rot13 -H", "d/first.log:a\n")
        write("d/x/y/new", "o\n")
        self.arrives(process, "d/x/y/new:b\n")
        write("outside/sub/old.gz", gzip.compress(b"p\r\n"))
        os.rename("outside", "d/moved")
        self.arrives(process, "d/moved/sub/old.gz:c\n")
        os.rename("d/x", "d/z")
        append("d/z/y/new", "q\n")
        self.arrives(process, "d/x/y/new:d\n")
        write("target", "r\n".encode("utf-16"))
        os.symlink("../target", "d/link")
        os.link("d/first.log", "d/second")
        self.arrives(process, "d/link:e\n")
        append("target", "s\n".encode("utf-16-le"))
        self.arrives(process, "d/link:f\n")
        self.is_all(process, "d/first.log:m\n")

    def test_the_selection_applies(self):
        write("d/first.log.1", "!\n")
        process = self.follow("decode rot13 --glob *.log --exclude old")
        for name in ("x.txt", ".x.log", "old/x.log", "other.log.1"):
            write(f"d/{name}", "!\n")
        compress("d/first.log.1")
        for temporary in ("d/x.tmp", "d/y.log.123"):
            write(temporary, "o\n")
            time.sleep(0.05)
            os.rename(temporary, f"{temporary}.log")
            self.arrives(process, "b\n")
        self.is_all(process)

    def test_each_file_has_its_own_key_position_and_unfinished_line(self):
        process = self.follow("encode vigenere -k abc", "n\n", **descriptors(20))
        for name, sent, due in (("x", "a", ""), ("y", "aa\na", "ab\n"), ("x", "\n", "a\n"), ("y", "\n", "c\n")):
            append(f"d/{name}", sent)
            self.arrives(process, due)
        self.is_all(process, "a\n")

    def test_files_with_the_same_content_are_all_read(self):
        process = self.follow("decode rot13")
        for name in ("copy.log", "sub/first.log", "part-1", "part-2", "other.gz", "two/first.log.gz"):
            write(f"d/{name}", gzip.compress(b"n\n") if name.endswith(".gz") else "n\n")
            self.arrives(process, "a\n")
        self.is_all(process)

    def test_new_leaves_out_what_was_there(self):
        write("d/a", "a\n" * 100_000)
        write("d/old.gz", gzip.compress(b"x\n"))
        os.mkfifo("d/z")
        process = self.start("encode vigenere -k abc --new -f d")
        self.says(process, "d/z: warning: skipped")
        append("d/a", "a\n")
        self.arrives(process, "b\n")
        write("d/a", "aaa\n")
        self.arrives(process, "abc\n")

    def test_a_refused_file_ends_no_other(self):
        process = self.follow("decode rot13")
        write("d/binary", "n\0\n")
        self.says(process, "d/binary:1: the input has a NUL")
        append("d/binary", "n\n")
        write("d/damaged.gz", gzip.compress(b"")[:10] + b"\xff" * 400)
        self.says(process, "d/damaged.gz: the gzip data")
        write("d/binary", "o\n")
        self.arrives(process, "b\n")
        self.is_all(process)

    def test_timeouts_work_for_each_file(self):
        process = self.follow("decode rot13 --csv-field 1")
        write("d/x", "n;n\n")
        self.arrives(process, "a;n\n")

    def test_a_busy_file_starves_no_other(self):
        write("d/busy", "nop\n" * 8_000_000)
        process = self.start("decode rot13 -f d")
        self.arrives(process, "abc\n")
        write("d/quiet", "qrs\n")
        got = b""
        while b"def" not in got:
            got += process.stdout.read(1 << 16)
        self.assertLess(len(got), 16_000_000)

    def test_beside_a_named_file_and_with_a_manifest(self):
        write("keys", "file,cipher,key\nfirst.log,rot13,\nlate,caesar,1\nnamed,caesar,2\n")
        write("named", "")
        process = self.follow("decode --manifest keys named")
        for name in ("d/late", "named"):
            append(name, "c\n")
            self.arrives(process, "b\n" if name == "d/late" else "a\n")
        process.stdout.close()
        self.assertEqual(process.wait(TIMEOUT), -signal.SIGPIPE)


class Rotation(DirectoryTest):
    def test_a_rotated_file_is_read_on_under_any_name(self):
        process = self.follow("decode rot13 --glob *.log")
        for old, new in (("d/x.log", "d/x.old"), ("d/y.log", "outside")):
            write(old, "o\n")
            self.arrives(process, "b\n")
            with open(old, "ab", buffering=0) as writer:
                os.rename(old, new)
                writer.write(b"p\n")
                self.arrives(process, "c\n")
        self.is_all(process)

    def test_a_file_that_is_moved_away_and_back_is_not_read_twice(self):
        process = self.follow("decode rot13")
        write("d/x", "o\np")
        self.arrives(process, "b\n")
        os.rename("d/x", "away")
        self.arrives(process, "\n")
        self.says(process, "rotated or truncated before it ended")
        append("away", "p\n")
        os.rename("away", "d/y")
        self.arrives(process, "cc\n")
        self.is_all(process)

    def test_unread_lines_are_taken_from_the_compressed_copy(self):
        for limit in (20, 1000):
            shutil.rmtree("d", ignore_errors=True)
            process = self.follow("encode vigenere -k abc --glob *.log", "n\n", **descriptors(limit))
            write("d/x.log", "a\na")
            self.arrives(process, "a\n")
            with self.stopped(process):
                for number, (rest, packer) in enumerate((("a\n", gzip), ("bb\n", lzma), ("cc\n", gzip))):
                    append("d/x.log", rest)
                    os.rename("d/x.log", f"d/x.log-{number}")
                    compress(f"d/x.log-{number}", packer, ".gz" if packer is gzip else ".xz")
                    time.sleep(0.02)
                write("d/x.log", "dd\n")
            self.arrives(process, "bc\nbc\ncd\nde\n")
            self.is_all(process, "a\n")

    def test_copytruncate(self):
        process = self.follow("decode rot13")
        write("d/x.log", "o\n")
        self.arrives(process, "b\n")
        for unread, new, due in (("p\n", "q\n", "c\nd\n"), ("", "r\n", "e\n"), ("s\n", "tt\n", "f\ngg\n")):
            with self.stopped(process):
                append("d/x.log", unread)
                shutil.copyfile("d/x.log", "d/x.log.1")
                write("d/x.log", new)
            self.arrives(process, due)
        self.is_all(process)

    def test_a_copy_that_appears_late_adds_only_what_is_new(self):
        process = self.follow("encode vigenere -k abc", "n\n")
        write("d/x.log", "a\naa")
        self.arrives(process, "a\n")
        os.remove("d/x.log")
        self.arrives(process, "\n")
        self.says(process, "d/x.log:2: .*rotated or truncated before it ended")
        write("d/x.log.1.gz", gzip.compress(b"a\naaa\n"))
        self.arrives(process, "bca\n")
        self.is_all(process, "a\n")

    def test_a_file_that_only_starts_like_a_copy_is_read_whole(self):
        process = self.follow("decode rot13")
        write("d/x.log", "n" * 2000 + "\no\n")
        self.arrives(process, "a" * 2000 + "\nb\n")
        with self.stopped(process):
            os.remove("d/x.log")
            write("d/x.log.1.gz", gzip.compress(b"n" * 2000 + b"\np\n"))
        self.arrives(process, "a" * 2000 + "\nc\n")
        self.is_all(process)

    def test_a_log_that_shares_a_banner_with_another_is_no_copy(self):
        process = self.follow("decode rot13")
        for name, line, due in (("d/access", "o\n", "b\n"), ("d/access-8080", "p\n", "c\n")):
            write(name, "n" * 2000 + "\n")
            time.sleep(0.05)
            append(name, line)
            self.arrives(process, "a" * 2000 + "\n" + due)
        self.is_all(process)

    def test_a_compressed_copy_may_have_its_number_before_the_extension(self):
        process = self.follow("decode rot13")
        write("d/x.log", "o\n")
        self.arrives(process, "b\n")
        write("d/x-2031-05-04.log.gz", gzip.compress(b"o\n"))
        os.remove("d/x.log")
        self.is_all(process)

    def test_a_deleted_file_is_read_to_its_end_and_then_closed(self):
        process = self.follow("decode rot13")
        write("d/x", "o\n")
        self.arrives(process, "b\n")
        with self.stopped(process):
            append("d/x", "p\n")
            os.remove("d/x")
            write("d/y", "q\n")
            os.remove("d/y")
        self.arrives(process, "c\n")
        self.says(process, "d/y: lines may have been lost")
        held = Path(f"/proc/{process.pid}/fd")
        self.wait_for(lambda: not any("deleted" in os.path.realpath(fd) for fd in held.iterdir()))
        self.is_all(process)

    def test_a_file_that_is_compressed_before_it_is_opened_is_no_loss(self):
        write("d/y.gz", gzip.compress(b""))
        process = self.follow("decode rot13", **descriptors(20))
        write("d/x.log", "o\n")
        self.arrives(process, "b\n")
        write("d/busy", "n\n" * 8_000_000)
        time.sleep(0.5)  # The output is full by now, so no file is opened for reading.
        append("d/x.log", "p\n")
        shutil.copyfile("d/x.log", "d/x.log.1")
        os.truncate("d/x.log", 0)
        write("d/y", "q\n")
        time.sleep(0.2)
        compress("d/x.log.1")
        os.remove("d/y")
        output = b""
        while len(output) < 16_000_002:
            output += process.stdout.read(1 << 20)
        self.assertEqual(output.replace(b"a\n", b""), b"c\n")
        self.says(process, "d/y: lines were lost")  # y.gz is older than y.
        self.is_all(process)

    def test_a_truncation_during_a_stall_is_reported(self):
        write("d/x", "n\n" * 8_000_000)
        process = self.start("decode rot13 -f d")
        self.arrives(process, "a\n")
        write("d/x", "")
        threading.Thread(target=process.stdout.readall, daemon=True).start()
        self.says(process, "d/x: lines were lost")


class Stress(DirectoryTest):
    """Numbered lines go into many logs, which are rotated at random. Each must come exactly once."""

    def start_logs(self, count, args="", **more):
        self.random = random.Random(count)
        self.written = [0] * count
        self.rotations = 0
        self.process = self.follow(f"decode rot13 {args}", **more)
        self.output = bytearray()

    def path(self, log):
        return f"d/{log % 7}/app{log}.log"

    def add_lines(self, log):
        first, self.written[log] = self.written[log], self.written[log] + self.random.randint(1, 60)
        append(self.path(log), "".join(f"ybt {log} {number}\n" for number in range(first, self.written[log])))

    def rotate(self, log):
        self.rotations += 1
        path, kind = self.path(log), self.random.choice(("rename", "compress", "copy", "copy and compress"))
        rotated = f"{path}.{self.rotations}"
        if kind.startswith("copy"):
            shutil.copyfile(path, rotated)
            os.truncate(path, 0)
        else:
            os.rename(path, rotated)
        if kind.endswith("compress"):
            compress(rotated)

    def work(self, steps, reads=True, rotation=0.1):
        for step in range(steps):
            self.add_lines(log := self.random.randrange(len(self.written)))
            if self.random.random() < rotation:
                self.rotate(log)
            if step % 10 == 0:
                time.sleep(0.001)
            while reads and select.select([self.process.stdout], [], [], 0)[0]:
                self.output += self.process.stdout.read(1 << 20)

    def check(self, in_order=False):
        while self.output.count(b"\n") < sum(self.written):
            if not select.select([self.process.stdout], [], [], TIMEOUT)[0]:
                break
            self.output += self.process.stdout.read(1 << 20)
        got = [[] for _ in self.written]
        for line in self.output.splitlines():
            word, log, number = line.split()
            self.assertEqual(word, b"log")
            got[int(log)].append(int(number))
        for log, count in enumerate(self.written):
            self.assertEqual(got[log] if in_order else sorted(got[log]), list(range(count)), self.path(log))
        self.is_all(self.process)

    def test_a_few_logs_that_are_rotated_all_the_time(self):
        self.start_logs(3, "--glob *.log")
        self.work(3000)
        self.check()

    def test_the_lines_of_a_log_stay_in_order(self):
        self.start_logs(2, "--glob *.log")
        for _ in range(40):
            self.work(30, rotation=0)
            time.sleep(0.02)  # Files are ordered by their times, which have a coarse resolution.
            for log in range(2):
                self.add_lines(log)
                self.rotate(log)
            time.sleep(0.02)
        self.check(in_order=True)

    def test_more_logs_than_descriptors(self):
        self.start_logs(300, **descriptors(32))
        self.work(5000)
        self.check()

    def test_a_stalled_output(self):
        self.start_logs(40, "--glob *.log", **descriptors(64))
        self.work(3000, reads=False)
        self.check()

    def test_an_overflow_of_the_notification_queue(self):
        self.start_logs(30, **descriptors(40))
        self.work(300)
        capacity = int(Path("/proc/sys/fs/inotify/max_queued_events").read_text())
        with self.stopped(self.process):
            with open("d/.a", "wb", buffering=0) as one, open("d/.b", "wb", buffering=0) as other:
                for _ in range(capacity // 2 + 1):
                    one.write(b".")
                    other.write(b".")
            self.work(600, reads=False)
        self.work(300)
        self.check()

    def test_idle_files_need_no_threads(self):
        for number in range(1000):
            write(f"d/{number}", "n\n")
        process = self.follow("decode rot13 -j 2", "a\n" * 1001)
        self.assertLess(len(os.listdir(f"/proc/{process.pid}/task")), 8)
        append("d/700", "o\n")
        self.arrives(process, "b\n")
