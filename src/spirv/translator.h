/* What the files of the SPIR-V front end share.
 *
 * A module is read once, to find its decorations, functions and blocks. Then it is run like a program:
 * declarations first, and then the entry point with every call inlined. Each instruction binds its id to a
 * type or to IR values.
 *
 * No validator runs beforehand, and nothing is trusted. Operands are reached only through functions that
 * check them, a result's type is checked against what was computed, and a failure jumps out of the
 * translation. What is invalid but harmless is accepted.
 */
#pragma once

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

#include "base/array.h"
#include "base/map.h"
#include "builtin/functions.h"
#include "shader/choice.h"
#include "shader/exits.h"
#include "spirv/spirv.h"

enum {
    SPIRV_HEADER_WORDS = 5,
    SPIRV_MEMORY_LIMIT = 256 << 20,
    SPIRV_MAX_VALUE_WORDS = 1 << 20, /* in a value or a private variable */
    SPIRV_WORD_BYTES = 4,
};

/* ---- Types and values ---- */

typedef struct SpirvType SpirvType;

struct SpirvType {
    uint32_t id;
    const Type *type;      /* NULL for a pointer or a function */
    const SpirvType *part; /* the component, column or element; or what a pointer points at */
    const SpirvType **members;
    uint32_t length; /* of parts or members; 0 for a scalar or a run-time array */
    uint8_t depth;
    bool has_runtime_array;
    uint8_t *word_types; /* IrTypes, listed when first needed */
};

static inline const SpirvType *spirv_part(const SpirvType *type, uint32_t index)
{
    return type->members ? type->members[index] : type->part;
}

static inline const SpirvType *spirv_innermost(const SpirvType *type)
{
    while (type->type->base == TYPE_ARRAY)
        type = type->part;
    return type;
}

/* Stands for a construct of the IR, whose values cannot be used once it is closed. */
typedef struct Scope {
    struct Scope *outer;
    bool is_closed;
} Scope;

typedef enum Storage {
    STORAGE_PRIVATE, /* with the outputs of every stage but the control stage */
    STORAGE_INPUT,
    STORAGE_CONTROL_OUTPUT,
    STORAGE_UNIFORM,
    STORAGE_COUNTER,
    STORAGE_SHARED,
    /* These are laid out by decorations. */
    STORAGE_UNIFORM_BLOCK,
    STORAGE_BUFFER_BLOCK,
} Storage;

/* An OpVariable, or one member of a block of built-ins. */
typedef struct Root {
    uint32_t id, member;
    SpvStorageClass class;
    Storage storage;
    const SpirvType *type;
    const SpirvType *instance_type; /* without the arrays that choose a vertex or a block */
    uint32_t instance_count;        /* of vertices or blocks; 0 for any other variable */
    uint32_t block;                 /* of a member: the id of the struct that holds it */
    struct Root *members;           /* of a block of built-ins */
    const Scope *scope;
    bool is_listed, is_written, is_array;
    uint32_t index; /* among the module's variables, once it is listed; or its offset in shared memory */
    IrVariable *variables; /* each made when it is first used */
    IrArray array;
    Carried carried;
    const uint32_t *hoisted; /* an OpStore that has served as its initialiser */
    const IrValue *initial;  /* of a uniform, or NULL */
} Root;

/* The parts of a pointer that may be known only at run time. Each may be 0 for none. */
enum { POINTER_OFFSET, POINTER_INSTANCE, POINTER_TEXEL, POINTER_VALUES = POINTER_TEXEL + IMAGE_VALUE };

/* Offsets are in words, but in a block they are in bytes. */
typedef struct Pointer {
    Root *root;
    const SpirvType *type;
    const Choice *choices; /* what POINTER_OFFSET is made of */
    uint32_t start;
    BufferLayout layout;
    uint32_t component_stride; /* in a column of a row-major matrix */
    bool is_read_only;
    bool in_instance, is_texel;
    IrValue values[POINTER_VALUES];
} Pointer;

/* Data is flattened as shader/type.h says. What holds a sampler or an image is never read, and stands for
 * the pointer that it was loaded from. */
typedef struct Value {
    const SpirvType *type; /* NULL for a pointer */
    const Pointer *pointer;
    const IrValue *words; /* of the data, or the pointer's `values` */
    uint32_t count;
    const struct Value *factors[2]; /* of a product that may be fused with a sum */
    const Scope *scope;
    IrVariable *copies; /* carry the words out of their scope */
} Value;

/* ---- The module ---- */

/* How a branch gets to a block while a construct that ends there is open. */
typedef struct Arrival {
    const IrLabel *exit;
    IrVariable entered; /* set first, for a case of a switch */
} Arrival;

