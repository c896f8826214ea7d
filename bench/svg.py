"""A minimal SVG writer for the manual's chart."""

from html import escape
from pathlib import Path

COLOURS = ("#0072b2", "#555555", "#e69f00", "#009e73")


class Chart:
    def __init__(self, width: int, height: int, title: str) -> None:
        self.parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">',
            f"<title>{escape(title)}</title>",
        ]
        self.box(0, 0, width, height, "white")
        self.text(16, 24, title, size=15)

    def text(self, x: float, y: float, words: str, anchor: str = "start", size: int = 12) -> None:
        place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
        self.parts.append(f'<text {place} font-size="{size}">{escape(words)}</text>')

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        size = f'width="{width:.1f}" height="{height:.1f}"'
        self.parts.append(f'<rect x="{x:.1f}" y="{y:.1f}" {size} fill="{colour}"/>')

    def key(self, x: float, y: float, name: str, colour: str) -> None:
        self.box(x, y - 10, 12, 12, colour)
        self.text(x + 17, y, name)

    def save(self, path: Path) -> None:
        path.write_text("\n".join([*self.parts, "</svg>\n"]))
