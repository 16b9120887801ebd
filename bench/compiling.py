#!/usr/bin/env python3
"""Measure how the time and memory from a shader's source to its first draw grow with its length.

docs/performance.md gives the method.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from instructions import VALGRIND, instructions_counted
from report import print_rows

HERE = Path(__file__).resolve().parent
HEADER = """#version 330
uniform int count = 2;
uniform vec4 table[16];
uniform sampler2D picture;
out float y;
float x = gl_FragCoord.x;
int lane = int(gl_FragCoord.y);
"""


@dataclass
class Shape:
    """A shader that repeats some lines, in which @ is the number of the repeat and $ the one before."""

    statements: int  # in each repeat of all the lines
    body: str
    start: str = ""
    between: str = ""
    second_body: str = ""
    end: str = ""
    first_global: str = ""
    each_global: str = ""

    def source(self, statements: int) -> str:
        count = statements // self.statements

        def repeat(line: str) -> str:
            return "".join(line.replace("@", str(i + 1)).replace("$", str(i)) + "\n" for i in range(count))

        return (f"{HEADER}{self.first_global}\n{repeat(self.each_global)}void main() {{ y = x; {self.start}\n"
                f"{repeat(self.body)}{self.between}{repeat(self.second_body)}{self.end}}}\n")


SHAPES = {
    "straight": Shape(1, "y = y * x + @.0;"),
    "live-variables": Shape(2, "float v@ = v$ * x + @.0;", "float v0 = x;", second_body="y = y * v@ + x;"),
    "uniforms": Shape(1, "y = y * x + table[@ % 16].x * @.0;"),
    "branches": Shape(2, "if (y > @.0) y = y * x + @.0;"),
    "branches-and-variables": Shape(4, "float v@ = y; if (y > @.0) v@ = y = y * x;", second_body="y = y * v@ + x;"),
    "uniform-branches": Shape(4, "float v@ = y; if (count > @) v@ = y = y * x;", second_body="y = y * v@ + x;"),
    "else-if": Shape(2, "if (lane == @) y = y * @.0; else", end="y = 0.0;"),
    "switch": Shape(2, "case @: y *= @.0; break;", "switch (lane) {", end="}"),
    "exits-and-variables": Shape(4, "v@ = y *= x; if (y == @.0) break;", "for (int i = 0; i < count; i++) {",
                                 between="}", second_body="y = y * x + v@;", each_global="float v@;"),
    "returns": Shape(3, "if (y == @.0) return; y = y * x + @.0;"),
    "discards": Shape(3, "if (y == @.0) discard; y = y * x + @.0;"),
    "loops": Shape(2, "for (int i = lane; i < count; i++) y = y * x + @.0;"),
    "loops-and-variables": Shape(4, "float v@ = y; for (int i = 0; i < count; i++) v@ = y += v@ * x;",
                                 second_body="y = y * v@ + x;"),
    "long-loop": Shape(3, "if (y == @.0) break; v@ = y = y * x + v@;", "for (int i = 0; i < count; i++) {", end="}",
                       each_global="float v@;"),
    "functions": Shape(2, "y = f@(y);", each_global="float f@(float a) { return a * x + @.0; }"),
    "array": Shape(1, "a[(lane + @) & 4095] += a[$ & 4095] + x;", "float a[4096];", end="y = a[lane];"),
    "textures": Shape(1, "y += texture(picture, vec2(y, @.0)).r;"),
    "maths": Shape(1, "y = sin(y) + @.0;"),
}


def run(source: str, *wrapper: str) -> subprocess.CompletedProcess[str]:
    build = HERE.parent / "build"
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(HERE / "shaders" / "screen.vert", folder)
        Path(folder, "short.frag").write_text(SHAPES["straight"].source(1), encoding="ascii")
        Path(folder, "long.frag").write_text(source, encoding="ascii")
        done = subprocess.run([str(build / "smalti"), "run", *wrapper, str(build / "bench" / "first_draw"), folder],
                              capture_output=True, text=True, check=False)
    if done.returncode or not done.stdout.startswith("Smalti"):
        sys.exit(f"compiling: the shader did not run on Smalti:\n{done.stdout}{done.stderr}")
    return done


def time_and_memory(source: str, runs: int) -> list[float]:
    """The least milliseconds and MiB of some runs."""
    figures = [run(source).stdout.split()[-2:] for _ in range(runs)]
    return [min(float(time) for time, _ in figures), min(float(kib) for _, kib in figures) / 1024]


def million_instructions(source: str) -> float:
    """Of the whole process."""
    return instructions_counted(run(source, *VALGRIND).stderr) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev compiling", description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=f"of {', '.join(SHAPES)} (default: all)")
    parser.add_argument("--statements", type=int, default=2000, help="in the shorter shader (default: 2000)")
    parser.add_argument("--runs", type=int, default=5, help="of each shader (default: 5)")
    parser.add_argument("--instructions", action="store_true", help="also count instructions, under Valgrind")
    arguments = parser.parse_args()
    if unknown := set(arguments.shapes) - set(SHAPES):
        parser.error(f"there is no shape {min(unknown)}")

    sizes = (arguments.statements, 10 * arguments.statements)
    units = ["ms", "MiB", *["M instructions"] * arguments.instructions]
    rows = [["", *(heading for unit in units for heading in (*(f"{n:,} {unit}" for n in sizes), "growth"))]]
    start_up = million_instructions(SHAPES["straight"].source(1)) if arguments.instructions else 0
    for name in arguments.shapes or SHAPES:
        short, long = (time_and_memory(source, arguments.runs) +
                       ([million_instructions(source) - start_up] if arguments.instructions else [])
                       for source in map(SHAPES[name].source, sizes))
        rows.append([name, *(cell for a, b in zip(short, long)
                             for cell in (f"{a:.1f}", f"{b:.1f}", f"{b / a:.1f}x" if a else ""))])
    print_rows(rows)


if __name__ == "__main__":
    main()
