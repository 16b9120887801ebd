/* The built-in functions of whole vectors and matrices. */
#include "builtin/tables.h"

typedef struct Vector {
    unsigned count;
    Real at[4];
} Vector;

static Vector vector_argument(const BuiltinCall *call, unsigned parameter)
{
    Vector vector = {builtin_width(call, parameter)};
    for (unsigned i = 0; i < vector.count; i++)
        vector.at[i] = builtin_component(call, parameter, i);
    return vector;
}

static Real dot(IrBuilder *b, Vector x, Vector y)
{
    Real sum = real_mul(b, x.at[0], y.at[0]);
    for (unsigned i = 1; i < x.count; i++)
        sum = real_fma(b, x.at[i], y.at[i], sum);
    return sum;
}

static Real length(IrBuilder *b, Vector x)
{
    return x.count == 1 ? real_abs(b, x.at[0]) : real_sqrt(b, dot(b, x, x));
}

static void emit_length(IrBuilder *b, const BuiltinCall *call)
{
    real_write(call->result, 0, length(b, vector_argument(call, 0)));
}

static void emit_distance(IrBuilder *b, const BuiltinCall *call)
{
    Vector difference = vector_argument(call, 0);
    for (unsigned i = 0; i < difference.count; i++)
        difference.at[i] = real_sub(b, difference.at[i], builtin_component(call, 1, i));
    real_write(call->result, 0, length(b, difference));
}

static void emit_dot(IrBuilder *b, const BuiltinCall *call)
{
    real_write(call->result, 0, dot(b, vector_argument(call, 0), vector_argument(call, 1)));
}

static void emit_cross(IrBuilder *b, const BuiltinCall *call)
{
    Vector x = vector_argument(call, 0), y = vector_argument(call, 1);
    for (unsigned i = 0; i < 3; i++) {
        unsigned j = (i + 1) % 3, k = (i + 2) % 3;
        real_write(call->result, i,
                   real_fma(b, x.at[j], y.at[k], real_neg(b, real_mul(b, x.at[k], y.at[j]))));
    }
}

static void emit_normalize(IrBuilder *b, const BuiltinCall *call)
{
    Vector x = vector_argument(call, 0);
    Real size = length(b, x);
    for (unsigned i = 0; i < x.count; i++)
        real_write(call->result, i,
                   x.count == 1 ? real_div(b, x.at[i], size)
                                : real_mul(b, x.at[i], real_reciprocal(b, size)));
}

static void emit_faceforward(IrBuilder *b, const BuiltinCall *call)
{
    Vector normal = vector_argument(call, 0);
    Real cosine = dot(b, vector_argument(call, 2), vector_argument(call, 1));
    Real faces = real_lt(b, cosine, real_like(b, cosine, 0));
    for (unsigned i = 0; i < normal.count; i++)
        real_write(call->result, i, real_select(b, faces, normal.at[i], real_neg(b, normal.at[i])));
}

static void emit_reflect(IrBuilder *b, const BuiltinCall *call)
{
    Vector incident = vector_argument(call, 0), normal = vector_argument(call, 1);
    Real cosine = dot(b, normal, incident);
    Real along_normal = real_mul(b, cosine, real_like(b, cosine, -2));
    for (unsigned i = 0; i < normal.count; i++)
        real_write(call->result, i, real_fma(b, along_normal, normal.at[i], incident.at[i]));
}

static void emit_refract(IrBuilder *b, const BuiltinCall *call)
{
    Vector incident = vector_argument(call, 0), normal = vector_argument(call, 1);
    Real eta = builtin_component(call, 2, 0), zero = real_like(b, eta, 0);
    Real cosine = dot(b, normal, incident);
    Real less_sine_squared = real_fma(b, cosine, cosine, real_like(b, eta, -1));
    Real k = real_fma(b, real_mul(b, eta, eta), less_sine_squared, real_like(b, eta, 1));
    Real along_normal = real_neg(b, real_fma(b, eta, cosine, real_sqrt(b, k)));
    for (unsigned i = 0; i < normal.count; i++) {
        Real refracted = real_fma(b, along_normal, normal.at[i], real_mul(b, eta, incident.at[i]));
        real_write(call->result, i, real_select(b, real_lt(b, k, zero), zero, refracted));
    }
}

