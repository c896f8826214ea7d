"""Writes Markdown tables, and replaces those of a page."""

import re
from collections.abc import Iterable, Sequence


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in (heading, *rows)]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:]])


def rounded(number: float) -> str:
    """Keeps two significant digits, because a third would only show noise."""
    number = float(f"{number:.2g}")
    return f"{number:,.0f}" if number >= 10 or number == 0 else f"{number:#.2g}"


def with_tables(page: str, tables: dict[str, str]) -> str:
    """Replaces the table after each comment `<!-- table: NAME -->`. Every table must have one."""
    marked = re.compile(r"^(<!-- table: (.+) -->\n\n)(?:\|.*\n)+", re.M)
    if unmatched := {found[2] for found in marked.finditer(page)} ^ tables.keys():
        raise SystemExit(f"the page and the benchmarks do not both have these tables: {sorted(unmatched)}")
    return marked.sub(lambda found: f"{found[1]}{tables[found[2]]}\n", page)
