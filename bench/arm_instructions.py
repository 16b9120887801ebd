#!/usr/bin/env python3
"""Count the instructions that a scene's kernels run for each pixel, as NEON and as AVX2 code.

QEMU runs each scene twice. The first run shows where the kernels lie, and the second logs every instruction that
runs there. Kernels that only convert pixels for reading them back are left out, and so is the driver's C code.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from report import print_rows

ROOT = Path(__file__).resolve().parent.parent
SCENES = ("triangles", "lighting", "sprites", "filters_in_bytes", "shadow_maps", "ray_marching")
MACHINES = {
    "avx2": (["qemu-x86_64", "-cpu", "max"], "build"),
    "neon": (["qemu-aarch64", "-cpu", "cortex-a72", "-L", "/usr/aarch64-linux-gnu"], "build-arm"),
}


def run(backend: str, scene: str, options: list[str]) -> tuple[int, int, list[str]]:
    """The scene's pixels, the instructions that were logged, and the kernels' addresses as QEMU takes them."""
    emulator, build = MACHINES[backend]
    command = [*emulator, *options, str(ROOT / build / "tests" / "pixels" / "same_pixels"), "--scene", scene]
    settings = {"SMALTI_BACKEND": backend, "SMALTI_THREADS": "1", "SMALTI_DEBUG": "perf"}
    with subprocess.Popen(command, env={**os.environ, **settings}, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE) as process:
        assert process.stdout and process.stderr
        logged = 0
        for line in process.stderr:
            if not line.startswith(b"Trace"):
                process.kill()
                sys.exit(f"{scene} on {backend}: {line.decode(errors='replace')}")
            logged += 1
        pixels = process.stdout.read()
    if process.returncode:
        sys.exit(f"{scene} failed on {backend}")
    kernels = Path(f"/tmp/perf-{process.pid}.map")
    rows = [row.split() for row in kernels.read_text(encoding="ascii").splitlines()]
    kernels.unlink()
    return int(pixels), logged, [f"0x{start}+0x{size}" for start, size, name in rows if name != "convert"]


def count(backend: str, scene: str) -> float:
    _, _, ranges = run(backend, scene, [])
    pixels, logged, moved = run(backend, scene, ["-singlestep", "-d", "exec,nochain", "-dfilter", ",".join(ranges)])
    if moved != ranges:
        sys.exit(f"the kernels of {scene} moved between two runs on {backend}")
    return logged / pixels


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
