"""Tests zip and tar archives as inputs. Python's zipfile and tarfile write them."""

import codecs
import gzip
import io
import json
import lzma
import os
import random
import resource
import shlex
import subprocess
import tarfile
import warnings
import zipfile

from harness import SANITIZED, TIMEOUT, CommandTest, as_bytes, tree, write

PROSE = "We leave at dawn, so bring the maps and enough water for three days in the hills.\n"


class Unseekable(io.BytesIO):
    """Makes zipfile write the size of each member after its data."""

    def seek(self, *_):
        raise OSError("this is a stream")


def pairs(members):
    return members.items() if isinstance(members, dict) else members


def as_zip(members, method=zipfile.ZIP_DEFLATED, stream=io.BytesIO):
    with warnings.catch_warnings(), zipfile.ZipFile(out := stream(), "w", method) as archive:
        warnings.simplefilter("ignore")  # Some tests repeat a name.
        for name, data in pairs(members):
            archive.writestr(name, data)
    return out.getvalue()


def as_tar(members, compression="", form=tarfile.PAX_FORMAT):
    with tarfile.open(fileobj=(out := io.BytesIO()), mode=f"w:{compression}", format=form) as archive:
        for name, data in pairs(members):
            entry = name if isinstance(name, tarfile.TarInfo) else tarfile.TarInfo(name)
            entry.size = len(as_bytes(data))
            archive.addfile(entry, io.BytesIO(as_bytes(data)))
    return out.getvalue()


def special(name, kind, target=""):
    entry = tarfile.TarInfo(name)
    entry.type, entry.linkname = kind, target
    return entry, ""


def changed(data, at, mask=0xFF):
    return data[:at] + bytes([data[at] ^ mask]) + data[at + 1:]


def noise(size):
    return random.Random(size).randbytes(size).hex() + "\n"


FORMS = {
    "c.zip": as_zip,
    "c.ZIP": lambda members: as_zip(members, zipfile.ZIP_STORED, Unseekable),
    "c.jar": lambda members: as_zip(members, zipfile.ZIP_BZIP2),
    "c.tar": lambda members: as_tar(members, form=tarfile.GNU_FORMAT),
    "c.tgz": lambda members: as_tar(members, "gz"),
    "c.TAR.GZ": lambda members: as_tar(members, "gz"),
    "c.tar.xz": lambda members: as_tar(members, "xz"),
    "c.zip.gz": lambda members: gzip.compress(as_zip(members, stream=Unseekable)),
    "c": lambda members: as_tar(members, "bz2"),
}


