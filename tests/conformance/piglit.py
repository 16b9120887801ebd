"""Finds and runs the tests of Debian's piglit package."""

import ast
import gzip
import os
import re
import subprocess
import sysconfig
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

PIGLIT = Path("/usr/lib") / sysconfig.get_config_var("MULTIARCH") / "piglit"
HEADLESS_PLATFORM = "surfaceless_egl"
WINDOW_PLATFORM = "glx"
RESULT = re.compile(r'^PIGLIT: \{"result": "(\w+)"', re.MULTILINE)


@dataclass
class Test:
    name: str
    command: list[str]
    env: dict[str, str]

    @property
    def group(self) -> str:
        """The version or extension, or else piglit's own heading."""
        parts = self.name.split("@")
        return (parts[1] if parts[0] == "spec" else parts[0]).lstrip("!")


def one_in(n: int, name: str) -> bool:
    return zlib.crc32(name.encode()) % n == 0


def parse_test(element: ElementTree.Element) -> Test:
    kind = element.attrib["type"]
    option = {o.attrib["name"]: ast.literal_eval(o.attrib["value"]) for o in element.findall("option")}
    command = ["asmparsertest", option["type_"], option["filename"]] if kind == "asm_parser" else option["command"]
    if kind == "gl_builtin":
        command[1] = "tests/" + command[1]
    if kind in ("gl", "gl_builtin", "shader"):
        command += ["-auto", "-fbo"] if option["run_concurrent"] else ["-auto"]
    arguments = [str(PIGLIT / a) if a.startswith(("tests/", "generated_tests/")) else a for a in command[1:]]
    env = {e.attrib["name"]: e.attrib["value"] for e in element.iter("env")}
    return Test(element.attrib["name"], [str(PIGLIT / "bin" / command[0]), *arguments], env)


def load_tests(names: set[str]) -> Iterator[Test]:
    for profile in ("quick_gl", "shader", "glslparser"):
        with gzip.open(PIGLIT / "tests" / f"{profile}.xml.gz") as file:
            elements = ElementTree.parse(file).getroot()
        yield from (parse_test(element) for element in elements if element.attrib["name"] in names)


def run_test(test: Test, platform: str, timeout: float, scratch: str) -> tuple[str, str]:
    """The result and the output."""
    env = {**os.environ, "PIGLIT_SOURCE_DIR": str(PIGLIT), "PIGLIT_PLATFORM": platform, **test.env}
    try:
        done = subprocess.run(test.command, env=env, cwd=scratch, timeout=timeout, errors="replace",
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    except subprocess.TimeoutExpired:
        return "timeout", ""
    if done.returncode < 0:
        return "crash", done.stdout
    result = ["fail", *RESULT.findall(done.stdout)][-1]
    return "fail" if result == "pass" and done.returncode else result, done.stdout


def renderer(platform: str) -> str:
    info = subprocess.run(["wflinfo", "--platform", platform, "--api", "gl"], capture_output=True, text=True)
    found = re.search(r"renderer string: (.*)", info.stdout)
    return found[1] if found else f"no driver ({info.stderr.strip()})"
