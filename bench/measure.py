"""Runs the benchmark's client on several drivers in turn, and collects what it reports."""

import contextlib
import math
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

# Each scene's time is split into about this many turns for each driver.
TURNS = 8
LEAST_TURNS = 2
WARM_UP_FRAMES = 2
LEAST_START_UPS, MOST_START_UPS = 3, 15
IDENTICAL_DECIBELS = 99.0
ENVIRONMENT = {"MESA_SHADER_CACHE_DISABLE": "true", "LIBGL_ALWAYS_SOFTWARE": "true"}

Progress = Callable[[float], None]


class Failure(Exception):
    """The benchmark cannot go on."""


@dataclass
class Driver:
    name: str
    launcher: list[str]
    expected_renderer: str
    renderer: str = ""


@dataclass
class Sample:
    """One driver's result for one measure."""

    times: list[float] = field(default_factory=list)
    thumbnails: list[bytes] = field(default_factory=list)
    verdicts: list[str] = field(default_factory=list)  # of a program that checks its own pictures
    peak_mib: float | None = None

    @property
    def milliseconds(self) -> float:
        return statistics.median(self.times)


class Client:
    """A running client, and the lines that pass to and from it."""

    def __init__(self, driver: Driver, process: "subprocess.Popen[str]") -> None:
        self.driver = driver
        self.process = process

    def read(self) -> str:
        assert self.process.stdout
        line = self.process.stdout.readline()
        if not line:
            raise Failure(f"the client ended with status {self.process.wait()} on {self.driver.name}")
        return line.strip()

    def ask(self, request: str) -> str:
        assert self.process.stdin
        print(request, file=self.process.stdin, flush=True)
        return self.read()

    def draw(self, frames: int) -> list[float]:
        return numbers(self.ask(f"draw {frames}"))


def numbers(line: str) -> list[float]:
    return [float(word) for word in line.split()]


def check_renderer(driver: Driver, renderer: str) -> None:
    """Falling back to another driver is silent."""
    driver.renderer = renderer
    if not renderer.startswith(driver.expected_renderer):
        raise Failure(f"{driver.name} has GL_RENDERER {renderer!r}, not {driver.expected_renderer}")


@contextlib.contextmanager
def start(driver: Driver, command: list[str]) -> Iterator[Client]:
    env = {**os.environ, **ENVIRONMENT}
    command = driver.launcher + command
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        client = Client(driver, process)
        check_renderer(driver, client.read())
        yield client


def list_scenes(build: Path) -> dict[str, str]:
    """The size of each scene, by name."""
    command = [str(build / "bench" / "scenes"), "--list"]
    listing = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return {name: size for name, size, _ in (line.split("\t") for line in listing.splitlines())}


def decibels(a: bytes, b: bytes) -> float:
    """The peak signal-to-noise ratio of two pictures."""
    error = sum((x - y) ** 2 for x, y in zip(a, b, strict=True))
    return min(10 * math.log10(255**2 * len(a) / error), IDENTICAL_DECIBELS) if error else IDENTICAL_DECIBELS


def turns(seconds: float, least: int, progress: Progress) -> Iterator[int]:
    """Counts until the time is spent."""
    begun, turn, spent = time.monotonic(), 0, 0.0
    while turn < least or spent < seconds:
        progress(min(spent / seconds, 1))
        yield turn
        turn, spent = turn + 1, time.monotonic() - begun


def measure_scene(drivers: list[Driver], command: list[str], seconds: float, progress: Progress) -> list[Sample]:
    """Every driver draws the same frames. They take short turns, so that all meet the same load."""
    samples = [Sample() for _ in drivers]
    with contextlib.ExitStack() as stack:
        clients = [stack.enter_context(start(driver, command)) for driver in drivers]
        pairs = list(zip(clients, samples))
        one_frame_each = sum(client.draw(WARM_UP_FRAMES)[-1] for client in clients) / 1000
        frames = max(1, round(seconds / TURNS / one_frame_each))
        for client, sample in pairs:
            sample.thumbnails.append(bytes.fromhex(client.ask("thumbnail")))
        for turn in turns(seconds, LEAST_TURNS, progress):
            for client, sample in reversed(pairs) if turn % 2 else pairs:
                sample.times += client.draw(frames)
        for client, sample in pairs:
            sample.thumbnails.append(bytes.fromhex(client.ask("thumbnail")))
            sample.peak_mib = int(client.ask("memory")) / 1024
    return samples


def measure_start_up(
    drivers: list[Driver], command: list[str], seconds: float, progress: Progress
) -> tuple[list[Sample], list[Sample]]:
    """The first frame and a new shader, each time in a new process."""
    first_frames, new_shaders = [Sample() for _ in drivers], [Sample() for _ in drivers]
    for turn in turns(seconds, LEAST_START_UPS, progress):
        if turn == MOST_START_UPS:
            break
        for driver, first_frame, new_shader in zip(drivers, first_frames, new_shaders):
            with start(driver, command) as client:
                first_frame.times += numbers(client.read())
                new_shader.times += numbers(client.read())
                first_frame.thumbnails = new_shader.thumbnails = [bytes.fromhex(client.read())]
    return first_frames, new_shaders
