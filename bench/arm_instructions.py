#!/usr/bin/env python3
"""Count the instructions that a scene's kernels run for each pixel, as NEON and as AVX2 code.

QEMU runs each scene twice. The first run shows where the kernels lie, and the second logs all the code that
runs there. Kernels that only convert pixels for reading them back are left out, and so is the driver's C code.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from report import print_rows

ROOT = Path(__file__).resolve().parent.parent
SCENES = ("triangles", "lighting", "sprites", "filters_in_bytes", "shadow_maps", "ray_marching")
MACHINES = {
    "avx2": (["qemu-x86_64", "-cpu", "max"], "build"),
    "neon": (["qemu-aarch64", "-cpu", "cortex-a72", "-L", "/usr/aarch64-linux-gnu"], "build-arm"),
}
# A long x86 instruction has a second line, with bytes alone.
INSTRUCTION = re.compile(r"0x\w+:  (\w+ )+ +\w")


def run(backend: str, scene: str, options: list[str]) -> tuple[int, list[str]]:
    """The scene's number of pixels, and its kernels' addresses as QEMU takes them."""
    emulator, build = MACHINES[backend]
    command = [*emulator, *options, str(ROOT / build / "tests" / "pixels" / "same_pixels"), "--scene", scene]
    settings = {"SMALTI_BACKEND": backend, "SMALTI_THREADS": "1", "SMALTI_DEBUG": "perf"}
    with subprocess.Popen(command, env={**os.environ, **settings}, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True) as process:
        pixels, messages = process.communicate()
    if process.returncode or messages:
        sys.exit(f"{scene} did not run on {backend}:\n{messages}")
    kernels = Path(f"/tmp/perf-{process.pid}.map")
    rows = [row.split() for row in kernels.read_text(encoding="ascii").splitlines()]
    kernels.unlink()
    return int(pixels), [f"0x{start}+0x{size}" for start, size, name in rows if name != "convert"]


def add_up(log: Iterable[str]) -> int:
    """The log lists a block's instructions when it is first reached, and has a line for each time that it runs."""
    lengths: dict[str, int] = {}
    listed = total = 0
    for line in log:
        if line.startswith("Trace"):
            block = line.split()[2]
            if listed:
                lengths[block], listed = listed, 0
            total += lengths[block]
        elif INSTRUCTION.match(line):
            listed += 1
    return total


def count(backend: str, scene: str) -> float:
    pixels, ranges = run(backend, scene, [])
    with tempfile.NamedTemporaryFile("r", encoding="ascii") as log:
        logging = ["-d", "in_asm,exec,nochain", "-dfilter", ",".join(ranges), "-D", log.name]
        if run(backend, scene, logging) != (pixels, ranges):
            sys.exit(f"the kernels of {scene} moved between two runs on {backend}")
        return add_up(log) / pixels


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev arm --instructions", description=__doc__)
    parser.add_argument("scenes", nargs="*", default=SCENES, help="names from tests/pixels/hashes.txt")
    rows = [["instructions a pixel", "AVX2", "NEON", "ratio"]]
    for scene in parser.parse_args().scenes:
        avx2, neon = count("avx2", scene), count("neon", scene)
        rows.append([scene, f"{avx2:.1f}", f"{neon:.1f}", f"{neon / avx2:.2f}"])
    print_rows(rows)


if __name__ == "__main__":
    main()
