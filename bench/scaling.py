#!/usr/bin/env python3
"""Measure Smalti against itself: by threads, back end, processes and the size of the job.

docs/performance.md gives the method.
"""

import argparse
import contextlib
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import Client, Driver, Failure, list_scenes, measure_scene, start
from report import print_rows, show_progress

MANY_CORES = (16, 64)
PROCESS_FRAMES = 200


def smalti(build: Path, *settings: str) -> Driver:
    return Driver(" ".join(settings), ["env", *settings, str(build / "smalti"), "run"], "Smalti")


def serve(build: Path, scene: str) -> list[str]:
    return [str(build / "bench" / "scenes"), scene, "--serve"]


def serial_fraction(speed_up: float) -> float:
    """What Amdahl's law makes of the speed-up on two threads."""
    return max(0.0, 2 / speed_up - 1)


def threads_and_back_ends(build: Path, scenes: list[str], seconds: float) -> None:
    drivers = [smalti(build, "SMALTI_BACKEND=avx2", f"SMALTI_THREADS={threads}") for threads in (1, 2)]
    if "avx512vl" in Path("/proc/cpuinfo").read_text(encoding="ascii"):
        drivers.append(smalti(build, "SMALTI_BACKEND=avx512", "SMALTI_THREADS=2"))
    rows = [["", "1 thread ms", "2 threads ms", "speed-up", "serial", *(f"on {n}" for n in MANY_CORES), "AVX-512"]]
    wide_ratios = []
    for scene in scenes:
        samples = measure_scene(drivers, serve(build, scene), seconds, show_progress(scene))
        if any(sample.thumbnails != samples[0].thumbnails for sample in samples):
            raise Failure(f"the settings change the picture of {scene}")
        one, two, *wide = (sample.milliseconds for sample in samples)
        serial = serial_fraction(one / two)
        predictions = (f"{1 / (serial + (1 - serial) / cores):.0f}x" for cores in MANY_CORES)
        wide_ratios += [two / each for each in wide]
        rows.append([scene, f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}x", f"{serial:.0%}", *predictions,
                     f"{wide_ratios[-1]:.2f}x" if wide else "skipped"])
    if wide_ratios:
        rows.append(["geometric mean", *("" for _ in rows[0][2:]), f"{statistics.geometric_mean(wide_ratios):.2f}x"])
    print_rows(rows)


def processes(build: Path, seconds: float) -> None:
    """One process on one thread takes turns with two that have the default threads."""
    drivers = [smalti(build, "SMALTI_THREADS=1"), smalti(build), smalti(build)]
    rates: list[list[float]] = [[], []]
    with contextlib.ExitStack() as stack, ThreadPoolExecutor() as pool:
        alone, *together = (stack.enter_context(start(driver, serve(build, "camera"))) for driver in drivers)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            for clients, rate in zip(([alone], together), rates):
                begun = time.monotonic()
                list(pool.map(Client.draw, clients, [PROCESS_FRAMES] * len(clients)))
                rate.append(len(clients) * PROCESS_FRAMES / (time.monotonic() - begun))
    one, two = statistics.median(rates[0]), statistics.median(rates[1])
    print_rows([["camera", "frames a second", "ratio"], ["one process, one thread", f"{one:.0f}", ""],
                ["two processes, default threads", f"{two:.0f}", f"{two / one:.2f}x"]])


def growth(build: Path, seconds: float) -> None:
    names = ["growth", "growth-triangles", "growth-draws", "growth-pixels"]
    drivers = [smalti(build)]
    samples = [measure_scene(drivers, serve(build, name), seconds / 4, show_progress(name))[0] for name in names]
    rows = [["", "ms", "growth", "MiB", "growth"]]
    for name, sample in zip(names, samples):
        assert sample.peak_mib and samples[0].peak_mib
        rows.append([name, f"{sample.milliseconds:.2f}", f"{sample.milliseconds / samples[0].milliseconds:.1f}x",
                     f"{sample.peak_mib:.0f}", f"{sample.peak_mib / samples[0].peak_mib:.1f}x"])
    print_rows(rows)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev scaling", description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help="for threads and back ends (default: all)")
    parser.add_argument("--seconds", type=float, default=4, help="time spent on each measure (default: 4)")
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parent.parent / "build",
                        metavar="FOLDER", help="the build to measure (default: build)")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    try:
        threads_and_back_ends(build, arguments.scenes or list(list_scenes(build)), arguments.seconds)
        processes(build, arguments.seconds)
        growth(build, arguments.seconds)
    except (Failure, OSError) as error:
        print(f"scaling: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
