/* A checked shader, as the parser leaves it for linking and lowering.
 *
 * Names are resolved, implicit conversions are constructors and scopes are gone. The types of arrays that
 * have no size yet are settled by the linker, so lowering takes a variable's type from its binding.
 */
#pragma once

#include "base/array.h"
#include "builtin/functions.h"
#include "glsl/preprocessor.h"

enum {
    GLSL_MEMORY_LIMIT = 256 << 20, /* for each arena of a compilation or a link */
    GLSL_CODE_LIMIT = 512 << 20,   /* but for that of a stage's IR */
    MAX_VALUE_WORDS = 1 << 20,     /* of a variable that is not in a buffer */
    MAX_TYPE_WORDS = 1 << 28,
};

typedef struct Expression Expression;
typedef struct Statement Statement;
typedef struct Function Function;

/* A parameter is STORAGE_IN, STORAGE_OUT or STORAGE_INOUT. The last two occur only while parsing. */
typedef enum StorageClass {
    STORAGE_NONE,
    STORAGE_CONST,
    STORAGE_IN,
    STORAGE_OUT,
    STORAGE_INOUT,
    STORAGE_UNIFORM,
    STORAGE_BUFFER,
    STORAGE_SHARED,
    STORAGE_ATTRIBUTE,
    STORAGE_VARYING,
} StorageClass;

typedef struct Variable {
    ShaderVariable declared;
    StorageClass storage;
    bool is_global, is_read_only, is_used, is_redeclared, is_precise;
    bool per_vertex;         /* it has an element for each vertex, and its declared type is that of one */
    uint32_t vertices;       /* how many of them its declaration gave, or 0 */
    uint32_t number;         /* within the unit */
    uint32_t writes;         /* the places in the source that write it, but for its initialiser */
    uint32_t extent;         /* of an array with no size: one more than the greatest index used */
    uint32_t *field_extents; /* the same for each field of a block */
    const Expression *initialiser;
} Variable;

typedef enum Operator {
    OPERATOR_NONE,
    /* clang-format off */
    OPERATOR_ADD, OPERATOR_SUBTRACT, OPERATOR_MULTIPLY, OPERATOR_DIVIDE, OPERATOR_MODULO,
    OPERATOR_SHIFT_LEFT, OPERATOR_SHIFT_RIGHT, OPERATOR_BIT_AND, OPERATOR_BIT_XOR, OPERATOR_BIT_OR,
    OPERATOR_LESS, OPERATOR_GREATER, OPERATOR_LESS_EQUAL, OPERATOR_GREATER_EQUAL,
    OPERATOR_EQUAL, OPERATOR_NOT_EQUAL, OPERATOR_AND, OPERATOR_XOR, OPERATOR_OR, OPERATOR_SEQUENCE,
    OPERATOR_PLUS, OPERATOR_NEGATE, OPERATOR_NOT, OPERATOR_COMPLEMENT,
    /* clang-format on */
    OPERATOR_COUNT
} Operator;

typedef enum ExpressionKind {
    EXPRESSION_LITERAL,
    EXPRESSION_VARIABLE,
    EXPRESSION_INDEX,
    EXPRESSION_FIELD,
    EXPRESSION_SWIZZLE,
    EXPRESSION_LENGTH, /* of an array whose size only linking or its buffer tells */
    EXPRESSION_UNARY,
    EXPRESSION_BINARY,
    EXPRESSION_CONDITIONAL,
    EXPRESSION_ASSIGN,  /* with an operator, it is `left op= right` */
    EXPRESSION_POSTFIX, /* the same, but its value is the old one */
    EXPRESSION_CONSTRUCT,
    EXPRESSION_CALL, /* for a subroutine type, the uniform follows the arguments */
    EXPRESSION_BUILTIN,
} ExpressionKind;

/* Costs guess how much code something makes, in units of about one vector operation. */
enum { COST_TEXTURE = 30, COST_CALL = 40, COST_MOST = 1 << 20 };

struct Expression {
    ExpressionKind kind;
    Location location;
    const Type *type;
    const uint32_t *constant; /* the flattened value of a constant expression, or NULL */
    union {
        Variable *variable;
        uint32_t field;
        uint8_t swizzle[4];
        Operator operation;
        const Function *function;
        const BuiltinOverload *overload;
    };
    bool has_effect;
    uint8_t memory; /* the MemoryQualifiers of what it names */
    uint32_t cost, count;
    Expression *operands[];
};

typedef enum StatementKind {
    STATEMENT_EXPRESSION,
    STATEMENT_DECLARE,
    STATEMENT_IF,
    STATEMENT_LOOP,
    STATEMENT_SWITCH, /* its body is a list of cases */
    STATEMENT_CASE,   /* with no expression, it is `default` */
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
    STATEMENT_DISCARD,
} StatementKind;

struct Statement {
    StatementKind kind;
    bool tests_last, breaks, continues; /* of a loop */
    bool indexes_private;               /* a loop's body has an index that had better fold */
    uint32_t cost;                      /* of a loop's body */
    Statement *next;
    const Expression *expression, *step;
    const Variable *variable; /* what is declared; or a loop's counter, which only its step writes */
    Statement *prelude;       /* declarations in a loop's condition, or those that span a switch's cases */
    Statement *body, *otherwise;
};

