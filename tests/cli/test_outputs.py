"""Outputs that are more than a plain name of one's own."""

import os
import shutil
import struct
import unittest

from harness import BUILD, CommandTest, write

ACL = "system.posix_acl_access"
NOBODY = 65534


def acl(user):
    """The owner and `user` may read and write; the group and others may do nothing."""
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
    def test_a_group_that_cannot_be_kept_passes_no_rights_on(self):
        write("out", "old\n")
        os.chown("out", NOBODY, 54322)
        os.chmod("out", 0o664)
        self.expect("decode rot13 -o out -t nop", **self.as_a_plain_user())
        self.assertEqual(access("out"), (NOBODY, NOBODY, 0o644))

    def test_an_access_list_is_kept_and_none_is_gained(self):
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
