#!/usr/bin/env python3
"""Time the benchmark's scenes on Smalti and on llvmpipe, interleaved, and print the ratios.

Exits with status 1 if a scene's pictures differ. docs/performance.md gives the method.
"""

import argparse
import json
import math
import statistics
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

from glmark2 import measure_glmark2
from measure import Driver, Failure, Progress, Sample, decibels, list_scenes, measure_scene, measure_start_up
from report import draw_chart, end_progress, print_rows, show_progress

LEAST_DECIBELS = 35
HERE = Path(__file__).resolve().parent
SYSTEM_MESA = ["env", "__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json",
               "__GLX_VENDOR_LIBRARY_NAME=mesa"]
# Each has a name, a size, a script and its arguments.
PROGRAMS = [
    ("mujoco-84", "84x84", "mujoco_bodies.py", "84"),
    ("mujoco-480", "480x480", "mujoco_bodies.py", "480"),
    ("vtk-surface", "1280x720", "vtk_views.py", "surface", "1280", "720"),
    ("vtk-volume", "512x384", "vtk_views.py", "volume", "512", "384"),
]


@dataclass
class Job:
    kind: str  # the key of its results
    size: str
    command: list[str]
    measure: Callable[[list[Driver], list[str], float, Progress], list[Sample]] = measure_scene


@dataclass
class Result:
    """One measure, with Smalti against the fastest peer."""

    name: str
    size: str
    peer: str
    ratio: float
    decibels: float | None
    pictures_agree: bool
    milliseconds: dict[str, float]
    peak_mib: dict[str, float]


Results = dict[str, list[Result]]


def is_valid(ours: Sample, theirs: Sample) -> bool:
    return "Failure" not in ours.verdicts and ours.verdicts.count("Success") >= max(theirs.verdicts.count("Success"), 1)


def compare(name: str, size: str, drivers: list[Driver], samples: list[Sample]) -> Result:
    ours = samples[0]
    peer, theirs = min(zip(drivers[1:], samples[1:]), key=lambda pair: pair[1].milliseconds)
    likeness = min(map(decibels, ours.thumbnails, theirs.thumbnails), default=None)
    return Result(
        name=name,
        size=size,
        peer=peer.name,
        ratio=theirs.milliseconds / ours.milliseconds,
        decibels=likeness,
        pictures_agree=is_valid(ours, theirs) if likeness is None else likeness >= LEAST_DECIBELS,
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
        "" if result.decibels is None else f"{result.decibels:.1f}",
        *(f"{mib:.0f}" if mib else "" for mib in memory),
    ]


def print_table(drivers: list[Driver], results: Results) -> None:
    for driver in drivers:
        print(f"{driver.name}: {driver.renderer}")
    rows = [["", "size", *(f"{driver.name} ms" for driver in drivers), "ratio", "dB", "Smalti MiB", "peer MiB"]]
    rows += [table_row(result, drivers) for result in results["scenes"]]
    if mean := geometric_mean(results["scenes"]):
        rows.append(["geometric mean", "", *("" for _ in drivers), f"{mean:.2f}x", "", "", ""])
    rows += [table_row(result, drivers) for result in results["start_up"] + results["programs"]]
    print_rows(rows)


def print_json(drivers: list[Driver], results: Results) -> None:
    report: dict[str, object] = {
        "renderers": {driver.name: driver.renderer for driver in drivers},
        "geometric_mean": geometric_mean(results["scenes"]),
        **{kind: [asdict(result) for result in listed] for kind, listed in results.items()},
    }
    print(json.dumps(report, indent=2))


def list_jobs(build: Path) -> dict[str, Job]:
    client = str(build / "bench" / "scenes")
    jobs = {name: Job("scenes", size, [client, name, "--serve"]) for name, size in list_scenes(build).items()}
    jobs["start-up"] = Job("start_up", "96x96", [client, "--start-up"])
    for name, size, script, *arguments in PROGRAMS:
        command = [str(HERE / "programs" / "python"), str(HERE / "programs" / script), *arguments]
        jobs[name] = Job("programs", size, command)
    jobs["glmark2"] = Job("programs", "800x600", ["glmark2"], measure_glmark2)
    return jobs


def measure(name: str, job: Job, drivers: list[Driver], seconds: float, progress: Progress) -> list[Result]:
    if job.kind == "start_up":
        measures = zip(("first frame", "new shader"), measure_start_up(drivers, job.command, seconds, progress))
        return [compare(title, job.size, drivers, samples) for title, samples in measures]
    return [compare(name, job.size, drivers, job.measure(drivers, job.command, seconds, progress))]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help="a scene, a real program, or start-up")
    parser.add_argument("--programs", action="store_true", help="add glmark2, and MuJoCo and VTK from micromamba")
    parser.add_argument("--peer", action="append", default=[], metavar="LAUNCHER",
                        help="also run the llvmpipe that 'LAUNCHER run COMMAND' selects")
    parser.add_argument("--seconds", type=float, default=9, help="time spent on each scene (default: 9)")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="also draw the ratios")
    parser.add_argument("--build", type=Path, default=HERE.parent / "build",
                        metavar="FOLDER", help="the build to measure (default: build)")
    arguments = parser.parse_args()
    if not 0 < arguments.seconds < math.inf:
        parser.error("--seconds must be a positive number")
    return arguments


def run(arguments: argparse.Namespace) -> bool:
    jobs = list_jobs(arguments.build.resolve())
    names = arguments.scenes or [name for name, job in jobs.items() if arguments.programs or job.kind != "programs"]
    if unknown := [name for name in names if name not in jobs]:
        raise Failure(f"there is no scene {unknown[0]}; choose from {', '.join(jobs)}")
    drivers = [
        Driver("Smalti", [str(arguments.build.resolve() / "smalti"), "run"], "Smalti"),
        Driver("system", SYSTEM_MESA, "llvmpipe"),
        *(Driver(f"peer {i}", [launcher, "run"], "llvmpipe") for i, launcher in enumerate(arguments.peer, 1)),
    ]

    results: Results = {"scenes": [], "start_up": [], "programs": []}
    for number, name in enumerate(names, 1):
        progress = show_progress(f"{number}/{len(names)} {name}")
        results[jobs[name].kind] += measure(name, jobs[name], drivers, arguments.seconds, progress)
    end_progress()

    (print_json if arguments.json else print_table)(drivers, results)
    ratios = {each.name: each.ratio for each in results["scenes"] + results["programs"] if each.pictures_agree}
    if arguments.chart and ratios:
        arguments.chart.write_text(draw_chart(ratios), encoding="utf-8")
    return all(result.pictures_agree for listed in results.values() for result in listed)


def main() -> int:
    try:
        if not run(parse_arguments()):
            raise Failure("some pictures do not agree, so their times do not count")
    except (Failure, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
