"""Writes the C that describes each of Smalti's commands to the target of calls and to the recorder of its seeds.

    command_table.c  the tables of commands.h, with a function for each command that calls it with given values
    interposers.c    a gl* function for each command, which hands its values to the recorder
"""

import re
import sys
from pathlib import Path
from xml.etree import ElementTree

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "src" / "dispatch"))
import registry  # noqa: E402

ELEMENTS = {
    "void": "VOID",
    "GLchar(ARB)?": "CHAR",
    "GLu?byte|GLboolean": "BYTE",
    "GLu?short": "SHORT",
    "GLu?int|GLenum|GLsizei|GLbitfield|GLhandleARB|GLfixed": "INT",
    "GLu?int64|GL(int|sizei)ptr|GLsync|GLeglImageOES|GLDEBUGPROC": "LONG",
    "GL(float|clampf)": "FLOAT",
    "GL(double|clampd)": "DOUBLE",
}

# The pointers whose size gl.xml does not state, or states wrongly. A pattern matches COMMAND.PARAMETER, without
# "gl". A size is a Shape, or a product of a parameter and a number, of elements. The first match holds.
SIZES = {
    r"Get\w*Pointerv\.\w+": "1",
    r".*\.(ptr|userParam)": "VALUE",
    r".*\.callback": "CALLBACK",
    r"GetVertexAttrib\w+\.params": "4",
    r".*\.pointer": "VERTICES",
    r".*\.indirect": "RECORDS",
    r"MultiDrawElements\w*\.indices": "INDEX_LISTS",
    r"Draw\w*\.indices": "INDICES",
    r"(Feedback|Select)Buffer\.buffer": "KEPT",
    r"Map[12][fd]\.points": "MAP",
    r"(Getn\w+|ReadnPixels|Get(Compressed)?Texture(Sub)?Image)\.\w+": "LIMITED",
    r"Get(Compressed)?TexImage\.\w+": "LEVEL",
    r"Compressed\w+\.data": "BLOCKS",
    r".*\.(pixels|bitmap)|(Get)?PolygonStipple\.mask": "PIXELS",
    r"Clear\w+\.data": "16",
    r"NamedBuffer\w*Data\.data|GetNamedBufferSubData\.data": "size",
    r"CallLists\.lists": "n*4",
    r"DepthRangeArray\w+\.v": "count*2",
    r"(Scissor|Viewport)Array\w+\.v": "count*4",
    r"Get(UniformIndices|ActiveUniformsiv)\.\w+": "uniformCount",
    r"Invalidate\w+\.attachments": "numAttachments",
    r"NamedFramebufferDrawBuffers\.bufs": "n",
    r"SpecializeShader\.pConstant\w+": "numSpecializationConstants",
    r"VertexArrayVertexBuffers\.\w+": "count",
    r"(Object\w*Label|PushDebugGroup|DebugMessageInsert)\.(label|message|buf)": "length",
}
# What the rest hold: their size depends on an enum, or on the program.
MOST_READ, MOST_WRITTEN = "4", "16384"

# The buffer that turns a pointer into an offset.
BUFFERS = {
    r".*\.indirect": "INDIRECT",
    r"\w*Draw\w*\.indices": "ELEMENTS",
    r"(?!Get)\w+\.pointer": "ARRAY",
    r"GetQueryObject.*": "QUERY",
    r"(Readn?Pixels|Get\w*(Image|PixelMap\w+|PolygonStipple))\..*": "PACK",
    r".*\.(pixels|bitmap)|(Compressed\w+|PixelMap\w+|PolygonStipple)\..*": "UNPACK",
}

MAY_BE_NULL = (
    r".*\.(length|label)|((Compressed)?TexImage|ClearTex|Clear\w*Buffer|(Named)?Buffer(Data|Storage))\w*\.(data|pixels)"
    r"|(Bind\w+|VertexArrayVertexBuffers)\.(buffers|textures|samplers)"
)


def look_up(table, text):
    return next((value for pattern, value in table.items() if re.fullmatch(pattern, text)), None)


