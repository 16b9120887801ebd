/* What the files that lower share.
 *
 * A value is an array of IrValues, flattened as shader/type.h says, and is never changed once made. A Place
 * is a variable or a part of one that has been located but not read, so that picking one word of a large
 * array costs no more than that word. Every call is inlined. GLSL has no recursion, so each variable needs
 * only one binding at a time.
 */
#pragma once

#include "glsl/lower/lower.h"
#include "shader/choice.h"

typedef enum BackingKind {
    BACKING_CONSTANT, /* zeros, if it has no bits */
    BACKING_VALUES,
    BACKING_INPUT,
    BACKING_UNIFORM,
    BACKING_BLOCK,
    /* Only these can be written. */
    BACKING_BUFFER,
    BACKING_SHARED,
    BACKING_OUTPUT,    /* of a control stage; others are ordinary variables until they are handed on */
    BACKING_VARIABLES, /* each made when it is first used */
    BACKING_ARRAY,
} BackingKind;

/* What holds a variable's words. */
typedef struct Backing {
    BackingKind kind;
    Binding *owner; /* NULL for a temporary */
    union {
        const uint32_t *bits;
        const IrValue *values;
        IrVariable *variables;
        IrArray array;
    };
    const Place *origin; /* of a copied parameter: the uniform that it was copied from */
} Backing;

static inline bool backing_is_buffer(const Backing *backing)
{
    return backing->kind == BACKING_BLOCK || backing->kind == BACKING_BUFFER;
}

/* Offsets are in words, but in a buffer they are in bytes. This is the size of a word. */
static inline uint32_t backing_unit(const Backing *backing)
{
    return backing_is_buffer(backing) ? sizeof(uint32_t) : 1;
}

struct Place {
    const Backing *backing;
    const Type *type;
    uint32_t start;
    IrValue offset; /* more, from the choices */
    const Choice *choices;
    IrValue instance;   /* the vertex, or the element of an array of blocks */
    bool has_instances; /* the next index leads to `instance` */
    bool swizzled;
    uint8_t swizzle[4];
    uint8_t component_stride; /* of the column of a row-major matrix; otherwise 0 */
    uint8_t memory;           /* MemoryQualifier */
    BufferLayout layout;
    const IrValue *at; /* two operands of HOLE_INPUT_AT, for an input that is read somewhere else */
};

/* Between the components of a vector. */
static inline uint32_t place_component_stride(const Place *place)
{
    return place->component_stride ? place->component_stride
                                   : type_component_words(place->type) * backing_unit(place->backing);
}

/* A value, or a product that waits to see whether it is added to something. */
typedef struct Operand {
    const Type *type;
    const IrValue *values;
    const IrValue *factors; /* NULL unless it is such a product */
} Operand;

/* The function that is being inlined. */
typedef struct Frame {
    const LinkedUnit *unit;
    IrLabel end;          /* none, unless it returns early */
    const Place *result;  /* likewise */
    const IrValue *value; /* what its last statement returned */
    IrLabel break_label, continue_label;
    bool is_precise;
} Frame;

typedef struct Lowering {
    IrBuilder *b;
    Arena *arena;
    StageKind kind;
    LinkedStage *stage; /* NULL while a constant expression is evaluated */
    Frame *frame;
    unsigned depth;
    ARRAY(const Expression *) chain; /* binary operators whose left operand is being lowered */
    Stores stores;                   /* in the first attempt, which is thrown away if it asks for an array */
    IrLabel outermost_loop;
    IrVariable discarded;
    uint32_t array_words;
    uint32_t copies;     /* how often unrolling repeats the current code */
    bool may_ask_arrays; /* this is the first attempt */
} Lowering;

static inline Binding *lower_binding(const Lowering *l, const Variable *variable)
{
    return l->frame->unit->bindings[variable->number];
}

static inline IrValue *lower_new_values(Lowering *l, const Type *type)
{
    return ARENA_ARRAY(l->arena, IrValue, type->words);
}

/* ---- stage.c ---- */

/* Bounds the recursion of lowering. Each call is undone by decrementing `depth`. */
void lower_nest(Lowering *l);
/* Hands the present values of one stream's outputs to the next stage. */
void lower_outputs(Lowering *l, uint32_t stream);

/* ---- places.c ---- */

IrType lower_word_type(const Type *type, uint32_t word);
const Place *place_of_constant(Lowering *l, const Type *type, const uint32_t *bits, Binding *owner);
const Place *place_of_values(Lowering *l, const Type *type, const IrValue *values, Binding *owner);
const Place *place_of_interface(Lowering *l, Binding *binding);
/* A place that can be written. It starts with the values, or with zeros if they are NULL. */
const Place *place_create(Lowering *l, const Type *type, const IrValue *values, Binding *owner);
/* These bring a variable into scope. The second lets it share the place of an argument where it can. */
void place_declare(Lowering *l, Binding *binding, const uint32_t *constant, const IrValue *values);
void place_declare_parameter(Lowering *l, Binding *binding, const Place *argument);
/* A place with the same value that no later write changes. */
const Place *place_snapshot(Lowering *l, const Place *place, Binding *owner);

const Place *place_index(Lowering *l, const Place *base, IrValue index);
const Place *place_field(Lowering *l, const Place *base, uint32_t field);
const Place *place_swizzle(Lowering *l, const Place *base, const Type *type, const uint8_t *swizzle);
/* The uniform that the place of a sampler, an image or a counter stands for. */
const Place *place_of_opaque(Lowering *l, const Place *place);
/* How many values a place's `offset` can have, and each of them. */

/* Runs an action on a place whose block, or outside buffers whose offset, is constant. If the place's is not,
 * that is done under an `if` for each that it could be. */
typedef const IrValue *PlaceAction(Lowering *l, const Place *place, const void *user);
const IrValue *place_branch(Lowering *l, const Place *place, const Type *result, PlaceAction *action,
                            const void *user);

/* ---- loads.c ---- */

const IrValue *place_load(Lowering *l, const Place *place);
void place_store(Lowering *l, const Place *place, const IrValue *values);
/* An atomic function. */
const IrValue *place_update(Lowering *l, const Place *place, const BuiltinCall *call);
const IrValue *place_length(Lowering *l, const Place *array);

/* ---- arithmetic.c ---- */

const IrValue *operand_values(Lowering *l, const Operand *operand);
/* Applies a binary operator that does not short-circuit, and leaves the result in `left`. */
void operand_combine(Lowering *l, Operator operation, Operand *left, const Operand *right, const Type *type);
const IrValue *lower_unary(Lowering *l, Operator operation, const Type *type, const IrValue *operand);
const IrValue *lower_select(Lowering *l, const Type *type, IrValue condition, const IrValue *if_true,
                            const IrValue *if_false);
/* Between types of the same shape. */
const IrValue *lower_conversion(Lowering *l, const IrValue *values, const Type *from, const Type *to);
const IrValue *lower_constructor(Lowering *l, const Expression *constructor, const IrValue *const *arguments);

/* ---- expressions.c, calls.c, statements.c, loops.c ---- */

const IrValue *lower_value(Lowering *l, const Expression *expression);
const Place *lower_place(Lowering *l, const Expression *expression);

const IrValue *lower_call(Lowering *l, const Expression *call);
const IrValue *lower_builtin(Lowering *l, const Expression *call);
/* Inlines a function whose parameters are bound. */
const IrValue *lower_function(Lowering *l, const Definition *definition);

void lower_statements(Lowering *l, const Statement *statement);
void lower_loop(Lowering *l, const Statement *loop);
