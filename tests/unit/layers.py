"""Checks that each folder of src/ includes only those below it in the table of docs/architecture.md."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def read_rows():
    """Each folder's row, counted from the top."""
    cells = re.findall(r"^\| ((?:`\w+/` ?)+)\|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    return {folder: row for row, cell in enumerate(cells) for folder in re.findall(r"\w+", cell)}


def find_faults(rows):
    source = ROOT / "src"
    folders = {path.name for path in source.iterdir() if path.is_dir()}
    for folder in sorted(folders ^ set(rows)):
        yield f"{folder}/ is not both in src/ and in the table"
    for path in sorted(source.rglob("*.[ch]")):
        folder = path.relative_to(source).parts[0]
        for header in re.findall(r'^\s*#\s*include "(.+)"', path.read_text(), re.MULTILINE):
            other = header.split("/")[0]
            if folder in rows and other != folder and ("/../" in header or rows.get(other, -1) <= rows[folder]):
                yield f"{path.relative_to(ROOT)} includes {header}, which is not in a layer below it"


sys.exit("\n".join(find_faults(read_rows())) or None)