class Reading(CommandTest):
    def test_every_form_from_a_file_and_a_pipe(self):
        members = {"z": "n\n", "./é/ж.gz": gzip.compress(b"o"), "empty": "", "a": "p\r\n".encode("utf-16")}
        for name, pack in FORMS.items():
            with self.subTest(name):
                write(name, data := pack(members))
                lines = "{0}/z:a\n{0}/é/ж.gz:b\n{0}/a:c\n"
                self.expect(f"decode rot13 -H {name}", out=lines.format(name))
                self.expect("decode rot13 -H", data, lines.format("<stdin>"))
                self.expect(f"decode rot13 {name} -O out/{name}")
                self.assertEqual(tree(f"out/{name}/c"), {"z": "a\n", "é/ж": "b\n", "empty": "", "a": "c\n"})

    def test_members_keep_their_order_and_each_has_its_own_state(self):
        members = {f"{i * 7 % 300}": "aaa\n" * (i % 40 * 200) + "a\n" for i in range(300)}
        write("1.zip", as_zip(members))
        write("2.tar", as_tar(members))
        write("3", "a\n")
        expected = "".join("abc\n" * text.count("aaa") + "a\n" for text in members.values())
        for options in ("-j 1", "--chunk-size 1K", ""):
            self.expect(f"encode vigenere -k abc 1.zip 3 2.tar {options}", out=expected + "a\n" + expected)

    def test_a_member_that_ends_early_does_not_disturb_the_next(self):
        members = {"1": "5 cs.\n0\n" + "\n" * 900_000, "2": b"x\0" + noise(900_000).encode(), "3": "5 cs.\n"}
        self.expect("decode twist", as_zip(members), "cat\ncat\n", 2, r"\A.*/2:1: the input has a NUL.*\n\Z")

    def test_archives_nest_four_deep(self):
        data = b"n\n"
        for depth, name in enumerate(("a", "1.zip", "2.tar.gz", "3.zip", "4.tar.gz")):
            data = as_tar({name: data}, "gz") if depth % 2 else as_zip({name: data})
            write(f"{depth + 1}.{'tar.gz' if depth % 2 else 'zip'}", data)
        self.expect("decode rot13 4.tar.gz -O out")
        self.assertEqual(tree("out"), {"4/3/2/1/a": "a\n"})
        self.expect("decode rot13 5.zip", status=2, says="/1.zip: this archive is nested inside 4 others")

    def test_concatenated_and_sparse_tar_archives(self):
        self.expect("decode rot13", as_tar({"a": "n\n"}) + as_tar({"b": "o\n"}), "a\nb\n")
        with open("holes", "wb") as file:
            file.write(b"n" * 5000)
            file.seek(100_000)
            file.write(b"o\n")
        subprocess.run("tar --sparse -cf c.tar holes".split(), check=True)
        self.expect("decode rot13 c.tar", out="a" * 5000 + "\0" * 95_000 + "b\n")

    def test_selection_applies_to_members(self):
        inner = as_tar({"x.log": "q\n", "x.txt": "!\n"})
        members = {"a.log": "n\n", ".git/b.log": "o\n", "old/c.log": "p\n", "in.tar": inner, "d.txt": "!\n"}
        write("d/c.zip", as_zip(members))
        write("d/not.zip", "!\n")
        for operand in ("d", "d/c.zip"):
            self.expect(f"decode rot13 {operand} --glob *.log", out="a\nc\nd\n")
            self.expect(f"decode rot13 {operand} --glob *.log --hidden --exclude old", out="a\nb\nd\n")
            self.expect(f"decode rot13 {operand} --glob *.log --exclude old/c.* --exclude *.tar", out="a\n")
            self.expect(f"decode rot13 {operand} --glob *.none", says="no file to read.*--glob")
            self.expect(f"decode rot13 {operand} --glob *.none --check .x", status=2, says="no file to read")

    def test_a_path_can_name_members(self):
        write("c.zip", as_zip({"a": "n\n", "x/.b": "o\n", "x/c": "p\n", "x/in.tar": as_tar({"d": "q\n"})}))
        self.expect("decode rot13 c.zip/x/.b c.zip/x/in.tar/d c.zip/a", out="b\nd\na\n")
        self.expect("decode rot13 c.zip/x/ -H", out="c.zip/x/c:c\nc.zip/x/in.tar/d:d\n")
        self.expect("decode rot13 c.zip/b", status=2, says="c.zip: this archive has no member 'b'")
        self.expect("decode rot13 c.zip/a/b", status=2, says="c.zip/a/b: cannot open: Not a directory")

    def test_links_and_devices_are_skipped(self):
        kinds = (tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.CHRTYPE, tarfile.FIFOTYPE, tarfile.DIRTYPE)
        members = [("a", "n\n"), *(special(f"s{i}", kind, "a") for i, kind in enumerate(kinds))]
        self.expect("decode rot13", as_tar(members), "a\n", says=r"\A(.*s[0-3]: warning: skipped.*\n){4}\Z")
        (link := zipfile.ZipInfo("link")).external_attr = 0o120777 << 16
        write("c.zip", as_zip([(link, "/etc/passwd"), ("a", "n\n")]))
        self.expect("decode rot13 c.zip", out="a\n", says="link: warning: skipped: a link")

    def test_some_options_take_an_archive_as_it_is(self):
        write("c.zip", data := as_zip({"a": b"\x60\x0b"}, zipfile.ZIP_STORED))
        write("c.tar.gz", gzip.compress(tar := as_tar({"a": "n\n"})))
        self.expect("decode caesar -k 0 --exact c.zip", out=data)
        self.assertIn(b"PK\1\2", self.untwist("decode caesar -k 0 --binary c.zip").stdout)
        self.expect("encode hex --unit file c.zip", out=data.hex() + "\n")
        self.expect("decode gzip c.tar.gz", out=tar)
        self.expect("decode xor -k 0x01", data, bytes(byte ^ 1 for byte in data))
        self.expect("decode xor -k 0x01 c.zip", out="a\n")
        self.expect("decode rot13 --follow c.zip", status=2, says="an archive cannot be followed")
        self.expect("encode rot13", "CX\3\4\n", "PK\3\4\n", 1, "starts like a zip archive.*--binary")

    def test_memory_is_bounded(self):
        if SANITIZED:
            self.skipTest("the sanitizers reserve much address space")
        with zipfile.ZipFile("c.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            with archive.open("big", "w") as member:
                for _ in range(400):
                    member.write(b"nopqrstuvwxyz n\n" * 65536)
        limit = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_DATA, (100 << 20,) * 2)}
        self.expect("decode rot13 c.zip -j 2 -o /dev/null --stats", says=" 26214400 records", **limit)


