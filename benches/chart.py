#!/usr/bin/env python3
"""Draws the first column of the table of `trees.py`, read from standard input, as an SVG chart."""

import math
import sys
from html import escape

LABELS, BARS, ROW, TOP = 370, 430, 22, 50
TICKS = (0.5, 1, 2, 5, 10, 20, 50, 100, 200)


def position(ratio: float) -> float:
    return LABELS + BARS * math.log(ratio / TICKS[0]) / math.log(TICKS[-1] / TICKS[0])


def text(x: float, y: float, anchor: str, words: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def main() -> None:
    table = [line.split("|") for line in sys.stdin if line.startswith("|")]
    rows = [(cells[1].strip(), float(cells[2])) for cells in table[2:]]
    width, height = LABELS + BARS + 50, TOP + ROW * len(rows) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
        ' font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(LABELS + BARS / 2, 18, "middle", "Times faster than the peer, with AVX2 (log scale)"),
    ]
    for tick in TICKS:
        colour = "#444" if tick == 1 else "#ddd"
        parts.append(f'<path d="M{position(tick):.0f} {TOP - 5}V{height - 8}" stroke="{colour}"/>')
        parts.append(text(position(tick), TOP - 10, "middle", f"{tick:g}"))
    for index, (name, ratio) in enumerate(rows):
        y = TOP + ROW * index
        left, right = sorted((position(1), position(ratio)))
        colour = "#2b6cb0" if ratio >= 1 else "#c53030"
        parts.append(f'<path d="M{left:.0f} {y}H{right:.0f}v16H{left:.0f}z" fill="{colour}"/>')
        parts.append(text(LABELS - 8, y + 12, "end", name))
        parts.append(text(right + 4, y + 12, "start", f"{ratio:g}"))
    print("\n".join([*parts, "</svg>"]))


if __name__ == "__main__":
    main()
