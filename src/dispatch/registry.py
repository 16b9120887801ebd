"""Reads from Khronos's gl.xml what Smalti's version and extensions consist of."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

# Smaller values have too many names to pick one, and larger ones are bit masks.
NAMED_ENUMS = range(0x100, 0x10000)
IMAGING = re.compile("glGetn(ColorTable|ConvolutionFilter|SeparableFilter|Histogram|Minmax)(ARB)?")


@dataclass(frozen=True)
class Command:
    name: str
    result: str
    parameters: tuple[str, ...]  # C declarations
    arguments: tuple[str, ...]  # their names
    alias: str | None

    @property
    def function(self) -> str:
        """The name of the C function that implements it."""
        return "gl_" + self.name.removeprefix("gl")


@dataclass
class Interface:
    """All that the generated code offers."""

    commands: dict[str, Command] = field(default_factory=dict)
    core_commands: set[str] = field(default_factory=set)
    aliases: dict[str, str] = field(default_factory=dict)
    # The commands of the optional imaging subset, each with the reason why a call fails.
    refused: dict[Command, str] = field(default_factory=dict)
    enums: dict[int, str] = field(default_factory=dict)
    extensions: list[str] = field(default_factory=list)
    core_extension_count: int = 0  # they come first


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


def read_extensions(table: str) -> dict[str, set[str]]:
    """Maps each extension of the table to the commands that it leaves out."""
    entries = (entry.split() for entry in re.split(r"^(?=\S)", re.sub(r"#.*", "", table), flags=re.MULTILINE))
    return {words[0]: set(words[1:]) for words in entries if words}


def listed(feature: Element, action: str, kind: str, profile: str) -> Iterator[str]:
    """The commands or enums that a version or extension requires or removes, in one profile."""
    for block in feature.findall(action):
        if block.get("api", "gl") == "gl" and block.get("profile", profile) == profile:
            yield from (item.attrib["name"] for item in block.findall(kind))


def version_commands(versions: list[Element], profile: str) -> set[str]:
    """The commands of the last of these versions."""
    names: set[str] = set()
    for version in versions:
        names |= set(listed(version, "require", "command", profile))
        names -= set(listed(version, "remove", "command", profile))
    return names


def read_enums(root: Element, features: list[Element]) -> dict[int, str]:
    """Names each value. Where names share a value, the latest version's is the one that users know."""
    values = {enum.attrib["name"]: int(enum.attrib["value"], 0) for enum in root.iterfind("enums/enum")}
    names = [name for feature in features for name in listed(feature, "require", "enum", "compatibility")]
    return {values[name]: name for name in names if values[name] in NAMED_ENUMS and not name.endswith("_BIT")}


def find_extensions(root: Element, names: Container[str]) -> list[Element]:
    """An extension that only renames another, such as GL_EXT_texture_rectangle, may not be in the registry."""
    return [extension for extension in root.iterfind("extensions/extension") if extension.attrib["name"] in names]


def offered_commands(root: Element, version: str, profile: str, extensions: dict[str, set[str]]) -> set[str]:
    versions = [v for v in root.iterfind("feature[@api='gl']") if v.attrib["number"] <= version]
    offered = version_commands(versions, profile)
    for extension in find_extensions(root, extensions):
        offered |= set(listed(extension, "require", "command", profile)) - extensions[extension.attrib["name"]]
    return offered


def read_interface(registry: Path, table: Path, version: str) -> Interface:
    root = ElementTree.parse(registry).getroot()
    commands = {command.name: command for command in map(read_command, root.iterfind("commands/command"))}
    versions = root.findall("feature[@api='gl']")
    core_extensions, old_extensions = map(read_extensions, table.read_text(encoding="utf-8").split("[compatibility]"))
    extensions = core_extensions | old_extensions

    interface = Interface(
        core_commands=offered_commands(root, version, "core", core_extensions),
        enums=read_enums(root, find_extensions(root, extensions) + versions),
        extensions=list(extensions),
        core_extension_count=len(core_extensions),
    )
    offered = offered_commands(root, version, "compatibility", extensions)
    for name in sorted(offered):
        # The registry does not say that the robust getters of ARB_robustness, and a few others, became core.
        alias = commands[name].alias or re.sub("(ARB|NV)$", "", name)
        if IMAGING.fullmatch(name):
            interface.refused[commands[name]] = "the command needs GL_ARB_imaging"
        elif alias != name and alias in offered:
            interface.aliases[name] = alias
        else:
            interface.commands[name] = commands[name]
    return interface
