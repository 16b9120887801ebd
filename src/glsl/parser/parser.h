/* The parser, which checks as it reads and stops at the first error.
 *
 * It descends recursively with one token of lookahead. Chains of operators and of `else if` are loops, so
 * only nesting uses the stack. `parse_` functions read tokens; `check_` functions apply the language's rules
 * to what has been read, and build the tree.
 */
#pragma once

#include "base/map.h"
#include "glsl/parser/features.h"
#include "glsl/tree.h"

enum {
    MAX_NESTING = 300,
    MAX_STRUCT_NESTING = 32,
    MAX_FIELDS = 16384,
    MAX_OVERLOADS = 1024, /* of one name, as a call looks at each */
    MAX_DIMENSIONS = 16,
    PER_VERTEX_MEMBERS = 11,
};

/* These extend TokenKind. */
enum {
    KEYWORD_RESERVED = 512,
    KEYWORD_TYPE,
    /* clang-format off */
    KEYWORD_ATTRIBUTE, KEYWORD_CONST, KEYWORD_UNIFORM, KEYWORD_VARYING, KEYWORD_IN, KEYWORD_OUT, KEYWORD_INOUT,
    KEYWORD_LAYOUT, KEYWORD_CENTROID, KEYWORD_FLAT, KEYWORD_SMOOTH, KEYWORD_NOPERSPECTIVE, KEYWORD_INVARIANT,
    KEYWORD_LOWP, KEYWORD_MEDIUMP, KEYWORD_HIGHP, KEYWORD_PRECISION, KEYWORD_STRUCT, KEYWORD_TRUE, KEYWORD_FALSE,
    KEYWORD_IF, KEYWORD_ELSE, KEYWORD_SWITCH, KEYWORD_CASE, KEYWORD_DEFAULT, KEYWORD_DO, KEYWORD_FOR,
    KEYWORD_BUFFER, KEYWORD_SHARED, KEYWORD_PATCH, KEYWORD_SAMPLE, KEYWORD_PRECISE, KEYWORD_SUBROUTINE,
    KEYWORD_COHERENT, KEYWORD_VOLATILE, KEYWORD_RESTRICT, KEYWORD_READONLY, KEYWORD_WRITEONLY,
    KEYWORD_WHILE, KEYWORD_BREAK, KEYWORD_CONTINUE, KEYWORD_DISCARD, KEYWORD_RETURN,
    /* clang-format on */
};

typedef struct Symbol Symbol;

/* Each spelling has one Name, so finding what it means takes no search. */
typedef struct Name {
    const char *text;
    int kind;         /* TOKEN_NAME or a keyword */
    const Type *type; /* of KEYWORD_TYPE */
    Symbol *symbol;   /* the innermost */
    Function *functions;
    const Function *subroutine_type;
    uint8_t block_modes; /* a bit for each VariableMode that has a block of this name */
} Name;

typedef enum SymbolKind {
    SYMBOL_VARIABLE,
    SYMBOL_MEMBER, /* of a block with no instance name */
    SYMBOL_TYPE,
    SYMBOL_FUNCTION,
    SYMBOL_BLOCK,
    SYMBOL_PRECISION, /* the default for the type of this name */
} SymbolKind;

struct Symbol {
    SymbolKind kind;
    unsigned scope;
    Name *name;
    Symbol *hidden, *previous;
    Variable *variable;
    uint32_t field;
    Precision precision;
    const Type *type;
};

typedef enum LayoutKind {
    /* clang-format off */
    LAYOUT_LOCATION, LAYOUT_COMPONENT, LAYOUT_INDEX, LAYOUT_BINDING, LAYOUT_OFFSET, LAYOUT_ALIGN, LAYOUT_PACKING,
    LAYOUT_ROW_MAJOR, LAYOUT_FORMAT, LAYOUT_XFB_BUFFER, LAYOUT_XFB_OFFSET, LAYOUT_XFB_STRIDE, LAYOUT_STREAM,
    LAYOUT_TOPOLOGY, LAYOUT_VERTICES, LAYOUT_SPACING, LAYOUT_CLOCKWISE, LAYOUT_POINT_MODE, LAYOUT_MAX_VERTICES,
    LAYOUT_INVOCATIONS, LAYOUT_ORIGIN_UPPER_LEFT, LAYOUT_PIXEL_CENTER_INTEGER, LAYOUT_EARLY_TESTS, LAYOUT_DEPTH,
    LAYOUT_LOCAL_SIZE_X, LAYOUT_LOCAL_SIZE_Y, LAYOUT_LOCAL_SIZE_Z, LAYOUT_BLEND_SUPPORT,
    /* clang-format on */
    LAYOUT_COUNT
} LayoutKind;