static void emit_outer_product(IrBuilder *b, const BuiltinCall *call)
{
    Vector column = vector_argument(call, 0), row = vector_argument(call, 1);
    for (unsigned i = 0; i < column.count * row.count; i++)
        real_write(call->result, i, real_mul(b, column.at[i % column.count], row.at[i / column.count]));
}

static void emit_transpose(IrBuilder *b, const BuiltinCall *call)
{
    (void)b;
    const Type *type = call->overload->result;
    for (unsigned i = 0; i < builtin_width(call, 0); i++)
        real_write(call->result, i,
                   builtin_component(call, 0, i % type->rows * type->columns + i / type->rows));
}

/* The determinant of the argument's columns and rows whose bits are set. The builder shares the smaller ones.
 */
static Real minor_of(IrBuilder *b, const BuiltinCall *call, unsigned columns, unsigned rows)
{
    unsigned first = (unsigned)__builtin_ctz(columns) * call->overload->parameters[0]->rows;
    unsigned other_columns = columns & (columns - 1);
    if (!other_columns)
        return builtin_component(call, 0, first + (unsigned)__builtin_ctz(rows));

    Real sum = {0};
    bool negates = false;
    FOR_EACH_BIT (row, rows) {
        Real entry = builtin_component(call, 0, first + row);
        Real factor = negates ? real_neg(b, entry) : entry;
        Real rest = minor_of(b, call, other_columns, rows & ~(1U << row));
        sum = sum.low ? real_fma(b, factor, rest, sum) : real_mul(b, factor, rest);
        negates = !negates;
    }
    return sum;
}

static void emit_determinant(IrBuilder *b, const BuiltinCall *call)
{
    unsigned all = (1U << call->overload->parameters[0]->rows) - 1;
    real_write(call->result, 0, minor_of(b, call, all, all));
}

static void emit_inverse(IrBuilder *b, const BuiltinCall *call)
{
    unsigned size = call->overload->result->rows, all = (1U << size) - 1;
    Real scale = real_reciprocal(b, minor_of(b, call, all, all));
    for (unsigned column = 0; column < size; column++) {
        for (unsigned row = 0; row < size; row++) {
            Real minor = minor_of(b, call, all & ~(1U << row), all & ~(1U << column));
            real_write(call->result, column * size + row,
                       real_mul(b, minor, (column + row) % 2 ? real_neg(b, scale) : scale));
        }
    }
}

/* clang-format off */
const BuiltinFunction builtin_geometric_functions[] = {
    {"length",      "t:T",   REALS, .emit = emit_length},
    {"distance",    "t:TT",  REALS, .emit = emit_distance},
    {"dot",         "t:TT",  REALS, .emit = emit_dot},
    {"cross",       "3:33",  REALS, .emit = emit_cross, .shapes = SHAPES_SCALAR},
    {"normalize",   "T:T",   REALS, .emit = emit_normalize},
    {"faceforward", "T:TTT", REALS, .emit = emit_faceforward},
    {"reflect",     "T:TT",  REALS, .emit = emit_reflect},
    {"refract",     "T:TTt", REALS, .emit = emit_refract},

    {"matrixCompMult", "T:TT", REALS, .real_binary = real_mul, .shapes = SHAPES_MATRIX},
    {"outerProduct",   "T:CR", REALS, .emit = emit_outer_product, SINCE(120, ES(300)), .shapes = SHAPES_MATRIX},
    {"transpose",      "X:T",  REALS, .emit = emit_transpose, SINCE(120, ES(300)), .shapes = SHAPES_MATRIX},
    {"determinant",    "t:T",  REALS, .emit = emit_determinant, SINCE(150, ES(300)), .shapes = SHAPES_SQUARE_MATRIX},
    {"inverse",        "T:T",  REALS, .emit = emit_inverse, SINCE(140, ES(300)), .shapes = SHAPES_SQUARE_MATRIX},
    {0},
};
/* clang-format on */
