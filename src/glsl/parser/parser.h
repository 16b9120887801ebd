/* The parser, which checks as it reads and stops at the first error.
 *
 * It descends recursively with one token of lookahead. Chains of operators and of `else if` are loops, so
 * only nesting uses the stack. `parse_` functions read tokens; `check_` functions apply the language's rules
 * to what has been read, and build the tree.
 */
#pragma once

#include "base/map.h"
#include "glsl/tree.h"

enum {
    MAX_NESTING = 300,
    MAX_STRUCT_NESTING = 32,
    MAX_FIELDS = 16384,
    PER_VERTEX_MEMBERS = 10,
};

/* These extend TokenKind. */
enum {
    KEYWORD_RESERVED = 512,
    KEYWORD_TYPE,
    /* clang-format off */
    KEYWORD_ATTRIBUTE, KEYWORD_CONST, KEYWORD_UNIFORM, KEYWORD_VARYING, KEYWORD_IN, KEYWORD_OUT, KEYWORD_INOUT,
    KEYWORD_LAYOUT, KEYWORD_CENTROID, KEYWORD_FLAT, KEYWORD_SMOOTH, KEYWORD_NOPERSPECTIVE, KEYWORD_INVARIANT,
    KEYWORD_PRECISION_QUALIFIER, KEYWORD_PRECISION, KEYWORD_STRUCT, KEYWORD_TRUE, KEYWORD_FALSE,
    KEYWORD_IF, KEYWORD_ELSE, KEYWORD_SWITCH, KEYWORD_CASE, KEYWORD_DEFAULT, KEYWORD_DO, KEYWORD_FOR,
    KEYWORD_WHILE, KEYWORD_BREAK, KEYWORD_CONTINUE, KEYWORD_DISCARD, KEYWORD_RETURN,
    /* clang-format on */
};

/* Parts of the language that some versions lack. */
typedef enum Feature {
    FEATURE_ARRAY_VALUES,
    FEATURE_CONVERSIONS,
    FEATURE_MATRIX_FROM_MATRIX,
    FEATURE_UNIFORM_INITIALISERS,
    FEATURE_CONSTANT_BUILTINS,
    FEATURE_ONE_NAME_SPACE,
    FEATURE_SEPARATE_STRUCTS,
    FEATURE_INTEGER_OPERATORS,
    FEATURE_INTEGER_INTERFACE,
    FEATURE_IN_OUT,
    FEATURE_CONSTANT_SAMPLER_INDICES,
    FEATURE_INVARIANT_FRAGMENT_OUTPUTS,
    FEATURE_UNIFORM_BLOCKS,
    FEATURE_INTERFACE_BLOCKS,
    FEATURE_INSTANCE_NAMES,
    FEATURE_STRUCT_INTERFACE,
    FEATURE_ATTRIBUTE_ARRAYS,
    FEATURE_FRAG_COORD_LAYOUT,
    FEATURE_COLOUR_INTERPOLATION,
    FEATURE_LOCATIONS,
} Feature;

#define COMPATIBILITY \
    { \
        NO_VERSION, EXTENSION(ARB_compatibility) \
    }

typedef struct Symbol Symbol;

/* Each spelling has one Name, so finding what it means takes no search. */
typedef struct Name {
    const char *text;
    int kind;         /* TOKEN_NAME or a keyword */
    const Type *type; /* of KEYWORD_TYPE */
    Symbol *symbol;   /* the innermost */
    Function *functions;
    uint8_t block_modes; /* a bit for each VariableMode that has a block of this name */
} Name;

typedef enum SymbolKind {
    SYMBOL_VARIABLE,
    SYMBOL_MEMBER, /* of a block with no instance name */
    SYMBOL_STRUCT,
    SYMBOL_FUNCTION,
    SYMBOL_BLOCK,
} SymbolKind;

struct Symbol {
    SymbolKind kind;
    unsigned scope;
    Name *name;
    Symbol *hidden, *previous;
    Variable *variable;
    uint32_t field;
    const Type *type;
};

typedef enum LayoutKind {
    LAYOUT_LOCATION,
    LAYOUT_INDEX,
    LAYOUT_PACKING,
    LAYOUT_ROW_MAJOR,
    LAYOUT_ORIGIN_UPPER_LEFT,
    LAYOUT_PIXEL_CENTER_INTEGER,
    LAYOUT_TOPOLOGY,
    LAYOUT_MAX_VERTICES,
    LAYOUT_COUNT
} LayoutKind;

#define LAYOUT_BIT(name) (1U << LAYOUT_##name)

typedef struct Qualifiers {
    Location location;
    StorageClass storage;
    bool any, is_const, invariant, has_interpolation, has_precision;
    uint8_t interpolation; /* Interpolation */
    unsigned layouts;      /* a bit for each LayoutKind that is present */
    int layout[LAYOUT_COUNT];
    const char *layout_names[LAYOUT_COUNT];
} Qualifiers;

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
    Symbol *symbols; /* the latest of those in scope */
    unsigned scope;  /* 0 is global */
    Variable *vertex_members[PER_VERTEX_MEMBERS], *gl_in;
    BlockPacking packing; /* the defaults for uniform blocks */
    bool row_major;

    ARRAY(PendingOperator) operators;
    ARRAY(Expression *) arguments;
    const Type *constructor; /* a type that began a statement and turned out to begin an expression */
    BuiltinOverload *overloads;
    IrBuilder *folder;

    Function *function;
    Statement **tail;            /* where the next statement goes */
    Statement *loop, *breakable; /* the innermost of each */
    Statement **switch_tail;     /* the same for the innermost switch's prelude */
    unsigned switch_scope;
    uint64_t cost;                     /* of all the statements so far */
    uint32_t returns, private_indices; /* counts, likewise */
} Parser;

