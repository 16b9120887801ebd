"""Reads from Khronos's gl.xml what Smalti's versions and extensions consist of."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

# Smaller values have too many names to pick one, and larger ones are bit masks.
NAMED_ENUMS = range(0x100, 0x10000)
# The registry does not say of every command of an extension that it became core.
SUFFIX = re.compile("(ARB|EXT|KHR|NV|OES)$")
# What each is, whatever its name suggests. The binding commands, unlike the core's, take names never generated.
RENAMED = {
    "glBindFramebufferEXT": "glBindFramebufferEXT",
    "glBindRenderbufferEXT": "glBindRenderbufferEXT",
}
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


@dataclass(frozen=True)
class Api:
    """What one kind of context has."""

    name: str  # the registry's
    profile: str
    extensions: dict[str, set[str]]  # each with the commands that it leaves out


@dataclass
class Interface:
    """All that the generated code offers."""

    commands: dict[str, Command] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    # By section of the table: the extensions, and the commands without their aliases.
    extensions: dict[str, list[str]] = field(default_factory=dict)
    offered: dict[str, set[str]] = field(default_factory=dict)
    # The commands of the optional imaging subset, each with the reason why a call fails.
    refused: dict[Command, str] = field(default_factory=dict)
    enum_names: dict[int, str] = field(default_factory=dict)
    es_enums: dict[str, int] = field(default_factory=dict)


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


def read_extensions(section: str) -> dict[str, set[str]]:
    entries = (entry.split() for entry in re.split(r"^(?=\S)", section, flags=re.MULTILINE))
    return {words[0]: set(words[1:]) for words in entries if words}


def read_apis(table: Path) -> dict[str, Api]:
    _, *sections = re.split(r"\[\w+\]", re.sub(r"#.*", "", table.read_text(encoding="utf-8")))
    core, old, es = map(read_extensions, sections)
    return {
        "core": Api("gl", "core", core),
        "compatibility": Api("gl", "compatibility", core | old),
        "es": Api("gles2", "common", es),
    }


def listed(feature: Element, action: str, kind: str, api: Api) -> Iterator[str]:
    """The commands or enums that a version or extension requires or removes."""
    for block in feature.findall(action):
        if block.get("api", api.name) == api.name and block.get("profile", api.profile) == api.profile:
            yield from (item.attrib["name"] for item in block.findall(kind))


def find_versions(root: Element, api: Api) -> list[Element]:
    return root.findall(f"feature[@api='{api.name}']")


def find_extensions(root: Element, names: Container[str]) -> list[Element]:
    """An extension that only renames another, such as GL_EXT_texture_rectangle, may not be in the registry."""
    return [extension for extension in root.iterfind("extensions/extension") if extension.attrib["name"] in names]


def offered_commands(root: Element, api: Api) -> set[str]:
    names: set[str] = set()
    for version in find_versions(root, api):
        names |= set(listed(version, "require", "command", api))
        names -= set(listed(version, "remove", "command", api))
    for extension in find_extensions(root, api.extensions):
        names |= set(listed(extension, "require", "command", api)) - api.extensions[extension.attrib["name"]]
    return names


def offered_enums(root: Element, api: Api) -> dict[str, int]:
    """Those of the latest version come last."""
    values = {
        enum.attrib["name"]: int(enum.attrib["value"], 0)
        for enum in root.iterfind("enums/enum")
        if enum.get("api", api.name) == api.name
    }
    features = find_extensions(root, api.extensions) + find_versions(root, api)
    return {name: values[name] for feature in features for name in listed(feature, "require", "enum", api)}


def name_enums(*apis: dict[str, int]) -> dict[int, str]:
    """Where names share a value, the last is the one that users know."""
    pairs = (pair for enums in apis for pair in enums.items())
    return {value: name for name, value in pairs if value in NAMED_ENUMS and not name.endswith("_BIT")}


def read_interface(registry: Path, table: Path) -> Interface:
    root = ElementTree.parse(registry).getroot()
    commands = {command.name: command for command in map(read_command, root.iterfind("commands/command"))}
    apis = read_apis(table)
    offered = {section: offered_commands(root, api) for section, api in apis.items()}
    names = set().union(*offered.values())

    interface = Interface(es_enums=offered_enums(root, apis["es"]))
    interface.enum_names = name_enums(interface.es_enums, offered_enums(root, apis["compatibility"]))
    for name in sorted(names):
        alias = RENAMED.get(name) or commands[name].alias or SUFFIX.sub("", name)
        if IMAGING.fullmatch(name):
            interface.refused[commands[name]] = "the command needs GL_ARB_imaging"
        elif alias != name and alias in names:
            interface.aliases[name] = alias
        else:
            interface.commands[name] = commands[name]
    for section, api in apis.items():
        interface.extensions[section] = list(api.extensions)
        interface.offered[section] = {interface.aliases.get(name, name) for name in offered[section]}
    return interface
