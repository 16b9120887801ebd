/* The built-in functions of whole vectors and matrices. */
#include "builtin/tables.h"
#include "ir/maths.h"

static IrValue dot(IrBuilder *b, const IrValue *x, const IrValue *y, unsigned count)
{
    IrValue sum = ir_fmul(b, x[0], y[0]);
    for (unsigned i = 1; i < count; i++)
        sum = ir_fma(b, x[i], y[i], sum);
    return sum;
}

static IrValue length(IrBuilder *b, const IrValue *x, unsigned count)
{
    return count == 1 ? ir_fabs(b, x[0]) : ir_fsqrt(b, dot(b, x, x, count));
}

static void emit_length(IrBuilder *b, const BuiltinCall *call)
{
    call->result[0] = length(b, call->arguments[0], builtin_width(call, 0));
}

static void emit_distance(IrBuilder *b, const BuiltinCall *call)
{
    IrValue difference[4] = {0};
    unsigned count = builtin_width(call, 0);
    for (unsigned i = 0; i < count; i++)
        difference[i] = ir_fsub(b, call->arguments[0][i], call->arguments[1][i]);
    call->result[0] = length(b, difference, count);
}

static void emit_dot(IrBuilder *b, const BuiltinCall *call)
{
    call->result[0] = dot(b, call->arguments[0], call->arguments[1], builtin_width(call, 0));
}

static void emit_cross(IrBuilder *b, const BuiltinCall *call)
{
    const IrValue *x = call->arguments[0], *y = call->arguments[1];
    for (unsigned i = 0; i < 3; i++) {
        unsigned j = (i + 1) % 3, k = (i + 2) % 3;
        call->result[i] = ir_fma(b, x[j], y[k], ir_fneg(b, ir_fmul(b, x[k], y[j])));
    }
}

static void emit_normalize(IrBuilder *b, const BuiltinCall *call)
{
    const IrValue *x = call->arguments[0];
    unsigned count = builtin_width(call, 0);
    IrValue size = length(b, x, count);
    for (unsigned i = 0; i < count; i++)
        call->result[i] = count == 1 ? ir_fdiv(b, x[i], size) : ir_fmul(b, x[i], ir_reciprocal(b, size));
}

static void emit_faceforward(IrBuilder *b, const BuiltinCall *call)
{
    const IrValue *normal = call->arguments[0];
    unsigned count = builtin_width(call, 0);
    IrValue faces = ir_flt(b, dot(b, call->arguments[2], call->arguments[1], count), ir_float(b, 0));
    for (unsigned i = 0; i < count; i++)
        call->result[i] = ir_select(b, faces, normal[i], ir_fneg(b, normal[i]));
}

static void emit_reflect(IrBuilder *b, const BuiltinCall *call)
{
    const IrValue *incident = call->arguments[0], *normal = call->arguments[1];
    unsigned count = builtin_width(call, 0);
    IrValue along_normal = ir_fmul(b, dot(b, normal, incident, count), ir_float(b, -2));
    for (unsigned i = 0; i < count; i++)
        call->result[i] = ir_fma(b, along_normal, normal[i], incident[i]);
}

static void emit_refract(IrBuilder *b, const BuiltinCall *call)
{
    const IrValue *incident = call->arguments[0], *normal = call->arguments[1];
    unsigned count = builtin_width(call, 0);
    IrValue eta = call->arguments[2][0], zero = ir_float(b, 0);
    IrValue cosine = dot(b, normal, incident, count);
    IrValue k = ir_fma(b, ir_fmul(b, eta, eta), ir_fma(b, cosine, cosine, ir_float(b, -1)), ir_float(b, 1));
    IrValue along_normal = ir_fneg(b, ir_fma(b, eta, cosine, ir_fsqrt(b, k)));
    for (unsigned i = 0; i < count; i++) {
        IrValue refracted = ir_fma(b, along_normal, normal[i], ir_fmul(b, eta, incident[i]));
        call->result[i] = ir_select(b, ir_flt(b, k, zero), zero, refracted);
    }
}

