#!/usr/bin/env python3
"""Count the instructions of a frame under Valgrind, which no other load on the machine changes.

Prints each count beside the one in instructions.json.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from report import print_rows

HERE = Path(__file__).resolve().parent
RECORDED = HERE / "instructions.json"
SCENES = ("camera", "draws", "growth")
VALGRIND = ("valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null")


def instructions_counted(log: str) -> int:
    """What Valgrind has printed, or 0."""
    found = re.search(r"I\s+refs:\s+([\d,]+)", log)
    return int(found[1].replace(",", "")) if found else 0


def count(build: Path, scene: str, frames: int) -> int:
    command = [str(build / "smalti"), "run", *VALGRIND, str(build / "bench" / "scenes"), scene, f"--frames={frames}"]
    done = subprocess.run(command, env={**os.environ, "SMALTI_THREADS": "1", "SMALTI_BACKEND": "avx2"},
                          capture_output=True, text=True, check=False)
    found = instructions_counted(done.stderr)
    if done.returncode or not found or not done.stdout.startswith("Smalti"):
        sys.exit(f"instructions: {scene} did not run on Smalti:\n{done.stdout}{done.stderr}")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev instructions", description=__doc__)
    parser.add_argument("--record", action="store_true", help="write the counts to instructions.json")
    arguments = parser.parse_args()
    build = HERE.parent / "build"
    # One more frame, so that starting and compiling cancel out.
    counts = {scene: count(build, scene, 2) - count(build, scene, 1) for scene in SCENES}
    if arguments.record:
        RECORDED.write_text(json.dumps(counts, indent=2) + "\n", encoding="ascii")
    recorded = json.loads(RECORDED.read_text(encoding="ascii"))
    rows = [[scene, f"{now:,}", f"{recorded[scene]:,}", f"{now / recorded[scene] - 1:+.1%}"]
            for scene, now in counts.items()]
    print_rows([["", "instructions a frame", "recorded", "change"], *rows])


if __name__ == "__main__":
    main()
