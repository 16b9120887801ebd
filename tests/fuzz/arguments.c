/* Makes the arguments of a call, with pointers that are valid for all that OpenGL says the call may touch.
 *
 * Where the size is known, the memory is exactly that large, and is freed after the call, so that
 * AddressSanitizer sees a driver that reads past it or keeps it. The sizes are worked out here, and not by
 * the driver's code.
 */
#include <stdlib.h>
#include <sys/mman.h>

#include "base/array.h"
#include "gl/context.h"
#include "script.h"

enum {
    MOST_BYTES = 1 << 18,
    MOST_DRAWS = 64,
    MOST_STEPS = 64,
    MOST_LISTED_VERTICES = 4096,
    SLOT_BYTES = 1024,
    SLOTS = 16
};

/* Holds any vertex: the greatest index and base vertex, times the greatest stride. It is only address space.
 */
#define REGION_BYTES ((size_t)1 << 44)

typedef ARRAY(void *) Loans;

typedef struct Arguments {
    Context *ctx;
    const Command *command;
    Value *values;
    bool is_too_large;
} Arguments;

static Loans call_loans, script_loans;
static uint8_t *region;
static unsigned slots_used;

static Value named_value(const Arguments *call, const char *name, int64_t otherwise)
{
    for (unsigned i = 0; i < call->command->parameter_count; i++)
        if (strcmp(call->command->parameters[i].name, name) == 0)
            return call->values[i];
    return (Value){otherwise};
}

/* In doubles, whose products do not overflow. Negative sizes are errors, and need no memory. */
static double named(const Arguments *call, const char *name, int64_t otherwise)
{
    return (double)MAX(named_value(call, name, otherwise).integer, 0);
}

static void *lend(Arguments *call, Loans *loans, double size)
{
    call->is_too_large |= size > MOST_BYTES;
    void *memory = malloc(call->is_too_large ? 0 : (size_t)size);
    EXPECT(memory && ARRAY_PUSH(NULL, *loans, memory));
    return memory;
}

static void *lend_filled(Arguments *call, Slice argument, Element element, double size)
{
    void *memory = lend(call, &call_loans, size);
    if (!call->is_too_large)
        script_fill(argument, element, memory, (size_t)size);
    return memory;
}

static char *lend_string(Arguments *call, Slice item)
{
    char *spelt = lend(call, &call_loans, (double)slice_length(item));
    size_t length = call->is_too_large ? 0 : script_bytes(item, (uint8_t *)spelt, slice_length(item));
    length = strnlen(spelt, length);
    char *string = lend(call, &call_loans, (double)length + 1);
    if (!call->is_too_large)
        *(char *)mempcpy(string, spelt, length) = '\0';
    return string;
}

