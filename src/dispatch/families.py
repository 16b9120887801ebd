"""Commands that differ only in the type and number of their values, such as glUniform2ui and glVertex3s.

They have no prototypes of their own. Each calls the one generic function of its family, whose parameters are
below, or sets a current value by the quick way of immediate mode.
"""

import re
from dataclasses import dataclass

from registry import Command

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
    r"gl(?P<family>[A-Za-z]+?)((?P<size>[1-4])(x(?P<rows>[2-4]))?)?(?P<N>N)?(?P<type>u?[bsi]|[fd])(?P<v>v)?"
)

# The attribute of each command that sets a current value, and whether it normalizes integers.
CURRENT_VALUES = {
    "Vertex": ("LEGACY_VERTEX", "false"),
    "Normal": ("LEGACY_NORMAL", "true"),
    "Color": ("LEGACY_COLOUR", "true"),
    "SecondaryColor": ("LEGACY_SECONDARY_COLOUR", "true"),
    "FogCoord": ("LEGACY_FOG_COORDINATE", "false"),
    "TexCoord": ("LEGACY_TEXTURE_COORDINATES", "false"),
}
EDGE_FLAGS = {"glEdgeFlag": "flag", "glEdgeFlagv": "*flag"}

UNIFORM = "GLint location, GLsizei count, GLenum type, unsigned components, const void *values"
MATRIX = (
    "GLint location, GLsizei count, GLenum type, unsigned columns, unsigned rows, GLboolean transpose, "
    "const void *values"
)
GENERIC_FUNCTIONS = {
    "Uniform": UNIFORM,
    "UniformMatrix": MATRIX,
    "ProgramUniform": f"GLuint program, {UNIFORM}",
    "ProgramUniformMatrix": f"GLuint program, {MATRIX}",
    "VertexAttribL": "GLuint index, unsigned components, const GLdouble *values",
    "VertexAttrib": "GLuint index, GLenum type, unsigned components, bool normalized, const void *values",
    "VertexAttribI": "GLuint index, GLenum type, unsigned components, const void *values",
    "VertexAttribP": "GLuint index, GLenum type, unsigned components, bool normalized, GLuint value",
    "ValueP": "unsigned attribute, GLenum type, unsigned components, bool normalized, GLuint value",
    "MultiTexCoordP": "GLenum texture, GLenum type, unsigned components, GLuint value",
    "Index": "GLfloat index",
    "Rect": "GLfloat x1, GLfloat y1, GLfloat x2, GLfloat y2",
    "RasterPos": "GLfloat x, GLfloat y, GLfloat z, GLfloat w",
    "WindowPos": "GLfloat x, GLfloat y, GLfloat z",
    "EvalCoord": "unsigned dimensions, GLfloat u, GLfloat v",
}

# The function that each family calls, and a template of its arguments, whose fields variant_fields fills.
FAMILIES = {
    "Uniform": ("Uniform", "location, {count}, {type}, {size}, {values}"),
    "UniformMatrix": ("UniformMatrix", "location, count, {type}, {size}, {rows}, transpose, {values}"),
    "ProgramUniform": ("ProgramUniform", "program, location, {count}, {type}, {size}, {values}"),
    "ProgramUniformMatrix": (
        "ProgramUniformMatrix", "program, location, count, {type}, {size}, {rows}, transpose, {values}"
    ),
    "VertexAttribL": ("VertexAttribL", "index, {size}, {values}"),
    "VertexAttrib": ("VertexAttrib", "index, {type}, {size}, {normalized}, {values}"),
    "VertexAttribI": ("VertexAttribI", "index, {type}, {size}, {values}"),
    "VertexAttribP": ("VertexAttribP", "index, type, {size}, normalized, {last}"),
    "MultiTexCoordP": ("MultiTexCoordP", "texture, type, {size}, {last}"),
    "Index": ("Index", "{x}"),
    "Rect": ("Rect", "{corners}"),
    "RasterPos": ("RasterPos", "{x}, {y}, {z}, {w}"),
    "WindowPos": ("WindowPos", "{x}, {y}, {z}"),
    "EvalCoord": ("EvalCoord", "{size}, {x}, {y}"),
} | {
    f"{family}P": ("ValueP", f"{attribute}, type, {{size}}, {normalized}, {{last}}")
    for family, (attribute, normalized) in CURRENT_VALUES.items()
}


@dataclass(frozen=True)
class Work:
    """What an entry point does: it calls the function of this command with the context and these arguments."""

    command: Command
    arguments: str


def generic_command(name: str) -> Command:
    parameters = tuple(GENERIC_FUNCTIONS[name].split(", "))
    return Command(f"gl{name}", "void ", parameters, tuple(re.split("[ *]", each)[-1] for each in parameters), None)


def variant_fields(command: Command, suffix: re.Match[str]) -> dict[str, str]:
    c_type, enum = TYPES[suffix["type"]]
    size = int(suffix["size"] or 1)
    last = command.arguments[-1]
    given = [f"{last}[{i}]" for i in range(size)] if suffix["v"] else command.arguments[-size:]
    floats = [f"(GLfloat){value}" for value in given] + ["0", "0", "0", "1"][len(given):]
    corners = ("v1[0]", "v1[1]", "v2[0]", "v2[1]") if suffix["v"] else command.arguments
    return dict(zip("xyzw", floats, strict=True)) | {
        "type": enum,
        "size": str(size),
        "rows": suffix["rows"] or str(size),
        "normalized": "true" if suffix["N"] else "false",
        "count": "count" if suffix["v"] else "1",
        "values": last if suffix["v"] else f"(const {c_type}[]){{{', '.join(given)}}}",
        "last": f"*{last}" if suffix["v"] else last,
        "corners": ", ".join(f"(GLfloat){value}" for value in corners),
    }


def find_work(command: Command) -> Work:
    suffix = VARIANT.fullmatch(command.name)
    if not suffix or suffix["family"] not in FAMILIES:
        return Work(command, ", ".join(command.arguments))
    function, arguments = FAMILIES[suffix["family"]]
    return Work(generic_command(function), arguments.format_map(variant_fields(command, suffix)))


def quick_call(command: Command) -> str | None:
    """The whole body of an entry point that sets a current value by the quick way, if this is one."""
    name = f'"{command.name}"'
    if command.name in EDGE_FLAGS:
        return f"immediate_call({name}, LEGACY_EDGE_FLAG, 1, (FloatValue){{{EDGE_FLAGS[command.name]} != 0, 0, 0, 1}})"
    suffix = VARIANT.fullmatch(command.name)
    if not suffix or suffix["family"] not in (*CURRENT_VALUES, "MultiTexCoord"):
        return None
    if suffix["family"] == "MultiTexCoord":
        template = f"immediate_call_unit({name}, target, {{type}}, {{size}}, {{values}})"
    else:
        attribute, normalized = CURRENT_VALUES[suffix["family"]]
        template = f"immediate_call_converting({name}, {attribute}, {{type}}, {{size}}, {normalized}, {{values}})"
        if suffix["type"] == "f":
            template = f"immediate_call({name}, {attribute}, " + "{size}, (FloatValue){{{x}, {y}, {z}, {w}}})"
    return template.format_map(variant_fields(command, suffix))
