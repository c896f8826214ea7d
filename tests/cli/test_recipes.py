"""Tests how the command line assigns options to the steps of a recipe."""

import json

from harness import CommandTest, write


class Recipes(CommandTest):
    def test_a_key_option_belongs_to_the_step_before_it(self):
        self.expect("decode -k 1 caesar --then hex --then caesar -k 2 --alphabet mno", "6f\n", "o\n")
        self.expect("decode caesar --then rot13 -k 1", "", "", 2, r"step 2 \(rot13\): rot13 takes no --key")

    def test_other_options_may_stand_anywhere(self):
        write("in", "x 6e\n")
        self.expect("decode hex --field 2 in --then rot13 -H", "", "in:x a\n")

    def test_a_live_record_comes_at_once(self):
        process = self.start("decode hex --then vigenere -k ab")
        for due in ("bab\n", "aba\n"):
            process.stdin.write(b"626262\n")
            self.arrives(process, due)

    def test_it_can_be_checked_and_measured(self):
        write("a.in", "6e\n")
        write("a.out", "a\n")
        self.expect("decode hex --then rot13 a.in --check .out", says="1 passed")
        rows = json.loads(self.untwist("bench hex --then rot13 --input a.in --runs 1 --json").stdout)
        self.assertIn("hex+rot13", [row["cipher"] for row in rows["results"]])

    def test_commands_that_take_no_recipe_say_so(self):
        for args in ("crack auto", "bench hex", "encode caesar --random-key"):
            self.expect(f"{args} --then rot13", status=2, says="--then")
