"""Runs libFuzzer on Smalti for a time, and reports how much of each parser the corpus reaches."""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from seeds import ROOT, glsl_dictionary, make_seeds

BUILD = ROOT / "build-fuzz"
# libFuzzer's limits on time are in wall time. libfuzzer.c has one in CPU time. Leaks are looked for once, at the
# end of the run that measures coverage: a path that leaks is in the corpus like any other.
OPTIONS = ["-timeout=0", "-report_slow_units=100000", "-detect_leaks=0", "-len_control=0", "-print_funcs=0",
           "-entropic_scale_per_exec_time=1"]
ENVIRONMENT = {
    "ASAN_OPTIONS": "quarantine_size_mb=32:malloc_context_size=12",
    "UBSAN_OPTIONS": "print_stacktrace=1",
    "LLVM_PROFILE_FILE": os.devnull,
} | os.environ


@dataclass
class Target:
    name: str
    most_bytes: int
    parser: list[str]  # under src/

    @property
    def command(self):
        return [BUILD / "tests" / "fuzz" / self.name, f"-max_len={self.most_bytes}", *OPTIONS,
                f"-artifact_prefix={BUILD}/findings/{self.name}-"]

    @property
    def corpus(self):
        return BUILD / "corpus" / self.name

    @property
    def log(self):
        return BUILD / f"{self.name}.log"


TARGETS = [
    Target("glsl", 8192, ["glsl/*"]),
    Target("spirv", 24000, ["spirv/*"]),
    Target("binary", 8192, ["gl/program_binary.c"]),
    Target("compressed", 259, ["image/astc*", "image/b*", "image/compressed.*", "image/etc*", "image/rgtc*",
                               "image/s3tc*"]),
    Target("calls", 16384, ["gl/*"]),
]


def run_logged(target, *arguments, **variables):
    with target.log.open("w") as log:
        return subprocess.Popen([*target.command, *arguments], stderr=log, env=ENVIRONMENT | variables)


def seed(targets):
    """Adds to each corpus those seeds that reach something new."""
    with tempfile.TemporaryDirectory() as folder:
        make_seeds(ROOT / "build", Path(folder), {target.name: target.most_bytes for target in TARGETS})
        for target in targets:
            target.corpus.mkdir(parents=True, exist_ok=True)
            run_logged(target, "-merge=1", "-use_counters=0", target.corpus, Path(folder) / target.name).wait()


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def fuzz(target, minutes):
    """Gives a line for the report, and whether the time passed without a finding."""
    dictionary = [f"-dict={BUILD}/glsl.dict"] if target.name == "glsl" else []
    process = run_logged(target, "-print_final_stats=1", *dictionary, target.corpus)
    while process.poll() is None and cpu_seconds(process) < 60 * minutes:
        time.sleep(1)
    has_lasted = process.returncode is None
    process.send_signal(signal.SIGINT)
    process.wait()
    log = target.log.read_text(errors="replace")
    findings = re.findall(r"Test unit written to (\S+)", log)
    if findings or not has_lasted:
        return f"FAILED on {', '.join(findings) or 'starting'}; see {target.log}", False
    executions = int(re.findall(r"number_of_executed_units: (\d+)", log)[-1])
    return f"{executions:,} executions in {minutes:g} CPU-minutes without a finding", True


def coverage(target):
    """Gives the same for the lines of the parser that the corpus reaches."""
    raw, merged = BUILD / f"{target.name}.profraw", BUILD / f"{target.name}.profdata"
    if run_logged(target, "-runs=0", target.corpus, LLVM_PROFILE_FILE=str(raw)).wait():
        return f"FAILED on its corpus; see {target.log}", False
    subprocess.run(["llvm-profdata", "merge", "-sparse", raw, "-o", merged], check=True)
    export = ["llvm-cov", "export", "-summary-only", f"-instr-profile={merged}", target.command[0]]
    files = json.loads(subprocess.run(export, stdout=subprocess.PIPE, check=True).stdout)["data"][0]["files"]
    lines = [file["summary"]["lines"] for file in files
             if any(fnmatch(os.path.realpath(file["filename"]), f"{ROOT}/src/{part}") for part in target.parser)]
    reached, count = (sum(each[key] for each in lines) for key in ("covered", "count"))
    return f"reaches {reached / count:.1%} of {count:,} lines in {' '.join(target.parser)}", True


def work(target, minutes):
    for step in ([lambda: fuzz(target, minutes)] if minutes else []) + [lambda: coverage(target)]:
        line, has_passed = step()
        print(f"{target.name}: {line}", flush=True)
        if not has_passed:
            return False
    return True


def main():
    names = [target.name for target in TARGETS]
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(names)} (default: all)")
    parser.add_argument("--minutes", type=float, default=20, help="of CPU time for each; 0 only reports coverage")
    parser.add_argument("--seed", action="store_true", help="add the tests' seeds to corpora that exist, too")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="targets at a time")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(names):
        parser.error(f"there is no target {min(unknown)}")

    targets = [target for target in TARGETS if target.name in (options.targets or names)]
    (BUILD / "findings").mkdir(exist_ok=True)
    (BUILD / "glsl.dict").write_text(glsl_dictionary())
    if unseeded := [target for target in targets if options.seed or not target.corpus.exists()]:
        seed(unseeded)
    with ThreadPoolExecutor(options.jobs) as pool:
        return not all(list(pool.map(lambda target: work(target, options.minutes), targets)))


if __name__ == "__main__":
    sys.exit(main())
