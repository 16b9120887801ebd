#include "gl/client_format.h"

#include "gl/context.h"
#include "gl/es_format.h"

/* Stands for red, green and blue at once. */
enum { LUMINANCE = 4 };

typedef struct FormatRow {
    uint16_t name;
    uint8_t kind; /* PixelKind */
    uint8_t count;
    uint8_t channels[4]; /* of each component, in order */
    bool is_legacy;
} FormatRow;

static const FormatRow formats[] = {
    {GL_RGBA, KIND_COLOUR, 4, {0, 1, 2, 3}},
    {GL_RGB, KIND_COLOUR, 3, {0, 1, 2}},
    {GL_RG, KIND_COLOUR, 2, {0, 1}},
    {GL_RED, KIND_COLOUR, 1, {0}},
    {GL_GREEN, KIND_COLOUR, 1, {1}},
    {GL_BLUE, KIND_COLOUR, 1, {2}},
    {GL_BGR, KIND_COLOUR, 3, {2, 1, 0}},
    {GL_BGRA, KIND_COLOUR, 4, {2, 1, 0, 3}},
    {GL_RGBA_INTEGER, KIND_INTEGER, 4, {0, 1, 2, 3}},
    {GL_RGB_INTEGER, KIND_INTEGER, 3, {0, 1, 2}},
    {GL_RG_INTEGER, KIND_INTEGER, 2, {0, 1}},
    {GL_RED_INTEGER, KIND_INTEGER, 1, {0}},
    {GL_GREEN_INTEGER, KIND_INTEGER, 1, {1}},
    {GL_BLUE_INTEGER, KIND_INTEGER, 1, {2}},
    {GL_BGR_INTEGER, KIND_INTEGER, 3, {2, 1, 0}},
    {GL_BGRA_INTEGER, KIND_INTEGER, 4, {2, 1, 0, 3}},
    {GL_DEPTH_COMPONENT, KIND_DEPTH, 1, {CHANNEL_DEPTH}},
    {GL_STENCIL_INDEX, KIND_STENCIL, 1, {CHANNEL_STENCIL}},
    {GL_DEPTH_STENCIL, KIND_DEPTH_STENCIL, 2, {CHANNEL_DEPTH, CHANNEL_STENCIL}},
    {GL_ABGR_EXT, KIND_COLOUR, 4, {3, 2, 1, 0}, true},
    {GL_ALPHA, KIND_COLOUR, 1, {3}, true},
    {GL_LUMINANCE, KIND_COLOUR, 1, {LUMINANCE}, true},
    {GL_LUMINANCE_ALPHA, KIND_COLOUR, 2, {LUMINANCE, 3}, true},
    {GL_ALPHA_INTEGER, KIND_INTEGER, 1, {3}, true},
    {GL_LUMINANCE_INTEGER_EXT, KIND_INTEGER, 1, {LUMINANCE}, true},
    {GL_LUMINANCE_ALPHA_INTEGER_EXT, KIND_INTEGER, 2, {LUMINANCE, 3}, true},
    {GL_COLOR_INDEX, KIND_COLOUR, 1, {0}, true},
};

typedef struct TypeRow {
    uint16_t name;
    uint8_t bytes;
    uint8_t type;  /* ChannelType, for a component that is not an integer */
    uint8_t count; /* the components packed in it, or 0 if each has a whole one */
    struct {
        uint8_t bits, shift;
    } fields[4];
} TypeRow;

