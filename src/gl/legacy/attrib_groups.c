#include "gl/legacy/attrib_groups.h"

#include "gl/context.h"
#include "gl/legacy/state.h"

/* A member of the context or of its legacy state, or the same member of `count` items of an array. */
typedef struct SavedField {
    GLbitfield groups;
    uint32_t offset;
    uint16_t size, stride;
    uint8_t count;
    bool is_legacy;
    uint16_t dirties; /* StatePart bits, or LegacyChange bits */
} SavedField;

/* clang-format off */
#define MEMBER_SIZE(Owner, member) sizeof(((Owner *)0)->member)
#define EACH(Owner, groups, array, member, ...) \
    {groups, offsetof(Owner, array[0].member), MEMBER_SIZE(Owner, array[0].member), MEMBER_SIZE(Owner, array[0]), \
     COUNT(((Owner *)0)->array), __VA_ARGS__}
#define CORE(groups, member, parts) {groups, offsetof(Context, member), MEMBER_SIZE(Context, member), 0, 1, false, parts}
#define RASTER(groups, member) CORE(groups, member, PART_RASTER)
#define FRAGMENT(groups, member) CORE(groups, member, PART_FRAGMENT)
#define OLD(groups, member, changes) \
    {groups, offsetof(LegacyState, member), MEMBER_SIZE(LegacyState, member), 0, 1, true, CHANGED_KEY | (changes)}
#define OLD_ENABLE(member) OLD(GL_ENABLE_BIT, member, 0)
#define TARGETS(groups, member) EACH(Context, groups, render.fragment.colour.targets, member, false, PART_FRAGMENT)
#define OLD_ENABLES(array, member) EACH(LegacyState, GL_ENABLE_BIT, array, member, true, CHANGED_KEY)
/* clang-format on */

