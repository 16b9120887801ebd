#!/usr/bin/env python3
"""Time the benchmark's scenes on Smalti and on llvmpipe, interleaved, and print the ratios.

Exits with status 1 if a scene's pictures differ. docs/performance.md gives the method.
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from measure import Driver, Failure, Progress, Sample, decibels, measure_scene, measure_start_up

LEAST_DECIBELS = 35
START_UP = "start-up"
SYSTEM_MESA = ["env", "__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json"]


@dataclass
class Result:
    """One measure, with Smalti against the fastest peer."""

    name: str
    size: str
    peer: str
    ratio: float
    decibels: float
    pictures_agree: bool
    milliseconds: dict[str, float]
    peak_mib: dict[str, float]


def compare(name: str, size: str, drivers: list[Driver], samples: list[Sample]) -> Result:
    ours = samples[0]
    peer, theirs = min(zip(drivers[1:], samples[1:]), key=lambda pair: pair[1].milliseconds)
    likeness = min(map(decibels, ours.thumbnails, theirs.thumbnails))
    return Result(
        name=name,
        size=size,
        peer=peer.name,
        ratio=theirs.milliseconds / ours.milliseconds,
        decibels=likeness,
        pictures_agree=likeness >= LEAST_DECIBELS,
        milliseconds={driver.name: sample.milliseconds for driver, sample in zip(drivers, samples)},
        peak_mib={driver.name: sample.peak_mib for driver, sample in zip(drivers, samples) if sample.peak_mib},
    )


def geometric_mean(scenes: list[Result]) -> float | None:
    """There is none while any picture is wrong: leaving its scene out could raise the mean."""
    if not scenes or not all(scene.pictures_agree for scene in scenes):
        return None
    return statistics.geometric_mean(scene.ratio for scene in scenes)


def table_row(result: Result, drivers: list[Driver]) -> list[str]:
    memory = [result.peak_mib.get(name) for name in (drivers[0].name, result.peer)]
    return [
        result.name,
        result.size,
        *(f"{result.milliseconds[driver.name]:.2f}" for driver in drivers),
        f"{result.ratio:.2f}x" if result.pictures_agree else "WRONG",
        f"{result.decibels:.1f}",
        *(f"{mib:.0f}" if mib else "" for mib in memory),
    ]


def print_table(drivers: list[Driver], scenes: list[Result], start_up: list[Result]) -> None:
    for driver in drivers:
        print(f"{driver.name}: {driver.renderer}")
    rows = [["", "size", *(f"{driver.name} ms" for driver in drivers), "ratio", "dB", "Smalti MiB", "peer MiB"]]
    rows += [table_row(result, drivers) for result in scenes]
    if mean := geometric_mean(scenes):
        rows.append(["geometric mean", "", *("" for _ in drivers), f"{mean:.2f}x", "", "", ""])
    rows += [table_row(result, drivers) for result in start_up]

    widths = [max(map(len, column)) for column in zip(*rows)]
    print()
    for name, *cells in rows:
        print("  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip())


def print_json(drivers: list[Driver], scenes: list[Result], start_up: list[Result]) -> None:
    report = {
        "renderers": {driver.name: driver.renderer for driver in drivers},
        "scenes": [asdict(result) for result in scenes],
        "geometric_mean": geometric_mean(scenes),
        "start_up": [asdict(result) for result in start_up],
    }
    print(json.dumps(report, indent=2))


def show_progress(label: str) -> Progress:
    """A bar on a terminal, and a line for each scene in a log."""
    if not sys.stderr.isatty():
        print(label, file=sys.stderr)
        return lambda fraction: None
    return lambda fraction: print(f"\r{label:20} [{'#' * round(30 * fraction):30}]", end="", file=sys.stderr)


def list_scenes(program: Path) -> dict[str, str]:
    """Each scene's size."""
    listing = subprocess.run([program, "--list"], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return {name: size for name, size, _ in (line.split("\t") for line in listing.splitlines())}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=f"a scene, or {START_UP} (default: all)")
    parser.add_argument("--peer", action="append", default=[], metavar="LAUNCHER",
                        help="also run the llvmpipe that 'LAUNCHER run COMMAND' selects")
    parser.add_argument("--seconds", type=float, default=9, help="time spent on each scene (default: 9)")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parent.parent / "build",
                        metavar="FOLDER", help="the build to measure (default: build)")
    arguments = parser.parse_args()
    if not 0 < arguments.seconds < math.inf:
        parser.error("--seconds must be a positive number")
    return arguments


def run(arguments: argparse.Namespace) -> bool:
    program = arguments.build.resolve() / "bench" / "scenes"
    sizes = {**list_scenes(program), START_UP: "96x96"}
    names = arguments.scenes or list(sizes)
    if unknown := [name for name in names if name not in sizes]:
        raise Failure(f"there is no scene {unknown[0]}; choose from {', '.join(sizes)}")
    drivers = [
        Driver("Smalti", [str(arguments.build.resolve() / "smalti"), "run"], "Smalti"),
        Driver("system", SYSTEM_MESA, "llvmpipe"),
        *(Driver(f"peer {i}", [launcher, "run"], "llvmpipe") for i, launcher in enumerate(arguments.peer, 1)),
    ]

    scenes: list[Result] = []
    start_up: list[Result] = []
    for number, name in enumerate(names, 1):
        progress = show_progress(f"{number}/{len(names)} {name}")
        if name == START_UP:
            first_frame, new_shader = measure_start_up(drivers, program, arguments.seconds, progress)
            start_up.append(compare("first frame", sizes[name], drivers, first_frame))
            start_up.append(compare("new shader", sizes[name], drivers, new_shader))
        else:
            samples = measure_scene(drivers, program, name, arguments.seconds, progress)
            scenes.append(compare(name, sizes[name], drivers, samples))
    if sys.stderr.isatty():
        print("\r\033[K", end="", file=sys.stderr, flush=True)

    (print_json if arguments.json else print_table)(drivers, scenes, start_up)
    return all(result.pictures_agree for result in scenes + start_up)


def main() -> int:
    try:
        if not run(parse_arguments()):
            raise Failure(f"some pictures agree to less than {LEAST_DECIBELS} dB, so their times do not count")
    except (Failure, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
