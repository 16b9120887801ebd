/* How much a display list keeps of what a command's pointers lead to. */
#include "gl/legacy/list_object.h"

#include <stdlib.h>

#include "gl/client_memory.h"
#include "gl/context.h"
#include "gl/legacy/evaluators.h"
#include "gl/texture_object.h"

const void *list_copy(Context *ctx, const void *values, int64_t size)
{
    if (!values || size < 0)
        return NULL;
    DisplayList *list = ctx->lists.compiling;
    void *copy = malloc((size_t)MAX(size, 1));
    if (copy && ARRAY_PUSH(NULL, list->copies, copy))
        return memcpy(copy, values, (size_t)size);
    free(copy);
    list->is_incomplete = ctx->lists.copy_failed = true;
    return NULL;
}

/* The copy always has four words, so that a command may read them before it refuses pname. */
const void *list_copy_parameter(Context *ctx, GLenum pname, const void *values)
{
    static const GLenum triples[] = {GL_SPOT_DIRECTION, GL_COLOR_INDEXES, GL_POINT_DISTANCE_ATTENUATION};
    static const GLenum quadruples[] = {
        GL_AMBIENT,
        GL_DIFFUSE,
        GL_SPECULAR,
        GL_EMISSION,
        GL_AMBIENT_AND_DIFFUSE,
        GL_POSITION,
        GL_LIGHT_MODEL_AMBIENT,
        GL_FOG_COLOR,
        GL_TEXTURE_ENV_COLOR,
        GL_OBJECT_PLANE,
        GL_EYE_PLANE,
        GL_TEXTURE_BORDER_COLOR,
        GL_TEXTURE_SWIZZLE_RGBA,
    };
    size_t count = ENUM_INDEX(quadruples, pname) >= 0 ? 4 : ENUM_INDEX(triples, pname) >= 0 ? 3 : 1;
    uint32_t words[4] = {0};
    memcpy(words, values, count * sizeof *words);
    return list_copy(ctx, words, sizeof words);
}

const void *list_copy_offsets(Context *ctx, GLsizei n, GLenum type, const void *lists)
{
    return list_copy(ctx, lists, (int64_t)n * list_offset_size(type));
}

const void *list_copy_map(Context *ctx, GLenum target, GLint ustride, GLint uorder, GLint vstride,
                          GLint vorder, const void *points, size_t value_size)
{
    unsigned map = target - (target >= GL_MAP2_COLOR_4 ? GL_MAP2_COLOR_4 : GL_MAP1_COLOR_4);
    if (map >= MAP_TARGETS || ustride < 0 || vstride < 0 || MIN(uorder, vorder) < 1 ||
        MAX(uorder, vorder) > MAX_MAP_ORDER)
        return NULL;
    int64_t count =
        (int64_t)ustride * (uorder - 1) + (int64_t)vstride * (vorder - 1) + evaluator_components(map);
    return list_copy(ctx, points, count * (int64_t)value_size);
}

const void *list_copy_texel(Context *ctx, GLenum format, GLenum type, const void *data)
{
    return list_copy(ctx, data, client_format_bytes(ctx, format, type));
}

const void *list_copy_bytes(Context *ctx, const void *pointer, int64_t size)
{
    uint8_t *bytes = NULL;
    ctx->lists.copy_unpacks = true;
    ctx->lists.copy_failed |=
        size > 0 && !client_memory_bytes(ctx, client_source(pointer), (uint64_t)size, &bytes);
    return list_copy(ctx, bytes, size);
}

const void *list_copy_blocks(Context *ctx, GLenum format, unsigned dimensions, GLsizei width, GLsizei height,
                             GLsizei depth, GLsizei image_size, const void *pointer)
{
    Extent size = {width, height, depth};
    const InternalFormat *internal = internal_format_find(ctx, format, USE_TEXTURE);
    ClientBlocks blocks = {0};
    ctx->lists.copy_unpacks = true;
    if (internal && internal->compression && width >= 0 && height >= 0 && depth >= 0 &&
        image_compressed_size(internal, size) == (size_t)image_size)
        ctx->lists.copy_failed |= !client_memory_blocks(ctx, client_source(pointer), internal->compression,
                                                        dimensions, size, &blocks);
    return blocks.data ? list_copy(ctx, blocks.data - blocks.skipped, (int64_t)blocks.span) : NULL;
}

const void *list_copy_image(Context *ctx, GLenum format, GLenum type, unsigned dimensions, GLsizei width,
                            GLsizei height, GLsizei depth, const void *pointer)
{
    const uint8_t *bytes = NULL;
    size_t size = 0;
    ctx->lists.copy_unpacks = true;
    ctx->lists.copy_failed |=
        !client_memory_span(ctx, format, type, dimensions, width, height, depth, pointer, &bytes, &size);
    return list_copy(ctx, bytes, (int64_t)size);
}

bool list_skips_target(GLenum target)
{
    for (unsigned i = 0; target && i < TARGET_COUNT; i++)
        if (texture_target_info((TextureTarget)i)->proxy == target)
            return true;
    return false;
}
