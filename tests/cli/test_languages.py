"""train, --model and --lang."""

import gzip
import os
import zlib
from pathlib import Path

from harness import ROOT, CommandTest, write

PROSE = "".join(path.read_text() for path in sorted((ROOT / "docs").glob("*.md")))


class Train(CommandTest):
    def test_the_file_is_as_documented(self):
        self.expect("train --alphabet ABCÑ --long-runs 0 -q -o model", "abc ñab\n" * 200)
        model = Path("model").read_bytes()
        header = "untwist-model 1\nabcñ\n".encode()
        self.assertTrue(model.startswith(header))
        self.assertEqual(len(model), len(header) + 2 * 6**4 + 4)
        self.assertEqual(int.from_bytes(model[-4:], "little"), zlib.crc32(model[:-4]))

    def test_any_inputs_give_the_same_model(self):
        first, rest = PROSE[:9000].split("\n", 1)
        write("texts/a", first.encode("utf-16"))
        write("texts/b.gz", gzip.compress(rest.encode()))
        self.expect("train texts -o one", says="warning: .* weak model")
        self.expect("train -q -o other", PROSE[:9000].replace("\n", "\r\n"))
        self.assertTrue(Path("one").read_bytes() == Path("other").read_bytes())

    def test_a_refusal_leaves_the_old_model(self):
        write("model", "old")
        write("text", PROSE)
        for args, stdin, cause in [
            ("", "", "too short.* 0 letters"),
            ("", "a" * 999, "too short.* 999 letters.* 1000"),
            ("", "да нет " * 900 + "yes " * 900, "4500 of the text's 7200 letters.*--alphabet"),
            ("text missing", "", "missing: .*\n.*no model was written"),
            ("text model", "", "would be overwritten"),
            ("text --alphabet [:graph:]", "", "94 symbols.* 2 to 64"),
            ("text --long-runs 1G", "", "up to 128M"),
        ]:
            self.expect(f"train -o model {args}", stdin, status=2, says=cause)
            self.assertEqual((sorted(os.listdir()), Path("model").read_text()), (["model", "text"], "old"))
        self.expect("train text", status=2, says="needs --output")
