/* What glEnable and glDisable switch. */
#include "gl/context.h"
#include "gl/legacy/topics.h"

typedef struct Capability {
    GLenum name;
    unsigned offset;          /* of its bool in the context */
    unsigned parts;           /* that depend on it */
    unsigned indices, stride; /* of an indexed one: how many bools it has, and the bytes between them */
} Capability;

#define FLAG(member) offsetof(Context, member)

/* The clip distances are not here, as they are bits. */
static const Capability capabilities[] = {
    {GL_DEPTH_TEST, FLAG(render.fragment.depth_stencil.depth_test), PART_FRAGMENT},
    {GL_STENCIL_TEST, FLAG(render.fragment.depth_stencil.stencil_test), PART_FRAGMENT},
    {GL_BLEND, FLAG(render.fragment.colour.targets[0].blend), PART_FRAGMENT, MAX_COLOUR_TARGETS,
     sizeof(TargetMode)},
    {GL_SCISSOR_TEST, FLAG(fixed.scissor_tests), PART_RASTER, MAX_VIEWPORTS, sizeof(bool)},
    {GL_CULL_FACE, FLAG(fixed.cull), PART_RASTER},
    {GL_FRAMEBUFFER_SRGB, FLAG(fixed.framebuffer_srgb), PART_TARGETS},
    {GL_TEXTURE_CUBE_MAP_SEAMLESS, FLAG(fixed.seamless_cube_maps), PART_TEXTURES},
    {GL_PRIMITIVE_RESTART, FLAG(vertices.restart)},
    {GL_PRIMITIVE_RESTART_FIXED_INDEX, FLAG(vertices.fixed_restart)},
    {GL_RASTERIZER_DISCARD, FLAG(render.raster.discard), PART_RASTER},
    {GL_DEPTH_CLAMP, FLAG(render.raster.depth_clamp), PART_RASTER},
    {GL_PROGRAM_POINT_SIZE, FLAG(render.raster.program_point_size), PART_RASTER},
    {GL_LINE_SMOOTH, FLAG(render.raster.smooth_lines), PART_RASTER},
    {GL_POLYGON_SMOOTH, FLAG(render.raster.smooth_polygons), PART_RASTER},
    {GL_POLYGON_OFFSET_POINT, FLAG(render.raster.offset[POLYGON_POINT]), PART_RASTER},
    {GL_POLYGON_OFFSET_LINE, FLAG(render.raster.offset[POLYGON_LINE]), PART_RASTER},
    {GL_POLYGON_OFFSET_FILL, FLAG(render.raster.offset[POLYGON_FILL]), PART_RASTER},
    {GL_MULTISAMPLE, FLAG(render.raster.multisample), PART_RASTER},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, FLAG(render.fragment.colour.alpha_to_coverage), PART_FRAGMENT},
    {GL_SAMPLE_ALPHA_TO_ONE, FLAG(render.fragment.colour.alpha_to_one), PART_FRAGMENT},
    {GL_SAMPLE_COVERAGE, FLAG(fixed.sample_coverage), PART_FRAGMENT},
    {GL_SAMPLE_SHADING, FLAG(fixed.sample_shading), PART_RASTER},
    {GL_SAMPLE_MASK, FLAG(fixed.sample_mask), PART_FRAGMENT},
    {GL_COLOR_LOGIC_OP, FLAG(render.fragment.colour.logic), PART_FRAGMENT},
    {GL_DITHER, FLAG(fixed.dither)},
    {GL_BLEND_ADVANCED_COHERENT_KHR, FLAG(fixed.coherent_blending)},
    {GL_DEBUG_OUTPUT, FLAG(debug.output)},
    {GL_DEBUG_OUTPUT_SYNCHRONOUS, FLAG(debug.synchronous)},
};

static const Capability *find_capability(GLenum cap)
{
    for (size_t i = 0; i < COUNT(capabilities); i++)
        if (capabilities[i].name == cap)
            return &capabilities[i];
    return NULL;
}

/* 0 for any other enum. */
static unsigned clip_distance_bit(GLenum cap)
{
    return cap - GL_CLIP_DISTANCE0 < MAX_CLIP_DISTANCES ? 1U << (cap - GL_CLIP_DISTANCE0) : 0;
}

bool capability_get(const Context *ctx, GLenum cap, bool *enabled)
{
    const Capability *capability = find_capability(cap);
    if (capability)
        *enabled = *((const bool *)ctx + capability->offset);
    else if (clip_distance_bit(cap))
        *enabled = ctx->render.raster.clip_distances & clip_distance_bit(cap);
    else
        return ctx->compatibility && legacy_is_enabled(ctx, cap, enabled);
    return true;
}

static bool *flag_at(Context *ctx, const Capability *capability, size_t index)
{
    return (bool *)ctx + capability->offset + index * capability->stride;
}

static void set_flag(Context *ctx, const Capability *capability, unsigned index, bool enabled)
{
    bool *flag = flag_at(ctx, capability, index);
    if (*flag != enabled)
        ctx->dirty |= capability->parts;
    *flag = enabled;
}

static void set_capability(Context *ctx, GLenum cap, bool enabled)
{
    const Capability *capability = find_capability(cap);
    if (capability) {
        for (unsigned i = 0; i < MAX(capability->indices, 1); i++)
            set_flag(ctx, capability, i, enabled);
    } else if (clip_distance_bit(cap)) {
        unsigned bit = clip_distance_bit(cap), others = ctx->render.raster.clip_distances & ~bit;
        ctx->render.raster.clip_distances = (uint8_t)(enabled ? others | bit : others);
        ctx->dirty |= PART_RASTER;
    } else {
        REQUIRE(ctx->compatibility && legacy_enable(ctx, cap, enabled), GL_INVALID_ENUM,
                "cap %s is not a capability of this context", enum_name(cap));
    }
}

void gl_Enable(Context *ctx, GLenum cap)
{
    set_capability(ctx, cap, true);
}

void gl_Disable(Context *ctx, GLenum cap)
{
    set_capability(ctx, cap, false);
}

GLboolean gl_IsEnabled(Context *ctx, GLenum cap)
{
    bool enabled;
    REQUIRE_OR(GL_FALSE, capability_get(ctx, cap, &enabled), GL_INVALID_ENUM,
               "cap %s is not a capability of this context", enum_name(cap));
    return enabled;
}

static const Capability *require_indexed(Context *ctx, GLenum target, GLuint index)
{
    const Capability *capability = find_capability(target);
    REQUIRE_OR(NULL, capability && capability->indices, GL_INVALID_ENUM,
               "target is %s, not GL_BLEND or GL_SCISSOR_TEST", enum_name(target));
    REQUIRE_OR(NULL, index < capability->indices, GL_INVALID_VALUE, "index %u is past the %u of %s", index,
               capability->indices, enum_name(target));
    return capability;
}

void gl_Enablei(Context *ctx, GLenum target, GLuint index)
{
    const Capability *capability = require_indexed(ctx, target, index);
    if (capability)
        set_flag(ctx, capability, index, true);
}

void gl_Disablei(Context *ctx, GLenum target, GLuint index)
{
    const Capability *capability = require_indexed(ctx, target, index);
    if (capability)
        set_flag(ctx, capability, index, false);
}

GLboolean gl_IsEnabledi(Context *ctx, GLenum target, GLuint index)
{
    const Capability *capability = require_indexed(ctx, target, index);
    return capability && *flag_at(ctx, capability, index);
}