static const TypeRow types[] = {
    {GL_UNSIGNED_BYTE, 1, CHANNEL_UNORM},
    {GL_BYTE, 1, CHANNEL_SNORM},
    {GL_UNSIGNED_SHORT, 2, CHANNEL_UNORM},
    {GL_SHORT, 2, CHANNEL_SNORM},
    {GL_UNSIGNED_INT, 4, CHANNEL_UNORM},
    {GL_INT, 4, CHANNEL_SNORM},
    {GL_HALF_FLOAT, 2, CHANNEL_FLOAT},
    {GL_FLOAT, 4, CHANNEL_FLOAT},
    {GL_UNSIGNED_BYTE_3_3_2, 1, CHANNEL_UNORM, 3, {{3, 5}, {3, 2}, {2, 0}}},
    {GL_UNSIGNED_BYTE_2_3_3_REV, 1, CHANNEL_UNORM, 3, {{3, 0}, {3, 3}, {2, 6}}},
    {GL_UNSIGNED_SHORT_5_6_5, 2, CHANNEL_UNORM, 3, {{5, 11}, {6, 5}, {5, 0}}},
    {GL_UNSIGNED_SHORT_5_6_5_REV, 2, CHANNEL_UNORM, 3, {{5, 0}, {6, 5}, {5, 11}}},
    {GL_UNSIGNED_SHORT_4_4_4_4, 2, CHANNEL_UNORM, 4, {{4, 12}, {4, 8}, {4, 4}, {4, 0}}},
    {GL_UNSIGNED_SHORT_4_4_4_4_REV, 2, CHANNEL_UNORM, 4, {{4, 0}, {4, 4}, {4, 8}, {4, 12}}},
    {GL_UNSIGNED_SHORT_5_5_5_1, 2, CHANNEL_UNORM, 4, {{5, 11}, {5, 6}, {5, 1}, {1, 0}}},
    {GL_UNSIGNED_SHORT_1_5_5_5_REV, 2, CHANNEL_UNORM, 4, {{5, 0}, {5, 5}, {5, 10}, {1, 15}}},
    {GL_UNSIGNED_INT_8_8_8_8, 4, CHANNEL_UNORM, 4, {{8, 24}, {8, 16}, {8, 8}, {8, 0}}},
    {GL_UNSIGNED_INT_8_8_8_8_REV, 4, CHANNEL_UNORM, 4, {{8, 0}, {8, 8}, {8, 16}, {8, 24}}},
    {GL_UNSIGNED_INT_10_10_10_2, 4, CHANNEL_UNORM, 4, {{10, 22}, {10, 12}, {10, 2}, {2, 0}}},
    {GL_UNSIGNED_INT_2_10_10_10_REV, 4, CHANNEL_UNORM, 4, {{10, 0}, {10, 10}, {10, 20}, {2, 30}}},
    {GL_UNSIGNED_INT_10F_11F_11F_REV, 4, CHANNEL_FLOAT, 3, {{11, 0}, {11, 11}, {10, 22}}},
    {GL_UNSIGNED_INT_5_9_9_9_REV, 4, CHANNEL_SHARED_EXPONENT, 3, {{9, 0}, {9, 9}, {9, 18}}},
    {GL_UNSIGNED_INT_24_8, 4, CHANNEL_UNORM, 2, {{24, 8}, {8, 0}}},
    {GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8, CHANNEL_FLOAT, 2, {{32, 0}, {8, 32}}},
    {GL_BITMAP, 1, CHANNEL_UNORM},
};

static bool is_fixed_point(const TypeRow *type)
{
    return type->type == CHANNEL_UNORM || type->type == CHANNEL_SNORM;
}

static bool holds_indices(const FormatRow *format)
{
    return format->name == GL_COLOR_INDEX || format->name == GL_STENCIL_INDEX;
}

static bool packing_suits(const FormatRow *format, const TypeRow *type)
{
    if (type->name == GL_BITMAP)
        return holds_indices(format);
    if (type->count == 0)
        return format->kind != KIND_DEPTH_STENCIL;
    if (type->count == 2)
        return format->kind == KIND_DEPTH_STENCIL;
    return format->count == type->count && (format->count == 4 || format->channels[0] == 0);
}

static ChannelType channel_type(const FormatRow *format, const TypeRow *type, unsigned channel)
{
    if (format->kind == KIND_DEPTH_STENCIL && channel == CHANNEL_STENCIL)
        return CHANNEL_UINT;
    if ((format->kind == KIND_INTEGER || holds_indices(format)) && is_fixed_point(type))
        return type->type == CHANNEL_UNORM ? CHANNEL_UINT : CHANNEL_SINT;
    return type->type;
}

static PixelLayout layout_of(const FormatRow *format, const TypeRow *type)
{
    PixelLayout layout = {
        .bytes = type->count ? type->bytes : type->bytes * format->count,
        .depth_stencil = !kind_has_colour(format->kind),
    };
    for (unsigned i = 0; i < format->count; i++) {
        Channel channel = {
            .type = channel_type(format, type, format->channels[i]),
            .bits = type->count ? type->fields[i].bits : type->bytes * 8,
            .shift = type->count ? type->fields[i].shift : type->bytes * 8 * i,
        };
        if (format->channels[i] == LUMINANCE)
            layout.channels[0] = layout.channels[1] = layout.channels[2] = channel;
        else
            layout.channels[format->channels[i]] = channel;
    }
    return layout;
}