static void emit_outer_product(IrBuilder *b, const BuiltinCall *call)
{
    const Type *type = call->overload->result;
    for (unsigned i = 0; i < type->words; i++)
        call->result[i] = ir_fmul(b, call->arguments[0][i % type->rows], call->arguments[1][i / type->rows]);
}

static void emit_transpose(IrBuilder *b, const BuiltinCall *call)
{
    (void)b;
    const Type *type = call->overload->result;
    for (unsigned i = 0; i < type->words; i++)
        call->result[i] = call->arguments[0][i % type->rows * type->columns + i / type->rows];
}

/* The determinant of the columns and rows whose bits are set. The builder shares the smaller ones. */
static IrValue minor_of(IrBuilder *b, const IrValue *matrix, unsigned size, unsigned columns, unsigned rows)
{
    const IrValue *column = matrix + (size_t)__builtin_ctz(columns) * size;
    unsigned other_columns = columns & (columns - 1);
    if (!other_columns)
        return column[__builtin_ctz(rows)];

    IrValue sum = 0;
    bool negates = false;
    FOR_EACH_BIT (row, rows) {
        IrValue factor = negates ? ir_fneg(b, column[row]) : column[row];
        IrValue rest = minor_of(b, matrix, size, other_columns, rows & ~(1U << row));
        sum = sum ? ir_fma(b, factor, rest, sum) : ir_fmul(b, factor, rest);
        negates = !negates;
    }
    return sum;
}

static void emit_determinant(IrBuilder *b, const BuiltinCall *call)
{
    unsigned size = call->overload->parameters[0]->rows, all = (1U << size) - 1;
    call->result[0] = minor_of(b, call->arguments[0], size, all, all);
}

static void emit_inverse(IrBuilder *b, const BuiltinCall *call)
{
    const IrValue *matrix = call->arguments[0];
    unsigned size = call->overload->result->rows, all = (1U << size) - 1;
    IrValue scale = ir_reciprocal(b, minor_of(b, matrix, size, all, all));
    for (unsigned column = 0; column < size; column++) {
        for (unsigned row = 0; row < size; row++) {
            IrValue minor = minor_of(b, matrix, size, all & ~(1U << row), all & ~(1U << column));
            call->result[column * size + row] =
                ir_fmul(b, minor, (column + row) % 2 ? ir_fneg(b, scale) : scale);
        }
    }
}

/* clang-format off */
const BuiltinFunction builtin_geometric_functions[] = {
    {"length",      "t:T",   TYPE_FLOAT, .emit = emit_length},
    {"distance",    "t:TT",  TYPE_FLOAT, .emit = emit_distance},
    {"dot",         "t:TT",  TYPE_FLOAT, .emit = emit_dot},
    {"cross",       "3:33",  TYPE_FLOAT, .emit = emit_cross, .shapes = SHAPES_SCALAR},
    {"normalize",   "T:T",   TYPE_FLOAT, .emit = emit_normalize},
    {"faceforward", "T:TTT", TYPE_FLOAT, .emit = emit_faceforward},
    {"reflect",     "T:TT",  TYPE_FLOAT, .emit = emit_reflect},
    {"refract",     "T:TTt", TYPE_FLOAT, .emit = emit_refract},

    {"matrixCompMult", "T:TT", TYPE_FLOAT, .binary = ir_fmul, .shapes = SHAPES_MATRIX},
    {"outerProduct",   "T:CR", TYPE_FLOAT, .emit = emit_outer_product, SINCE(120), .shapes = SHAPES_MATRIX},
    {"transpose",      "X:T",  TYPE_FLOAT, .emit = emit_transpose, SINCE(120), .shapes = SHAPES_MATRIX},
    {"determinant",    "t:T",  TYPE_FLOAT, .emit = emit_determinant, SINCE(150), .shapes = SHAPES_SQUARE_MATRIX},
    {"inverse",        "T:T",  TYPE_FLOAT, .emit = emit_inverse, SINCE(140), .shapes = SHAPES_SQUARE_MATRIX},
    {0},
};
/* clang-format on */