class Damage(CommandTest):
    MEMBERS = {"first": "n\n", "second": noise(9000), "third": "p\n"}

    def both_ways(self, data, says, out="a\nc\n"):
        """Checks that the result of a damaged member is not written, and that the others are."""
        write("c.zip", data)
        for operand, stdin in (("c.zip", ""), ("/dev/stdin", data)):
            folder = f"out/{len(os.listdir('out')) if os.path.exists('out') else 0}"
            self.expect(f"decode rot13 {operand} -O {folder}", stdin, status=2, says=says)
            self.assertEqual("".join(text for _, text in sorted(tree(folder).items())), out)

    def test_damaged_data_in_a_zip_member(self):
        for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            data = as_zip(self.MEMBERS, method)
            for at in (6, 4000):
                self.both_ways(changed(data, data.index(b"second") + at), "/second:.* cannot be read")

    def test_a_damaged_header(self):
        data = as_zip(self.MEMBERS)
        self.both_ways(changed(data, data.index(b"PK\3\4", 1)), "it lists 3 members, but 2 could be found")
        data = as_tar(self.MEMBERS)
        self.both_ways(changed(data, data.index(b"second")), r"\A.*a damaged member was skipped.*\n\Z")

    def test_an_encrypted_member(self):
        data = as_zip(self.MEMBERS)
        for flags in (data.index(b"second") - 24, data.rindex(b"second") - 38):
            data = changed(data, flags, 1)
        self.both_ways(data, r"\A.*/second: this member is encrypted.*\n\Z")

    def test_every_truncation_is_an_error(self):
        members = {"first": "n\n", "second": "o\n" * 300}
        tar = as_tar(members, form=tarfile.GNU_FORMAT)
        for data, sizes in (
            (tar, range(512, 3072, 128)),
            (zipped := as_zip(members), range(4, len(zipped), 7)),
            (compressed := gzip.compress(tar), range(3, len(compressed), 7)),
        ):
            for size in sizes:
                write("c", data[:size])
                for got in (self.untwist("decode rot13 c"), self.untwist("decode rot13", data[:size])):
                    self.assertEqual(got.returncode, 2, size)
                    self.assertTrue((b"a\n" + b"b\n" * 300).startswith(got.stdout))

    def test_results_under_a_failed_checksum_do_not_count_as_done(self):
        good = gzip.compress(as_tar({"a": "nnnn\n", "b": "o\n"}), compresslevel=0)
        write("c.tar.gz", changed(good, good.index(b"nnnn"), 1))
        self.expect("decode rot13 c.tar.gz -O out", status=2, says="checksum, so its members could not be")
        write("c.tar.gz", good)
        self.expect("decode rot13 c.tar.gz -O out --skip-existing", says=r"\A.*skipped 0 files.*\n\Z")
        self.assertEqual(tree("out"), {"c/a": "aaaa\n", "c/b": "b\n"})


