"""What each command does between glBegin and glEnd, and while a display list is compiled.

The patterns match the names of commands without "gl", and of the generic functions of families.
"""

import re

from registry import Command

# These make vertices, and hand themselves to a list as its steps.
VERTEX_COMMANDS = "Begin|End|Rect|ArrayElement|VertexAttrib[ILP]?|ValueP|MultiTexCoordP"
# These hand a list the vertices that they would draw.
DRAWS = "(Multi)?Draw(Range)?(Arrays|Elements).*"
# Section 10.7.5 of OpenGL 4.6. glBegin and glRect are not here, so that they are refused there.
IN_PRIMITIVE = (
    "End|ArrayElement|VertexAttrib[ILP]?|ValueP|MultiTexCoordP|Index|EvalCoord|EvalPoint[12]|Material[fi]v?"
    "|CallLists?|PrimitiveRestartNV"
)
# These change nothing that waiting vertices depend on.
KEEP_VERTICES = VERTEX_COMMANDS + "|Index|EvalCoord|EvalPoint[12]|CallLists?|PrimitiveRestartNV"

# Section 21.4.1, with the later commands of the same kinds. Nor does a list keep one that returns anything.
NOT_LISTED = "|".join((
    VERTEX_COMMANDS,
    DRAWS,
    "(Get|Gen|Create|Delete).*|NewList|EndList|Finish|Flush|.*Debug.*|Object.*Label",
    ".*Pointer|InterleavedArrays|.*Client.*|PrimitiveRestartIndex.*|PixelStore[fi]",
    ".*VertexArray.*|.*VertexAttribArray|VertexAttrib([IL]?Format|Binding)|VertexBindingDivisor",
    "Bind(Vertex)?Buffer.*|.*Buffer(Sub)?Data|FlushMapped.*|Tex(ture)?Buffer.*|TransformFeedback.*",
    ".*Storage([123]D.*|Multisample)?|EGLImage.*|TextureView|InvalidateBuffer.*",
    "Bind(Textures|Samplers|ImageTextures)|MemoryBarrier.*|DispatchComputeIndirect",
    "Bind(Frame|Render)buffer.*|(Named)?Framebuffer(Texture.*|Renderbuffer|Parameteri)|Blit.*",
    ".*Shader(Source|Binary|Compiler)?|Bind(Attrib|FragData)Location.*|LinkProgram|ValidateProgram.*",
    "BindProgramPipeline|ProgramBinary|ProgramParameteri",
    ".*OES|PrimitiveBoundingBox|DiscardFramebufferEXT",  # of OpenGL ES, which has no lists
))

# These are executed at once when their target is a proxy.
TAKE_PROXIES = "(Compressed)?TexImage[123]D.*"

