"""Writes the C that follows from gl.xml and the table of extensions.

    commands.h      the prototype `gl_Name(Context *ctx, ...)` of each command that src/gl implements
    names.c         the names of enums and extensions
    entry_points.c  what applications call, and the table in which dispatch_find looks

An alias, such as an ARB name, shares the entry point of its core command. A command of the imaging subset has
an entry point that reports an error. No table holds a pointer, so loading the library relocates none of them.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from pathlib import Path

from families import find_work, quick_call
from lists import is_listed, issuer, traits
from registry import Command, Interface, read_interface


def implemented_commands(interface: Interface) -> list[Command]:
    """Those that have a function in src/gl, with one for each family."""
    commands = (command for command in interface.commands.values() if not quick_call(command))
    return list(dict.fromkeys(find_work(command).command for command in commands))


def entry_signature(command: Command) -> str:
    return f"static {command.result}entry_{command.name}({', '.join(command.parameters) or 'void'})"


def entry_point(command: Command, is_core: bool) -> str:
    if quick := quick_call(command):
        return f"\n{entry_signature(command)}\n{{\n    {quick};\n}}"
    work = find_work(command)
    function = f"issue_{work.command.name}" if is_listed(work.command) else work.command.function
    bits = traits(work.command) + ([] if is_core else ["COMMAND_OLD"])
    returns = command.result.strip() != "void"
    return f"""
{entry_signature(command)}
{{
    Call call;
    Context *ctx = call_begin(&call, "{command.name}", {" | ".join(bits) or 0});
    if (!ctx)
        return{" 0" if returns else ""};
    {command.result + "result = " if returns else ""}{function}(ctx{work.arguments and ", "}{work.arguments});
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
    for command in implemented_commands(interface):
        yield f"{command.result}{command.function}({', '.join(('Context *ctx', *command.parameters))});"


def names_source(interface: Interface) -> Iterator[str]:
    values = sorted(interface.enums)
    yield '#include "gl/names.h"\n'
    yield array("const uint16_t enum_values", map(hex, values))
    yield from name_list("enum_names", [interface.enums[value] for value in values])
    yield from name_list("extension_names", interface.extensions)
    yield f"const unsigned core_extension_count = {interface.core_extension_count};"
    yield "const char extension_string[] =\n" + "\n".join(f'    "{name} "' for name in interface.extensions) + ";"


def entry_points_source(interface: Interface) -> Iterator[str]:
    yield '#include "dispatch/entry_points.h"\n#include "gl/context.h"\n#include "gl/legacy/pixel_mode.h"'
    yield from map(issuer, filter(is_listed, implemented_commands(interface)))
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
    parser.add_argument("--version", required=True, help="such as 4.6")
    parser.add_argument("outputs", type=Path, nargs="+", help="files named " + ", ".join(WRITERS))
    options = parser.parse_args()

    interface = read_interface(options.registry, options.extensions, options.version)
    for output in options.outputs:
        lines = ["/* Generated by src/dispatch/generate.py. */", *WRITERS[output.name](interface), ""]
        output.write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