static void *lend_region(Slice argument)
{
    if (!region) {
        region = mmap(NULL, REGION_BYTES, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        EXPECT(region != MAP_FAILED &&
               mprotect(region, (size_t)SLOTS * SLOT_BYTES, PROT_READ | PROT_WRITE) == 0);
    }
    uint8_t *slot = region + (size_t)(slots_used++ % SLOTS) * SLOT_BYTES;
    script_fill(argument, ELEMENT_VOID, slot, SLOT_BYTES);
    return slot;
}

/* ---- Images ---- */

static unsigned pixel_bits(GLenum format, GLenum type)
{
    /* clang-format off */
    static const Property components[] = {
        {GL_RED, 1}, {GL_GREEN, 1}, {GL_BLUE, 1}, {GL_ALPHA, 1}, {GL_LUMINANCE, 1}, {GL_RED_INTEGER, 1},
        {GL_DEPTH_COMPONENT, 1}, {GL_STENCIL_INDEX, 1}, {GL_COLOR_INDEX, 1}, {GL_RG, 2}, {GL_RG_INTEGER, 2},
        {GL_LUMINANCE_ALPHA, 2}, {GL_RGB, 3}, {GL_BGR, 3}, {GL_RGB_INTEGER, 3}, {GL_BGR_INTEGER, 3},
    };
    static const Property plain[] = {
        {GL_BITMAP, 1}, {GL_BYTE, 8}, {GL_UNSIGNED_BYTE, 8}, {GL_SHORT, 16}, {GL_UNSIGNED_SHORT, 16},
        {GL_HALF_FLOAT, 16}, {GL_INT, 32}, {GL_UNSIGNED_INT, 32}, {GL_FLOAT, 32},
    };
    static const Property packed[] = {
        {GL_UNSIGNED_BYTE_3_3_2, 8}, {GL_UNSIGNED_SHORT_5_6_5, 16}, {GL_UNSIGNED_SHORT_4_4_4_4, 16},
        {GL_UNSIGNED_SHORT_5_5_5_1, 16}, {GL_UNSIGNED_INT_8_8_8_8_REV, 32}, {GL_UNSIGNED_INT_2_10_10_10_REV, 32},
        {GL_UNSIGNED_INT_24_8, 32}, {GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 64},
    };
    /* clang-format on */
    GLint64 count = 4, bits = 32;
    if (property_find(packed, COUNT(packed), type, &bits))
        return (unsigned)bits;
    property_find(components, COUNT(components), format, &count);
    property_find(plain, COUNT(plain), type, &bits);
    return (unsigned)(count * bits);
}

static double round_up(double size, double unit)
{
    return __builtin_ceil(size / unit) * unit;
}

/* Section 8.4.4.1 of OpenGL 4.6. `depth` is negative for an image that has none. */
static double image_bytes(const PixelStore *store, unsigned bits, double width, double height, double depth)
{
    if (!width || !height || !depth)
        return 0;
    double row = round_up((store->row_length ? store->row_length : width) * bits / 8, store->alignment);
    double rows = store->skip_rows + height - 1;
    if (depth > 0)
        rows += (store->skip_images + depth - 1) * (store->image_height ? store->image_height : height);
    return rows * row + round_up((store->skip_pixels + width) * bits / 8, 1);
}

static double level_size(const Arguments *call, GLenum name)
{
    GLint size = 0;
    GL(GetTexLevelParameteriv)((GLenum)named(call, "target", 0), (GLint)named(call, "level", 0), name, &size);
    return size;
}

static double pixel_bytes(const Arguments *call, const Parameter *parameter)
{
    const PixelStore *store = parameter->is_written ? &call->ctx->pack : &call->ctx->unpack;
    bool is_stipple = strcmp(parameter->name, "mask") == 0;
    bool is_compressed = strstr(call->command->name, "Compressed");
    unsigned bits = is_compressed ? pixel_bits(GL_RGBA, GL_FLOAT)
                                  : pixel_bits((GLenum)named(call, "format", GL_COLOR_INDEX),
                                               (GLenum)named(call, "type", GL_BITMAP));
    if (parameter->shape == SHAPE_LEVEL)
        return image_bytes(store, bits, level_size(call, GL_TEXTURE_WIDTH),
                           level_size(call, GL_TEXTURE_HEIGHT), level_size(call, GL_TEXTURE_DEPTH));
    double size =
        image_bytes(store, bits, named(call, "width", 32), named(call, "height", is_stipple ? 32 : 1),
                    strstr(call->command->name, "3D") ? named(call, "depth", 0) : -1);
    return MAX(is_compressed && !store->block_size ? 0 : size, named(call, "imageSize", 0));
}

/* ---- Each shape ---- */

static double index_bytes(const Arguments *call, double count)
{
    GLenum type = (GLenum)named(call, "type", 0);
    return count * (type == GL_UNSIGNED_BYTE ? 1 : type == GL_UNSIGNED_SHORT ? 2 : 4);
}

static double map_elements(const Arguments *call)
{
    return named(call, "stride", 0) * MAX(named(call, "order", 0) - 1, 0) +
           named(call, "ustride", 0) * MAX(named(call, "uorder", 0) - 1, 0) +
           named(call, "vstride", 0) * MAX(named(call, "vorder", 0) - 1, 0) + 4;
}

static double byte_count(const Arguments *call, const Parameter *parameter)
{
    double size = (double)element_size(parameter->element);
    switch (parameter->shape) {
    case SHAPE_LIMITED:
        return named(call, "bufSize", 0);
    case SHAPE_PIXELS:
    case SHAPE_BLOCKS:
    case SHAPE_LEVEL:
        return pixel_bytes(call, parameter);
    case SHAPE_MAP:
        return map_elements(call) * size;
    case SHAPE_KEPT:
        return named(call, "size", 0) * size;
    case SHAPE_INDICES:
        return index_bytes(call, named(call, "count", 0));
    default:
        return (double)parameter_count(parameter, call->values) * size;
    }
}

static bool is_offset(const Context *ctx, Bound bound)
{
    const Buffer *const buffers[] = {
        [BOUND_ARRAY] = ctx->buffers.array,
        [BOUND_ELEMENTS] = ctx->vertices.bound->elements,
        [BOUND_INDIRECT] = ctx->buffers.draw_indirect,
        [BOUND_PACK] = ctx->buffers.pixel_pack,
        [BOUND_UNPACK] = ctx->buffers.pixel_unpack,
        [BOUND_QUERY] = ctx->buffers.query,
    };
    return buffers[bound];
}

static void *make_strings(Arguments *call, const Parameter *parameter, Slice argument)
{
    int64_t count = parameter_count(parameter, call->values);
    char **strings = lend(call, &call_loans, (double)count * sizeof *strings);
    for (int64_t i = 0; i < count && !call->is_too_large; i++)
        strings[i] = lend_string(call, slice_take(&argument, ','));
    return strings;
}

static void *make_index_lists(Arguments *call, Slice argument)
{
    size_t draws = (size_t)named(call, "drawcount", 0);
    const GLsizei *counts = named_value(call, "count", 0).pointer;
    void **lists = lend(call, &call_loans, (double)draws * sizeof *lists);
    for (size_t i = 0; i < draws && !call->is_too_large; i++)
        lists[i] = is_offset(call->ctx, BOUND_ELEMENTS)
                       ? script_number(slice_take(&argument, ','), ELEMENT_LONG).pointer
                       : lend_filled(call, argument, ELEMENT_VOID, index_bytes(call, MAX(counts[i], 0)));
    return lists;
}

static void take_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                         const GLchar *message, const void *user)
{
    (void)source, (void)type, (void)id, (void)severity, (void)user;
    EXPECT(message[length] == '\0');
}