class Parameter:
    def __init__(self, command, element):
        declaration = "".join(element.itertext())
        self.name = element.findtext("name")
        self.type = declaration.removesuffix(self.name)
        self.group = element.get("group", "")
        self.stars = self.type.count("*")
        self.element = look_up(ELEMENTS, element.findtext("ptype", "void"))
        if not self.element:
            raise ValueError(f"ELEMENTS lacks the type of {declaration} in {command}")
        place = f"{command.removeprefix('gl')}.{self.name}"
        self.is_written = self.stars > 0 and not self.type.startswith("const")
        self.may_be_null = bool(re.fullmatch(MAY_BE_NULL, place))
        self.buffer = self.stars and look_up(BUFFERS, place) or "NONE"
        self.size = "VALUE"
        if self.stars or self.name == "callback":
            self.size = look_up(SIZES, place) or self.stated_size(element.get("len", ""))

    def stated_size(self, length):
        if re.fullmatch(r"\w+(\*\d+)?", length):
            return length
        if self.element == "CHAR" and not self.is_written:
            return "0"
        return MOST_WRITTEN if self.is_written else MOST_READ

    @property
    def member(self):
        """Of a Value."""
        if self.stars or re.search("sync|Image|PROC", self.type):
            return "pointer"
        return "real" if self.element in ("FLOAT", "DOUBLE") else "integer"

    def row(self, siblings, groups):
        shape, counter, factor = self.size, -1, 0
        if not shape.isupper():
            first, _, second = self.size.partition("*")
            names = [sibling.name for sibling in siblings]
            counter, factor = (-1, first) if first.isdigit() else (names.index(first), second or 1)
            shape = "STRINGS" if self.stars == 2 and self.element == "CHAR" else "ARRAY"
        element = "LONG" if self.stars == 2 and self.is_written or shape == "VALUE" and self.stars else self.element
        group = f"group_{self.group}, COUNT(group_{self.group})" if self.group in groups else "NULL, 0"
        is_unsigned = counter >= 0 and "GLuint" in siblings[counter].type
        return (f'{{"{self.name}", SHAPE_{shape}, ELEMENT_{element}, BOUND_{self.buffer}, {int(self.is_written)}, '
                f'{int(self.may_be_null)}, {int(is_unsigned)}, {counter}, {factor}, {group}}}')


def read_groups(root, names):
    """Each group of enums, as places in the list of names."""
    places = {name: place for place, name in enumerate(names)}
    groups = {}
    for enum in root.iterfind("enums/enum[@group]"):
        if enum.get("name") in places:
            for group in enum.get("group").split(","):
                groups.setdefault(group, []).append(places[enum.get("name")])
    return groups


def command_table(root, table, interface, commands):
    enums = {}
    for api in registry.read_apis(table).values():
        enums |= registry.offered_enums(root, api)
    names = sorted(enums)
    used = {parameter.group for parameters in commands.values() for parameter in parameters}
    groups = {group: places for group, places in read_groups(root, names).items() if group in used}

    yield "const Enum enums[] = {" + "".join(f'{{"{name}", {enums[name] & 0xffffffff}}},\n' for name in names) + "};"
    yield "const size_t enum_count = COUNT(enums);"
    for group, places in groups.items():
        yield f"static const uint16_t group_{group}[] = {{{', '.join(map(str, places))}}};"
    for command, parameters in commands.items():
        types = ", ".join(parameter.type for parameter in parameters) or "void"
        values = ", ".join(f"({each.type})values[{i}].{each.member}" for i, each in enumerate(parameters))
        rows = ",\n".join(parameter.row(parameters, groups) for parameter in parameters)
        yield f"static const Parameter parameters_{command.name}[] = {{{rows or '{0}'}}};"
        yield f"static void call_{command.name}(DispatchFunction function, const Value *values)"
        yield f"{{ (void)values; (({command.result}(*)({types}))function)({values}); }}"
    yield "const Command commands[] = {"
    for command, parameters in commands.items():
        name = command.name
        profiles = sum(1 << i for i, offered in enumerate(interface.offered.values()) if name in offered)
        yield f'{{"{name}", call_{name}, parameters_{name}, {len(parameters)}, {profiles}}},'
    yield "};\nconst size_t command_count = COUNT(commands);"


def interposers(commands):
    """Their names in C are not the linker's, since GL/gl.h declares some of those a little differently."""
    for index, (command, parameters) in enumerate(commands.items()):
        signature = ", ".join(command.parameters) or "void"
        casts = {"pointer": "(void *)", "integer": "(int64_t)", "real": ""}
        values = ", ".join(f"{{.{each.member} = {casts[each.member]}{each.name}}}" for each in parameters) or "{0}"
        function = f"(({command.result}(*)({signature}))recorder_note(&commands[{index}], (Value[]){{{values}}}))"
        call = f"{function}({', '.join(command.arguments)})"
        yield f'EXPORT {command.result}note_{command.name}({signature}) __asm__("{command.name}");'
        yield f"{command.result}note_{command.name}({signature})"
        yield f"{{ {'' if command.result.strip() == 'void' else 'return '}{call}; }}"


def main():
    source, table, *outputs = map(Path, sys.argv[1:])
    root = ElementTree.parse(source).getroot()
    interface = registry.read_interface(source, table)
    elements = {element.findtext("proto/name"): element for element in root.iterfind("commands/command")}
    commands = {
        command: [Parameter(command.name, parameter) for parameter in elements[command.name].findall("param")]
        for command in sorted([*interface.commands.values(), *interface.refused], key=lambda each: each.name)
    }
    for output, lines in zip(outputs, (command_table(root, table, interface, commands), interposers(commands))):
        head = '/* Generated by tests/fuzz/commands.py. */\n#include "commands.h"\n'
        output.write_text(head + "\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
