"""Tests `-h`, `--help`, and the other output that is generated from the option definitions."""

import json
import re

from harness import CommandTest

COMMANDS = ("decode", "encode", "crack", "scan", "analyze", "train", "gen", "bench")


class Help(CommandTest):
    def page(self, args):
        got = self.untwist(args)
        self.assertEqual((got.returncode, got.stderr), (0, b""))
        return got.stdout.decode()

    def flags(self, args):
        return set(re.findall(r"^  +(?:-\w, *)?(--[\w-]+)", self.page(args), re.M))

    def test_the_short_page_fits_a_screen(self):
        for name in ("", *COMMANDS):
            with self.subTest(name):
                self.assertLessEqual(self.page(f"{name} -h").count("\n"), 30)
                for flag in ("-h", "--help"):
                    self.assertEqual(self.page(f"{name} {flag}").lower().count("\noptions:\n"), 1)
                    self.assertIn("\n\nExamples:\n  ", self.page(f"{name} {flag}"))
                self.assertLess({"--help"}, self.flags(f"{name} -h"))
                self.assertLess(self.flags(f"{name} -h"), self.flags(f"{name} --help"))
        self.assertIn("--key", self.flags("decode caesar -k --help -h"))
        self.assertNotIn("--simd", self.flags("decode caesar -k --help -h"))

    def test_what_is_refused_is_not_listed(self):
        completions = self.page("--generate fish")
        for args, cause in {
            "crack affine53 --pairs abcdefg": "untwist decode",
            "crack caesar --key-field 1 --field 2": "untwist decode",
            "gen hex --unit file --records 1": "each line",
        }.items():
            name, _, flag = args.split()[:3]
            self.expect(args, status=2, says=cause)
            self.assertNotIn(flag, self.flags(f"{name} --help"))
            self.assertIn(f"from decode' -l {flag[2:]} ", completions)
            self.assertNotIn(f"from {name}' -l {flag[2:]} ", completions)

    def test_the_options_are_listed_as_json(self):
        options = [json.loads(line) for line in self.page("--generate json").splitlines()]
        decode = {each["name"]: each for each in options if each["command"] == "decode"}
        self.assertEqual({f"--{name}" for name in decode}, self.flags("decode --help"))
        key = decode["key"]
        self.assertEqual((key["letter"], key["value"], key["group"]), ("k", "KEY", "Key"))
        self.assertNotIn("value", decode["strict"])

    def test_crack_claims_no_default_for_what_it_searches(self):
        self.assertRegex(self.page("crack --help"), r"--key KEY +jayviru: (.|\n)*--restart [^[]*?\n")
        self.assertRegex(self.page("decode --help"), r"--restart .*\[file\]")

    def test_the_jayviru_warning_stands_where_its_guess_is_used(self):
        warned = [name for name in ("", *COMMANDS) if "contradicts" in self.page(f"{name} --help")]
        self.assertEqual(warned, ["decode", "encode", "gen"])
