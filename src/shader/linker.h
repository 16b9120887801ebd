/* What the linker's passes share. link.c lists them in order. */
#pragma once

#include "shader/legacy_uniforms.h"
#include "shader/link.h"

/* A uniform or a block, which all the stages that declare it share. A subroutine uniform has one stage. */
typedef struct Uniform {
    ShaderVariable variable; /* all its declarations, merged */
    const ShaderVariable *declarations[STAGE_COUNT];
    unsigned live_stages;                /* a bit for each StageKind */
    uint32_t last_live_word;             /* in the default block */
    uint32_t live_elements[STAGE_COUNT]; /* a bit for each block of an array */
    /* Its first word of the default block or of LegacyUniforms, or the first binding of its buffers. */
    uint32_t first;
} Uniform;

/* The linker numbers the words of a patch as slots too. */
enum { SLOT_PATCH = SLOT_COUNT, ALL_SLOTS = SLOT_PATCH + PATCH_WORDS };
/* In Symbol.slots, until the word gets a slot of its own. */
enum { SLOT_WANTED = 1 };

/* What the linker has found out about one variable of one module. */
typedef struct Symbol Symbol;
struct Symbol {
    const ShaderVariable *variable;
    bool live; /* it can affect the program's results */
    /* A varying: for each of its first MAX_VARYING_WORDS words, where to find its slot, which is 0 if it is
     * not passed on. An input shares them with its source. */
    uint16_t **slots;
    const Symbol *source;
    uint16_t *places; /* 4 * location + component for each word, or NULL without a location */
    int index;        /* of a fragment output's colour */
    Uniform *uniform;
};

/* What is at each place. */
typedef struct Occupants {
    struct {
        const Symbol *symbol;
        uint32_t word;
    } at[4 * ALL_ATTRIBUTES];
} Occupants;

typedef struct LinkerStage {
    ShaderModule *module;
    StageKind kind;
    ARRAY(Symbol) symbols;  /* by the module's index of the variable */
    Occupants *outputs;     /* those that are varyings */
    bool wanted[ALL_SLOTS]; /* by the next stage, by feedback or by itself */
    bool written[ALL_SLOTS];
    unsigned user_slots, patch_slots; /* how many its outputs have taken */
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
    ARRAY(Uniform *) uniforms, blocks, counters;
    ARRAY(uint32_t) bindings;
} Linker;

/* Makes a program by the given passes. */
typedef void LinkerPasses(Linker *linker, const void *user);
LinkResult linker_run(LinkerPasses *passes, const void *user, Text *log, LinkedProgram **program);

/* These abandon the link, the first after logging an error. */
_Noreturn void linker_fail(Linker *linker, const char *format, ...) PRINTF_LIKE(2);
_Noreturn void linker_out_of_memory(Linker *linker);
/* Fails if a stage has more of something than it may. */
void linker_limit(Linker *linker, StageKind kind, const char *things, uint64_t count, uint64_t limit);

Resource *linker_add_resource(Linker *linker, Interface interface, const char *name, const Type *type);
Resource *linker_add_buffer(Linker *linker, Interface interface, const char *name, uint32_t binding);

/* Whether two declarations' types agree, given that an array sized by its use may grow. */
bool linker_types_agree(const ShaderVariable *a, const ShaderVariable *b);
/* Whether two types agree apart from the names of their structs. */
bool linker_shapes_agree(const Type *a, const Type *b, bool by_field_names);

/* leaves.c: the parts of a variable that are resources of their own. */

typedef struct Leaf {
    const char *name;
    const Type *type; /* basic, or an array of a basic type */
    uint32_t word;    /* within the variable, or one element of an array of blocks */
    uint32_t offset;  /* in a block's buffer, or an output's in its feedback buffer */
    uint32_t field;   /* of the block that holds it */
    BufferLayout layout;
    uint32_t top_level_size, top_level_stride;
} Leaf;

typedef ARRAY(Leaf) Leaves;

Leaves leaves_of(Linker *linker, const ShaderVariable *variable);
Resource *leaf_add_resource(Linker *linker, Interface interface, const Leaf *leaf, unsigned stages);
/* The name of a block with the subscripts of an element, if it has any. */
const char *leaves_block_name(Linker *linker, const ShaderVariable *block, uint32_t element);

/* stage_rules.c: what one stage must meet, the last two once its outputs are known. */
void stage_rules_check_declarations(Linker *linker, const LinkerStage *stage);
void stage_rules_check_patch(Linker *linker, const LinkerStage *stage);
void stage_rules_check_emission(Linker *linker, const LinkerStage *stage);

/* es_rules.c. All but the first are for modules of GLSL ES. */
void es_rules_check_stages(Linker *linker);
/* Compares a declaration with those that the uniform has so far. */
void es_rules_match_uniform(Linker *linker, const Uniform *uniform, const ShaderVariable *variable);
void es_rules_match_invariance(Linker *linker, const LinkerStage *producer, const LinkerStage *consumer);
void es_rules_keep_end(LinkedProgram *program, const ShaderVariable *variable);

/* varyings.c. `producer` is NULL for the first stage. */
void varyings_match(Linker *linker, LinkerStage *producer, LinkerStage *consumer);
bool varying_is_declared(const LinkerStage *stage, const Symbol *symbol, VariableMode mode); /* by the user */
bool varying_is_in_per_vertex(const ShaderVariable *variable);
Interpolation varying_interpolation(const ShaderVariable *variable, uint32_t word);

/* slots.c */

void slots_pack(Linker *linker, LinkerStage *producer, LinkerStage *consumer);
/* Fails unless a varying is small enough for Symbol.slots. */
void slots_check_size(Linker *linker, const Symbol *symbol);
/* Makes sure that a word of an output is passed on, and returns its slot. */
unsigned slots_want(Linker *linker, LinkerStage *stage, const Symbol *output, uint32_t word);
/* The slot of a word of a varying, or -1 if it has none. */
int slots_find(const Symbol *symbol, uint32_t word);

/* feedback.c */
void feedback_link(Linker *linker, LinkerStage *stage);

/* liveness.c: removes the outputs that nothing wants, and marks the symbols that remain in use. */
void liveness_find(Linker *linker, LinkerStage *stage);

/* locations.c */
void locations_assign_attributes(Linker *linker, LinkerStage *stage);
void locations_assign_outputs(Linker *linker, LinkerStage *stage);
Occupants *locations_place_varyings(Linker *linker, LinkerStage *stage, VariableMode mode);

/* ends.c: lists the inputs of the first stage or the outputs of the last. */
void ends_list(Linker *linker, const LinkerStage *stage, VariableMode mode);

/* uniforms.c */
void uniforms_match(Linker *linker);

/* default_block.c */
void default_block_lay_out(Linker *linker);
void default_block_fill(Linker *linker); /* once all bindings are known */

/* blocks.c */
void blocks_match(Linker *linker, const ShaderVariable *first, const ShaderVariable *second);
void blocks_lay_out(Linker *linker);

/* counters.c */
void counters_lay_out(Linker *linker);

/* rewrite.c */

/* A copy of a body, with each hole filled, as the rest of the function that `b` is building. */
IrFunction *rewrite_finish(Linker *linker, IrBuilder *b, const IrFunction *body, IrFillHole *fill,
                           void *user);
void rewrite_write_zero(IrBuilder *b, unsigned slot);
/* These two give the program a stage. The first takes the body. */
void rewrite_install(Linker *linker, StageKind kind, const StageLayout *layout, IrFunction *body);
void rewrite_stage(Linker *linker, const LinkerStage *stage);