/* The last column of the state tables in chapter 23 of OpenGL 4.6. */
static const SavedField fields[] = {
    OLD(GL_ACCUM_BUFFER_BIT, clear_accum, 0),

    OLD(GL_COLOR_BUFFER_BIT, colour, CHANGED_EVERYTHING),
    TARGETS(GL_COLOR_BUFFER_BIT | GL_ENABLE_BIT, blend),
    TARGETS(GL_COLOR_BUFFER_BIT, write_mask),
    FRAGMENT(GL_COLOR_BUFFER_BIT, fixed.blends),
    FRAGMENT(GL_COLOR_BUFFER_BIT, render.fragment.blend_constant),
    FRAGMENT(GL_COLOR_BUFFER_BIT, fixed.logic_operation),
    FRAGMENT(GL_COLOR_BUFFER_BIT | GL_ENABLE_BIT, render.fragment.colour.logic),
    CORE(GL_COLOR_BUFFER_BIT | GL_ENABLE_BIT, fixed.framebuffer_srgb, PART_TARGETS),
    CORE(GL_COLOR_BUFFER_BIT | GL_ENABLE_BIT, fixed.dither, 0),
    CORE(GL_COLOR_BUFFER_BIT | GL_ENABLE_BIT, fixed.coherent_blending, 0),
    CORE(GL_COLOR_BUFFER_BIT | GL_ENABLE_BIT, framebuffers.read_clamp, 0),
    CORE(GL_COLOR_BUFFER_BIT, fixed.clear_colour, 0),

    CORE(GL_CURRENT_BIT, vertices.current, PART_ATTRIBUTES),
    CORE(GL_CURRENT_BIT, vertices.current_index, 0),
    OLD(GL_CURRENT_BIT, raster, 0),

    FRAGMENT(GL_DEPTH_BUFFER_BIT | GL_ENABLE_BIT, render.fragment.depth_stencil.depth_test),
    FRAGMENT(GL_DEPTH_BUFFER_BIT, render.fragment.depth_stencil.depth_write),
    FRAGMENT(GL_DEPTH_BUFFER_BIT, fixed.depth_function),
    CORE(GL_DEPTH_BUFFER_BIT, fixed.clear_depth, 0),

    /* The other groups save these with the structures that hold them. */
    OLD_ENABLE(colour.alpha_test),
    OLD_ENABLE(colour.index_logic_op),
    OLD(GL_ENABLE_BIT, colour.clamp_fragment_colour, CHANGED_EVERYTHING),
    OLD_ENABLE(fog.enabled),
    OLD_ENABLE(fog.colour_sum),
    OLD_ENABLE(lighting.enabled),
    OLD_ENABLE(lighting.colour_material),
    OLD_ENABLE(lighting.clamp_vertex_colour),
    OLD_ENABLES(lighting.lights, enabled),
    OLD_ENABLE(line_stipple.enabled),
    OLD_ENABLE(point.smooth),
    OLD_ENABLE(point.sprite),
    OLD_ENABLE(transform.normalize),
    OLD_ENABLE(transform.rescale_normal),
    OLD_ENABLES(units, enabled),
    OLD_ENABLES(units, texgen[0].enabled),
    OLD_ENABLES(units, texgen[1].enabled),
    OLD_ENABLES(units, texgen[2].enabled),
    OLD_ENABLES(units, texgen[3].enabled),
    OLD_ENABLE(lighting.program_two_sided),
    RASTER(GL_ENABLE_BIT, render.raster.program_point_size),

    OLD(GL_EVAL_BIT | GL_ENABLE_BIT, evaluators.enables, 0),
    OLD(GL_EVAL_BIT, evaluators.grids, 0),

    OLD(GL_FOG_BIT, fog, CHANGED_FOG),

    CORE(GL_HINT_BIT, fixed.hints, 0),

    OLD(GL_LIGHTING_BIT, lighting, CHANGED_LIGHTS | CHANGED_MATERIALS),
    RASTER(GL_LIGHTING_BIT, fixed.provoking_vertex),

    OLD(GL_LINE_BIT, line_stipple, CHANGED_STIPPLES),
    RASTER(GL_LINE_BIT, fixed.line_width),
    RASTER(GL_LINE_BIT | GL_ENABLE_BIT, render.raster.smooth_lines),

    CORE(GL_LIST_BIT, lists.base, 0),

    RASTER(GL_MULTISAMPLE_BIT | GL_ENABLE_BIT, render.raster.multisample),
    FRAGMENT(GL_MULTISAMPLE_BIT | GL_ENABLE_BIT, render.fragment.colour.alpha_to_coverage),
    FRAGMENT(GL_MULTISAMPLE_BIT | GL_ENABLE_BIT, render.fragment.colour.alpha_to_one),
    FRAGMENT(GL_MULTISAMPLE_BIT | GL_ENABLE_BIT, fixed.sample_coverage),
    FRAGMENT(GL_MULTISAMPLE_BIT, fixed.sample_coverage_value),
    FRAGMENT(GL_MULTISAMPLE_BIT, fixed.sample_coverage_invert),
    RASTER(GL_MULTISAMPLE_BIT | GL_ENABLE_BIT, fixed.sample_shading),
    RASTER(GL_MULTISAMPLE_BIT, fixed.min_sample_shading),

    OLD(GL_PIXEL_MODE_BIT, pixels.mode, 0),

    OLD(GL_POINT_BIT, point, CHANGED_POINTS),
    RASTER(GL_POINT_BIT, fixed.point_size),
    RASTER(GL_POINT_BIT, fixed.point_fade_threshold),
    RASTER(GL_POINT_BIT, fixed.point_origin),

    RASTER(GL_POLYGON_BIT | GL_ENABLE_BIT, fixed.cull),
    RASTER(GL_POLYGON_BIT | GL_ENABLE_BIT, render.raster.smooth_polygons),
    RASTER(GL_POLYGON_BIT | GL_ENABLE_BIT, render.raster.offset),
    OLD(GL_POLYGON_BIT | GL_ENABLE_BIT, polygon_stipple.enabled, 0),
    RASTER(GL_POLYGON_BIT, fixed.cull_face),
    RASTER(GL_POLYGON_BIT, fixed.front_face),
    RASTER(GL_POLYGON_BIT, fixed.polygon_mode),
    RASTER(GL_POLYGON_BIT, render.raster.offset_factor),
    RASTER(GL_POLYGON_BIT, render.raster.offset_units),
    RASTER(GL_POLYGON_BIT, render.raster.offset_clamp),
    OLD(GL_POLYGON_STIPPLE_BIT, polygon_stipple.rows, CHANGED_STIPPLES),

    RASTER(GL_SCISSOR_BIT | GL_ENABLE_BIT, fixed.scissor_tests),
    RASTER(GL_SCISSOR_BIT, fixed.scissors),

    FRAGMENT(GL_STENCIL_BUFFER_BIT | GL_ENABLE_BIT, render.fragment.depth_stencil.stencil_test),
    FRAGMENT(GL_STENCIL_BUFFER_BIT, fixed.stencil),
    CORE(GL_STENCIL_BUFFER_BIT, fixed.clear_stencil, 0),

    OLD(GL_TEXTURE_BIT, units, CHANGED_TEXGEN | CHANGED_ENVIRONMENTS),
    OLD(GL_TEXTURE_BIT, lod_biases, 0),
    CORE(GL_TEXTURE_BIT, textures.active_unit, 0),

    OLD(GL_TRANSFORM_BIT, transform, CHANGED_CLIP_PLANES),
    RASTER(GL_TRANSFORM_BIT | GL_ENABLE_BIT, render.raster.clip_distances),
    RASTER(GL_TRANSFORM_BIT | GL_ENABLE_BIT, render.raster.depth_clamp),
    RASTER(GL_TRANSFORM_BIT, fixed.clip_origin),
    RASTER(GL_TRANSFORM_BIT, fixed.clip_depth_mode),

    RASTER(GL_VIEWPORT_BIT, fixed.viewports),
    EACH(Context, GL_VIEWPORT_BIT, render.raster.viewports, depth_near, false, PART_RASTER),
    EACH(Context, GL_VIEWPORT_BIT, render.raster.viewports, depth_far, false, PART_RASTER),
};

