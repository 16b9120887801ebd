#include "gl/legacy/pixel_mode.h"

#include "gl/client_memory.h"
#include "gl/context.h"
#include "gl/legacy/pixel_rectangle.h"
#include "gl/legacy/state.h"
#include "gl/state_value.h"

typedef struct ModeField {
    uint16_t name;
    uint8_t type; /* ValueType */
    uint8_t offset;
} ModeField;

static const ModeField fields[] = {
    {GL_MAP_COLOR, VALUE_BOOL, offsetof(PixelMode, map_colour)},
    {GL_MAP_STENCIL, VALUE_BOOL, offsetof(PixelMode, map_stencil)},
    {GL_INDEX_SHIFT, VALUE_INT, offsetof(PixelMode, index_shift)},
    {GL_INDEX_OFFSET, VALUE_INT, offsetof(PixelMode, index_offset)},
    {GL_RED_SCALE, VALUE_FLOAT, offsetof(PixelMode, scale[0])},
    {GL_GREEN_SCALE, VALUE_FLOAT, offsetof(PixelMode, scale[1])},
    {GL_BLUE_SCALE, VALUE_FLOAT, offsetof(PixelMode, scale[2])},
    {GL_ALPHA_SCALE, VALUE_FLOAT, offsetof(PixelMode, scale[3])},
    {GL_DEPTH_SCALE, VALUE_FLOAT, offsetof(PixelMode, depth_scale)},
    {GL_RED_BIAS, VALUE_FLOAT, offsetof(PixelMode, bias[0])},
    {GL_GREEN_BIAS, VALUE_FLOAT, offsetof(PixelMode, bias[1])},
    {GL_BLUE_BIAS, VALUE_FLOAT, offsetof(PixelMode, bias[2])},
    {GL_ALPHA_BIAS, VALUE_FLOAT, offsetof(PixelMode, bias[3])},
    {GL_DEPTH_BIAS, VALUE_FLOAT, offsetof(PixelMode, depth_bias)},
    {GL_ZOOM_X, VALUE_FLOAT, offsetof(PixelMode, zoom[0])},
    {GL_ZOOM_Y, VALUE_FLOAT, offsetof(PixelMode, zoom[1])},
};

static const ModeField *find_field(GLenum name)
{
    for (size_t i = 0; i < COUNT(fields); i++)
        if (fields[i].name == name)
            return &fields[i];
    return NULL;
}

void pixel_state_init(PixelState *state)
{
    state->mode = (PixelMode){.scale = {1, 1, 1, 1}, .depth_scale = 1, .zoom = {1, 1}};
    for (unsigned i = 0; i < PIXEL_MAP_COUNT; i++)
        state->maps.sizes[i] = 1;
}

void pixel_state_free(PixelState *state)
{
    pixel_stages_free(state->stages);
}

bool pixel_state_get(Context *ctx, GLenum pname, GLenum type, void *data)
{
    const PixelState *state = &ctx->legacy->pixels;
    const ModeField *field = find_field(pname);
    if (field)
        state_value_convert(field->type, (const char *)&state->mode + field->offset, 1, type, data);
    else if (pname - GL_PIXEL_MAP_I_TO_I_SIZE < PIXEL_MAP_COUNT)
        state_value_convert(VALUE_INT, &state->maps.sizes[pname - GL_PIXEL_MAP_I_TO_I_SIZE], 1, type, data);
    else if (pname == GL_MAX_PIXEL_MAP_TABLE)
        state_value_convert(VALUE_INT, &(GLint){MAX_PIXEL_MAP_SIZE}, 1, type, data);
    else
        return false;
    return true;
}

static void set_transfer(Context *ctx, GLenum pname, ValueType type, const void *param)
{
    static const GLenum stored_types[] = {
        [VALUE_BOOL] = GL_BOOL, [VALUE_INT] = GL_INT, [VALUE_FLOAT] = GL_FLOAT};
    const ModeField *field = find_field(pname);
    REQUIRE(field && pname != GL_ZOOM_X && pname != GL_ZOOM_Y, GL_INVALID_ENUM,
            "pname %s is not a pixel transfer parameter", enum_name(pname));
    state_value_convert(type, param, 1, stored_types[field->type],
                        (char *)&ctx->legacy->pixels.mode + field->offset);
}

void gl_PixelTransferf(Context *ctx, GLenum pname, GLfloat param)
{
    set_transfer(ctx, pname, VALUE_FLOAT, &param);
}

void gl_PixelTransferi(Context *ctx, GLenum pname, GLint param)
{
    set_transfer(ctx, pname, VALUE_INT, &param);
}

void gl_PixelZoom(Context *ctx, GLfloat xfactor, GLfloat yfactor)
{
    ctx->legacy->pixels.mode.zoom[0] = xfactor;
    ctx->legacy->pixels.mode.zoom[1] = yfactor;
}

