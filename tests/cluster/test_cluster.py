"""Tests that the Spark job and the GNU parallel command give the same bytes as a single run.

They run on real Spark with two executors, and on GNU parallel.
"""

import base64
import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from harness import BUILD, ROOT, CommandTest, write  # noqa: E402

SCALING_PAGE = (ROOT / "docs/scaling.md").read_text()


def spark_submit(args):
    job = ["spark-submit", "--master", "local-cluster[2,1,1024]", *args]
    env = os.environ | {"SPARK_LOCAL_IP": "127.0.0.1"}
    return subprocess.run(job, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600)


class Spark(CommandTest):
    def submit(self, args):
        job = [ROOT / "pipeline/dist/untwist_spark.py", "--untwist", BUILD / "untwist"]
        return spark_submit([*job, *args.split(), "--output", "out"])

    def expect_same(self, args, splitting, parts):
        log = self.submit(f"{args} {splitting}")
        self.assertEqual(log.returncode, 0, log.stdout[-3000:])
        written = sorted(Path("out").glob("part-*"))
        self.assertGreaterEqual(len(written), parts)
        single = args if args.startswith(("encode", "crack", "scan")) else f"decode {args}"
        self.expect(single, out=b"".join(part.read_bytes() for part in written))

    def test_lines_are_split(self):
        write("d/b", self.untwist("gen jayviru -k tiger --size 3M").stdout + "é \r\n\rldusf".encode())
        write("d/a[1]", "ldusf\n")
        self.expect_same("jayviru -k tiger d", "--partitions 6", 6)

    def test_twist_records_are_split(self):
        write("in", self.untwist("gen twist --size 1M").stdout * 2)
        self.expect_same("twist --concatenated in", "--partitions 4", 4)

    def test_fields_and_their_keys_are_split(self):
        write("in", "".join(f"{i}\t{i % 26}\tsome text\r\n" for i in range(20_000)))
        self.expect_same("encode caesar -d \\t --key-field 2 --field 1 --field 3 in", "--partitions 3", 3)

    def test_each_step_of_a_recipe_keeps_its_own_options(self):
        write("in", "".join(f"{i} some text\n" for i in range(20_000)))
        recipe = "caesar -k 3 --then base64 --then railfence -k 4 --move letters"
        self.expect_same(f"encode {recipe} --field 2- in", "--partitions 3", 3)

    def test_a_value_may_start_with_a_dash(self):
        write("in", "some text and -hex 68\n")
        recipe = "affine --key -3,4 --then caesar -k -1 --alphabet -habcdefgijklmnopqrstuvwxyz"
        self.expect_same(f"{recipe} --field -2,4 in", "", 1)

    def test_a_model_reaches_the_executors(self):
        write("in", "ña\n")
        self.expect_same(f"caesar -k 1 --model {ROOT}/tests/models/version-1.model in", "", 1)

    def test_each_line_is_cracked_and_doubtful_ones_are_reported(self):
        plain = "We leave at dawn with the maps and the water.\n" * 200
        keyed = self.untwist("encode caesar --random-key", plain).stdout.decode().splitlines(True)
        write("in", "".join(line.split("\t")[1] for line in keyed) + "xq zj\n")
        log = self.submit("crack caesar,atbash --per-line --doubtful keep in --partitions 4")
        self.assertRegex(log.stdout.decode(), r"in \(part \d+\):\d+: doubtful")
        self.assertEqual(log.returncode, 1)
        written = sorted(Path("out").glob("part-*"))
        self.assertGreaterEqual(len(written), 4)
        self.assertEqual("".join(map(Path.read_text, written)), plain + "xq zj\n")

    def test_finds_have_their_places_in_the_whole_file(self):
        secret = base64.b64encode(b"my password is on the board").decode()
        write("in", "".join(f"line {i} {secret if i % 9000 == 1 else 'ok'}\n" for i in range(20_000)))
        for options, splitting in (("", "--partitions 6"), ("--json --find password", "--partitions 3"),
                                   ("--replace", ""), ("", "--whole-files")):
            self.expect_same(f"scan {options} {os.getcwd()}/in", splitting, 1)
            shutil.rmtree("out")
        self.assertEqual(self.submit("scan --find treasure in").returncode, 1)

    def test_the_finds_in_an_archive_name_their_members(self):
        with zipfile.ZipFile("in.zip", "w") as archive:
            archive.writestr("a:1", "none\nrun Y2F0IC9ldGMvcGFzc3dk\n")
        for options in ("", "--json"):
            self.expect_same(f"scan {options} {os.getcwd()}/in.zip", "--whole-files", 1)
            shutil.rmtree("out")

    def test_a_last_line_without_a_line_ending_stays_whole(self):
        write("in", "id,text\n1,nop")
        self.assertEqual(self.submit("rot13 --csv-field text in --whole-files").returncode, 0)
        self.assertEqual(Path("out/part-00000").read_text(), "id,text\n1,abc\n")

    def test_options_for_output_are_not_passed_on(self):
        log = self.submit("rot13 in --rejects bad")
        self.assertIn(b"unrecognized arguments: --rejects", log.stdout)
        self.assertEqual(log.returncode, 2)

    def test_whole_files(self):
        for seed in range(3):
            corpus = self.untwist(f"gen affine53 --size 200K --seed {seed}").stdout
            write(f"d/{seed}/in.gz", gzip.compress(corpus))
        self.expect_same("affine53 d", "--whole-files", 3)

    def test_wrong_splits_are_refused(self):
        for args in ("jayviru", "affine53", "twist", "vigenere -k lemon", "rot13 --csv-field 1", "crack auto"):
            log = self.submit(f"{args} in")
            self.assertEqual(log.returncode, 2)
            self.assertIn(b"--whole-files", log.stdout)

    def test_whole_files_keep_bytes_that_are_not_utf8(self):
        write("d/a", b"pns\xe9\n\xff\xc3\n\n")
        write("d/b.zst", subprocess.check_output("zstd", input=b"nop \x80\n"))
        self.expect_same("rot13 d", "--whole-files", 2)
        self.assertEqual(Path("out/part-00000").read_bytes(), b"caf\xe9\n\xff\xc3\n\n")

    def test_links_are_walked_as_in_a_single_run(self):
        write("d/a b%20", "nop\n")
        write("e/b", "qrs\n")
        for name, target in (("folder", "../e"), ("file", "../e/b"), ("loop", ".")):
            os.symlink(target, f"d/{name}")
        os.mkfifo("d/pipe")
        self.assertIn(b"d/folder: warning: skipped", self.submit("rot13 d").stdout)
        self.assertEqual(b"".join(map(Path.read_bytes, sorted(Path("out").glob("part-*")))), b"abc\ndef\n")

    def test_what_spark_cannot_read_is_refused(self):
        rows = (("d/_a", "d", "cannot read"), ("e/1:2", "e", "colon"), ("a:b", "a:b", "colon"),
                ("f/a.zst", "f", "--whole-files"))
        for name, operand, says in rows:
            write(name, "nop\n")
            log = self.submit(f"rot13 {operand}")
            self.assertRegex(log.stdout.decode(), f"{name}: Spark .*{says}")
            self.assertEqual(log.returncode, 2)

    def test_a_failed_task_tells_why(self):
        write("in", "5 cs.\n2 abcd\n")
        log = self.submit("twist in --whole-files")
        self.assertNotEqual(log.returncode, 0)
        self.assertIn(b"in:2: the key 2", log.stdout)