/* In the order that GLSL demands before 4.20. */
typedef enum QualifierKind {
    QUALIFIER_MEMORY,
    QUALIFIER_LAYOUT,
    QUALIFIER_PRECISE,
    QUALIFIER_INVARIANT,
    QUALIFIER_INTERPOLATION,
    QUALIFIER_AUXILIARY,
    QUALIFIER_SUBROUTINE,
    QUALIFIER_CONST,
    QUALIFIER_STORAGE,
    QUALIFIER_PRECISION,
    QUALIFIER_COUNT
} QualifierKind;

#define LAYOUT_BIT(name) (1U << LAYOUT_##name)
#define QUALIFIER_BIT(name) (1U << QUALIFIER_##name)
#define QUALIFIED(qualifiers, name) (((qualifiers)->kinds & QUALIFIER_BIT(name)) != 0)

typedef struct Qualifiers {
    Location location;
    unsigned kinds, layouts; /* a bit for each QualifierKind, and each LayoutKind, that is present */
    StorageClass storage;
    bool is_patch;
    Precision precision;
    uint8_t interpolation;    /* Interpolation */
    uint8_t memory;           /* MemoryQualifier */
    int layout[LAYOUT_COUNT]; /* for a format, the BaseType of its texels */
    uint32_t image_format;
    uint16_t blend_support; /* all those that it names */
    FunctionList subroutine_types;
    const char *names[QUALIFIER_COUNT], *layout_names[LAYOUT_COUNT];
} Qualifiers;

static inline bool qualifiers_have(const Qualifiers *qualifiers, LayoutKind kind)
{
    return qualifiers->layouts >> kind & 1;
}

/* How a uniform or buffer block lies in memory. */
typedef struct Packing {
    BlockPacking rules;
    bool row_major;
} Packing;

/* Where an output goes: its stream, and its transform feedback buffer. */
typedef struct Route {
    uint32_t stream, buffer;
} Route;

/* What a call might mean: one of the two. */
typedef struct Candidate {
    const Function *function;
    const BuiltinOverload *overload;
} Candidate;

/* One name in a declaration, with the array size that follows it. */
typedef struct Declarator {
    Name *name;
    Location location;
    const Type *type;
} Declarator;

/* A binary operator that waits for its right operand. */
typedef struct PendingOperator {
    Expression *left;
    Operator operation;
    Location location;
} PendingOperator;

typedef struct Parser {
    Preprocessor *preprocessor;
    const Dialect *dialect;
    GlslUnit *unit;
    Arena *arena, *scratch; /* the unit's, and one that ends with the compilation */
    Token token;
    int kind;   /* the token's, or its keyword */
    Name *name; /* the token's, if it is a word */
    unsigned nesting;

    Map names;
    Map members;                                     /* of the structs that have been selected from */
    Symbol *symbols;                                 /* the latest of those in scope */
    unsigned scope;                                  /* 0 is global */
    Variable *vertex_members[2][PER_VERTEX_MEMBERS]; /* of gl_in and gl_out */

    /* What later declarations inherit. */
    Packing block_defaults[2]; /* for uniform blocks and for buffer blocks */
    Route route;
    int counter_binding;
    uint32_t counter_offsets[MAX_COUNTER_BINDINGS];
    const Qualifiers *counter_qualifiers; /* of the latest counter */

    ARRAY(PendingOperator) operators;
    ARRAY(Expression *) arguments;
    const Type *constructor; /* a type that began a statement and turned out to begin an expression */
    BuiltinOverload *overloads;
    ARRAY(Candidate) candidates;
    IrBuilder *folder;

    Function *function;
    Statement **tail;            /* where the next statement goes */
    Statement *loop, *breakable; /* the innermost of each */
    Statement **switch_tail;     /* the same for the innermost switch's prelude */
    unsigned switch_scope;
    unsigned branches;                 /* the ifs, loops and switches around this place */
    uint64_t cost;                     /* of all the statements so far */
    uint32_t returns, private_indices; /* counts, likewise */
} Parser;