# How a list copies what each pointer leads to. `{0}` stands for the pointer.
COPIES = {
    "(Light(Model)?|Material|Fog|Tex(Env|Gen)|(Tex|Texture|Sampler|Point)Parameter)I?(f|u?i)v": (
        "list_copy_parameter(ctx, pname, {0})"
    ),
    "TexGendv": "list_copy(ctx, {0}, (pname == GL_OBJECT_PLANE || pname == GL_EYE_PLANE ? 4 : 1) * sizeof *{0})",
    "(Load|Mult)(Transpose)?Matrix[fd]": "list_copy(ctx, {0}, 16 * sizeof *{0})",
    "ClipPlane": "list_copy(ctx, {0}, 4 * sizeof *{0})",
    "Clear(Buffer|NamedFramebuffer)(f|u?i)v": "list_copy(ctx, {0}, (buffer == GL_COLOR ? 4 : 1) * sizeof *{0})",
    ".*DrawBuffers": "list_copy(ctx, {0}, MIN(n, MAX_COLOUR_TARGETS) * INT64_C(4))",
    "PrioritizeTextures": "list_copy(ctx, {0}, n * INT64_C(4))",
    "(Program)?Uniform": "list_copy(ctx, {0}, (int64_t)count * components * (type == GL_DOUBLE ? 8 : 4))",
    "(Program)?UniformMatrix": "list_copy(ctx, {0}, (int64_t)count * columns * rows * (type == GL_DOUBLE ? 8 : 4))",
    "UniformSubroutinesuiv": "list_copy(ctx, {0}, count * INT64_C(4))",
    "(Viewport|Scissor|DepthRange)Arrayv": "list_copy(ctx, {0}, MIN(count, MAX_VIEWPORTS) * INT64_C(16))",
    "ViewportIndexedfv|ScissorIndexedv": "list_copy(ctx, {0}, 4 * sizeof *{0})",
    "PatchParameterfv": "list_copy(ctx, {0}, (pname == GL_PATCH_DEFAULT_OUTER_LEVEL ? 4 : 2) * sizeof *{0})",
    "CallLists": "list_copy_offsets(ctx, n, type, {0})",
    "Map1[fd]": "list_copy_map(ctx, target, stride, order, 0, 1, {0}, sizeof *{0})",
    "Map2[fd]": "list_copy_map(ctx, target, ustride, uorder, vstride, vorder, {0}, sizeof *{0})",
    "PixelMap(f|ui|us)v": "list_copy_bytes(ctx, {0}, MIN(mapsize, MAX_PIXEL_MAP_SIZE) * (int64_t)sizeof *{0})",
    "Compressed.*1D": "list_copy_bytes(ctx, {0}, imageSize)",
    "CompressedTexImage2D": "list_copy_blocks(ctx, internalformat, 2, width, height, 1, imageSize, {0})",
    "CompressedTexImage3D": "list_copy_blocks(ctx, internalformat, 3, width, height, depth, imageSize, {0})",
    "Compressed.*SubImage2D": "list_copy_blocks(ctx, format, 2, width, height, 1, imageSize, {0})",
    "Compressed.*SubImage3D": "list_copy_blocks(ctx, format, 3, width, height, depth, imageSize, {0})",
    "ClearTex.*": "list_copy_texel(ctx, format, type, {0})",
    "Invalidate.*Framebuffer.*": "list_copy(ctx, {0}, numAttachments * INT64_C(4))",
    "Tex(ture)?(Sub)?Image1D": "list_copy_image(ctx, format, type, 1, width, 1, 1, {0})",
    "Tex(ture)?(Sub)?Image2D|DrawPixels": "list_copy_image(ctx, format, type, 2, width, height, 1, {0})",
    "Tex(ture)?(Sub)?Image3D": "list_copy_image(ctx, format, type, 3, width, height, depth, {0})",
    "Bitmap": "list_copy_image(ctx, GL_COLOR_INDEX, GL_BITMAP, 2, width, height, 1, {0})",
    "PolygonStipple": "list_copy_image(ctx, GL_COLOR_INDEX, GL_BITMAP, 2, 32, 32, 1, {0})",
}


def matches(pattern: str, command: Command) -> bool:
    return re.fullmatch(pattern, command.name.removeprefix("gl")) is not None


def is_listed(command: Command) -> bool:
    gives_result = command.result.strip() != "void" or any(
        "*" in parameter and not parameter.startswith("const") for parameter in command.parameters
    )
    return not gives_result and not matches(NOT_LISTED, command)


def traits(command: Command) -> list[str]:
    """The CommandTrait bits that do not depend on the profile."""
    return [
        *(["COMMAND_IN_PRIMITIVE"] if matches(IN_PRIMITIVE, command) else []),
        *(["COMMAND_KEEPS_VERTICES"] if matches(KEEP_VERTICES, command) else []),
        *(["COMMAND_LISTED"] if is_listed(command) or matches(f"{VERTEX_COMMANDS}|{DRAWS}", command) else []),
    ]


def kept_value(command: Command, parameter: str, argument: str) -> str:
    if "*" not in parameter:
        return argument
    for pattern, copy in COPIES.items():
        if matches(pattern, command):
            return copy.format(argument)
    raise ValueError(f"neither COPIES nor NOT_LISTED says what a list does with the {argument} of {command.name}")


def issuer(command: Command) -> str:
    """Defines issue_glName, which takes the place of gl_Name for a command that a list can hold."""
    name = command.name
    values = [kept_value(command, *each) for each in zip(command.parameters, command.arguments, strict=True)]
    proxy = " || list_skips_target(target)" if matches(TAKE_PROXIES, command) else ""
    return f"""
typedef struct {{ {"; ".join(command.parameters or ["char none"])}; }} Kept_{name};

static void replay_{name}(Context *ctx, const void *arguments)
{{
    const Kept_{name} *kept = arguments;
    (void)kept;
    {command.function}({", ".join(("ctx", *(f"kept->{argument}" for argument in command.arguments)))});
}}

static void issue_{name}({", ".join(("Context *ctx", *command.parameters))})
{{
    if (!ctx->lists.is_recording{proxy})
        {command.function}({", ".join(("ctx", *command.arguments))});
    else
        list_add_command(ctx, replay_{name}, {" | ".join(traits(command))},
                         &(Kept_{name}){{{", ".join(values) or "0"}}}, sizeof(Kept_{name}));
}}"""
