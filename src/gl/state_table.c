#include "gl/state_table.h"

#include "gl/context.h"

/* clang-format off */
#define TYPE_OF(member) \
    _Generic(((Context *)0)->member, bool: VALUE_BOOL, GLint: VALUE_INT, GLuint: VALUE_UNSIGNED, GLfloat: VALUE_FLOAT)
#define FIELDS(pname, member, type, count) {pname, STATE_CONTEXT, type, count, .offset = offsetof(Context, member)}
#define FIELD(pname, member) FIELDS(pname, member, TYPE_OF(member), 1)
#define OBJECT(pname, member) FIELDS(pname, member, VALUE_OBJECT, 1)
#define FEEDBACK_FLAG(pname, member) {pname, STATE_FEEDBACK, VALUE_BOOL, 1, .offset = offsetof(TransformFeedback, member)}
#define FRAMEBUFFER(pname) {pname, STATE_FRAMEBUFFER}
#define COMPUTED(pname) {pname, STATE_COMPUTED}

/* A member of each item of an array. */
#define EACH(pname, source, Owner, array, Item, member, type, count) \
    {pname, source, type, count, COUNT(((Owner *)0)->array), sizeof(Item), \
     .offset = offsetof(Owner, array) + offsetof(Item, member)}
#define EACH_TARGET(pname, member, type, count) \
    EACH(pname, STATE_CONTEXT, Context, render.fragment.colour.targets, TargetMode, member, type, count)