#define FAIL(p, location, ...) glsl_error((p)->preprocessor, location, __VA_ARGS__)
#define CHECK(p, condition, location, ...) ((condition) ? (void)0 : FAIL(p, location, __VA_ARGS__))

/* ---- keywords.c, features.c ---- */

/* Finds whether a new name is a keyword or a type. */
void keyword_classify(const Dialect *dialect, Name *name, size_t length);
/* Where a name is a keyword or a type. Any other name is available everywhere. */
Availability keyword_availability(const Name *name);
bool parser_has(const Parser *p, Feature feature);
void parser_require(Parser *p, Feature feature, Location location);
void parser_require_available(Parser *p, Availability availability, Location location, const char *subject);

/* ---- parser.c ---- */

void parser_advance(Parser *p);
bool parser_accept(Parser *p, int kind);
void parser_expect(Parser *p, char punctuator);
_Noreturn void parser_unexpected(Parser *p, const char *wanted);
/* Fails with "'NAME' complaint", or explains that the name is a keyword of a later version. */
_Noreturn void parser_unknown(Parser *p, const Name *name, Location location, const char *complaint);
Name *parse_name(Parser *p);
void parser_nest(Parser *p);
void parser_unnest(Parser *p);
const char *parser_spell(Parser *p, const Type *type);

/* ---- scopes.c ---- */

Name *scope_intern(Parser *p, const char *text, size_t length);
Name *scope_name(Parser *p, const char *text);
void scope_enter(Parser *p);
void scope_leave(Parser *p);
bool name_is_builtin(const Name *name);
Symbol *scope_push(Parser *p, Name *name, SymbolKind kind);
/* The same, but fails if the name is reserved, or already declared in this scope. */
Symbol *scope_declare(Parser *p, Name *name, Location location, SymbolKind kind);
/* Declares a built-in at global scope, whatever the scope is now. */
Symbol *scope_declare_builtin(Parser *p, Name *name);
/* What a name means here, or NULL. */
Symbol *scope_find(Parser *p, Name *name);
Variable *variable_create(Parser *p, const char *name, const Type *type, StorageClass storage,
                          bool is_global);

/* ---- qualifiers.c, layouts.c, precisions.c ---- */

bool parser_at_qualifier(const Parser *p);
const Qualifiers *parse_qualifiers(Parser *p);
void parse_layout(Parser *p, Qualifiers *qualifiers);
/* These fail on any kind of qualifier, or of layout qualifier, outside a mask. */
void check_qualifiers(Parser *p, const Qualifiers *qualifiers, unsigned allowed, const char *subject);
void check_layouts(Parser *p, const Qualifiers *qualifiers, unsigned allowed, const char *subject);
int qualifiers_layout(const Qualifiers *qualifiers, LayoutKind kind, int otherwise);
const char *storage_name(StorageClass storage);
/* Reads what follows `precision`. */
void parse_default_precision(Parser *p);
/* The precision that a declaration has in GLSL ES, where it must have one if its type takes one. */
Precision check_precision(Parser *p, const Qualifiers *qualifiers, const Type *type, Location location);

/* ---- type_specifiers.c ---- */

typedef struct FieldList {
    ARRAY(Field) all;
    Map names;
} FieldList;

bool parser_at_type(Parser *p);
const Type *parse_type(Parser *p);
Declarator parse_declarator(Parser *p, const Type *type);
Field *check_new_field(Parser *p, FieldList *fields, const Declarator *declarator);
void check_type_size(Parser *p, const Type *type, Location location);
/* Without an initialiser, only the outermost array may have no size. */
void check_inner_sizes(Parser *p, const Declarator *declarator);
/* True if a type is the declared one, with the sizes that that leaves out. */
bool type_completes(const Type *type, const Type *declared);
/* Within one unit, structs are the same only if they come from one definition. */
bool type_is_same(const Type *a, const Type *b);

