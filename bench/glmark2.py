"""Runs glmark2 on several drivers in turn, on an X server of its own."""

import contextlib
import os
import re
import subprocess
from collections.abc import Iterator

from measure import ENVIRONMENT, Driver, Failure, Progress, Sample, check_renderer

TURNS = 2
# Of the time that the benchmark gives a scene of its own, each of glmark2's 33 gets this much in each turn.
SHARE = 0.1


@contextlib.contextmanager
def x_server() -> Iterator[str]:
    """Gives the display's name."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


def report(driver: Driver, display: str, command: list[str]) -> str:
    env = {**os.environ, **ENVIRONMENT, "DISPLAY": display}
    ended = subprocess.run(driver.launcher + command, env=env, capture_output=True, text=True)
    renderer = re.search(r"GL_RENDERER: *(.*)", ended.stdout)
    if ended.returncode or not renderer:
        raise Failure(f"{command[0]} failed on {driver.name}: {ended.stderr.strip()}")
    check_renderer(driver, renderer[1])
    return ended.stdout


def measure_glmark2(drivers: list[Driver], command: list[str], seconds: float, progress: Progress) -> list[Sample]:
    """A sample's time is a second divided by the score, which is the mean of the scenes' frame rates."""
    samples = [Sample() for _ in drivers]
    pairs = list(zip(drivers, samples))
    with x_server() as display:
        for driver, sample in pairs:
            sample.verdicts = re.findall(r"Validation: (\w+)", report(driver, display, [*command, "--validate"]))
        for turn in range(TURNS):
            progress(turn / TURNS)
            for driver, sample in reversed(pairs) if turn % 2 else pairs:
                text = report(driver, display, [*command, "--benchmark", f":duration={seconds * SHARE}"])
                sample.times += [1000 / int(score) for score in re.findall(r"glmark2 Score: (\d+)", text)]
    return samples
