"""Writes the C that follows from gl.xml and the table of extensions.

    commands.h      the prototype `gl_Name(Context *ctx, ...)` of each command that src/gl implements
    names.c         the names of enums and extensions
    entry_points.c  what applications call, and the table in which dispatch_find looks

An alias, such as an ARB name, shares the entry point of its core command. A command of another version or
profile has an entry point that reports an error. Commands that differ only in the type and number of their
values have no prototypes, and call one generic function for the family:

    glUniform{1234}{f,i,ui}[v]            gl_Uniform
    glUniformMatrix{234}[x{234}]fv        gl_UniformMatrix
    glVertexAttrib{1234}[N]{type}[v]      gl_VertexAttrib
    glVertexAttribI{1234}{type}[v]        gl_VertexAttribI
    glVertexAttribP{1234}ui[v]            gl_VertexAttribP

FAMILIES has their parameters. No table holds a pointer, so loading the library relocates none of them.
"""

import argparse
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from registry import Command, Interface, read_interface

TYPES = {
    "b": ("GLbyte", "GL_BYTE"),
    "ub": ("GLubyte", "GL_UNSIGNED_BYTE"),
    "s": ("GLshort", "GL_SHORT"),
    "us": ("GLushort", "GL_UNSIGNED_SHORT"),
    "i": ("GLint", "GL_INT"),
    "ui": ("GLuint", "GL_UNSIGNED_INT"),
    "f": ("GLfloat", "GL_FLOAT"),
    "d": ("GLdouble", "GL_DOUBLE"),
}
VARIANT = re.compile(
    r"gl(?P<family>[A-Za-z]+)(?P<size>[1-4])(x(?P<rows>[2-4]))?(?P<N>N)?(?P<type>u?[bsi]|[fd])(?P<v>v)?"
)


@dataclass(frozen=True)
class Family:
    parameters: str  # of the generic function
    arguments: str  # a template, whose fields variant_call fills


FAMILIES = {
    "Uniform": Family(
        "GLint location, GLsizei count, GLenum type, unsigned components, const void *values",
        "location, {count}, {type}, {size}, {values}",
    ),
    "UniformMatrix": Family(
        "GLint location, GLsizei count, unsigned columns, unsigned rows, GLboolean transpose, "
        "const GLfloat *values",
        "location, count, {size}, {rows}, transpose, {values}",
    ),
    "VertexAttrib": Family(
        "GLuint index, GLenum type, unsigned components, bool normalized, const void *values",
        "index, {type}, {size}, {normalized}, {values}",
    ),
    "VertexAttribI": Family(
        "GLuint index, GLenum type, unsigned components, const void *values",
        "index, {type}, {size}, {values}",
    ),
    "RasterPos": Family("GLfloat x, GLfloat y, GLfloat z, GLfloat w", "{x}, {y}, {z}, {w}"),
    "WindowPos": Family("GLfloat x, GLfloat y, GLfloat z", "{x}, {y}, {z}"),
    "EvalCoord": Family("unsigned dimensions, GLfloat u, GLfloat v", "{size}, {x}, {y}"),
    "VertexAttribP": Family(
        "GLuint index, GLenum type, unsigned components, bool normalized, GLuint value",
        "index, type, {size}, normalized, {last}",
    ),
}


def variant_call(command: Command) -> str | None:
    """The call of a generic function that does this command's work, if it belongs to a family."""
    suffix = VARIANT.fullmatch(command.name)
    if not suffix or suffix["family"] not in FAMILIES:
        return None
    c_type, enum = TYPES[suffix["type"]]
    last = command.arguments[-1]
    scalars = ", ".join(command.arguments[-int(suffix["size"]):])
    given = [f"{last}[{i}]" for i in range(int(suffix["size"]))] if suffix["v"] else scalars.split(", ")
    floats = [f"(GLfloat){value}" for value in given] + ["0", "0", "0", "1"][len(given):]
    arguments = FAMILIES[suffix["family"]].arguments.format(
        **dict(zip("xyzw", floats)),
        type=enum,
        size=suffix["size"],
        rows=suffix["rows"] or suffix["size"],
        normalized="true" if suffix["N"] else "false",
        count="count" if suffix["v"] else "1",
        values=last if suffix["v"] else f"(const {c_type}[]){{{scalars}}}",
        last=f"*{last}" if suffix["v"] else last,
    )
    return f"gl_{suffix['family']}(ctx, {arguments})"


def implementation(command: Command) -> str:
    return "gl_" + command.name.removeprefix("gl")