static const FormatRow *find_format(const Context *ctx, GLenum name)
{
    if (ctx->es && !es_format_is_uploaded(name))
        return NULL;
    if (ctx->es && (name == GL_SRGB || name == GL_SRGB_ALPHA))
        name = name == GL_SRGB ? GL_RGB : GL_RGBA;
    for (const FormatRow *row = formats; row < formats + COUNT(formats); row++)
        if (row->name == name && (ctx->compatibility || ctx->es || !row->is_legacy))
            return row;
    return NULL;
}

static const TypeRow *find_type(const Context *ctx, GLenum name)
{
    if (ctx->es && name == GL_HALF_FLOAT_OES)
        name = GL_HALF_FLOAT;
    for (const TypeRow *row = types; row < types + COUNT(types); row++)
        if (row->name == name && (ctx->compatibility || name != GL_BITMAP))
            return row;
    return NULL;
}

static bool numbers_suit(const FormatRow *format, const TypeRow *type)
{
    return format->kind != KIND_INTEGER || is_fixed_point(type);
}

/* EXT_texture_type_2_10_10_10_REV and NV_read_depth leave out the last field of a type. */
static bool is_es_packing(const Context *ctx, GLenum format, GLenum type)
{
    return ctx->es && ((format == GL_RGB && type == GL_UNSIGNED_INT_2_10_10_10_REV) ||
                       (format == GL_DEPTH_COMPONENT && type == GL_UNSIGNED_INT_24_8));
}

bool client_format_exists(const Context *ctx, GLenum format, GLenum type)
{
    const FormatRow *format_row = find_format(ctx, format);
    const TypeRow *type_row = find_type(ctx, type);
    return format_row && type_row && packing_suits(format_row, type_row) &&
           numbers_suit(format_row, type_row);
}

unsigned client_format_bytes(const Context *ctx, GLenum format, GLenum type)
{
    return client_format_exists(ctx, format, type)
               ? layout_of(find_format(ctx, format), find_type(ctx, type)).bytes
               : 0;
}

bool client_format_is_integer(const Context *ctx, GLenum format)
{
    const FormatRow *row = find_format(ctx, format);
    return row && row->kind == KIND_INTEGER;
}

bool client_format_find(Context *ctx, GLenum format, GLenum type, ClientFormat *client)
{
    const FormatRow *format_row = find_format(ctx, format);
    const TypeRow *type_row = find_type(ctx, type);
    REQUIRE_OR(false, format_row, GL_INVALID_ENUM, "format %s is not a pixel format", enum_name(format));
    REQUIRE_OR(false, type_row, GL_INVALID_ENUM, "type %s is not a pixel type", enum_name(type));
    REQUIRE_OR(false, packing_suits(format_row, type_row) || is_es_packing(ctx, format, type),
               (format == GL_DEPTH_STENCIL && !ctx->es) || type == GL_BITMAP ? GL_INVALID_ENUM
                                                                             : GL_INVALID_OPERATION,
               "type %s does not hold the components of format %s", enum_name(type), enum_name(format));
    /* Old programs expect the error of EXT_texture_integer, which OpenGL 4.6 has changed. */
    REQUIRE_OR(false, numbers_suit(format_row, type_row),
               ctx->compatibility ? GL_INVALID_ENUM : GL_INVALID_OPERATION,
               "format %s holds integers, but type %s is floating-point", enum_name(format), enum_name(type));

    *client = (ClientFormat){layout_of(format_row, type_row), format_row->kind, MIN(type_row->bytes, 4U),
                             format == GL_COLOR_INDEX, type == GL_BITMAP};
    return true;
}

static bool same_channels(const PixelLayout *a, const PixelLayout *b)
{
    return a->depth_stencil == b->depth_stencil && memcmp(a->channels, b->channels, sizeof a->channels) == 0;
}

void client_format_preferred(const InternalFormat *internal, GLenum *format, GLenum *type)
{
    const PixelLayout *stored = format_layout(format_linear(internal_format_stored(internal)));
    for (const FormatRow *f = formats; f < formats + COUNT(formats); f++) {
        for (const TypeRow *t = types; t < types + COUNT(types); t++) {
            if (!packing_suits(f, t))
                continue;
            PixelLayout layout = layout_of(f, t);
            if (same_channels(&layout, stored)) {
                *format = f->name;
                *type = t->name;
                return;
            }
        }
    }
    bool is_integer = layout_is_integer(stored);
    *format = stored->depth_stencil ? internal->base : is_integer ? GL_RGBA_INTEGER : GL_RGBA;
    *type = !is_integer ? GL_FLOAT : stored->channels[0].type == CHANNEL_SINT ? GL_INT : GL_UNSIGNED_INT;
}
