/* Lists the overloads that the rows of the tables stand for, and emits calls to them. */
#include "builtin/tables.h"
#include "shader/limits.h"

static const BuiltinFunction *const tables[] = {
    builtin_component_functions, builtin_geometric_functions, builtin_texture_functions,
    builtin_stage_functions,     builtin_noise_functions,
};

static bool has_shape(const Dialect *dialect, BuiltinShapes shapes, const Type *type)
{
    switch (shapes) {
    case SHAPES_SCALAR_OR_VECTOR:
        return type->columns == 1;
    case SHAPES_SCALAR:
        return type->words == 1;
    case SHAPES_VECTOR:
        return type->columns == 1 && type->rows > 1;
    case SHAPES_MATRIX:
        return type->columns > 1 && (type->columns == type->rows || dialect->version >= 120);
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
    case 'I': return type_vector(TYPE_INT, generic->rows);
    case 'U': return type_vector(TYPE_UINT, generic->rows);
    case 'F': return type_vector(TYPE_FLOAT, generic->rows);
    case 'C': return type_vector(generic->base, generic->rows);
    case 'R': return type_vector(generic->base, generic->columns);
    case 'X': return type_matrix(generic->base, generic->rows, generic->columns);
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
        .is_constant = !function->is_never_constant,
    };
    for (const char *letter = function->signature + 2; *letter; letter++) {
        overload.outputs |= (*letter == 'O') << overload.parameter_count;
        overload.parameters[overload.parameter_count++] = letter_type(*letter, generic, takes_scalars);
    }
    return overload;
}

static unsigned generic_overloads(const Dialect *dialect, const BuiltinFunction *function,
                                  BuiltinOverload *overloads)
{
    unsigned count = 0;
    for (unsigned columns = 1; columns <= 4; columns++) {
        for (unsigned rows = 1; rows <= 4; rows++) {
            const Type *generic = type_matrix(function->base, columns, rows);
            if (!generic || !has_shape(dialect, function->shapes, generic))
                continue;
            overloads[count++] = instantiate(function, generic, false);
            if (rows > 1 && strchr(function->signature, 'S'))
                overloads[count++] = instantiate(function, generic, true);
        }
    }
    return count;
}

unsigned builtin_overloads(const Dialect *dialect, const char *name, size_t length,
                           BuiltinOverload overloads[BUILTIN_MAX_OVERLOADS])
{
    unsigned count = 0;
    for (size_t i = 0; length && i < COUNT(tables); i++) {
        for (const BuiltinFunction *function = tables[i]; function->name; function++) {
            if (function->name[0] != name[0] || strncmp(function->name, name, length) != 0 ||
                function->name[length] || !dialect_has(dialect, function->availability))
                continue;
            count += function->signature ? generic_overloads(dialect, function, overloads + count)
                                         : builtin_texture_overloads(dialect, function, overloads + count);
        }
    }
    return count;
}

static IrValue component(const BuiltinCall *call, unsigned parameter, unsigned index)
{
    return call->arguments[parameter][builtin_width(call, parameter) == 1 ? 0 : index];
}

void builtin_emit(IrBuilder *b, const BuiltinCall *call)
{
    const BuiltinFunction *function = call->overload->function;
    if (function->emit) {
        function->emit(b, call);
        return;
    }
    for (unsigned i = 0; i < call->overload->result->words; i++) {
        IrValue x = component(call, 0, i);
        if (function->unary)
            call->result[i] = function->unary(b, x);
        else if (function->binary)
            call->result[i] = function->binary(b, x, component(call, 1, i));
        else
            call->result[i] = function->ternary(b, x, component(call, 1, i), component(call, 2, i));
    }
}

BuiltinConstant builtin_constant(const Dialect *dialect, const BuiltinOverload *overload, unsigned parameter)
{
    (void)dialect;
    if (overload->texel_offset >> parameter & 1)
        return (BuiltinConstant){"texel offset", MIN_TEXEL_OFFSET, MAX_TEXEL_OFFSET};
    return (BuiltinConstant){0};
}

Availability builtin_availability(const BuiltinOverload *overload)
{
    return overload->function->availability;
}