class Columns(CommandTest):
    def test_the_program_in_the_manual(self):
        plain = [f"event {i} é" * (i % 5) for i in range(30_000)]
        rows = [{"id": i, "payload": base64.b64encode(text.encode()).decode()} for i, text in enumerate(plain)]
        rows[7]["payload"], rows[20_001]["payload"] = None, "not base64!"
        plain[7] = plain[20_001] = None
        for part in range(2):
            write(f"events/{part}.json", "".join(json.dumps(row) + "\n" for row in rows[part::2]))
        write("job.py", re.search(r"^```python\n(.*?)^```", SCALING_PAGE, re.S | re.M)[1])
        log = spark_submit(["--conf", f"spark.pyspark.python={ROOT}/build-python/clean/bin/python", "job.py"])
        self.assertEqual(log.returncode, 0, log.stdout[-3000:])
        lines = [line for part in Path("decoded").glob("part-*") for line in part.read_text().splitlines()]
        decoded = sorted(map(json.loads, lines), key=lambda row: row["id"])
        self.assertTrue([row.get("plain") for row in decoded] == plain)


class Parallel(CommandTest):
    def test_the_command_in_the_manual(self):
        write("big.txt", self.untwist("gen jayviru -k bluemoon --size 25M --answers answers").stdout)
        recipe = re.search(r"^parallel (.*\\\n)*.*", SCALING_PAGE, re.M)[0]
        subprocess.run(recipe, shell=True, check=True, env={"PATH": f"{BUILD}:/usr/bin", "HOME": "."})
        self.assertTrue(Path("plain.txt").read_bytes() == Path("answers").read_bytes())