class Results(CommandTest):
    def test_no_member_is_written_outside(self):
        names = ("../up", "a/../../../up", "n" * 300, "d/" * 2100 + "x", "link/x", "fifo", "file/x")
        for name in (*names, ".untwist-1-1.tmp"):
            with self.subTest(name[:20]):
                write("w/c.tar", as_tar([(name, "o\n"), ("/good", "n\n")]))
                write("w/out/c/file", "old\n")
                if not os.path.exists("w/out/c/link"):
                    os.symlink("../..", "w/out/c/link")
                    os.mkfifo("w/out/c/fifo")
                self.expect("decode rot13 w/c.tar -O w/out --hidden", status=2, says=r"\A.*c.tar/.*\n\Z")
                self.assertEqual((os.listdir(), sorted(os.listdir("w"))), (["w"], ["c.tar", "out"]))
                self.assertEqual(sorted(os.listdir("w/out/c")), ["fifo", "file", "good", "link"])

    def test_a_link_in_the_archive_leads_nowhere(self):
        write("c.tar", as_tar([special("x", tarfile.SYMTYPE, "../.."), ("x/y", "n\n")]))
        self.expect("decode rot13 c.tar -O out", says="a link")
        self.assertEqual(tree("out"), {"c/x/y": "a\n"})

    def test_names_of_dots_keep_their_suffixes(self):
        write("c.zip", as_zip({"...gz": gzip.compress(b"n\n"), "...zip": as_zip({"a": "o\n"})}))
        self.expect("decode rot13 c.zip -O out --hidden")
        self.assertEqual(tree("out"), {"c/...gz": "a\n", "c/...zip/a": "b\n"})

    def test_no_result_replaces_another(self):
        for second, data in (("a", "o\n"), ("./a", "o\n"), ("a.xz", lzma.compress(b"o\n")), ("a/b", "o\n")):
            write("c.zip", as_zip([("a", "n\n"), (second, data), ("z", "p\n")]))
            self.expect("decode rot13 c.zip", out="a\nb\nc\n")
            for resuming in ("", "--skip-existing"):
                self.expect(f"decode rot13 c.zip -O out {resuming}", status=2, says="out/c/a")
                self.assertEqual(tree("out"), {"c/a": "a\n", "c/z": "c\n"})

    def test_a_file_takes_precedence_and_two_archives_are_refused(self):
        write("d/c.zip", as_zip({"a": "n\n", "b": "n\n"}))
        write("d/c/b", "o\n")
        self.expect("decode rot13 d -O out", status=2, says="d/c.zip/b: out/c/b: both .* to this path")
        self.assertEqual(tree("out"), {"c/a": "a\n", "c/b": "b\n"})
        write("d/c.tar", as_tar({"x": "n\n"}))
        self.expect("decode rot13 d -O new", status=2, says="new/c: both .*c.tar and .*c.zip would be written")
        self.assertFalse(os.path.exists("new"))

    def test_no_input_is_replaced(self):
        write("c.zip", as_zip({"a": "n\n", "b": "n\n"}))
        write("c/b", "kept\n")
        self.expect("decode rot13 c.zip c/b -O .", status=2, says="c/b: this input would be overwritten")
        self.assertEqual(tree("c"), {"a": "a\n", "b": "kept\n"})
        write("d/c.zip", as_zip({"a": "n\n"}))
        self.expect("decode rot13 d -O d/out", status=2, says="inside an input directory")

    def test_resuming(self):
        for name in ("c.zip", "c"):
            write(name, as_zip({"a": "5 cs.\n", "b": "5 cs.\n", "bad": "x\n"}))
            self.expect(f"decode twist {name} -O {name}.out", status=1, says="bad:1")
            write(f"{name}.out/c/a", "done\n")
            os.remove(f"{name}.out/c/b")
            resumed = f"decode twist {name} -O {name}.out --skip-existing"
            self.expect(resumed, status=1, says="bad:1.*\n.*skipped 1 member ")
            self.assertEqual(tree(f"{name}.out/c"), {"a": "done\n", "b": "cat\n", "bad": "\n"})

    def test_answers_are_found_anywhere_in_the_archive(self):
        large = "cat\n" * 5_000_000
        inner = as_zip({"6.out": "cat\n", "6.in": "5 cs.\n"})
        members = [("1.out", "cat\r\n"), ("2.in", "5 cs.\n"), ("big.out", large), ("1.in", "5 cs.\n")]
        members += [("3.in", "5 cs.\n"), ("x.zip", inner), ("big.in", "5 cs.\n" * 5_000_000)]
        members += [("4.in", "5 cs.\n"), ("4.out", "cot\n"), ("2.out", "cat\n")]
        write("c.tar", as_tar(members))
        says = "c.tar/3.out is missing\n.*differs from c.tar/4.out:1.*\n.*6 files: 4 passed, 2 failed"
        self.expect("decode twist c.tar --check .out", status=1, says=says)


class OtherCommands(CommandTest):
    def test_the_command_that_crack_prints_reads_the_member(self):
        binary = bytes(byte ^ 0x9A for byte in PROSE.encode())
        write("c.tgz", data := as_tar({"a/x": codecs.encode(PROSE, "rot13"), "b/x": binary}, "gz"))
        got = self.untwist("crack auto c.tgz")
        self.assertEqual((got.stdout.decode(), got.returncode), (PROSE * 2, 0))
        piped = self.untwist("crack auto --exclude b", data)
        self.assertEqual(len(printed := (got.stderr + piped.stderr).decode().splitlines()), 3)
        for line in printed:
            self.expect(shlex.split(line.split(": untwist ")[1]), data, PROSE)

    def test_scan_and_analyze(self):
        write("c.zip", as_zip({"a": "none\n", "b": "x\nrun Y2F0IC9ldGMvcGFzc3dk\n"}))
        self.expect("scan c.zip", out="c.zip/b:2:5\tbase64\tcat /etc/passwd\n")
        rows = map(json.loads, self.untwist("analyze --json c.zip").stdout.splitlines())
        self.assertEqual([(row["file"], row["letters"]) for row in rows], [("c.zip/a", 4), ("c.zip/b", 20)])

    def test_a_signal_ends_the_wait_for_a_member(self):
        process = self.start("decode rot13")
        process.stdin.write(as_tar({"a": "n\n", "b": noise(9000)}, form=tarfile.GNU_FORMAT)[:4096])
        self.arrives(process, "a\n")
        process.terminate()
        self.assertEqual(process.wait(TIMEOUT), -15)