typedef struct Block {
    uint32_t id;
    const uint32_t *first, *merge, *terminator; /* instructions; `merge` may be NULL */
    uint32_t visit, search;                     /* when it was last emitted, and last passed in a search */
    Arrival arrival;
} Block;

typedef struct Function {
    const uint32_t *definition;
    Block *entry;
    bool is_running;
} Function;

/* All that is known of an id. */
typedef struct Entity {
    Block *block;
    Function *function;
    const Block *home; /* the first block to mention it */
    bool leaves_home;  /* another does too */
    bool is_in_interface, is_glsl_library;
    struct Entity *origin; /* of an access chain: the pointer that it starts from */
    bool may_be_written;
    const uint32_t *only_store; /* of a variable that nothing else writes */
    const SpirvType *type;
    const Value *value;
    const SpirvType *phi_type;
    IrVariable *phi;
} Entity;

/* The member that stands for a whole id. */
#define WHOLE UINT32_MAX

/* What the first attempt at a translation has learnt about a variable, kept among its decorations. */
enum { HINT_NEEDS_ARRAY = SpvDecorationMax - 2, HINT_IS_WRITTEN };

/* The function that is being inlined. */
typedef struct Frame {
    const SpirvType *result_type;
    IrVariable *result;
    const Scope *scope;
    IrLabel end;
    uint32_t visit;
} Frame;

/* The state of one attempt. */
typedef struct Attempt {
    Scope *scope;
    Frame *frame;
    ARRAY(Root *) outputs;
    ARRAY(ShaderVariable) variables;
    Stores stores; /* in the first attempt */
    unsigned depth, loops;
    IrLabel discard_exit;
    IrVariable discarded;
    bool has_emitted, has_hints;
} Attempt;

typedef struct Translator {
    Arena arena;
    const SpirvSource *source;
    Text *log;
    SpirvResult failure;
    ShaderModule *module;
    const uint32_t *words, *functions, *end;
    const uint32_t *instruction; /* the current one */
    const uint32_t *wrapper;     /* the OpSpecConstantOp that it was made from, or NULL */
    Entity **entities;
    uint32_t bound;
    Map decorations, constants; /* the second has the source's values, by SpecId */
    uint32_t entry_point, entry_point_count;
    uint32_t visits;
    size_t work;
    bool is_last_attempt;
    BuiltinOverload *overloads; /* room to list a function's */
    IrBuilder *b;
    Attempt now;
} Translator;

/* ---- reader.c ---- */

static inline SpvOp spirv_opcode(const uint32_t *instruction)
{
    return (SpvOp)(*instruction & SpvOpCodeMask);
}

static inline uint32_t spirv_length(const uint32_t *instruction)
{
    return *instruction >> SpvWordCountShift;
}

void spirv_read(Translator *t);
/* A word of the current instruction, counted as the specification does. */
uint32_t spirv_word(Translator *t, uint32_t index);
Entity *spirv_entity(Translator *t, uint32_t id);
void spirv_decorate(Translator *t, uint32_t id, uint32_t member, uint32_t decoration, uint32_t value);
bool spirv_has(const Translator *t, uint32_t id, uint32_t member, uint32_t decoration);
/* The operand of a decoration, or `absent`. */
uint32_t spirv_decoration(const Translator *t, uint32_t id, uint32_t member, uint32_t decoration,
                          uint32_t absent);

/* ---- translate.c ---- */

_Noreturn void spirv_refuse(Translator *t, SpirvResult result, const char *format, ...) PRINTF_LIKE(3);
#define spirv_fail(t, ...) spirv_refuse(t, SPIRV_ERROR, __VA_ARGS__)
#define SPIRV_REQUIRE(t, condition, ...) ((condition) ? (void)0 : spirv_fail(t, __VA_ARGS__))
/* Bounds the time of a translation, which counts a step for about each word that it handles. */
void spirv_spend(Translator *t, size_t steps);

/* ---- environment.c ---- */

/* Checks the current instruction's capability, extension or memory model against OpenGL's. */
void spirv_check_environment(Translator *t);
/* Fills in the module's layout. A constant may yet change the size of a work group. */
void spirv_read_modes(Translator *t);
void spirv_check_group_size(Translator *t);

/* ---- types.c ---- */

/* ---- values.c. An `index` is that of the current instruction's word that holds the id. ---- */

const SpirvType *spirv_type(Translator *t, uint32_t index);
/* A type that values can have, and the IrType of each of its words. */
const SpirvType *spirv_data_type(Translator *t, uint32_t index);
const uint8_t *spirv_word_types(Translator *t, const SpirvType *type);

