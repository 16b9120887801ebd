"""Reads from Khronos's gl.xml what Smalti's version and extensions consist of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

# Smaller values have too many names to pick one, and larger ones are bit masks.
NAMED_ENUMS = range(0x100, 0x10000)


@dataclass(frozen=True)
class Command:
    name: str
    result: str
    parameters: tuple[str, ...]  # C declarations
    arguments: tuple[str, ...]  # their names
    alias: str | None


@dataclass
class Interface:
    """All that the generated code offers."""

    commands: dict[str, Command] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    # The commands of other versions and profiles, each with the reason why a call fails.
    refused: dict[Command, str] = field(default_factory=dict)
    enums: dict[int, str] = field(default_factory=dict)
    extensions: list[str] = field(default_factory=list)


def read_command(element: Element) -> Command:
    name = element.findtext("proto/name", "")
    alias = element.find("alias")
    parameters = element.findall("param")
    return Command(
        name=name,
        result="".join(element[0].itertext()).removesuffix(name),
        parameters=tuple("".join(parameter.itertext()) for parameter in parameters),
        arguments=tuple(parameter.findtext("name", "") for parameter in parameters),
        alias=None if alias is None else alias.attrib["name"],
    )


def read_extensions(table: Path) -> dict[str, set[str]]:
    """Maps each extension of the table to the commands that it leaves out."""
    text = re.sub(r"#.*", "", table.read_text(encoding="utf-8"))
    entries = (entry.split() for entry in re.split(r"^(?=\S)", text, flags=re.MULTILINE))
    return {words[0]: set(words[1:]) for words in entries if words}


def listed(feature: Element, action: str, kind: str, profile: str) -> Iterator[str]:
    """The commands or enums that a version or extension requires or removes, in one profile."""
    for block in feature.findall(action):
        if block.get("api", "gl") == "gl" and block.get("profile", profile) == profile:
            yield from (item.attrib["name"] for item in block.findall(kind))


def version_commands(versions: list[Element], profile: str) -> dict[str, str]:
    """Maps the commands of the last of these versions to the version that brought each."""
    names: dict[str, str] = {}
    for version in versions:
        for name in listed(version, "require", "command", profile):
            names.setdefault(name, version.attrib["number"])
        for name in listed(version, "remove", "command", profile):
            names.pop(name, None)
    return names


def read_enums(root: Element, features: list[Element]) -> dict[int, str]:
    """Names each value. Where names share a value, the latest version's is the one that users know."""
    values = {enum.attrib["name"]: int(enum.attrib["value"], 0) for enum in root.iterfind("enums/enum")}
    names = [name for feature in features for name in listed(feature, "require", "enum", "compatibility")]
    return {values[name]: name for name in names if values[name] in NAMED_ENUMS and not name.endswith("_BIT")}


def read_interface(registry: Path, table: Path, version: str, profile: str) -> Interface:
    root = ElementTree.parse(registry).getroot()
    commands = {command.name: command for command in map(read_command, root.iterfind("commands/command"))}
    versions = root.findall("feature[@api='gl']")
    omissions = read_extensions(table)
    known = {extension.attrib["name"]: extension for extension in root.iterfind("extensions/extension")}
    extensions = [known[name] for name in omissions]

    offered = set(version_commands([v for v in versions if v.attrib["number"] <= version], profile))
    for extension in extensions:
        offered |= set(listed(extension, "require", "command", profile)) - omissions[extension.attrib["name"]]

    interface = Interface(enums=read_enums(root, extensions + versions), extensions=list(omissions))
    for name in sorted(offered):
        alias = commands[name].alias
        if alias is not None and alias in offered:
            interface.aliases[name] = alias
        else:
            interface.commands[name] = commands[name]

    in_profile = version_commands(versions, profile)
    for name in sorted(version_commands(versions, "compatibility").keys() - offered):
        needs = f"OpenGL {in_profile[name]}" if name in in_profile else "the compatibility profile"
        interface.refused[commands[name]] = f"the command needs {needs}"
    return interface
