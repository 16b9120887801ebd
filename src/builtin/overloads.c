/* Lists the overloads that the rows of the tables stand for, and emits calls to them. */
#include "builtin/tables.h"

static const BuiltinFunction *const tables[] = {
    builtin_component_functions, builtin_geometric_functions, builtin_texture_functions,
    builtin_stage_functions,     builtin_integer_functions,   builtin_packing_functions,
    builtin_image_functions,     builtin_memory_functions,    builtin_noise_functions,
};

static const Availability with_doubles = WITH_DOUBLES;

static bool has_shape(const Dialect *dialect, BuiltinShapes shapes, const Type *type)
{
    switch (shapes) {
    case SHAPES_SCALAR_OR_VECTOR:
        return type->columns == 1;
    case SHAPES_SCALAR:
        return type->columns == 1 && type->rows == 1;
    case SHAPES_VECTOR:
        return type->columns == 1 && type->rows > 1;
    case SHAPES_MATRIX:
        return type->columns > 1 &&
               (type->columns == type->rows || dialect_has(dialect, (Availability){120, ES(300)}));
    case SHAPES_SQUARE_MATRIX:
        return type->columns > 1 && type->columns == type->rows;
    }
    return false;
}

static const Type *letter_type(char letter, const Type *generic, bool takes_scalars)
{
    /* clang-format off */
    switch (letter) {
    case 'T':
    case 'O': return generic;
    case 't': return type_scalar(generic->base);
    case 'S': return takes_scalars ? type_scalar(generic->base) : generic;
    case 'B': return type_vector(TYPE_BOOL, generic->rows);
    case 'E':
    case 'I': return type_vector(TYPE_INT, generic->rows);
    case 'U': return type_vector(TYPE_UINT, generic->rows);
    case 'F': return type_vector(TYPE_FLOAT, generic->rows);
    case 'C': return type_vector(generic->base, generic->rows);
    case 'R': return type_vector(generic->base, generic->columns);
    case 'X': return type_matrix(generic->base, generic->rows, generic->columns);
    case 's':
    case 'i': return type_scalar(TYPE_INT);
    case 'u': return type_scalar(TYPE_UINT);
    case 'd': return type_scalar(TYPE_DOUBLE);
    case 'a': return type_scalar(TYPE_COUNTER);
    case 'v': return type_scalar(TYPE_VOID);
    default:  return type_vector(generic->base, (unsigned)(letter - '0'));
    }
    /* clang-format on */
}

static BuiltinOverload instantiate(const BuiltinFunction *function, const Type *generic, bool takes_scalars)
{
    BuiltinOverload overload = {
        .function = function,
        .result = letter_type(function->signature[0], generic, takes_scalars),
        .kind = function->kind,
        .atomic = function->atomic,
        .forbidden = function->kind == BUILTIN_ATOMIC ? MEMORY_READ_ONLY | MEMORY_WRITE_ONLY : 0,
        .has_effect = function->has_effect,
    };
    for (const char *letter = function->signature + 2; *letter; letter++) {
        overload.outputs |= (*letter == 'O' || *letter == 'E') << overload.parameter_count;
        overload.parameters[overload.parameter_count++] = letter_type(*letter, generic, takes_scalars);
    }
    overload.is_constant = !function->is_never_constant && !function->has_effect && !overload.outputs;
    return overload;
}

static unsigned generic_overloads(const Dialect *dialect, const BuiltinFunction *function, BaseType base,
                                  BuiltinOverload *overloads)
{
    unsigned count = 0;
    for (unsigned columns = 1; columns <= 4; columns++) {
        for (unsigned rows = 1; rows <= 4; rows++) {
            const Type *generic = type_matrix(base, columns, rows);
            if (!generic || !has_shape(dialect, function->shapes, generic))
                continue;
            overloads[count++] = instantiate(function, generic, false);
            if (rows > 1 && strchr(function->signature, 'S'))
                overloads[count++] = instantiate(function, generic, true);
        }
    }
    return count;
}

static unsigned row_overloads(const Dialect *dialect, const BuiltinFunction *function,
                              BuiltinOverload *overloads)
{
    unsigned count = 0;
    if (function->replaced_in && !dialect->is_es && dialect->version >= function->replaced_in)
        return 0;
    if (dialect_has(dialect, function->availability))
        count = function->list
                    ? function->list(dialect, function, overloads)
                    : generic_overloads(dialect, function,
                                        function->base == REALS ? TYPE_FLOAT : function->base, overloads);
    if (function->base == REALS && dialect_has(dialect, with_doubles))
        count += generic_overloads(dialect, function, TYPE_DOUBLE, overloads + count);
    return count;
}

unsigned builtin_overloads(const Dialect *dialect, const char *name, size_t length,
                           BuiltinOverload overloads[BUILTIN_MAX_OVERLOADS])
{
    unsigned count = 0;
    for (size_t i = 0; length && i < COUNT(tables); i++)
        for (const BuiltinFunction *function = tables[i]; function->name; function++)
            if (function->name[0] == name[0] && !strncmp(function->name, name, length) &&
                !function->name[length])
                count += row_overloads(dialect, function, overloads + count);
    return count;
}

BuiltinConstant builtin_constant(const Dialect *dialect, const BuiltinOverload *overload, unsigned parameter)
{
    const char *signature = overload->function->signature;
    if (overload->parameters[0]->base == TYPE_SAMPLER)
        return builtin_texture_constant(dialect, overload, parameter);
    if (signature && signature[2 + parameter] == 's')
        return (BuiltinConstant){"stream", 0, MAX_STREAMS - 1};
    return (BuiltinConstant){0};
}

Availability builtin_availability(const BuiltinOverload *overload)
{
    bool takes_doubles = overload->parameter_count && overload->parameters[0]->base == TYPE_DOUBLE;
    return takes_doubles ? with_doubles : overload->function->availability;
}

static Real emit_component(IrBuilder *b, const BuiltinCall *call, unsigned index)
{
    const BuiltinFunction *function = call->overload->function;
    Real x[3] = {0};
    for (unsigned i = 0; i < call->overload->parameter_count; i++)
        x[i] = builtin_component(call, i, index);
    switch (call->overload->parameter_count) {
    case 1:
        return function->unary ? real_of_word(function->unary(b, x[0].low)) : function->real_unary(b, x[0]);
    case 2:
        return function->binary ? real_of_word(function->binary(b, x[0].low, x[1].low))
                                : function->real_binary(b, x[0], x[1]);
    default:
        return function->ternary ? real_of_word(function->ternary(b, x[0].low, x[1].low, x[2].low))
                                 : function->real_ternary(b, x[0], x[1], x[2]);
    }
}

void builtin_emit(IrBuilder *b, const BuiltinCall *call)
{
    const BuiltinOverload *overload = call->overload;
    if (overload->function->emit) {
        overload->function->emit(b, call);
        return;
    }
    for (unsigned i = 0; i < (unsigned)overload->result->rows * overload->result->columns; i++)
        real_write(call->result, i, emit_component(b, call, i));
}