/* ---- declarations.c, initialisers.c ---- */

/* Returns false if a type that it has read turns out to begin a constructor. */
bool parse_declaration(Parser *p);
/* The variable of `while (bool name = ...)`, or NULL as above. */
Variable *parse_condition_declaration(Parser *p);
void check_array_resize(Parser *p, Variable *variable, const Declarator *declarator);
/* The result has the type, with any sizes that it lacks. */
Expression *parse_initialiser(Parser *p, const Type *type, const char *name);

/* ---- interface.c, stage_layouts.c ---- */

/* Turns `attribute` and `varying` into a direction, and checks that the stage and version have it. */
StorageClass check_global_storage(Parser *p, const Qualifiers *qualifiers);
/* The rules that variables and the members of blocks share. */
void check_interface_type(Parser *p, const Qualifiers *qualifiers, StorageClass storage,
                          const Declarator *declarator);
void check_patch(Parser *p, const Qualifiers *qualifiers, StorageClass storage);
/* Gives a field, which has its type, the location, component and xfb_offset. */
void check_placement(Parser *p, const Qualifiers *qualifiers, StorageClass storage, Field *field);
/* The stream and xfb_ qualifiers that the stage has in a direction. */
unsigned routing_layouts(const Parser *p, StorageClass storage);
Route check_route(Parser *p, const Qualifiers *qualifiers, Route inherited);
void variable_place(ShaderVariable *variable, const Field *placement, Route route);
/* For a declaration of an input or output, whether or not it names a variable. */
void check_invariant_storage(Parser *p, StorageClass storage, const char *name, Location location);
void check_interface_variable(Parser *p, const Qualifiers *qualifiers, Variable *variable,
                              const Declarator *declarator);
void check_invariant(Parser *p, const Variable *variable, Location location);
void check_output_write(Parser *p, const Variable *variable, Location location);

void check_setting(Parser *p, StageSetting setting, uint32_t value, Location location);
void check_default_layout(Parser *p, const Qualifiers *qualifiers);
/* True if the stage's inputs, or outputs, have an element for each vertex. */
bool parser_has_vertices(const Parser *p, StorageClass storage);
/* Takes the outermost array of such a variable as its vertices. */
void check_per_vertex(Parser *p, Variable *variable, const Type *type, Location location);
/* The size of that array, or 0 while it is unknown. */
uint32_t variable_vertices(const Parser *p, const Variable *variable);

/* ---- uniforms.c, blocks.c ---- */

void check_uniform(Parser *p, const Qualifiers *qualifiers, Variable *variable);
/* For a variable that takes `count` of the `limit` bindings of its kind. */
void check_binding(Parser *p, const Qualifiers *qualifiers, ShaderVariable *variable, uint32_t count,
                   uint32_t limit);
void check_memory(Parser *p, const Qualifiers *qualifiers, const Type *type);
/* Makes room for some atomic counters, or for none, and returns their offset. */
uint32_t check_counter_offset(Parser *p, const Qualifiers *qualifiers, uint32_t counters);

Packing check_packing(Parser *p, const Qualifiers *qualifiers);
void parse_block(Parser *p, const Qualifiers *qualifiers, Name *name, Location location);

/* ---- builtin_variables.c, builtin_state.c, redeclarations.c ---- */

/* Declares the built-in variable, constant or type of that name, if the dialect has one. */
Symbol *builtin_declare(Parser *p, Name *name);
/* The part of that which declares constants, uniforms and their types. */
void builtin_declare_state(Parser *p, Name *name);
/* What ftransform() stands for, or NULL if the dialect has no such function. */
Expression *builtin_transform(Parser *p, Location location);
/* The variable of a member of gl_PerVertex, in gl_in, in gl_out or alone. */
Variable *builtin_vertex_member(Parser *p, StorageClass storage, const Name *name, Location location);
bool builtin_is_colour(const ShaderVariable *variable);
/* The greatest size of an array that is declared with none. */
uint32_t variable_most_elements(const Variable *variable);