def entry_signature(command: Command) -> str:
    return f"static {command.result}entry_{command.name}({', '.join(command.parameters) or 'void'})"


def entry_point(command: Command, is_core: bool) -> str:
    work = variant_call(command) or f"{implementation(command)}({', '.join(('ctx', *command.arguments))})"
    returns = command.result.strip() != "void"
    return f"""
{entry_signature(command)}
{{
    Call call;
    Context *ctx = call_begin(&call, "{command.name}", {"0" if is_core else "COMMAND_OLD"});
    if (!ctx)
        return{" 0" if returns else ""};
    {command.result + "result = " if returns else ""}{work};
    call_end(ctx, &call);{" return result;" if returns else ""}
}}"""


def refusal(command: Command, reason: str) -> str:
    ending = "" if command.result.strip() == "void" else " return 0;"
    return f'{entry_signature(command)} {{ call_refuse("{command.name}", "{reason}");{ending} }}'


def array(declaration: str, items: Iterable[object]) -> str:
    return f"{declaration}[] = {{\n" + "".join(f"    {item},\n" for item in items) + "};"


def name_list(variable: str, names: list[str]) -> Iterator[str]:
    """Defines the three parts of a NameList."""
    offsets = accumulate((len(name) + 1 for name in names[:-1]), initial=0)
    yield f"static const char {variable}_text[] =\n" + "\n".join(f'    "{name}\\0"' for name in names) + ";"
    yield array(f"static const uint16_t {variable}_offsets", offsets)
    yield f"const NameList {variable} = {{{variable}_text, {variable}_offsets, {len(names)}}};"


def commands_header(interface: Interface) -> Iterator[str]:
    yield '#pragma once\n\n#include "gl/api.h"\n'
    for name, family in FAMILIES.items():
        yield f"void gl_{name}(Context *ctx, {family.parameters});"
    for command in interface.commands.values():
        if not variant_call(command):
            parameters = ", ".join(("Context *ctx", *command.parameters))
            yield f"{command.result}{implementation(command)}({parameters});"


def names_source(interface: Interface) -> Iterator[str]:
    values = sorted(interface.enums)
    yield '#include "gl/names.h"\n'
    yield array("const uint16_t enum_values", map(hex, values))
    yield from name_list("enum_names", [interface.enums[value] for value in values])
    yield from name_list("extension_names", interface.extensions)
    yield f"const unsigned core_extension_count = {interface.core_extension_count};"
    yield "const char extension_string[] =\n" + "\n".join(f'    "{name} "' for name in interface.extensions) + ";"


def entry_points_source(interface: Interface) -> Iterator[str]:
    yield '#include "dispatch/entry_points.h"\n#include "gl/call.h"\n#include "gl/commands.h"'
    old = [command for name, command in interface.commands.items() if name not in interface.core_commands]
    yield from (f"#pragma weak gl_{name}" for name in ("RasterPos", "WindowPos", "EvalCoord"))
    yield from (f"#pragma weak {implementation(c)}" for c in old if not variant_call(c))
    yield from (entry_point(command, name in interface.core_commands) for name, command in interface.commands.items())
    yield '\n#pragma GCC diagnostic ignored "-Wunused-parameter"'
    yield from (refusal(command, reason) for command, reason in interface.refused.items())

    names = sorted([*interface.commands, *interface.aliases, *(command.name for command in interface.refused)])
    yield from name_list("entry_point_names", names)
    yield "\nDispatchFunction entry_point(unsigned index)\n{\n    switch (index) {"
    for index, name in enumerate(names):
        yield f"    case {index}: return (DispatchFunction)entry_{interface.aliases.get(name, name)};"
    yield "    default: return NULL;\n    }\n}"


WRITERS: dict[str, Callable[[Interface], Iterator[str]]] = {
    "commands.h": commands_header,
    "names.c": names_source,
    "entry_points.c": entry_points_source,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes the C that follows from gl.xml.")
    parser.add_argument("--registry", type=Path, required=True, help="Khronos's gl.xml")
    parser.add_argument("--extensions", type=Path, required=True, help="the table of extensions")
    parser.add_argument("--version", required=True, help="such as 3.3")
    parser.add_argument("outputs", type=Path, nargs="+", help="files named " + ", ".join(WRITERS))
    options = parser.parse_args()

    interface = read_interface(options.registry, options.extensions, options.version)
    for output in options.outputs:
        lines = ["/* Generated by src/dispatch/generate.py. */", *WRITERS[output.name](interface), ""]
        output.write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