const Value *spirv_value(Translator *t, uint32_t index);
const Value *spirv_data(Translator *t, uint32_t index);
/* A scalar or a vector with at least `count` components. TYPE_INT stands for TYPE_UINT too. */
const IrValue *spirv_components(Translator *t, uint32_t index, BaseType base, unsigned count);
uint32_t spirv_constant(Translator *t, uint32_t index);
Pointer spirv_pointer(Translator *t, uint32_t index);
/* Fails unless the words are those of the type. */
void spirv_check_words(Translator *t, const SpirvType *type, const IrValue *words, uint32_t count);

IrValue *spirv_new_words(Translator *t, uint32_t count);
IrValue *spirv_zeros(Translator *t, const SpirvType *type);
IrVariable *spirv_new_variables(Translator *t, const SpirvType *type);
void spirv_set_variables(Translator *t, const SpirvType *type, const IrVariable *variables,
                         const Value *value);
IrValue *spirv_get_variables(Translator *t, const SpirvType *type, const IrVariable *variables);

/* These bind the current instruction's result. They keep the words. */
Value *spirv_bind(Translator *t, Value value);
Value *spirv_define(Translator *t, const IrValue *words, uint32_t count);
/* With a type, the result is the opaque value that the pointer leads to. */
void spirv_define_pointer(Translator *t, const Pointer *pointer, const SpirvType *type);

static inline BaseType spirv_signless(BaseType base)
{
    return base == TYPE_UINT ? TYPE_INT : base;
}

/* ---- variables.c ---- */

/* Whether the variable is on a side of the stage that has several vertices. */
bool spirv_has_vertices(const Translator *t, const Root *root);

/* ---- pointers.c, memory.c ---- */

Pointer spirv_pointer_to(Root *root);
void spirv_step(Translator *t, Pointer *pointer, IrValue index);
/* How many values POINTER_OFFSET can have, and each of them. */
/* Emits a hole at a pointer, which gives it a variable, a position and perhaps its first operand. */
void spirv_access(Translator *t, const Pointer *pointer, IrHole hole, IrValue *results);
/* Binds the current instruction's result to what the pointer leads to. */
void spirv_define_loaded(Translator *t, const Pointer *pointer);
void spirv_store(Translator *t, const Pointer *pointer, const IrValue *words, uint32_t count);
/* Runs one of the InterpolateAt instructions of GLSL.std.450. */
void spirv_run_interpolation(Translator *t);
/* Lists an output that is kept as a private variable, so that it is handed on. */
void spirv_note_write(Translator *t, Root *root);
/* Hands the outputs' present values to the next stage. */
void spirv_write_outputs(Translator *t);

/* ---- interface.c ---- */

/* Gives an input, output or uniform its place among the module's variables, if it has none yet. */
void spirv_list(Translator *t, Root *root);
/* Also notes that it is used. Returns its index. */
uint32_t spirv_use(Translator *t, Root *root);

/* ---- built_ins.c ---- */

void spirv_describe_built_in(Translator *t, const Root *root, SpvBuiltIn decoration,
                             ShaderVariable *variable);

/* ---- images.c ---- */

/* Emits an atomic operation on the texel that a pointer leads to. */
IrValue spirv_texel_atomic(Translator *t, const Pointer *pointer, IrAtomic atomic, IrValue value,
                           IrValue expected);

/* ---- flow.c, calls.c ---- */

void spirv_open_scope(Translator *t);
void spirv_close_scope(Translator *t);
/* Emits the blocks of the current frame's function. */
void spirv_emit_body(Translator *t, Block *entry);
void spirv_run_call(Translator *t);
void spirv_run_entry_point(Translator *t);

/* ---- Each of these runs the current instruction, or returns false if it is not of its kind. ---- */

typedef struct SpirvRule {
    SpvOp opcode;
    void (*run)(Translator *t);
} SpirvRule;

static inline bool spirv_run_rule(Translator *t, const SpirvRule *rules, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (rules[i].opcode == spirv_opcode(t->instruction)) {
            rules[i].run(t);
            return true;
        }
    }
    return false;
}

bool spirv_run_type(Translator *t);
bool spirv_run_constant(Translator *t);
bool spirv_run_variable(Translator *t);
bool spirv_run_pointer(Translator *t);
bool spirv_run_memory(Translator *t);
bool spirv_run_composite(Translator *t);
bool spirv_run_arithmetic(Translator *t);
bool spirv_run_library(Translator *t);
bool spirv_run_image(Translator *t);
bool spirv_run_effect(Translator *t);
