"""Lists the commands of OpenGL 4.6 as C strings, without the help of the driver's own generator."""

import sys
from xml.etree import ElementTree

versions = ElementTree.parse(sys.argv[1]).iterfind("feature[@api='gl']")
names = {command.attrib["name"] for version in versions for command in version.iterfind("require/command")}
for name in sorted(names):
    print(f'"{name}",')
