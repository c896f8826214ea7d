"""Runs every `console` block of the manual, and compares what it prints. `...` matches any text."""

import os
import re
import subprocess

from harness import BUILD, PATIENCE, ROOT, CommandTest


class Transcripts(CommandTest):
    def test_pages(self):
        blocks = 0
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
            os.mkdir(page.stem)
            os.symlink(ROOT / "data", f"{page.stem}/data")
            os.symlink(BUILD / "untwist", f"{page.stem}/run")
            for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.S | re.M):
                with self.subTest(page=page.name, block=block):
                    self.check(block.splitlines(True), page.stem)
                blocks += 1
        self.assertGreater(blocks, 10)

    def check(self, lines, folder):
        script = "".join(line[2:] for line in lines if line.startswith("$ "))
        shown = "".join(line for line in lines if not line.startswith("$ "))
        got = subprocess.run(
            ["bash", "-c", "exec 2>&1\n" + script],
            cwd=folder,
            env=os.environ | {"PATH": f"{BUILD}:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
            timeout=PATIENCE,
        )
        self.assertRegex(got.stdout, r"\A" + ".*".join(map(re.escape, shown.split("..."))) + r"\Z")
