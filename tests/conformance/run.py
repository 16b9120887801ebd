"""Run piglit on Smalti, print a table by version and extension, and compare with the expected failures.

Exits with status 1 on any difference, a test that has begun to pass included. See docs/conformance.md.
"""

import argparse
import gzip
import os
import re
import shlex
import sys
import tempfile
import threading
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from piglit import HEADLESS_PLATFORM, WINDOW_PLATFORM, Test, load_tests, one_in, renderer, run_test

HERE = Path(__file__).resolve().parent
EXPECTED_FAILURES = HERE / "expected_failures.txt"
# The sets of reference.tsv.gz whose features Smalti has.
SETS = ("core33", "gl33", "gl46", "es", "window")
# A crash or a timeout is never acceptable.
EXPECTED_ENTRY = re.compile(r"\s+(fail|skip|warn) (.+)")
OUTPUT_SHOWN = 1500
# One test's window would cover another's.
SCREEN = threading.Lock()


def read_reference() -> dict[str, str]:
    """Each test's set."""
    with gzip.open(HERE / "reference.tsv.gz", "rt") as file:
        rows = (line.rstrip("\n").split("\t") for line in file)
        return {row[1]: row[0] for row in rows if row[0] in SETS}


def read_expected(known: dict[str, str]) -> dict[str, str]:
    """The result of each test that does not pass."""
    expected: dict[str, str] = {}
    has_reason = False
    for number, line in enumerate(EXPECTED_FAILURES.read_text(encoding="utf-8").splitlines(), 1):
        if not line[:1].isspace():
            has_reason = bool(line) and not line.startswith("#")
            continue
        entry = EXPECTED_ENTRY.fullmatch(line)
        if not entry or not has_reason or entry[2] not in known or entry[2] in expected:
            sys.exit(f"{EXPECTED_FAILURES}:{number}: expected a result and a test, listed once and under a reason")
        expected[entry[2]] = entry[1]
    return expected


def run_in_set(test: Test, set_name: str, timeout: float, scratch: str) -> tuple[str, str]:
    if set_name != "window":
        return run_test(test, HEADLESS_PLATFORM, timeout, scratch)
    # EGL's own tests open X themselves, or else need a context that is EGL's.
    is_of_egl = Path(test.command[0]).name.startswith("egl")
    with SCREEN:
        return run_test(test, HEADLESS_PLATFORM if is_of_egl else WINDOW_PLATFORM, timeout, scratch)


def run_all(
    tests: list[Test], sets: dict[str, str], expected: dict[str, str], options: argparse.Namespace
) -> dict[str, str]:
    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        pool = ThreadPoolExecutor(options.jobs)
        try:
            outcomes = pool.map(lambda test: run_in_set(test, sets[test.name], options.timeout, scratch), tests)
            for test, (result, output) in zip(tests, outcomes):
                results[test.name] = result
                if result != "pass" and (options.verbose or result != expected.get(test.name)):
                    print(f"--- {result}: {test.name}\n$ {shlex.join(test.command)}\n{output[-OUTPUT_SHOWN:]}")
                if sys.stderr.isatty():
                    print(f"{len(results)}/{len(tests)}", end="\r", file=sys.stderr)
        finally:
            pool.shutdown(cancel_futures=True)
    return results


def print_table(heading: str, groups: list[tuple[str, str]]) -> None:
    """`groups` has a group and a result for each test."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for group, result in groups:
        counts[group][result] += 1
    print(f"\n{heading:44} {'pass':>6} {'of':>6}")
    for group, count in sorted(counts.items()):
        others = ", ".join(f"{n} {result}" for result, n in count.most_common() if result != "pass")
        share = count["pass"] / count.total()
        print(f"{group:44} {count['pass']:6} {count.total():6} {share:8.2%}  {others}".rstrip())


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev conformance", description=__doc__)
    parser.add_argument("--match", type=re.compile, default="", metavar="REGEX", help="only tests whose name matches")
    parser.add_argument("--set", action="append", choices=SETS, help="only this set; may be repeated")
    parser.add_argument("--sample", type=int, default=1, metavar="N", help="a fixed one in N")
    parser.add_argument("--verbose", action="store_true", help="show the output of expected failures too")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), metavar="N")
    parser.add_argument("--timeout", type=float, default=60, metavar="SECONDS", help="for each test")
    parser.add_argument("--preload", metavar="LIBRARY", help="load this into each test first, as a sanitizer needs")
    options = parser.parse_args()
    if min(options.sample, options.jobs, options.timeout) <= 0:
        parser.error("--sample, --jobs and --timeout must be positive")
    return options


def main() -> int:
    options = parse_arguments()
    if options.preload:
        os.environ["LD_PRELOAD"] = f"{options.preload}:{os.environ.get('LD_PRELOAD', '')}"
    for platform in (HEADLESS_PLATFORM, WINDOW_PLATFORM):
        if not (name := renderer(platform)).startswith("Smalti"):
            sys.exit(f"conformance: {platform} is running on {name}, not Smalti")
    sets = read_reference()
    expected = read_expected(sets)
    in_sets = (name for name in sets if sets[name] in (options.set or SETS))
    wanted = {name for name in in_sets if options.match.search(name) and one_in(options.sample, name)}
    if not wanted:
        sys.exit("conformance: no test is selected")
    tests = list(load_tests(wanted))
    if missing := wanted - {test.name for test in tests}:
        sys.exit(f"conformance: this piglit lacks {len(missing)} of the tests, such as {min(missing)}")

    results = run_all(tests, sets, expected, options)
    print_table("version or extension", [(test.group, results[test.name]) for test in tests])
    print_table("set", [(group, result) for name, result in results.items() for group in (sets[name], "total")])
    surprises = [name for name, result in results.items() if result != expected.get(name, "pass")]
    print(f"\n{len(surprises)} of {len(results)} results differ from {EXPECTED_FAILURES.name}")
    for name in surprises:
        print(f"    {results[name]} {name}")
    return 1 if surprises else 0


if __name__ == "__main__":
    sys.exit(main())