#define EACH_BLEND(pname, member) EACH(pname, STATE_CONTEXT, Context, fixed.blends, TargetBlend, member, VALUE_UNSIGNED, 1)
#define EACH_UNIT(pname, member) EACH(pname, STATE_TEXTURE_UNIT, Context, textures.units, TextureUnit, member, VALUE_OBJECT, 1)
#define EACH_IMAGE(pname, member, type) EACH(pname, STATE_CONTEXT, Context, textures.images, ImageUnit, member, type, 1)
#define EACH_BUFFER(target, source, Owner, array) \
    EACH(target##_BINDING, source, Owner, array, IndexedBuffer, buffer, VALUE_OBJECT, 1), \
    EACH(target##_START, source, Owner, array, IndexedBuffer, offset, VALUE_INT64, 1), \
    EACH(target##_SIZE, source, Owner, array, IndexedBuffer, size, VALUE_INT64, 1)
#define EACH_BINDING(pname, member, type) \
    EACH(pname, STATE_VERTEX_ARRAY, VertexArray, bindings, VertexBinding, member, type, 1)
/* clang-format on */

static const StateEntry entries[] = {
    /* Vertices and buffers */
    OBJECT(GL_VERTEX_ARRAY_BINDING, vertices.bound),
    OBJECT(GL_ARRAY_BUFFER_BINDING, buffers.array),
    OBJECT(GL_COPY_READ_BUFFER_BINDING, buffers.copy_read),
    OBJECT(GL_COPY_WRITE_BUFFER_BINDING, buffers.copy_write),
    OBJECT(GL_PIXEL_PACK_BUFFER_BINDING, buffers.pixel_pack),
    OBJECT(GL_PIXEL_UNPACK_BUFFER_BINDING, buffers.pixel_unpack),
    OBJECT(GL_TEXTURE_BUFFER_BINDING, buffers.texture),
    OBJECT(GL_UNIFORM_BUFFER_BINDING, buffers.uniform),
    OBJECT(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, buffers.feedback),
    OBJECT(GL_SHADER_STORAGE_BUFFER_BINDING, buffers.storage),
    OBJECT(GL_ATOMIC_COUNTER_BUFFER_BINDING, buffers.counters),
    OBJECT(GL_DRAW_INDIRECT_BUFFER_BINDING, buffers.draw_indirect),
    OBJECT(GL_DISPATCH_INDIRECT_BUFFER_BINDING, buffers.dispatch_indirect),
    OBJECT(GL_PARAMETER_BUFFER_BINDING, buffers.parameters),
    OBJECT(GL_QUERY_BUFFER_BINDING, buffers.query),
    OBJECT(GL_TRANSFORM_FEEDBACK_BINDING, feedback),
    FEEDBACK_FLAG(GL_TRANSFORM_FEEDBACK_ACTIVE, is_active),
    FEEDBACK_FLAG(GL_TRANSFORM_FEEDBACK_PAUSED, is_paused),
    OBJECT(GL_CURRENT_PROGRAM, programs.current),
    OBJECT(GL_PROGRAM_PIPELINE_BINDING, programs.pipeline),
    {GL_ELEMENT_ARRAY_BUFFER_BINDING, STATE_VERTEX_ARRAY, VALUE_OBJECT, 1,
     .offset = offsetof(VertexArray, elements)},
    FIELD(GL_PRIMITIVE_RESTART_INDEX, vertices.restart_index),
    COMPUTED(GL_MAX_ELEMENT_INDEX),
    FIELD(GL_PATCH_VERTICES, render.raster.patch_vertices),
    FIELDS(GL_PATCH_DEFAULT_OUTER_LEVEL, render.raster.default_levels[PATCH_OUTER_LEVELS], VALUE_FLOAT, 4),
    FIELDS(GL_PATCH_DEFAULT_INNER_LEVEL, render.raster.default_levels[PATCH_INNER_LEVELS], VALUE_FLOAT, 2),

    /* Transformation and rasterisation */
    FIELDS(GL_VIEWPORT, fixed.viewports, VALUE_FLOAT, 4),
    FIELDS(GL_SCISSOR_BOX, fixed.scissors, VALUE_INT, 4),
    FIELDS(GL_DEPTH_RANGE, render.raster.viewports[0].depth_near, VALUE_NORMALIZED, 2),
    FIELDS(GL_POLYGON_MODE, fixed.polygon_mode, VALUE_UNSIGNED, 2),
    FIELD(GL_CLIP_ORIGIN, fixed.clip_origin),
    FIELD(GL_CLIP_DEPTH_MODE, fixed.clip_depth_mode),
    FIELD(GL_PROVOKING_VERTEX, fixed.provoking_vertex),
    FIELD(GL_POINT_SIZE, fixed.point_size),
    FIELD(GL_POINT_FADE_THRESHOLD_SIZE, fixed.point_fade_threshold),
    FIELD(GL_POINT_SPRITE_COORD_ORIGIN, fixed.point_origin),
    FIELD(GL_LINE_WIDTH, fixed.line_width),
    FIELD(GL_CULL_FACE_MODE, fixed.cull_face),
    FIELD(GL_FRONT_FACE, fixed.front_face),
    FIELD(GL_POLYGON_OFFSET_FACTOR, render.raster.offset_factor),
    FIELD(GL_POLYGON_OFFSET_UNITS, render.raster.offset_units),
    FIELD(GL_POLYGON_OFFSET_CLAMP, render.raster.offset_clamp),
    FIELD(GL_MIN_SAMPLE_SHADING_VALUE, fixed.min_sample_shading),
    FIELD(GL_SAMPLE_COVERAGE_VALUE, fixed.sample_coverage_value),
    FIELD(GL_SAMPLE_COVERAGE_INVERT, fixed.sample_coverage_invert),

    /* Textures */
    COMPUTED(GL_ACTIVE_TEXTURE),
    COMPUTED(GL_TEXTURE_BUFFER_DATA_STORE_BINDING),
    COMPUTED(GL_TEXTURE_BUFFER_FORMAT_ARB),

    /* Per-fragment operations */
    FIELD(GL_STENCIL_FUNC, fixed.stencil[FACE_FRONT].function),
    FIELD(GL_STENCIL_VALUE_MASK, fixed.stencil[FACE_FRONT].compare_mask),
    FIELD(GL_STENCIL_REF, fixed.stencil[FACE_FRONT].reference),
    FIELD(GL_STENCIL_FAIL, fixed.stencil[FACE_FRONT].fail),
    FIELD(GL_STENCIL_PASS_DEPTH_FAIL, fixed.stencil[FACE_FRONT].depth_fail),
    FIELD(GL_STENCIL_PASS_DEPTH_PASS, fixed.stencil[FACE_FRONT].pass),
    FIELD(GL_STENCIL_WRITEMASK, fixed.stencil[FACE_FRONT].write_mask),
    FIELD(GL_STENCIL_BACK_FUNC, fixed.stencil[FACE_BACK].function),
    FIELD(GL_STENCIL_BACK_VALUE_MASK, fixed.stencil[FACE_BACK].compare_mask),
    FIELD(GL_STENCIL_BACK_REF, fixed.stencil[FACE_BACK].reference),
    FIELD(GL_STENCIL_BACK_FAIL, fixed.stencil[FACE_BACK].fail),
    FIELD(GL_STENCIL_BACK_PASS_DEPTH_FAIL, fixed.stencil[FACE_BACK].depth_fail),
    FIELD(GL_STENCIL_BACK_PASS_DEPTH_PASS, fixed.stencil[FACE_BACK].pass),
    FIELD(GL_STENCIL_BACK_WRITEMASK, fixed.stencil[FACE_BACK].write_mask),
    FIELD(GL_DEPTH_FUNC, fixed.depth_function),
    FIELD(GL_DEPTH_WRITEMASK, render.fragment.depth_stencil.depth_write),
    FIELD(GL_BLEND_SRC, fixed.blends[0].colour.source),
    FIELD(GL_BLEND_DST, fixed.blends[0].colour.destination),
    FIELD(GL_BLEND_SRC_RGB, fixed.blends[0].colour.source),
    FIELD(GL_BLEND_DST_RGB, fixed.blends[0].colour.destination),
    FIELD(GL_BLEND_EQUATION_RGB, fixed.blends[0].colour.equation),
    FIELD(GL_BLEND_SRC_ALPHA, fixed.blends[0].alpha.source),
    FIELD(GL_BLEND_DST_ALPHA, fixed.blends[0].alpha.destination),
    FIELD(GL_BLEND_EQUATION_ALPHA, fixed.blends[0].alpha.equation),
    FIELD(GL_LOGIC_OP_MODE, fixed.logic_operation),
    FIELDS(GL_BLEND_COLOR, render.fragment.blend_constant, VALUE_NORMALIZED, 4),
    FIELDS(GL_COLOR_WRITEMASK, render.fragment.colour.targets[0].write_mask, VALUE_BITS, 4),

    /* Framebuffers */
    FIELDS(GL_COLOR_CLEAR_VALUE, fixed.clear_colour, VALUE_NORMALIZED, 4),
    FIELDS(GL_DEPTH_CLEAR_VALUE, fixed.clear_depth, VALUE_NORMALIZED, 1),
    FIELD(GL_STENCIL_CLEAR_VALUE, fixed.clear_stencil),
    FIELD(GL_CLAMP_READ_COLOR, framebuffers.read_clamp),
    OBJECT(GL_DRAW_FRAMEBUFFER_BINDING, framebuffers.draw),
    OBJECT(GL_READ_FRAMEBUFFER_BINDING, framebuffers.read),
    OBJECT(GL_RENDERBUFFER_BINDING, framebuffers.renderbuffer),
    FRAMEBUFFER(GL_SAMPLES),
    FRAMEBUFFER(GL_SAMPLE_BUFFERS),
    FRAMEBUFFER(GL_DOUBLEBUFFER),
    FRAMEBUFFER(GL_STEREO),
    FRAMEBUFFER(GL_IMPLEMENTATION_COLOR_READ_FORMAT),
    FRAMEBUFFER(GL_IMPLEMENTATION_COLOR_READ_TYPE),
    FRAMEBUFFER(GL_RGBA_INTEGER_MODE_EXT),
    FRAMEBUFFER(GL_READ_BUFFER),
    FRAMEBUFFER(GL_DRAW_BUFFER),
    FRAMEBUFFER(GL_DRAW_BUFFER0),
    FRAMEBUFFER(GL_DRAW_BUFFER1),
    FRAMEBUFFER(GL_DRAW_BUFFER2),
    FRAMEBUFFER(GL_DRAW_BUFFER3),
    FRAMEBUFFER(GL_DRAW_BUFFER4),
    FRAMEBUFFER(GL_DRAW_BUFFER5),
    FRAMEBUFFER(GL_DRAW_BUFFER6),
    FRAMEBUFFER(GL_DRAW_BUFFER7),

    /* Pixel storage */
    FIELD(GL_PACK_SWAP_BYTES, pack.swap_bytes),
    FIELD(GL_PACK_LSB_FIRST, pack.lsb_first),
    FIELD(GL_PACK_ROW_LENGTH, pack.row_length),
    FIELD(GL_PACK_IMAGE_HEIGHT, pack.image_height),
    FIELD(GL_PACK_SKIP_ROWS, pack.skip_rows),
    FIELD(GL_PACK_SKIP_PIXELS, pack.skip_pixels),
    FIELD(GL_PACK_SKIP_IMAGES, pack.skip_images),
    FIELD(GL_PACK_ALIGNMENT, pack.alignment),
    FIELD(GL_PACK_COMPRESSED_BLOCK_WIDTH, pack.block_width),
    FIELD(GL_PACK_COMPRESSED_BLOCK_HEIGHT, pack.block_height),
    FIELD(GL_PACK_COMPRESSED_BLOCK_DEPTH, pack.block_depth),
    FIELD(GL_PACK_COMPRESSED_BLOCK_SIZE, pack.block_size),
    FIELD(GL_UNPACK_SWAP_BYTES, unpack.swap_bytes),
    FIELD(GL_UNPACK_LSB_FIRST, unpack.lsb_first),
    FIELD(GL_UNPACK_ROW_LENGTH, unpack.row_length),
    FIELD(GL_UNPACK_IMAGE_HEIGHT, unpack.image_height),
    FIELD(GL_UNPACK_SKIP_ROWS, unpack.skip_rows),
    FIELD(GL_UNPACK_SKIP_PIXELS, unpack.skip_pixels),
    FIELD(GL_UNPACK_SKIP_IMAGES, unpack.skip_images),
    FIELD(GL_UNPACK_ALIGNMENT, unpack.alignment),
    FIELD(GL_UNPACK_COMPRESSED_BLOCK_WIDTH, unpack.block_width),
    FIELD(GL_UNPACK_COMPRESSED_BLOCK_HEIGHT, unpack.block_height),
    FIELD(GL_UNPACK_COMPRESSED_BLOCK_DEPTH, unpack.block_depth),
    FIELD(GL_UNPACK_COMPRESSED_BLOCK_SIZE, unpack.block_size),

    /* Debug output */
    FIELD(GL_DEBUG_LOGGED_MESSAGES, debug.log_count),
    FIELD(GL_DEBUG_GROUP_STACK_DEPTH, debug.group_depth),
    COMPUTED(GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH),

    /* The context */
    COMPUTED(GL_MAJOR_VERSION),
    COMPUTED(GL_MINOR_VERSION),
    COMPUTED(GL_NUM_EXTENSIONS),
    COMPUTED(GL_TIMESTAMP),
    COMPUTED(GL_NUM_COMPRESSED_TEXTURE_FORMATS),
    COMPUTED(GL_COMPRESSED_TEXTURE_FORMATS),
    COMPUTED(GL_NUM_SHADING_LANGUAGE_VERSIONS),
    COMPUTED(GL_NUM_SPIR_V_EXTENSIONS),
    FIELD(GL_CONTEXT_FLAGS, flags),
    COMPUTED(GL_CONTEXT_ROBUST_ACCESS),
    FIELD(GL_RESET_NOTIFICATION_STRATEGY, reset_strategy),
    FIELD(GL_CONTEXT_RELEASE_BEHAVIOR, release_behaviour),
    COMPUTED(GL_CONTEXT_PROFILE_MASK),
    COMPUTED(GL_MAX_SERVER_WAIT_TIMEOUT),
};

static const StateEntry indexed_entries[] = {
    EACH_TARGET(GL_BLEND, blend, VALUE_BOOL, 1),
    EACH_TARGET(GL_COLOR_WRITEMASK, write_mask, VALUE_BITS, 4),
    EACH_BLEND(GL_BLEND_SRC, colour.source),
    EACH_BLEND(GL_BLEND_DST, colour.destination),
    EACH_BLEND(GL_BLEND_SRC_RGB, colour.source),
    EACH_BLEND(GL_BLEND_DST_RGB, colour.destination),
    EACH_BLEND(GL_BLEND_EQUATION_RGB, colour.equation),
    EACH_BLEND(GL_BLEND_SRC_ALPHA, alpha.source),
    EACH_BLEND(GL_BLEND_DST_ALPHA, alpha.destination),
    EACH_BLEND(GL_BLEND_EQUATION_ALPHA, alpha.equation),
    EACH(GL_VIEWPORT, STATE_CONTEXT, Context, fixed.viewports, ViewportBox, x, VALUE_FLOAT, 4),
    EACH(GL_SCISSOR_BOX, STATE_CONTEXT, Context, fixed.scissors, ScissorBox, x, VALUE_INT, 4),
    EACH(GL_DEPTH_RANGE, STATE_CONTEXT, Context, render.raster.viewports, Viewport, depth_near,
         VALUE_NORMALIZED, 2),
    {GL_SCISSOR_TEST, STATE_CONTEXT, VALUE_BOOL, 1, MAX_VIEWPORTS, sizeof(bool),
     .offset = offsetof(Context, fixed.scissor_tests)},
    EACH_BUFFER(GL_UNIFORM_BUFFER, STATE_CONTEXT, Context, buffers.uniform_blocks),
    EACH_BUFFER(GL_SHADER_STORAGE_BUFFER, STATE_CONTEXT, Context, buffers.storage_blocks),
    EACH_BUFFER(GL_ATOMIC_COUNTER_BUFFER, STATE_CONTEXT, Context, buffers.counter_buffers),
    EACH_BUFFER(GL_TRANSFORM_FEEDBACK_BUFFER, STATE_FEEDBACK, TransformFeedback, buffers),
    EACH_UNIT(GL_TEXTURE_BINDING_1D, textures[TARGET_1D]),
    EACH_UNIT(GL_TEXTURE_BINDING_2D, textures[TARGET_2D]),
    EACH_UNIT(GL_TEXTURE_BINDING_3D, textures[TARGET_3D]),
    EACH_UNIT(GL_TEXTURE_BINDING_CUBE_MAP, textures[TARGET_CUBE]),
    EACH_UNIT(GL_TEXTURE_BINDING_RECTANGLE, textures[TARGET_RECTANGLE]),
    EACH_UNIT(GL_TEXTURE_BINDING_1D_ARRAY, textures[TARGET_1D_ARRAY]),
    EACH_UNIT(GL_TEXTURE_BINDING_2D_ARRAY, textures[TARGET_2D_ARRAY]),
    EACH_UNIT(GL_TEXTURE_BINDING_CUBE_MAP_ARRAY, textures[TARGET_CUBE_ARRAY]),
    EACH_UNIT(GL_TEXTURE_BINDING_BUFFER, textures[TARGET_BUFFER]),
    EACH_UNIT(GL_TEXTURE_BINDING_2D_MULTISAMPLE, textures[TARGET_2D_MULTISAMPLE]),
    EACH_UNIT(GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY, textures[TARGET_2D_MULTISAMPLE_ARRAY]),
    EACH_UNIT(GL_SAMPLER_BINDING, sampler),
    EACH_IMAGE(GL_IMAGE_BINDING_NAME, texture, VALUE_OBJECT),
    EACH_IMAGE(GL_IMAGE_BINDING_LEVEL, level, VALUE_INT),
    EACH_IMAGE(GL_IMAGE_BINDING_LAYERED, layered, VALUE_BOOL),
    EACH_IMAGE(GL_IMAGE_BINDING_LAYER, layer, VALUE_INT),
    EACH_IMAGE(GL_IMAGE_BINDING_ACCESS, access, VALUE_UNSIGNED),
    EACH_IMAGE(GL_IMAGE_BINDING_FORMAT, format, VALUE_UNSIGNED),
    EACH_BINDING(GL_VERTEX_BINDING_BUFFER, buffer, VALUE_OBJECT),
    EACH_BINDING(GL_VERTEX_BINDING_OFFSET, offset, VALUE_INT64),
    EACH_BINDING(GL_VERTEX_BINDING_STRIDE, stride, VALUE_INT),
    EACH_BINDING(GL_VERTEX_BINDING_DIVISOR, divisor, VALUE_UNSIGNED),
    {GL_SAMPLE_MASK_VALUE, STATE_CONTEXT, VALUE_UNSIGNED, 1, .indices = 1,
     .offset = offsetof(Context, fixed.sample_mask_value)},
};

/* What OpenGL ES adds, or answers otherwise. */
static const StateEntry es_entries[] = {
    FIELDS(GL_PRIMITIVE_BOUNDING_BOX, fixed.bounding_box, VALUE_FLOAT, 8),
    LIMIT_PAIR(GL_MULTISAMPLE_LINE_WIDTH_RANGE, 1, RENDER_MAX_LINE_WIDTH),
    REAL_LIMIT(GL_MULTISAMPLE_LINE_WIDTH_GRANULARITY, SIZE_GRANULARITY),
    LIMIT(GL_LAYER_PROVOKING_VERTEX, GL_LAST_VERTEX_CONVENTION),
    LIMIT(GL_VIEWPORT_INDEX_PROVOKING_VERTEX, GL_LAST_VERTEX_CONVENTION),
    LIMIT(GL_NUM_SHADER_BINARY_FORMATS, 0),
    {GL_SHADER_BINARY_FORMATS, STATE_LIMIT, VALUE_INT, 0},
    LIMIT(GL_GPU_DISJOINT_EXT, GL_FALSE),
    {GL_TEXTURE_BUFFER_DATA_STORE_BINDING, STATE_ABSENT},
};

const StateEntry *state_entry_find(const StateEntry *table, size_t count, GLenum pname)
{
    for (size_t i = 0; i < count; i++)
        if (table[i].pname == pname)
            return &table[i];
    return NULL;
}

const StateEntry *state_table_find(const Context *ctx, GLenum pname)
{
    const StateEntry *entry = ctx->es ? state_entry_find(es_entries, COUNT(es_entries), pname) : NULL;
    if (!entry)
        entry = state_entry_find(entries, COUNT(entries), pname);
    if (entry)
        return entry->source == STATE_ABSENT ? NULL : entry;
    entry = state_entry_find(indexed_entries, COUNT(indexed_entries), pname);
    return entry && entry->source == STATE_TEXTURE_UNIT ? entry : limit_table_find(pname, false);
}

const StateEntry *state_table_find_indexed(GLenum pname)
{
    const StateEntry *entry = state_entry_find(indexed_entries, COUNT(indexed_entries), pname);
    return entry ? entry : limit_table_find(pname, true);
}