typedef ARRAY(const Function *) FunctionList;

struct Function {
    const char *name;
    const Type *result;
    ARRAY(Variable *) parameters;
    Function *next_overload;
    uint32_t number; /* within the unit */
    uint32_t cost;
    Precision precision; /* of the result */
    bool has_prototype, is_defined;
    bool returns_early; /* has a `return` other than its last statement */
    Statement *body;
    FunctionList callees;
    bool is_precise; /* something precise takes a value from it, so it fuses no operations */

    bool is_subroutine_type;
    FunctionList subroutine_types; /* of a subroutine */
    int subroutine_index;          /* as declared, or -1 */
};

/* The ways in which a fragment shader can give its colours, which exclude each other. */
enum { COLOURS_FRAG_COLOR = 1, COLOURS_FRAG_DATA = 2, COLOURS_DECLARED = 4 };

/* What a unit says of gl_PerVertex in one direction. Both have a bit for each member. */
typedef struct PerVertex {
    uint32_t redeclared, named;
} PerVertex;

/* What a unit may declare about its stage as a whole. All that do must agree. */
typedef enum StageSetting {
    SETTING_INPUT_TOPOLOGY,
    SETTING_OUTPUT_TOPOLOGY,
    SETTING_MAX_VERTICES, /* or a control stage's `vertices` */
    SETTING_VERTICES,     /* in a geometry stage's inputs, or a control stage's outputs */
    SETTING_INVOCATIONS,
    SETTING_SPACING,
    SETTING_CLOCKWISE,
    SETTING_POINT_MODE,
    SETTING_EARLY_TESTS,
    SETTING_FRAG_COORD, /* FragCoordFlags */
    SETTING_FRAG_DEPTH, /* 0 without a redeclaration */
    SETTING_LOCAL_SIZE,
    SETTING_XFB_STRIDE = SETTING_LOCAL_SIZE + 3,
    SETTING_COUNT = SETTING_XFB_STRIDE + MAX_FEEDBACK_BUFFERS
} StageSetting;

enum { TOPOLOGY_ISOLINES = TOPOLOGY_COUNT };
enum FragCoordFlags { FRAG_COORD_REDECLARED = 1, FRAG_COORD_UPPER_LEFT = 2, FRAG_COORD_INTEGER = 4 };

typedef struct Setting {
    bool is_declared;
    uint32_t value;
} Setting;

static inline const char *setting_name(StageSetting setting)
{
    static const char *const names[] = {
        "the input primitive",
        "the output primitive",
        "the number of output vertices",
        "the size of the arrays of vertices",
        "invocations",
        "the spacing",
        "the order of vertices",
        "point_mode",
        "early_fragment_tests",
        "the layout of gl_FragCoord",
        "the layout of gl_FragDepth",
    };
    return setting >= SETTING_XFB_STRIDE   ? "xfb_stride"
           : setting >= SETTING_LOCAL_SIZE ? "the local size"
                                           : names[setting];
}

struct GlslUnit {
    Arena arena;
    Dialect dialect;
    ARRAY(Variable *) variables; /* local ones too */
    ARRAY(Function *) functions;

    Setting settings[SETTING_COUNT];
    uint32_t vertex_extent;  /* the least SETTING_VERTICES that holds the indices used */
    PerVertex per_vertex[2]; /* by VariableMode */
    unsigned colours;
    uint16_t blend_support;
    bool has_xfb_layout;
};

static inline bool variable_is_interface(const Variable *variable)
{
    return variable->is_global && variable->storage >= STORAGE_IN && variable->storage <= STORAGE_BUFFER;
}

static inline bool type_is_unsized(const Type *type)
{
    return type->base == TYPE_ARRAY && !type->length;
}

/* A scalar, vector or matrix. */
static inline bool type_is_basic(const Type *type)
{
    return type->base >= TYPE_BOOL && type->base <= TYPE_DOUBLE;
}

static inline bool type_is_scalar(const Type *type)
{
    return type_is_basic(type) && type->rows == 1;
}

static inline bool type_is_floating(const Type *type)
{
    return type->base == TYPE_FLOAT || type->base == TYPE_DOUBLE;
}

static inline unsigned type_components(const Type *type)
{
    return (unsigned)type->rows * type->columns;
}

static inline bool type_is_matrix(const Type *type)
{
    return type_is_basic(type) && type->columns > 1;
}

/* True if any of the arrays around a type has no size. */
static inline bool type_lacks_size(const Type *type)
{
    return !type_element_count(type);
}

/* How many parts `[]` can pick from an array, a matrix or a vector, and their type. */
static inline uint32_t type_part_count(const Type *type)
{
    return type->base == TYPE_ARRAY ? type->length : type->columns > 1 ? type->columns : type->rows;
}

static inline const Type *type_part(const Type *type)
{
    return type->base == TYPE_ARRAY ? type->element
                                    : type_vector(type->base, type->columns > 1 ? type->rows : 1);
}

/* Gives an array with no size the one that its use implies. */
static inline const Type *type_with_extent(Arena *arena, const Type *type, uint32_t extent)
{
    return type_is_unsized(type) ? type_array(arena, type->element, MAX(extent, 1)) : type;
}