#define FAIL(p, location, ...) glsl_error((p)->preprocessor, location, __VA_ARGS__)
#define CHECK(p, condition, location, ...) ((condition) ? (void)0 : FAIL(p, location, __VA_ARGS__))

/* ---- dialect.c ---- */

/* Finds whether a new name is a keyword or a type. */
void dialect_classify(const Dialect *dialect, Name *name, size_t length);
/* The version in which a name becomes a keyword or a type, or 0. */
unsigned dialect_keyword_version(const Name *name);
bool parser_has(const Parser *p, Feature feature);
void parser_require(Parser *p, Feature feature, Location location);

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
void scope_enter(Parser *p);
void scope_leave(Parser *p);
bool name_is_builtin(const Name *name);
/* Fails if the name is reserved, or already declared in this scope. */
Symbol *scope_declare(Parser *p, Name *name, Location location, SymbolKind kind);
/* Declares a built-in at global scope, whatever the scope is now. */
Symbol *scope_declare_builtin(Parser *p, Name *name);
/* What a name means here, or NULL. */
Symbol *scope_find(Parser *p, Name *name);
Variable *variable_create(Parser *p, const char *name, const Type *type, StorageClass storage,
                          bool is_global);

/* ---- qualifiers.c ---- */

bool parser_at_qualifier(const Parser *p);
const Qualifiers *parse_qualifiers(Parser *p);
/* Fails on any layout qualifier outside a mask. */
void check_layouts(Parser *p, const Qualifiers *qualifiers, unsigned allowed, const char *subject);
void check_precision(Parser *p, const Qualifiers *qualifiers, const Type *type);
/* Fails on all but a precision qualifier, and a storage qualifier if that is allowed. */
void check_plain(Parser *p, const Qualifiers *qualifiers, bool allows_storage, const char *subject);
int qualifiers_layout(const Qualifiers *qualifiers, LayoutKind kind, int otherwise);
const char *storage_name(StorageClass storage);

/* ---- type_specifiers.c ---- */

typedef ARRAY(Field) FieldList;

bool parser_at_type(Parser *p);
const Type *parse_type(Parser *p);
/* Makes an array of the type if `[` follows. */
const Type *parse_array_suffix(Parser *p, const Type *type);
Declarator parse_declarator(Parser *p, const Type *type);
Field *check_new_field(Parser *p, FieldList *fields, const Declarator *declarator);
void check_type_size(Parser *p, const Type *type, Location location);
/* Within one unit, structs are the same only if they come from one definition. */
bool type_is_same(const Type *a, const Type *b);

/* ---- declarations.c, interface.c, blocks.c, builtin_variables.c, builtin_state.c ---- */

/* Returns false if a type that it has read turns out to begin a constructor. */
bool parse_declaration(Parser *p);
/* The variable of `while (bool name = ...)`, or NULL as above. */
Variable *parse_condition_declaration(Parser *p);
void check_array_resize(Parser *p, Variable *variable, const Declarator *declarator);

/* Turns `attribute` and `varying` into a direction, and checks that the stage and version have it. */
StorageClass check_global_storage(Parser *p, const Qualifiers *qualifiers);
/* The rules that variables and the members of blocks share. */
void check_interface_type(Parser *p, const Qualifiers *qualifiers, StorageClass storage,
                          const Declarator *declarator);
void check_interface_variable(Parser *p, const Qualifiers *qualifiers, Variable *variable,
                              const Declarator *declarator);
/* Takes the outer array of a geometry input as its vertices. */
void check_per_vertex(Parser *p, Variable *variable, const Type *type, Location location);
void check_invariant(Parser *p, Variable *variable, Location location);
void check_default_layout(Parser *p, const Qualifiers *qualifiers);
void check_output_write(Parser *p, const Variable *variable, Location location);

void parse_block(Parser *p, const Qualifiers *qualifiers, Name *name, Location location);

/* Declares the built-in variable, constant or type of that name, if the dialect has one. */
Symbol *builtin_declare(Parser *p, Name *name);
/* The part of that which declares constants, uniforms and their types. */
void builtin_declare_state(Parser *p, Name *name);
/* What ftransform() stands for, or NULL if the dialect has no such function. */
Expression *builtin_transform(Parser *p, Location location);
/* The greatest size of an array that is declared with none. */
uint32_t variable_most_elements(const Variable *variable);
/* The variable behind gl_in[].name. */
Variable *builtin_vertex_member(Parser *p, const Name *name, Location location);
void check_builtin_redeclaration(Parser *p, const Qualifiers *qualifiers, const Declarator *declarator);
/* `instance` is NULL if the block has no instance name. */
void check_per_vertex_redeclaration(Parser *p, StorageClass storage, const Type *block,
                                    const Declarator *instance, Location location);

/* ---- functions.c, statements.c ---- */

void parse_function(Parser *p, const Qualifiers *qualifiers, const Declarator *declarator);
Expression *check_call(Parser *p, Name *name, Location location, Expression **arguments, uint32_t count);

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
Expression *expression_literal(Parser *p, BaseType base, uint32_t bits, Location location);
bool expression_is_integer(const Expression *expression);
int64_t expression_integer(const Expression *expression);
bool parser_converts(const Parser *p, const Type *from, const Type *to);
/* Applies an implicit conversion, or returns NULL if there is none. */
Expression *expression_convert(Parser *p, Expression *expression, const Type *type);
/* Fails on what has no value: void, a block, an array with no size, a sampler. */
void check_value(Parser *p, const Expression *expression);
/* The same, but samplers pass. */
void check_argument(Parser *p, const Expression *expression);
void check_condition(Parser *p, const Expression *expression, const char *subject);

Expression *expression_variable(Parser *p, Variable *variable, Location location);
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
