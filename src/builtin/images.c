/* The image functions. Their parameters are always in this order: image, coordinates, sample, expected
 * value, value. */
#include "builtin/tables.h"

Availability builtin_image_availability(TextureTarget target)
{
    Availability availability = {420, EXTENSION(ARB_shader_image_load_store), ES(310)};
    if (target == TARGET_BUFFER || target == TARGET_CUBE_ARRAY)
        availability.es = builtin_sampler_availability(target).es;
    else if (!((ON_2D | ON_3D | ON_CUBE | ON_2D_ARRAY) >> target & 1))
        availability.es.version = NO_VERSION;
    return availability;
}

static bool is_query(ImageOperation operation)
{
    return operation == IMAGE_SIZE || operation == IMAGE_SAMPLES;
}

static BuiltinOverload instantiate(const BuiltinFunction *function, const Type *image)
{
    const TargetShape *shape = &builtin_target_shapes[image->target];
    ImageOperation operation = function->lookup.operation;
    BuiltinOverload overload = {
        .function = function,
        .parameters = {image},
        .parameter_count = 1,
        .kind = BUILTIN_OPAQUE,
        .atomic = function->atomic,
    };
    if (is_query(operation)) {
        overload.result = type_vector(TYPE_INT, operation == IMAGE_SIZE ? shape->size_count : 1);
        return overload;
    }

    /* In an array of cubes one coordinate counts layers and faces together. */
    builtin_add_parameter(&overload, TYPE_INT, MIN(shape->dimensions + shape->has_layers, 3));
    if (shape->has_samples)
        builtin_add_parameter(&overload, TYPE_INT, 1);
    if (function->atomic == IR_ATOMIC_COMPARE_EXCHANGE)
        builtin_add_parameter(&overload, image->sampled, 1);
    unsigned channels = operation == IMAGE_ATOMIC ? 1 : 4;
    if (operation != IMAGE_LOAD)
        builtin_add_parameter(&overload, image->sampled, channels);
    overload.result =
        operation == IMAGE_STORE ? type_scalar(TYPE_VOID) : type_vector(image->sampled, channels);
    overload.forbidden =
        (operation == IMAGE_LOAD ? 0 : MEMORY_READ_ONLY) | (operation == IMAGE_STORE ? 0 : MEMORY_WRITE_ONLY);
    overload.has_effect = true;
    return overload;
}

/* A row without a base is for all three kinds of image. */
static unsigned list_overloads(const Dialect *dialect, const BuiltinFunction *function,
                               BuiltinOverload *overloads)
{
    (void)dialect;
    unsigned count = 0;
    FOR_EACH_BIT (target, function->lookup.targets)
        for (BaseType base = TYPE_INT; base <= TYPE_FLOAT; base++)
            if (!function->base || function->base == base)
                overloads[count++] = instantiate(function, type_image(target, base));
    return count;
}

static void place_operands(const BuiltinCall *call, IrValue *operands)
{
    const BuiltinOverload *overload = call->overload;
    unsigned next = 1;
    builtin_copy_argument(call, next++, operands + IMAGE_COORDINATES);
    if (builtin_target_shapes[overload->parameters[0]->target].has_samples)
        builtin_copy_argument(call, next++, operands + IMAGE_SAMPLE);
    if (overload->atomic == IR_ATOMIC_COMPARE_EXCHANGE)
        builtin_copy_argument(call, next++, operands + IMAGE_EXPECTED);
    if (next < overload->parameter_count)
        builtin_copy_argument(call, next, operands + IMAGE_VALUE);
}

static void emit_access(IrBuilder *b, const BuiltinCall *call)
{
    const BuiltinOverload *overload = call->overload;
    ImageOperation operation = overload->function->lookup.operation;
    bool gives_floats = overload->result->base == TYPE_FLOAT;
    bool exchanges_floats = gives_floats && operation == IMAGE_ATOMIC;
    IrHole hole = {
        .kind = MODULE_IMAGE,
        .details = {call->sampler_variable, call->sampler_word, operation, overload->atomic},
        .has_effect = overload->has_effect,
        .operand_count = IMAGE_OPERAND_COUNT,
        .result_count = operation == IMAGE_STORE ? 0 : 4,
        .result_type = gives_floats && !exchanges_floats ? IR_FLOAT : IR_INT,
    };
    if (!is_query(operation))
        place_operands(call, hole.operands);
    if (exchanges_floats)
        hole.operands[IMAGE_VALUE] = ir_as_int(b, hole.operands[IMAGE_VALUE]);

    IrValue results[4];
    ir_hole(b, &hole, results);
    for (unsigned i = 0; i < overload->result->words; i++)
        call->result[i] = exchanges_floats ? ir_as_float(b, results[i]) : results[i];
}

/* clang-format off */
#define ES_IMAGE_ATOMICS ES(320, ES_EXTENSION(OES_shader_image_atomic))
#define ACCESS(name, OPERATION, on, ...) \
    {name, .list = list_overloads, .emit = emit_access, .lookup = {IMAGE_##OPERATION, .targets = (on)}, __VA_ARGS__}
#define ATOMIC(name, BASE, OPERATION) \
    ACCESS("imageAtomic" name, ATOMIC, ON_ALL, .base = TYPE_##BASE, .atomic = IR_ATOMIC_##OPERATION, \
           .availability = {420, EXTENSION(ARB_shader_image_load_store), ES_IMAGE_ATOMICS})
#define ATOMICS(name, SIGNED, UNSIGNED) ATOMIC(name, INT, SIGNED), ATOMIC(name, UINT, UNSIGNED)

const BuiltinFunction builtin_image_functions[] = {
    ACCESS("imageSize",    SIZE,    ON_ALL,         SINCE_OR(430, ARB_shader_image_size, ES(310))),
    ACCESS("imageSamples", SAMPLES, ON_MULTISAMPLE, SINCE_OR(450, ARB_shader_texture_image_samples)),
    ACCESS("imageLoad",    LOAD,    ON_ALL,         SINCE_OR(420, ARB_shader_image_load_store, ES(310))),
    ACCESS("imageStore",   STORE,   ON_ALL,         SINCE_OR(420, ARB_shader_image_load_store, ES(310))),
    ATOMICS("Add",      ADD,              ADD),
    ATOMICS("Min",      IMIN,             UMIN),
    ATOMICS("Max",      IMAX,             UMAX),
    ATOMICS("And",      AND,              AND),
    ATOMICS("Or",       OR,               OR),
    ATOMICS("Xor",      XOR,              XOR),
    ATOMICS("Exchange", EXCHANGE,         EXCHANGE),
    ATOMICS("CompSwap", COMPARE_EXCHANGE, COMPARE_EXCHANGE),
    ACCESS("imageAtomicExchange", ATOMIC, ON_ALL, .base = TYPE_FLOAT, .atomic = IR_ATOMIC_EXCHANGE,
           SINCE_OR(450, ARB_ES3_1_compatibility, ES_IMAGE_ATOMICS)),
    {0},
};
/* clang-format on */