/* A map's entries as one row of pixels, so that they convert as any pixels do. Indices are not normalised. */
static Pixels map_row(void *values, GLenum map, GLenum type)
{
    bool holds_indices = map <= GL_PIXEL_MAP_S_TO_S;
    uint8_t bytes = type == GL_UNSIGNED_SHORT ? 2 : 4;
    Channel channel = {holds_indices ? CHANNEL_UINT : CHANNEL_UNORM, 8 * bytes};
    if (type == GL_FLOAT || type == GL_INT)
        channel.type = type == GL_FLOAT ? CHANNEL_FLOAT : CHANNEL_SINT;
    Pixels row = {values, {bytes, .depth_stencil = holds_indices}};
    row.layout.channels[holds_indices ? CHANNEL_STENCIL : 0] = channel;
    return row;
}

static Pixels stored_row(PixelMaps *maps, GLenum map)
{
    if (map == GL_PIXEL_MAP_S_TO_S)
        return map_row(maps->stencil, map, GL_INT);
    return map_row(maps->values[map - GL_PIXEL_MAP_I_TO_I], map, GL_FLOAT);
}

static bool check_map(Context *ctx, GLenum map)
{
    REQUIRE_OR(false, map - GL_PIXEL_MAP_I_TO_I < PIXEL_MAP_COUNT, GL_INVALID_ENUM,
               "map %s is not a pixel map", enum_name(map));
    return true;
}

static bool find_client_row(Context *ctx, ClientMemory memory, GLenum map, GLenum type, GLsizei size,
                            Pixels *row)
{
    *row = map_row(NULL, map, type);
    return client_memory_check_offset(ctx, memory, row->layout.bytes) &&
           client_memory_bytes(ctx, memory, (uint64_t)size * row->layout.bytes, &row->data) && row->data;
}

static void set_map(Context *ctx, GLenum map, GLsizei size, GLenum type, const void *values)
{
    if (!check_map(ctx, map))
        return;
    REQUIRE(size >= 1 && size <= MAX_PIXEL_MAP_SIZE, GL_INVALID_VALUE, "mapsize %d is not from 1 to %d", size,
            MAX_PIXEL_MAP_SIZE);
    REQUIRE(map > GL_PIXEL_MAP_I_TO_A || (size & (size - 1)) == 0, GL_INVALID_VALUE,
            "mapsize %d is not a power of two, which a map from indices needs", size);
    PixelMaps *maps = &ctx->legacy->pixels.maps;
    Pixels from, to = stored_row(maps, map);
    if (!find_client_row(ctx, client_source(values), map, type, size, &from))
        return;
    REQUIRE_MEMORY(copy_pixels(&to, &from, (Extent){size, 1, 1}, map > GL_PIXEL_MAP_S_TO_S));
    maps->sizes[map - GL_PIXEL_MAP_I_TO_I] = size;
}

static void get_map(Context *ctx, GLenum map, GLenum type, int64_t buffer_size, void *values)
{
    if (!check_map(ctx, map))
        return;
    PixelMaps *maps = &ctx->legacy->pixels.maps;
    GLsizei size = maps->sizes[map - GL_PIXEL_MAP_I_TO_I];
    Pixels to, from = stored_row(maps, map);
    if (find_client_row(ctx, client_destination(values, buffer_size), map, type, size, &to))
        REQUIRE_MEMORY(copy_pixels(&to, &from, (Extent){size, 1, 1}, false));
}

void gl_PixelMapfv(Context *ctx, GLenum map, GLsizei mapsize, const GLfloat *values)
{
    set_map(ctx, map, mapsize, GL_FLOAT, values);
}

void gl_GetPixelMapfv(Context *ctx, GLenum map, GLfloat *values)
{
    get_map(ctx, map, GL_FLOAT, CLIENT_UNBOUNDED, values);
}

void gl_GetnPixelMapfv(Context *ctx, GLenum map, GLsizei bufSize, GLfloat *values)
{
    get_map(ctx, map, GL_FLOAT, bufSize, values);
}

void gl_PixelMapuiv(Context *ctx, GLenum map, GLsizei mapsize, const GLuint *values)
{
    set_map(ctx, map, mapsize, GL_UNSIGNED_INT, values);
}

void gl_GetPixelMapuiv(Context *ctx, GLenum map, GLuint *values)
{
    get_map(ctx, map, GL_UNSIGNED_INT, CLIENT_UNBOUNDED, values);
}

void gl_GetnPixelMapuiv(Context *ctx, GLenum map, GLsizei bufSize, GLuint *values)
{
    get_map(ctx, map, GL_UNSIGNED_INT, bufSize, values);
}

void gl_PixelMapusv(Context *ctx, GLenum map, GLsizei mapsize, const GLushort *values)
{
    set_map(ctx, map, mapsize, GL_UNSIGNED_SHORT, values);
}

void gl_GetPixelMapusv(Context *ctx, GLenum map, GLushort *values)
{
    get_map(ctx, map, GL_UNSIGNED_SHORT, CLIENT_UNBOUNDED, values);
}

void gl_GetnPixelMapusv(Context *ctx, GLenum map, GLsizei bufSize, GLushort *values)
{
    get_map(ctx, map, GL_UNSIGNED_SHORT, bufSize, values);
}