static void *place(Context *ctx, const SavedField *field, unsigned item)
{
    return (field->is_legacy ? (char *)ctx->legacy : (char *)ctx) + field->offset + item * field->stride;
}

size_t attrib_groups_size(GLbitfield mask)
{
    size_t size = 0;
    for (size_t i = 0; i < COUNT(fields); i++)
        size += fields[i].groups & mask ? fields[i].size * fields[i].count : 0;
    return size;
}

void attrib_groups_save(Context *ctx, GLbitfield mask, uint8_t *bytes)
{
    for (const SavedField *field = fields; field < fields + COUNT(fields); field++)
        for (unsigned item = 0; field->groups & mask && item < field->count; item++)
            bytes = mempcpy(bytes, place(ctx, field, item), field->size);
}

void attrib_groups_restore(Context *ctx, GLbitfield mask, const uint8_t *bytes)
{
    /* This lies among the lighting state, but is in no group except the enables. */
    bool program_two_sided = ctx->legacy->lighting.program_two_sided;
    for (const SavedField *field = fields; field < fields + COUNT(fields); field++) {
        for (unsigned item = 0; field->groups & mask && item < field->count; item++) {
            if (memcmp(place(ctx, field, item), bytes, field->size) != 0)
                *(field->is_legacy ? &ctx->legacy->changes : &ctx->dirty) |= field->dirties;
            memcpy(place(ctx, field, item), bytes, field->size);
            bytes += field->size;
        }
    }
    if (!(mask & GL_ENABLE_BIT))
        ctx->legacy->lighting.program_two_sided = program_two_sided;
    if (mask & (GL_POINT_BIT | GL_ENABLE_BIT))
        ctx->dirty |= PART_RASTER;
    if (mask & GL_TEXTURE_BIT)
        ctx->dirty |= PART_TEXTURES;
}
