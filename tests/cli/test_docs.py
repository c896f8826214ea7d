"""Runs every `console` block in the manual and checks its output.

In the expected output, `...` matches any text.
"""

import os
import re
import subprocess

from harness import BUILD, BUSY_WARNING, TIMEOUT, ROOT, CommandTest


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

    def test_the_tables_name_every_cipher(self):
        names = re.findall(r"^\w+", self.untwist("ciphers").stdout.decode(), re.M)
        for page, cells in (("README.md", r"(?<=\| )`.*`(?= \|$)"), ("docs/ciphers.md", r"(?<=^\| )`\w+`")):
            table = re.search(r"^\| (kind|cipher) \|(.+\n)+", (ROOT / page).read_text(), re.M)[0]
            self.assertCountEqual(re.findall(r"\w+", " ".join(re.findall(cells, table, re.M))), names)

    def test_the_listed_packages_are_the_builds(self):
        listed = re.search(r"apt install ([^`]*)", (ROOT / "docs/install.md").read_text())[1]
        needed = re.search(r"BUILD_PACKAGES=\(([^)]*)", (ROOT / ".ci/common.sh").read_text())[1]
        self.assertEqual(listed.replace("\\", "").split(), needed.split())

    def test_every_link_leads_somewhere(self):
        for page in [*ROOT.glob("*.md"), ROOT / "data/README.md", *ROOT.glob("docs/*.md")]:
            for name, heading in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", page.read_text()):
                text = (page.parent / name if name else page).read_text()
                titles = re.findall(r"^#+ (.*)", text.lower(), re.M)
                anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
                self.assertIn(heading, ["", *anchors], page)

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
            timeout=TIMEOUT,
        )
        output = BUSY_WARNING.sub("", got.stdout)
        self.assertRegex(output, r"\A" + ".*".join(map(re.escape, shown.split("..."))) + r"\Z")
