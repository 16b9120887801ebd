/* What the linker's passes share. link.c lists them in order. */
#pragma once

#include "shader/legacy_uniforms.h"
#include "shader/limits.h"
#include "shader/link.h"

/* A uniform or a uniform block, which all the stages that declare it share. */
typedef struct Uniform {
    const ShaderVariable *variable; /* the declaration that decides its size */
    const uint32_t *initial;
    const ShaderVariable *declarations[STAGE_COUNT];
    unsigned live_stages;    /* a bit for each StageKind */
    uint32_t last_live_word; /* in the default block */
    uint32_t first; /* its first word of the default block or of LegacyUniforms, or its first block */
} Uniform;

/* What the linker has found out about one variable of one module. */
typedef struct Symbol Symbol;
struct Symbol {
    const ShaderVariable *variable;
    bool live; /* it can affect the program's results */
    /* A varying: the slot of each of its first MAX_VARYING_WORDS words, or 0 for one that is not passed on.
     * An input shares them with its source. */
    uint8_t *slots;
    const Symbol *source;
    int location, index; /* an attribute or a fragment output */
    Uniform *uniform;
};

/* In Symbol.slots, until the word gets a slot of its own. */
enum { SLOT_WANTED = 1 };

typedef struct LinkerStage {
    ShaderModule *module;
    StageKind kind;
    ARRAY(Symbol) symbols; /* by the module's index of the variable */
    SlotSet wanted;        /* by the next stage or by feedback */
    SlotSet written;
    unsigned user_slots; /* how many its outputs have taken */
} LinkerStage;

typedef struct Linker {
    const LinkRequest *request;
    LinkedProgram *program;
    Text *log;
    jmp_buf escape;
    Arena arena;
    Arena ir_arena;                  /* for one function at a time */
    LinkerStage stages[STAGE_COUNT]; /* those that are present, in order */
    unsigned stage_count;
    ARRAY(Uniform *) uniforms, blocks;
} Linker;

/* Logs an error and abandons the link. */
_Noreturn void linker_fail(Linker *linker, const char *format, ...) PRINTF_LIKE(2);
_Noreturn void linker_out_of_memory(Linker *linker);

static inline const Type *without_array(const Type *type)
{
    return type->base == TYPE_ARRAY ? type->element : type;
}

static inline uint32_t element_count(const Type *type)
{
    return type->base == TYPE_ARRAY ? type->length : 1;
}

/* Whether two declarations' types agree, given that an array sized by its use may grow. */
bool linker_types_agree(const ShaderVariable *a, const ShaderVariable *b);

/* leaves.c: the parts of a variable that are resources of their own. */

typedef struct Leaf {
    const char *name;
    const Type *type; /* basic, or an array of a basic type */
    uint32_t word;    /* within the variable, or one element of an array of blocks */
    uint32_t offset;  /* in a uniform block */
    uint32_t field;   /* of the block that holds it */
    bool row_major;
} Leaf;

typedef ARRAY(Leaf) Leaves;

/* The variable's size must have been checked against a limit. */
Leaves leaves_of(Linker *linker, const ShaderVariable *variable);
Resource *leaf_add_resource(Linker *linker, Interface interface, const Leaf *leaf, unsigned stages);

/* varyings.c */

/* `producer` is NULL for a fragment shader on its own. */
void varyings_match(Linker *linker, LinkerStage *producer, LinkerStage *consumer);
void varyings_pack(Linker *linker, LinkerStage *producer, LinkerStage *consumer);
/* Fails unless a live varying is small enough for Symbol.slots. */
void varying_check_size(Linker *linker, const Symbol *symbol);
/* Makes sure that a word of an output is passed on, and returns its slot. */
unsigned varying_want(Linker *linker, LinkerStage *stage, const Symbol *output, uint32_t word);
/* The slot of a word of a varying, or -1 if it has none. */
int varying_slot(const Symbol *symbol, uint32_t word);

/* feedback.c */
void feedback_link(Linker *linker, LinkerStage *stage);

/* liveness.c: removes the outputs that nothing wants, and marks the symbols that remain in use. */
void liveness_find(Linker *linker, LinkerStage *stage);

/* locations.c */
void locations_assign_attributes(Linker *linker, LinkerStage *stage);
void locations_assign_outputs(Linker *linker, LinkerStage *stage);
/* The word of the attributes or the colours, at four to a location, that a word of a variable occupies. */
uint32_t location_word(const Symbol *symbol, uint32_t word);

/* uniforms.c */
void uniforms_match(Linker *linker);
void uniforms_lay_out(Linker *linker);

/* blocks.c */
void blocks_match(Linker *linker, const ShaderVariable *first, const ShaderVariable *second);
void blocks_lay_out(Linker *linker);

/* rewrite.c */

/* A copy of a body, with each hole filled, as the rest of the function that `b` is building. */
IrFunction *rewrite_finish(Linker *linker, IrBuilder *b, const IrFunction *body, IrFillHole *fill,
                           void *user);
Stage *rewrite_stage(Linker *linker, const LinkerStage *stage);
