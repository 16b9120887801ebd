"""Gives a Python program the benchmark client's side of the conversation in bench/main.c."""

import itertools
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy

FRAMES_A_SECOND = 30
THUMBNAIL_CELL = 4


def thumbnail(picture: Any) -> str:
    height, width, _ = picture.shape
    cells = picture.reshape(height // THUMBNAIL_CELL, THUMBNAIL_CELL, width // THUMBNAIL_CELL, THUMBNAIL_CELL, 3)
    return bytes(numpy.rint(cells.mean(axis=(1, 3))).astype(numpy.uint8)).hex()


def serve(renderer: str, draw: Callable[[float], Any]) -> None:
    """`draw` gives the scene at a time in seconds, as an array of RGB bytes by row and column."""
    print(renderer, flush=True)
    frames, picture = itertools.count(), None
    for request in sys.stdin:
        match request.split():
            case ["draw", count]:
                for frame in itertools.islice(frames, int(count)):
                    start = time.perf_counter()
                    picture = draw(frame / FRAMES_A_SECOND)
                    print(f"{1000 * (time.perf_counter() - start):.5f}", end=" ")
                print(flush=True)
            case ["thumbnail"]:
                print(thumbnail(picture), flush=True)
            case ["memory"]:
                print(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0], flush=True)
            case _:
                sys.exit(f"unknown request: {request}")
