/* One whole stage as a front end hands it to the linker: its interface, and a body that names it.
 *
 * A front end checks all that can be known from one declaration, and joins the shaders of one stage. The
 * linker checks the rest: overlapping locations, components, counter offsets and feedback offsets, feedback
 * strides, all limits on counts and sizes, and all that lies between stages.
 */
#pragma once

#include "kernel/image.h"
#include "shader/limits.h"
#include "shader/type.h"

typedef enum VariableMode {
    VARIABLE_INPUT,
    VARIABLE_OUTPUT,
    VARIABLE_UNIFORM,    /* with uniform blocks, samplers, images and atomic counters */
    VARIABLE_BUFFER,     /* a storage block; its last field may be an array of length 0 */
    VARIABLE_SUBROUTINE, /* a subroutine uniform, each of whose words holds a Subroutine.index */
} VariableMode;

typedef enum BlockPacking { PACKING_SHARED, PACKING_PACKED, PACKING_STD140, PACKING_STD430 } BlockPacking;

/* Each has the type that GLSL gives it. Those that gl_PerVertex can hold are below 32. */
typedef enum Builtin {
    BUILTIN_NONE,
    BUILTIN_POSITION,
    BUILTIN_POINT_SIZE,
    BUILTIN_CLIP_DISTANCE,
    BUILTIN_CULL_DISTANCE,
    /* The compatibility profile's; see shader/legacy.h. */
    BUILTIN_LEGACY_ATTRIBUTE, /* `location` is its LegacyAttribute */
    BUILTIN_LEGACY_VARYING,   /* `location` is its first slot */
    BUILTIN_LEGACY_UNIFORM,   /* state that is known by the variable's name, such as gl_LightSource */
    BUILTIN_LAYER,            /* an output, or a fragment input, as is the next */
    BUILTIN_VIEWPORT_INDEX,
    BUILTIN_PRIMITIVE_ID, /* also gl_PrimitiveIDIn */
    BUILTIN_VERTEX_ID,
    BUILTIN_INSTANCE_ID,
    BUILTIN_BASE_VERTEX,
    BUILTIN_BASE_INSTANCE,
    BUILTIN_DRAW_ID,
    BUILTIN_INVOCATION_ID,
    BUILTIN_PATCH_VERTICES,
    BUILTIN_TESS_COORD,
    BUILTIN_TESS_LEVEL_OUTER, /* `is_patch`, as is the next */
    BUILTIN_TESS_LEVEL_INNER,
    BUILTIN_FRAG_COORD,
    BUILTIN_FRONT_FACING,
    BUILTIN_POINT_COORD,
    BUILTIN_SAMPLE_ID,
    BUILTIN_SAMPLE_POSITION,
    BUILTIN_SAMPLE_MASK, /* int[1]; gl_SampleMaskIn is the input */
    BUILTIN_HELPER_INVOCATION,
    BUILTIN_FRAG_COLOR, /* with an `index` of 1, this and the next give the second colour */
    BUILTIN_FRAG_DATA,
    BUILTIN_FRAG_DEPTH,
    BUILTIN_NUM_WORK_GROUPS,
    BUILTIN_WORK_GROUP_ID,
    BUILTIN_LOCAL_INVOCATION_ID,
    BUILTIN_GLOBAL_INVOCATION_ID,
    BUILTIN_LOCAL_INVOCATION_INDEX,
    BUILTIN_DEPTH_RANGE, /* a uniform struct of near, far and diff */
    BUILTIN_NUM_SAMPLES, /* a uniform */
    BUILTIN_COUNT
} Builtin;

/* Every declared input, output, uniform and block is listed, used or not, and so is each built-in that the
 * source names. A block is one variable, whose type is a struct or arrays of one. The members of
 * gl_PerVertex are separate variables. Every array has its final size.
 *
 * The fields of a block have their qualifiers resolved: what a member inherits from its block or from a
 * default (interpolation, memory) is in its Field, and all have the variable's stream and xfb_buffer. Two
 * things may be left to the linker: a Field without a location follows the one before it, or starts at the
 * variable's `location`; and if the variable has an xfb_offset, so does a Field without one. */
typedef struct ShaderVariable {
    /* Of a block: the block's name. Never NULL: what SPIR-V does not name, fields too, is "". A built-in has
     * its name in GLSL. */
    const char *name;
    /* For one vertex, without the outermost array, if it is an input of a control, evaluation or geometry
     * stage or an output of a control stage, and not `is_patch`. */
    const Type *type;
    VariableMode mode;
    Builtin builtin;
    bool is_block, has_instance_name;
    BlockPacking packing;
    int location, index;      /* from the layout qualifier, or -1; uniforms and subroutine uniforms too */
    uint8_t component;        /* from the layout qualifier, or 0 */
    uint8_t interpolation;    /* Interpolation, with its centroid or sample flag */
    uint8_t precision;        /* Precision */
    uint8_t stream;           /* of a geometry shader's output */
    bool is_patch;            /* also of a block whose members are */
    bool follows_shade_model; /* a built-in colour without an interpolation qualifier */
    bool invariant;
    bool invariant_by_pragma; /* an output that matches an input whether or not that is invariant */
    bool implicitly_sized;    /* the array's size came from its use, so another stage may give a larger one */
    bool statically_used;     /* named in the source, or for an output written there, reachable or not */
    uint64_t fields_used;     /* of a block: the same for each field; the last bit stands for all the rest */
    const uint32_t *initial;  /* a uniform's flattened initialiser, or NULL */

    /* A block, sampler, image or atomic counter. Elements take consecutive bindings, but a counter's share
     * one. The front end has checked all of them against the limit. */
    bool has_binding;
    uint32_t binding;
    uint32_t offset;       /* of a counter, in bytes, whether declared or inherited */
    uint32_t image_format; /* the front end's number for the format qualifier, or 0; only compared */
    uint8_t memory;        /* an image's memory qualifiers, as in Field; only compared */

    /* An output that is captured. Element i of an array of blocks goes to xfb_buffer + i. */
    bool has_xfb_offset;
    uint32_t xfb_buffer, xfb_offset;

    /* A subroutine uniform: a bit for the index of each subroutine that it may hold. */
    uint64_t compatible[MAX_SUBROUTINES / 64];
} ShaderVariable;