void check_builtin_redeclaration(Parser *p, const Qualifiers *qualifiers, const Declarator *declarator);
/* `instance` has the block's type, and no name if the block has none. */
void check_per_vertex_redeclaration(Parser *p, const Qualifiers *qualifiers, Route route,
                                    const Declarator *instance);
/* Settles the layouts that gl_FragCoord and gl_FragDepth have where a unit uses them as they are. */
void builtin_finish(Parser *p);

/* ---- functions.c, subroutines.c, calls.c, statements.c ---- */

void parse_function(Parser *p, const Qualifiers *qualifiers, const Declarator *declarator);
/* Fails unless a built-in function of this name, if there is one, may stand beside the function. */
void check_builtin_overloading(Parser *p, const Function *function, Location location);
bool function_has_parameters(const Function *function, const Function *other);
/* The list that may follow `subroutine`. */
void parse_subroutine_types(Parser *p, Qualifiers *qualifiers);
void check_subroutine_type(Parser *p, const Qualifiers *qualifiers, Function *prototype,
                           const Declarator *declarator);
void check_subroutine(Parser *p, const Qualifiers *qualifiers, Function *function, Location location);

Expression *check_call(Parser *p, Name *name, Location location, Expression **arguments, uint32_t count);
/* The operands are `count` arguments, and then the subroutine uniform. */
Expression *check_subroutine_call(Parser *p, Expression **operands, uint32_t count);

Statement *statement_append(Parser *p, StatementKind kind, const Expression *expression);
/* Reads the statements after a `{`, and the `}`, in the current scope. */
void parse_statements(Parser *p);

/* ---- expressions.c, nodes.c, access.c, operators.c, constructors.c ---- */

Expression *parse_expression(Parser *p);
Expression *parse_assignment(Parser *p);
/* An integral constant expression. */
int64_t parse_integer(Parser *p, const char *subject);

/* A new node. expression_finish folds it if it is a constant expression. */
Expression *expression_create(Parser *p, ExpressionKind kind, const Type *type, Location location,
                              Expression *const *operands, uint32_t count);
Expression *expression_finish(Parser *p, Expression *expression);
Expression *expression_literal(Parser *p, BaseType base, uint64_t bits, Location location);
bool expression_is_integer(const Expression *expression);
int64_t expression_integer(const Expression *expression);
bool parser_converts(const Parser *p, const Type *from, const Type *to);
/* Applies an implicit conversion, or returns NULL if there is none. */
Expression *expression_convert(Parser *p, Expression *expression, const Type *type);
/* Fails on what has no value: void, a block, an array with no size, anything opaque. */
void check_value(Parser *p, const Expression *expression);
/* The same, but what is opaque passes. */
void check_argument(Parser *p, const Expression *expression);
void check_readable(Parser *p, const Expression *expression);
void check_condition(Parser *p, const Expression *expression, const char *subject);

Expression *expression_variable(Parser *p, Variable *variable, Location location);
/* The variable that an expression is, or is a part of, or NULL. */
Variable *expression_root(const Expression *expression);
Expression *check_name(Parser *p, Name *name, Location location);
Expression *check_index(Parser *p, Expression *base, Expression *index);
Expression *check_selection(Parser *p, Expression *base, const Name *name, Location location);
Expression *check_length(Parser *p, Expression *base, Location location);
/* Fails unless the expression is an l-value, and notes the write. */
void check_write(Parser *p, const Expression *target);

/* These give OPERATOR_NONE for any other token, whose precedence is 0. */
Operator operator_of_token(int kind);
Operator operator_of_assignment(int kind);
unsigned operator_precedence(Operator operation);
Expression *check_unary(Parser *p, Operator operation, Expression *operand, Location location);
Expression *check_binary(Parser *p, Operator operation, Expression *left, Expression *right,
                         Location location);
Expression *check_assignment(Parser *p, Operator operation, Expression *left, Expression *right,
                             Location location);
Expression *check_increment(Parser *p, int token, ExpressionKind kind, Expression *operand,
                            Location location);
Expression *check_conditional(Parser *p, Expression *condition, Expression *if_true, Expression *if_false);

Expression *check_constructor(Parser *p, const Type *type, Location location, Expression **arguments,
                              uint32_t count);
