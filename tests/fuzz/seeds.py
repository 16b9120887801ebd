"""Makes the fuzzers' seeds and dictionaries from the project's own tests and sources."""

import json
import os
import re
import subprocess
from pathlib import Path
from urllib.parse import unquote_to_bytes

ROOT = Path(__file__).resolve().parents[2]
STAGES = {"vert": "vertex", "tesc": "control", "tese": "evaluation", "geom": "geometry", "frag": "fragment",
          "comp": "compute"}
MOST_CHUNKS = 24


def record(build, folder, command):
    """A test may fail, since the recorder makes calls of its own. What it did until then is as good a seed."""
    subprocess.run(command, cwd=build, env=os.environ | {"FUZZ_SEEDS": str(folder)}, capture_output=True)


def record_client(build, folder, client):
    record(build, folder, [build / "smalti", "run", "env", f"LD_PRELOAD={build}/tests/fuzz/librecorder.so", client])


def record_tests(build, folder):
    for tool in filter(Path.is_file, (build / "tests" / "fuzz").glob("record_*")):
        record(build, folder, [tool])
    for test in json.loads((build / "meson-info" / "intro-tests.json").read_text()):
        if test["suite"] == ["smalti:api"]:
            record_client(build, folder, test["cmd"][-1])


def add_shader_files(build, folder):
    for path in (path for top in ("tests", "bench", "examples") for path in (ROOT / top).rglob("*.*")):
        if stage := STAGES.get(path.suffix[1:]):
            (folder / "glsl" / path.name).write_bytes(f"core\n[separable]\n[{stage}]\n".encode() + path.read_bytes())
    for path in (build / "tests" / "spirv").glob("*.spv"):
        (folder / "spirv" / path.name).write_bytes(path.read_bytes())


def add_blocks(folder, script):
    """The blocks that a test uploads, as each of the formats."""
    for blocks in re.findall(rb'^glCompressedTex.* "(\S+)$', script.read_bytes(), re.MULTILINE)[:1]:
        for compression in range(64):
            header = bytes([compression, 7, 7])
            (folder / "compressed" / f"{script.name}{compression}").write_bytes(header + unquote_to_bytes(blocks))


def shorten(script, size):
    """Cuts a long script into several, each with the start that makes its objects and a part of the rest."""
    lines = [line for line in script.read_bytes().splitlines(keepends=True) if line != b"glGetError\n"]
    chunks = [b""]
    for line, previous in zip(lines, [b"", *lines]):
        if len(chunks[-1]) + len(line) > size // 2:
            chunks.append(b"")
        if line != previous:
            chunks[-1] += line
    script.write_bytes(b"".join(chunks[:2]))
    for index in range(2, len(chunks), 1 + len(chunks) // MOST_CHUNKS):
        script.with_suffix(f".{index}").write_bytes(chunks[0] + chunks[index])


def make_seeds(build, folder, sizes):
    """Fills a folder for each target in `sizes`, which gives the most bytes of its inputs."""
    for target in sizes:
        (folder / target).mkdir(parents=True)
        for path in (ROOT / "tests" / "fuzz" / "inputs" / target).glob("*"):
            (folder / target / path.name).write_bytes(path.read_bytes())
    record_tests(build, folder)
    add_shader_files(build, folder)
    for script in list((folder / "calls").iterdir()):
        add_blocks(folder, script)
        shorten(script, sizes["calls"])


def glsl_dictionary():
    """Every word that the front end spells out: keywords, built-in names, extensions and directives."""
    sources = (path.read_text() for top in ("glsl", "builtin") for path in (ROOT / "src" / top).rglob("*.[ch]"))
    words = {word for source in sources for word in re.findall(r'"([A-Za-z_]\w+)"', source)}
    words |= {"#define A(x, y) ", "#if ", "#else", "#endif", "#extension ", " : enable", "#line ", "##", "layout(",
              "[]", "[2]", ".length()", "\\x5c\\x0a", "/*", "\\xef\\xbb\\xbf"}
    return "".join(f'"{word}"\n' for word in sorted(words) if len(word) < 64)
