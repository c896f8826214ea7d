"""Tests special outputs: files with other owners or permissions, descriptors and mounts."""

import os
import shutil
import struct
import subprocess
import unittest
from pathlib import Path

from harness import BUILD, CommandTest, command, tree, write

ACL = "system.posix_acl_access"
NOBODY = 65534


def acl(user):
    """Returns a POSIX ACL that lets only the owner and `user` read and write."""
    entries = ((1, 6, -1), (2, 6, user), (4, 0, -1), (16, 6, -1), (32, 0, -1))
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


def access(path):
    status = os.stat(path)
    return status.st_uid, status.st_gid, status.st_mode & 0o777


class Access(CommandTest):
    def as_a_plain_user(self):
        os.chmod(".", 0o777)
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        return user | {"executable": shutil.copy(BUILD / "untwist", "./untwist")}

    @unittest.skipUnless(os.geteuid() == 0, "only root can give files away")
    def test_owner_and_group_are_kept(self):
        write("out", "old\n")
        os.chown("out", 54321, 54322)
        os.chmod("out", 0o640)
        self.expect("decode rot13 -o out -t nop")
        self.assertEqual(access("out"), (54321, 54322, 0o640))

    @unittest.skipUnless(os.geteuid() == 0, "only root can give files away")
    def test_a_group_that_cannot_be_kept_passes_no_permissions_on(self):
        write("out", "old\n")
        os.chown("out", NOBODY, 54322)
        os.chmod("out", 0o664)
        self.expect("decode rot13 -o out -t nop", **self.as_a_plain_user())
        self.assertEqual(access("out"), (NOBODY, NOBODY, 0o644))

    def test_an_acl_is_kept_and_none_is_inherited(self):
        for name in ("listed", "plain"):
            write(name, "old\n")
        try:
            os.setxattr("listed", ACL, acl(54321))
        except OSError as error:
            self.skipTest(error.strerror)
        os.setxattr(".", "system.posix_acl_default", acl(54323))
        for name in ("listed", "plain"):
            self.expect(f"decode rot13 -o {name} -t nop")
        self.assertEqual(os.getxattr("listed", ACL), acl(54321))
        self.assertNotIn(ACL, os.listxattr("plain"))

    def test_sync_into_a_directory_that_cannot_be_read(self):
        write("in", "nop\n")
        os.mkdir("drop")
        os.chmod("drop", 0o333)
        user = self.as_a_plain_user()
        self.expect("decode rot13 in --sync -o drop/a", **user)
        self.expect("decode rot13 in --sync -O drop/b", **user)
        os.chmod("drop", 0o700)
        self.assertEqual(tree("drop"), {"a": "abc\n", "b/in": "abc\n"})


class Descriptors(CommandTest):
    def test_one_is_written_at_its_offset(self):
        with open("out", "w+b", buffering=0) as file:
            fd = file.fileno()
            os.remove("out")
            os.symlink(f"/dev/fd/{fd}", "link")
            file.write(b"first\n")
            for name in (f"/dev/fd/{fd}", f"/proc/self/fd/{fd}", "link"):
                self.expect(f"decode rot13 -t nop -o {name}", pass_fds=[fd])
            self.expect(f"decode twist -t x --rejects /dev/fd/{fd}", "", "\n", 1, ":1: ", pass_fds=[fd])
            file.write(b"last\n")
            self.assertEqual(os.pread(fd, 99, 0), b"first\nabc\nabc\nabc\nx\nlast\n")
        self.assertEqual(os.listdir(), ["link"])

    def test_one_keeps_its_append_mode(self):
        write("out", "old\n")
        with open("out", "ab") as file:
            file.seek(0)
            for folder in ("/dev/fd", "/proc/thread-self/fd"):
                self.expect(f"decode rot13 -t nop -o {folder}/{file.fileno()}", pass_fds=[file.fileno()])
        self.assertEqual(tree("."), {"out": "old\nabc\nabc\n"})

    def test_one_that_was_not_given_for_writing_is_refused(self):
        write("in", "nop\n")
        for fd in range(3, 10):
            self.expect(f"decode rot13 in -o /dev/fd/{fd}", status=2, says="cannot open: Bad file")
        with open("in") as file:
            name = f"/dev/fd/{file.fileno()}"
            self.expect(f"decode rot13 -t a -o {name}", status=2, says="Bad file", pass_fds=[file.fileno()])
        self.assertEqual(tree("."), {"in": "nop\n"})


class Refusals(CommandTest):
    def test_a_mounted_file_is_refused_before_the_work(self):
        for name in ("a", "b", "out/b", "real"):
            write(name, "nop\n")
        mounted = ["unshare", "-rm", "sh", "-c", 'mount --bind real out/b && exec "$@"', "-"]
        if subprocess.run([*mounted, "true"], capture_output=True).returncode != 0:
            self.skipTest("nothing can be mounted here")
        for args in ("a b -O out", "a -o out/b"):
            got = subprocess.run(mounted + command(f"decode rot13 {args}"), capture_output=True, text=True)
            self.assertRegex(got.stderr, "out/b: a mounted file")
            self.assertEqual((got.returncode, tree("out")), (2, {"b": "nop\n"}))

    def test_rejects_cannot_make_the_followed_file(self):
        self.expect("decode twist -f x --rejects ./x", status=2, says="x: .*overwritten by the rejects")
        self.assertFalse(Path("x").exists())