/* Where the layout is ours to choose, a storage block's is tight: programs that ask for none count on that.
 */
static inline BufferLayout variable_block_layout(const ShaderVariable *block)
{
    return (BufferLayout){.std430 = block->mode == VARIABLE_BUFFER && block->packing != PACKING_STD140};
}

/* A function with a subroutine qualifier. */
typedef struct Subroutine {
    const char *name;
    uint32_t index; /* as declared, or the lowest that is free; distinct, and below MAX_SUBROUTINES */
} Subroutine;

/* The holes of a module's body. The first detail is an index into the variables. A word counts within the
 * variable's flattened type, so a double takes two, as ints. A bool is the int 0 or 1, but any non-zero word
 * in a block.
 *
 * A body may also hold HOLE_EMIT_VERTEX, HOLE_END_PRIMITIVE and HOLE_DISCARD, and for shared variables
 * HOLE_LOAD, HOLE_STORE and HOLE_ATOMIC on SHARED_BUFFER. */
typedef enum ModuleHoleKind {
    /* Any input, with patch variables and system values.
     * details: variable; word. operand: the vertex, if the variable has a value for each. */
    MODULE_INPUT = HOLE_KIND_COUNT,
    /* details: variable; word. operands: as for HOLE_INPUT_AT. */
    MODULE_INPUT_AT,
    /* Any output, with patch variables. A control stage writes its own vertex. Before an emit to one stream,
     * a geometry stage need only write that stream's outputs.
     * details: variable; word. operand: the value. Has an effect. */
    MODULE_OUTPUT,
    /* In a control stage. details and operand: as for MODULE_INPUT. Has an effect. */
    MODULE_READ_OUTPUT,
    /* A uniform of the default block, or a subroutine uniform.
     * details: variable; word; the last word that the operand can lead to.
     * operand: more words, optionally, which the front end has kept within the variable. */
    MODULE_UNIFORM,
    /* A word of a uniform block, or of a `readonly` member of a storage block that is not `volatile` or
     * `coherent`. details: variable; byte offset; the element, in arrays of blocks, counted as if they were
     * one array. operand: more bytes, optionally. */
    MODULE_BLOCK,
    /* The bytes bound to a storage block, for the length of its last array.
     * details: as for MODULE_BLOCK, with an offset of 0. */
    MODULE_BUFFER_SIZE,
    /* A word of a storage block, or an atomic counter. For a counter the offset is 4 * its word, as the
     * linker adds ShaderVariable.offset, and the element is 0. Each has an effect.
     * details: as for MODULE_BLOCK; an IrAtomic. operands: more bytes or 0; the value; the expected one. */
    MODULE_LOAD,
    MODULE_STORE,
    MODULE_ATOMIC,
    /* details: variable; the sampler's word; a TextureOperation; a gather's component.
     * operands and results: as for sampler_build. */
    MODULE_TEXTURE,
    /* details: variable; the image's word; an ImageOperation; an IrAtomic.
     * operands and results: as for image_build. Has an effect, unless it asks for the size or samples. */
    MODULE_IMAGE,
} ModuleHoleKind;

typedef struct ShaderModule {
    Arena arena; /* holds the variables and subroutines */
    StageKind kind;
    /* Whole: the front end has refused a stage that lacks what it must declare. The linker fills in
     * broadcasts_colour, and sets shades_samples from the variables. */
    StageLayout layout;
    unsigned version; /* the highest #version among its sources; 460 for SPIR-V */
    bool is_es;       /* so the version is one of GLSL ES */
    bool is_spirv;    /* so its variables match by location and binding, and never by name */
    ShaderVariable *variables;
    uint32_t variable_count;
    Subroutine *subroutines;
    uint32_t subroutine_count;
    /* For inputs and outputs: a bit for each member in the redeclared gl_PerVertex, or 0 without a
     * redeclaration. */
    uint32_t per_vertex[2];
    /* It has an xfb_ qualifier or the Xfb mode, so glTransformFeedbackVaryings does not count. */
    bool has_xfb_layout;
    uint32_t xfb_strides[MAX_FEEDBACK_BUFFERS]; /* in bytes, as declared, or 0 */
    uint16_t blend_support;                     /* as in LinkedProgram */
    IrFunction *body;
} ShaderModule;

/* Frees a module that came from calloc, with its arena and body. Takes NULL. */
void shader_module_free(ShaderModule *module);
