"""Tests pipes, followed files, terminals and signals."""

import bz2
import fcntl
import gzip
import lzma
import os
import pty
import select
import signal
import string
import struct
import termios
from contextlib import suppress
from pathlib import Path

from harness import TIMEOUT, CommandTest, tree, write


class Pipes(CommandTest):
    def test_each_record_comes_at_once(self):
        for threads in (1, 4):
            process = self.start(f"decode rot13 -j {threads}")
            for sent, due in (("O\r", "B\n"), ("\nnop\nn", "abc\n"), ("op\r\n", "abc\n")):
                process.stdin.write(sent.encode())
                self.arrives(process, due)

    def test_a_letter_in_the_wrong_case_is_named_at_once(self):
        for command in ("decode caesar -k 3", "crack caesar --per-line"):
            process = self.start(f"{command} --alphabet {string.ascii_lowercase}{string.digits}")
            process.stdin.write(b"Wkh wudlq lv odwh djdlq\n")
            self.says(process, "'W' is left unchanged")

    def test_a_json_path_that_has_not_occurred_is_named_at_the_first_pause(self):
        process = self.start("decode rot13 --json-field u,late")
        process.stdin.write(b'{"u":"n"}\n')
        self.arrives(process, '{"u":"a"}\n')
        self.says(process, "warning: no record so far has a field that --json-field late selects")
        self.assertEqual(process.communicate(b'{"late":"o"}\n'), (b'{"late":"b"}\n', b""))
        self.assertEqual(process.returncode, 0)

    def test_a_csv_separator_is_guessed_at_a_pause_and_checked_afterwards(self):
        process = self.start("decode rot13 --csv-field 2")
        process.stdin.write(b"n;n\n")
        self.arrives(process, "n;a\n")
        out, said = process.communicate(b"n;n\nn,n\nn,n\nn,n\n")
        self.assertEqual((out, process.returncode), (b"n;a\nn,n\nn,n\nn,n\n", 1))
        self.assertRegex(said, b":4: the separator that was guessed")

    def test_a_compressed_stream_is_decoded_immediately(self):
        for packer in (gzip, lzma, bz2):
            process = self.start("decode rot13")
            for _ in range(2):
                process.stdin.write(packer.compress(b"nop\n"))
                self.arrives(process, "abc\n")

    def test_files_are_out_before_a_stream_is_waited_on(self):
        write("a", "nop\n")
        os.mkfifo("fifo")
        process = self.start("decode rot13 a fifo a")
        self.arrives(process, "abc\n")
        write("fifo", "qrs\n")
        self.arrives(process, "def\nabc\n")

    def test_inherited_non_blocking_pipes(self):
        theirs, ours = os.pipe2(os.O_NONBLOCK)
        process = self.start("decode rot13", stdin=theirs)
        for _ in range(3):
            os.write(ours, b"nop\n")
            self.arrives(process, "abc\n")
        os.close(ours)
        self.assertEqual(process.wait(TIMEOUT), 0)

    def test_only_busy_pipes_grow(self):
        process = self.start("decode rot13")
        pipes = (process.stdin, process.stdout)
        usual = fcntl.fcntl(process.stdin, fcntl.F_GETPIPE_SZ)
        line = b"n" * 3999 + b"\n"
        for lines, size in ((400, usual), (400, max(usual, 256 << 10))):
            for _ in range(lines):
                process.stdin.write(line)
                self.assertEqual(len(process.stdout.read(len(line))), len(line))
            self.assertEqual([fcntl.fcntl(pipe, fcntl.F_GETPIPE_SZ) for pipe in pipes], [size] * 2)

    def test_a_closed_output_ends_an_idle_run(self):
        process = self.start("decode rot13")
        process.stdout.close()
        self.assertEqual(process.wait(TIMEOUT), -signal.SIGPIPE)
        self.assertEqual(process.stderr.read(), b"")

    def test_the_run_ends_while_the_pipe_stays_open(self):
        for args, sent in (("--fail-fast", b"x\n"), ("", b"0\n5 cs.\n")):
            process = self.start(f"decode twist {args}")
            process.stdin.write(sent)
            self.assertEqual(process.wait(TIMEOUT), 1)


