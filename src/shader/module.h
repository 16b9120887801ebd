/* One whole stage as a front end hands it to the linker: its interface, and a body that names it. */
#pragma once

#include "kernel/stage.h"
#include "shader/type.h"

typedef enum VariableMode { VARIABLE_INPUT, VARIABLE_OUTPUT, VARIABLE_UNIFORM } VariableMode;
typedef enum BlockPacking { PACKING_SHARED, PACKING_PACKED, PACKING_STD140 } BlockPacking;

typedef enum Builtin {
    BUILTIN_NONE,
    BUILTIN_POSITION,
    BUILTIN_POINT_SIZE,
    BUILTIN_CLIP_DISTANCE,
    BUILTIN_LAYER,
    BUILTIN_PRIMITIVE_ID, /* also gl_PrimitiveIDIn */
    BUILTIN_VERTEX_ID,
    BUILTIN_INSTANCE_ID,
    BUILTIN_FRAG_COORD,
    BUILTIN_FRONT_FACING,
    BUILTIN_POINT_COORD,
    BUILTIN_FRAG_COLOR,
    BUILTIN_FRAG_DATA,
    BUILTIN_FRAG_DEPTH,
    BUILTIN_DEPTH_RANGE, /* a uniform struct of near, far and diff */
    /* The compatibility profile's; see shader/legacy.h. */
    BUILTIN_LEGACY_ATTRIBUTE, /* `location` is its LegacyAttribute */
    BUILTIN_LEGACY_VARYING,   /* `location` is its first slot */
    BUILTIN_LEGACY_UNIFORM,   /* state that is known by the variable's name, such as gl_LightSource */
} Builtin;

/* Every declared input, output and uniform is listed, used or not, and so is each built-in that the source
 * names. A block is one variable, whose type is a struct or an array of one. The members of gl_PerVertex
 * are separate variables. Every array has its final size. */
typedef struct ShaderVariable {
    const char *name; /* of a block: the block's name */
    const Type *type; /* of a geometry shader's input: the type for one vertex */
    VariableMode mode;
    Builtin builtin;
    bool is_block, has_instance_name;
    BlockPacking packing;
    int location, index;      /* from the layout qualifier, or -1 */
    uint8_t interpolation;    /* Interpolation */
    bool follows_shade_model; /* a built-in colour without an interpolation qualifier */
    bool invariant;
    bool invariant_by_pragma; /* an output that matches an input whether or not that is invariant */
    bool implicitly_sized;    /* the array's size came from its use, so another stage may give a larger one */
    bool statically_used;     /* named in the source, or for an output written there, reachable or not */
    uint64_t fields_used;     /* of a block: the same for each field; the last bit stands for all the rest */
    const uint32_t *initial;  /* a uniform's flattened initialiser, or NULL */
} ShaderVariable;

/* The holes of a module's body, beside HOLE_EMIT_VERTEX, HOLE_END_PRIMITIVE and HOLE_DISCARD. The first
 * detail is an index into the variables. A bool is the int 0 or 1, but any non-zero word in a block. */
typedef enum ModuleHoleKind {
    /* details: variable; word. operand: a geometry input's vertex, for all but BUILTIN_PRIMITIVE_ID. */
    MODULE_INPUT = HOLE_KIND_COUNT,
    /* details: variable; word. operand: the value. Has an effect. */
    MODULE_OUTPUT,
    /* details: variable; word; the last word that the operand can lead to.
     * operand: more words, optionally, which the front end has kept within the variable. */
    MODULE_UNIFORM,
    /* details: variable; std140 byte offset; the element, in an array of blocks.
     * operand: more bytes, optionally. */
    MODULE_BLOCK,
    /* details: variable; the sampler's word; a TextureOperation. operands: as for sampler_build. */
    MODULE_TEXTURE,
} ModuleHoleKind;

typedef struct ShaderModule {
    Arena arena; /* holds the variables */
    StageKind kind;
    StageLayout layout;
    unsigned version; /* the highest #version among its sources */
    ShaderVariable *variables;
    uint32_t variable_count;
    /* By VariableMode: a bit for each member in the redeclared gl_PerVertex, or 0 without a redeclaration.
     */
    uint32_t per_vertex[2];
    IrFunction *body;
} ShaderModule;

/* Frees a module that came from calloc, with its arena and body. Takes NULL. */
void shader_module_free(ShaderModule *module);