static void *make_pointer(Arguments *call, const Parameter *parameter, Slice argument)
{
    bool is_null = slice_length(argument) == 1 && *argument.start == '-';
    if (parameter->shape == SHAPE_INDEX_LISTS)
        return make_index_lists(call, argument);
    if (is_offset(call->ctx, parameter->bound))
        return script_number(argument, ELEMENT_LONG).pointer;
    if (parameter->shape == SHAPE_CALLBACK)
        return is_null ? NULL : (void *)take_message;
    if (parameter->shape == SHAPE_VERTICES || parameter->shape == SHAPE_RECORDS)
        return lend_region(argument);
    if (parameter->shape == SHAPE_STRINGS)
        return make_strings(call, parameter, argument);
    if (is_null && parameter->may_be_null)
        return NULL;
    if (parameter->is_written)
        return lend(call, parameter->shape == SHAPE_KEPT ? &script_loans : &call_loans,
                    byte_count(call, parameter));
    if (parameter->element == ELEMENT_CHAR &&
        (parameter->counter < 0 || call->values[parameter->counter].integer <= 0))
        return lend_string(call, argument);
    return lend_filled(call, argument, parameter->element, byte_count(call, parameter));
}

static void limit_source_lengths(const Arguments *call)
{
    const char *const *strings = named_value(call, "string", 0).pointer;
    GLint *lengths = named_value(call, "length", 0).pointer;
    for (size_t i = 0; lengths && i < (size_t)named(call, "count", 0); i++)
        lengths[i] = MIN(lengths[i], (GLint)strlen(strings[i]));
}

static double vertex_count(const Arguments *call)
{
    if (!strstr(call->command->name, "Multi"))
        return named(call, "count", 0);
    const GLsizei *counts = named_value(call, "count", 0).pointer;
    double sum = 0;
    for (size_t i = 0; counts && i < (size_t)named(call, "drawcount", 0); i++)
        sum += MAX(counts[i], 0);
    return sum;
}

/* Loops that are rightly as long as their arguments say, and that bounds.c cannot reach. */
static bool asks_too_much(const Arguments *call)
{
    const char *name = call->command->name;
    if (strstr(name, "MultiDraw") &&
        named(call, strstr(name, "Count") ? "maxdrawcount" : "drawcount", 0) > MOST_DRAWS)
        return true;
    if (strstr(name, "Draw") && call->ctx->lists.is_recording && vertex_count(call) > MOST_LISTED_VERTICES)
        return true;
    return (strcmp(name, "glCallLists") == 0 && named(call, "n", 0) > MOST_DRAWS) ||
           named_value(call, "i2", 0).integer - named_value(call, "i1", 0).integer > MOST_STEPS ||
           named_value(call, "j2", 0).integer - named_value(call, "j1", 0).integer > MOST_STEPS;
}

bool arguments_make(Context *ctx, const Command *command, Slice line, Value *values)
{
    Arguments call = {ctx, command, values};
    Slice arguments[MOST_PARAMETERS];
    for (unsigned i = 0; i < command->parameter_count; i++) {
        arguments[i] = slice_take(&line, ' ');
        if (command->parameters[i].shape == SHAPE_VALUE)
            values[i] = script_number(arguments[i], command->parameters[i].element);
    }
    for (unsigned i = 0; i < command->parameter_count; i++)
        if (command->parameters[i].shape != SHAPE_VALUE)
            values[i].pointer = make_pointer(&call, &command->parameters[i], arguments[i]);
    if (!call.is_too_large && strcmp(command->name, "glShaderSource") == 0)
        limit_source_lengths(&call);
    return !call.is_too_large && !asks_too_much(&call);
}

static void repay(Loans *loans)
{
    while (loans->count)
        free(loans->items[--loans->count]);
}

void arguments_end_call(void)
{
    repay(&call_loans);
}

void arguments_end_script(void)
{
    repay(&script_loans);
    if (slots_used)
        memset(region, 0, (size_t)SLOTS * SLOT_BYTES);
    slots_used = 0;
}
