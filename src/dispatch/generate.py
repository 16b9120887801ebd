"""Writes the C that follows from gl.xml and the table of extensions.

    commands.h      the prototype `gl_Name(Context *ctx, ...)` of each command that src/gl implements, and the
                    enums that only OpenGL ES has
    names.c         the names of enums and extensions, and the set of OpenGL ES's enums
    entry_points.c  what applications call, and the table in which dispatch_find looks

An alias, such as an ARB name, shares the entry point of its core command. A command of the imaging subset has
an entry point that reports an error. No table holds a pointer, so loading the library relocates none of them.

In a context of OpenGL ES, an entry point refuses a GLenum argument that is no enum of that API or its extensions.
So the functions of src/gl need not know which of their enums are the desktop's alone.
"""

import argparse
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from pathlib import Path

from families import find_work, quick_call
from lists import is_listed, issuer, traits
from registry import NAMED_ENUMS, Command, Interface, read_interface

# The arguments that a command checks itself: the registry does not list their values, they are ignored at times,
# the error is not GL_INVALID_ENUM, or the result after it is not 0.
OWN_CHECKS = re.compile(
    r"glActiveTexture texture|glProgramBinary binaryFormat|glFramebufferTexture\dD textarget|glBindImageTexture format"
    r"|glTextureView \w+|glGetProgramResource(Index|Location\w*) programInterface"
    r"|glGetTexLevelParameter[fi]v pname"
)


def implemented_commands(interface: Interface) -> list[Command]:
    """Those that have a function in src/gl, with one for each family."""
    commands = (command for command in interface.commands.values() if not quick_call(command))
    return list(dict.fromkeys(find_work(command).command for command in commands))


def entry_signature(command: Command) -> str:
    return f"static {command.result}entry_{command.name}({', '.join(command.parameters) or 'void'})"


def api_traits(command: Command, interface: Interface) -> list[str]:
    """The CommandTrait bits that say which contexts lack the command."""
    lacking = {"core": "COMMAND_OLD", "es": "COMMAND_DESKTOP"}
    if command.name not in interface.offered["compatibility"]:
        return ["COMMAND_ES"]
    return [bit for section, bit in lacking.items() if command.name not in interface.offered[section]]


def enum_checks(command: Command) -> Iterator[str]:
    for parameter, argument in zip(command.parameters, command.arguments, strict=True):
        if parameter == f"GLenum {argument}" and not OWN_CHECKS.fullmatch(f"{command.name} {argument}"):
            yield f'context_check_es_enum(ctx, "{argument}", {argument})'


def entry_point(command: Command, interface: Interface) -> str:
    if quick := quick_call(command):
        return f"\n{entry_signature(command)}\n{{\n    {quick};\n}}"
    work = find_work(command)
    function = f"issue_{work.command.name}" if is_listed(work.command) else work.command.function
    bits = traits(work.command) + api_traits(command, interface)
    checks = " && ".join(enum_checks(command)) if command.name in interface.offered["es"] else ""
    returns = command.result.strip() != "void"
    return f"""
{entry_signature(command)}
{{
    Call call;{f" {command.result}result = 0;" if returns else ""}
    Context *ctx = call_begin(&call, "{command.name}", {" | ".join(bits) or 0});
    if (ctx) {{
        {checks and f"if (!ctx->es || ({checks}))"}
        {"result = " if returns else ""}{function}(ctx{work.arguments and ", "}{work.arguments});
        call_end(ctx, &call);
    }}{" return result;" if returns else ""}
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
    for name, value in interface.es_enums.items():
        yield f"#ifndef {name}\n#define {name} {value:#x}\n#endif"
    for command in implemented_commands(interface):
        yield f"{command.result}{command.function}({', '.join(('Context *ctx', *command.parameters))});"


def string_of(variable: str, names: list[str]) -> str:
    return f"const char {variable}[] =\n" + "\n".join(f'    "{name} "' for name in names) + ";"


def es_enum_bytes(interface: Interface) -> bytes:
    """A bit for each value. Those too small to have one name all count."""
    values = {*range(NAMED_ENUMS.start), *(value for value in interface.es_enums.values() if value in NAMED_ENUMS)}
    bits: int = sum(1 << value for value in values)
    return bits.to_bytes(max(values) // 8 + 1, "little")


def names_source(interface: Interface) -> Iterator[str]:
    values = sorted(interface.enum_names)
    yield '#include "gl/names.h"\n'
    yield array("const uint16_t enum_values", map(hex, values))
    yield from name_list("enum_names", [interface.enum_names[value] for value in values])
    yield array("const uint8_t es_enum_bits", es_enum_bytes(interface))
    yield "const unsigned es_enum_limit = 8 * sizeof es_enum_bits;"
    yield f"const unsigned core_extension_count = {len(interface.extensions['core'])};"
    for prefix, section in (("", "compatibility"), ("es_", "es")):
        yield from name_list(f"{prefix}extension_names", interface.extensions[section])
        yield string_of(f"{prefix}extension_string", interface.extensions[section])


def entry_points_source(interface: Interface) -> Iterator[str]:
    yield '#include "dispatch/entry_points.h"\n#include "gl/context.h"\n#include "gl/legacy/pixel_mode.h"'
    yield from map(issuer, filter(is_listed, implemented_commands(interface)))
    yield from (entry_point(command, interface) for command in interface.commands.values())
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
    parser.add_argument("outputs", type=Path, nargs="+", help="files named " + ", ".join(WRITERS))
    options = parser.parse_args()

    interface = read_interface(options.registry, options.extensions)
    for output in options.outputs:
        lines = ["/* Generated by src/dispatch/generate.py. */", *WRITERS[output.name](interface), ""]
        output.write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
