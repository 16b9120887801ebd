"""Lists the commands of OpenGL 4.6, OpenGL ES 3.2 and ES's extensions as C strings, without the driver's generator."""

import re
import sys
from pathlib import Path
from xml.etree import ElementTree

registry = ElementTree.parse(sys.argv[1])
es_table = Path(sys.argv[2]).read_text(encoding="utf-8").partition("[es]")[2]
left_out = set(re.findall(r"\bgl\w+", es_table))
features = registry.findall("feature[@api='gl']") + registry.findall("feature[@api='gles2']")
blocks = [block for feature in features for block in feature.iterfind("require")]
for name in re.findall(r"GL_\w+", es_table):
    extension = registry.iterfind(f"extensions/extension[@name='{name}']/require")
    blocks += [block for block in extension if block.get("api", "gles2") == "gles2"]
for name in sorted({command.attrib["name"] for block in blocks for command in block.iterfind("command")} - left_out):
    print(f'"{name}",')