class Following(CommandTest):
    def test_appearance_rotation_and_truncation(self):
        process = self.start("decode rot13 -f log")
        self.says(process, "waiting")
        write("log", "nop\n")
        self.arrives(process, "abc\n")
        os.rename("log", "log.1")
        write("log", "")
        write("log.1", "qrs\nha", "ab")
        self.arrives(process, "def\n")
        write("log", "tuv\n")
        self.arrives(process, "\nghi\n")
        self.says(process, "log:3: .*rotated or truncated before it ended")
        self.says(process, "rotated")
        write("log", "wxy wxy\n", "r+b")
        self.arrives(process, "jkl jkl\n")
        self.says(process, "truncated")
        write("log", "\0" * 8 + "nop\n", "r+b")
        self.arrives(process, "abc\n")
        self.says(process, "truncated")
        self.says(process, "skipped 8 NUL")

    def test_each_of_several_files_has_its_own_key_position(self):
        write("a", "")
        process = self.start("encode vigenere -k abc -H -f a b")
        self.says(process, "b: .*waiting")
        for name, due in (("b", "a"), ("a", "a"), ("b", "b"), ("b", "c"), ("a", "b")):
            write(name, "a\n", "ab")
            self.arrives(process, f"{name}:{due}\n")

    def started_on_new(self, args):
        """Starts following `log` with `--new`, and waits until its initial size is recorded.

        A missing file is listed last, so its warning shows that the earlier files have been
        handled.
        """
        process = self.start(f"{args} --new -f log missing")
        self.says(process, "missing: .*waiting")
        return process

    def test_new_keeps_the_header_and_a_line_that_has_begun(self):
        for encoding in ("utf-8", "utf-16-le"):
            write("log", ("\ufeff99999\ntiger\n" + "ldusf\nBAD\n" * 40_000 + "ldusf l").encode(encoding))
            process = self.started_on_new("decode jayviru --strict --json --fail-fast")
            write("log", "rmcp\n".encode(encoding), "ab")
            self.arrives(process, '{"file":"log","line":80003,"key":"tiger","text":"hello world"}\n')
            process.terminate()
            self.assertEqual(process.stderr.read(), b"")

    def test_new_keeps_the_key_position_and_shows_all_of_a_later_file(self):
        write("log", "a\n" * 100_000)
        process = self.started_on_new("encode vigenere -k abc")
        write("log", "a\n", "ab")
        self.arrives(process, "b\n")
        write("log", "aaa\n")
        self.arrives(process, "abc\n")

    def test_new_leaves_out_what_crack_has_held_back(self):
        write("log", "Gur byq yvarf ner abg jnagrq.\n")
        process = self.started_on_new("crack caesar")
        write("log", "Gur arj barf ner.\n" * 300, "ab")
        self.arrives(process, "The new ones are.\n")

    def test_a_refused_file_ends_no_other(self):
        write("a", "n\0\n")
        write("b", "")
        process = self.start("decode rot13 -f a b")
        self.says(process, "a:1: the input has a NUL")
        write("b", "o\n")
        self.arrives(process, "b\n")
        process.stdout.close()
        self.assertEqual(process.wait(TIMEOUT), -signal.SIGPIPE)

    def test_a_busy_file_starves_no_other(self):
        write("busy", "nop\n" * 8_000_000)
        write("quiet", "")
        process = self.start("decode rot13 -f busy quiet")
        self.arrives(process, "abc\n")
        write("quiet", "qrs\n")
        got = b""
        while b"def" not in got:
            got += process.stdout.read(1 << 16)
        self.assertLess(len(got), 16_000_000)
        self.assertEqual(set(got.split(b"\n")[:-1]), {b"abc", b"def"})

    def held_open(self, process):
        held = set()
        for fd in Path(f"/proc/{process.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                held.add(fd.readlink().name)
        return held

    def is_asleep(self, process):
        return all(") S " in stat.read_text() for stat in Path(f"/proc/{process.pid}/task").glob("*/stat"))

    def stalled(self):
        write("log", "n\n" * 8_000_000)
        process = self.start("decode rot13 -f log")
        self.arrives(process, "a\n")
        return process

    def read_to(self, process, end):
        got = bytearray()
        while not got.endswith(end):
            self.assertTrue(select.select([process.stdout], [], [], TIMEOUT)[0])
            got += process.stdout.read(1 << 20)
        return got

    def test_rotations_during_a_stall_lose_nothing(self):
        process = self.stalled()
        for text in ("o\n", "", "p\n", "q\n"):
            os.remove("log")
            write("log", text)
            self.wait_for(lambda: "log" in self.held_open(process))
        self.assertTrue(self.read_to(process, b"d\n") == b"a\n" * 7_999_999 + b"b\nc\nd\n")

    def test_a_file_that_comes_and_goes_unseen_is_reported(self):
        write("logs/app", "n\n")
        os.symlink("logs/app", "log")
        process = self.start("decode rot13 -q -f log")
        self.arrives(process, "a\n")
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        for number, text in enumerate(("o\n", "p\n")):
            os.rename("logs/app", f"logs/{number}")
            write("logs/app", text)
        process.send_signal(signal.SIGCONT)
        self.says(process, "log: .*missed")
        self.arrives(process, "c\n")

    def test_a_truncation_during_a_stall_is_a_loss(self):
        process = self.stalled()
        write("log", "o\n")
        self.read_to(process, b"b\n")
        self.says(process, "log: lines were lost")

    def test_so_is_one_that_a_writer_hides_by_going_on_at_its_offset(self):
        process = self.stalled()
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        with open("log", "r+b", buffering=0) as log:
            log.seek(0, os.SEEK_END)
            log.truncate(0)
            log.write(b"o\n")
        process.send_signal(signal.SIGCONT)
        self.read_to(process, b"b\n")
        self.says(process, "log: lines were lost")

    def test_idle_and_undone_rotations_cost_nothing(self):
        write("log", "n\n")
        process = self.start("decode rot13 -f log")
        self.arrives(process, "a\n")
        for number in range(20):
            os.rename("log", f"old.{number}")
            write("log", "")
            self.wait_for(lambda: "log" in self.held_open(process))
        self.assertLess(len([name for name in self.held_open(process) if "old" in name]), 6)
        for text, due in (("o\n", "b\n"), ("p\n", "c\n")):
            # If two files arrive at once, the program cannot rule out that it missed a third.
            self.wait_for(lambda: self.is_asleep(process))
            os.rename("log", "old.last")
            os.rename("old.0" if text == "o\n" else "old.last", "log")
            write("log", text, "ab")
            self.arrives(process, due)
        process.terminate()
        self.assertEqual(process.communicate(), (b"", b""))

    def test_a_lease_on_one_file_holds_up_no_other(self):
        self.addCleanup(signal.signal, signal.SIGIO, signal.signal(signal.SIGIO, signal.SIG_IGN))
        write("a", "n\n")
        write("b", "o\n")
        with open("b", "r+") as held:
            fcntl.fcntl(held, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            process = self.start("decode rot13 -f b a")
            self.arrives(process, "a\n")
        self.arrives(process, "b\n")

    def test_rotated_files_are_closed(self):
        write("log", "n\n")
        process = self.start("decode rot13 -q -f log")
        for number in range(30):
            self.arrives(process, "a\n")
            os.rename("log", f"log.{number}")
            write("log", "n\n")
        self.arrives(process, "a\n")
        watches = "".join(fd.read_text() for fd in Path(f"/proc/{process.pid}/fdinfo").iterdir())
        self.assertEqual(watches.count("inotify wd:"), 2)
        self.assertEqual([name for name in self.held_open(process) if "log" in name], ["log"])
        process.terminate()
        self.assertEqual(process.stderr.read(), b"")


class Signals(CommandTest):
    def test_temporary_files_are_removed(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            default = {"preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)}
            process = self.start("decode rot13 -o out", **default)
            self.wait_for(os.listdir)
            process.send_signal(number)
            self.assertEqual(process.wait(TIMEOUT), -number)
            self.assertEqual(tree("."), {})

    def blocked_on_its_output(self):
        write("in", "nopqrs\n" * 1_000_000)
        process = self.start("decode rot13 in")
        select.select([process.stdout], [], [], TIMEOUT)
        process.terminate()
        return process

    def test_a_reader_gets_whole_lines(self):
        process = self.blocked_on_its_output()
        self.assertEqual(set(process.stdout.readall().splitlines(True)), {b"abcdef\n"})
        self.assertEqual(process.wait(TIMEOUT), -signal.SIGTERM)

    def test_a_stalled_reader_does_not_hold_the_run(self):
        self.assertEqual(self.blocked_on_its_output().wait(TIMEOUT), -signal.SIGTERM)


class Terminals(CommandTest):
    def terminal(self, columns=80):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        return ours, theirs

    def test_the_end_of_a_typed_document_ends_the_run(self):
        ours, theirs = self.terminal()
        process = self.start("decode twist", stdin=theirs)
        os.write(ours, b"5 cs.\n0\n")
        self.assertEqual(process.wait(TIMEOUT), 0)
        self.arrives(process, "cat\n")

    def test_progress_fits_and_gives_way_to_diagnostics(self):
        write("in", "5 cs.\n" * 2_000_000 + "x\n")
        for columns in (20, 120):
            ours, theirs = self.terminal(columns)
            process = self.start("decode twist in --chunk-size 16K", stderr=theirs)
            self.arrives(process, "cat\n")
            shown = self.read_until(ours, lambda got: got.count(b"\r") == 2)
            self.assertRegex(shown, r"%  .*B")
            self.assertLess(len(shown.strip("\r").removeprefix("\x1b[K")), columns)
            process.stdout.readall()
            said = self.read_until(ours, lambda got: got.endswith(b"\n"))
            self.assertIn("\r\x1b[Kuntwist: in:2000001: ", said)
