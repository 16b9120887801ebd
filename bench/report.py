"""How the benchmarks show their progress and results."""

import math
import sys
from xml.sax.saxutils import escape

from measure import Progress


def show_progress(label: str) -> Progress:
    """A bar on a terminal, and a line for each scene in a log."""
    if not sys.stderr.isatty():
        print(label, file=sys.stderr)
        return lambda fraction: None
    return lambda fraction: print(f"\r{label:20} [{'#' * round(30 * fraction):30}]", end="", file=sys.stderr)


def end_progress() -> None:
    if sys.stderr.isatty():
        print("\r\033[K", end="", file=sys.stderr, flush=True)


def print_rows(rows: list[list[str]]) -> None:
    end_progress()
    widths = [max(map(len, column)) for column in zip(*rows)]
    print()
    for name, *cells in rows:
        print("  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip())


def draw_chart(ratios: dict[str, float]) -> str:
    """An SVG picture with a bar for each ratio."""
    left, top, width, row = 120, 40, 520, 22
    unit, bottom = width / math.ceil(max(ratios.values())), top + row * len(ratios)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left + width + 60}" height="{bottom + 30}" '
        'font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{left}" y="24" font-weight="bold">Frames a second, as a multiple of llvmpipe\'s</text>',
    ]
    for index, (name, ratio) in enumerate(ratios.items()):
        y = top + row * index
        parts += [
            f'<text x="{left - 8}" y="{y + 14}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{left}" y="{y + 2}" width="{unit * ratio:.1f}" height="{row - 6}" fill="#2a7ab0"/>',
            f'<text x="{left + unit * ratio + 6:.1f}" y="{y + 14}">{ratio:.1f}&#215;</text>',
        ]
    parts += [
        f'<path d="M{left + unit:.1f} {top - 4}V{bottom + 4}" stroke="#d9822b" stroke-width="2"/>',
        f'<text x="{left + unit:.1f}" y="{bottom + 20}" text-anchor="middle">llvmpipe</text>',
        "</svg>\n",
    ]
    return "\n".join(parts)
