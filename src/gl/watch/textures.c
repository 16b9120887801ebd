/* Explains incomplete textures. One that has images was meant to be used, so it is a mistake at once. An
 * empty one is what shaders with optional maps are given, so it is a mistake only if the colours depend on
 * it. */
#include "gl/watch/watcher.h"

#include "gl/legacy/state.h"
#include "gl/texture_object.h"

static bool has_images(const Texture *texture)
{
    for (unsigned face = 0; face < texture_faces(texture); face++)
        for (unsigned level = 0; level < IMAGE_MAX_LEVELS; level++)
            if (texture->images[face][level].image)
                return true;
    return false;
}

static void describe_levels(Text *text, const Texture *texture, const SamplerState *sampling)
{
    static const char *const filters[] = {[FILTER_NEAREST] = "NEAREST", [FILTER_LINEAR] = "LINEAR"};
    unsigned base = texture->levels.base, count = 1;
    if (base > texture->parameters.max_level) {
        text_printf(text, "GL_TEXTURE_BASE_LEVEL is above GL_TEXTURE_MAX_LEVEL");
        return;
    }
    while (count < texture->levels.count && texture_is_consistent(texture, base, count + 1))
        count++;
    bool is_there = base + count < IMAGE_MAX_LEVELS && texture->images[0][base + count].image;
    text_printf(
        text,
        "GL_TEXTURE_MIN_FILTER is GL_%s_MIPMAP_%s, but mipmap level %u %s; call glGenerateMipmap, or set "
        "the filter to GL_LINEAR or GL_NEAREST",
        filters[sampling->min_filter], filters[sampling->mip_filter], base + count,
        is_there ? "has the wrong size or format" : "is missing");
}

/* Section 8.17 of OpenGL 4.6. */
static void describe_fault(Text *text, const TextureUnit *unit, const Texture *texture)
{
    const SamplerState *sampling = &texture_sampler_of(unit, texture)->state;
    unsigned base = texture->levels.base;
    if (texture->target == TARGET_BUFFER)
        text_printf(text, "it has no buffer, or an empty one");
    else if (!has_images(texture))
        text_printf(text, "it has no image");
    else if (base >= IMAGE_MAX_LEVELS || (texture->target != TARGET_CUBE && !texture->levels.base_complete))
        text_printf(text, "its base level, %u, has no image", base);
    else if (!texture->levels.base_complete)
        text_printf(text, "its six faces do not all have images of one size and format");
    else if (!texture_has_levels(texture, sampling))
        describe_levels(text, texture, sampling);
    else
        text_printf(text, "its format, %s, cannot be filtered; set both filters to GL_NEAREST",
                    enum_name(texture->images[0][base].format->name));
    if (unit->sampler)
        describe_object(text, "; its filters come from sampler", unit->sampler);
}

static void describe_binding(Text *text, const Context *ctx, unsigned index, TextureTarget target)
{
    const TextureUnit *unit = &ctx->textures.units[index];
    const Texture *texture = unit->textures[target];
    const char *target_name = enum_name(texture_target_info(target)->name);
    if (!object_name(texture) && !has_images(texture)) {
        text_printf(text, "unit %u, where no texture is bound to %s", index, target_name);
        return;
    }
    text_printf(text, "unit %u, where %s is ", index, target_name);
    describe_object(text, "texture", texture);
    text_printf(text, ", which is incomplete: ");
    describe_fault(text, unit, texture);
}

static void describe_sampler(Text *text, const LinkedProgram *linked, unsigned index)
{
    ARRAY_EACH (location, linked->locations) {
        if (location->type && location->word == linked->textures[index].word) {
            text_printf(text, "%s %s", location->type->name, location->resource->name);
            return;
        }
    }
    text_printf(text, "a %s", linked->textures[index].type->name);
}

static Format format_for(const Type *sampler)
{
    return sampler->shadow                 ? FORMAT_DEPTH16
           : sampler->sampled == TYPE_INT  ? FORMAT_RGBA8I
           : sampler->sampled == TYPE_UINT ? FORMAT_RGBA8UI
                                           : FORMAT_RGBA8;
}

static void examine_sampler(Context *ctx, const Draw *draw, const Executable *executable, unsigned index)
{
    ProgramTexture used = executable->textures[index];
    const Texture *texture = ctx->textures.units[used.unit].textures[used.target];
    Report report = {report_key(ctx, CAUSE_TEXTURE, index)};
    if (report_is_stale(ctx, report.key))
        return;
    if (!has_images(texture) &&
        !(draw && report_is_worth_probing(ctx, report.key) &&
          probe_needs_texture(ctx->watcher->probe, &ctx->render, draw, index, used.target,
                              format_for(executable->linked->textures[index].type))))
        return;
    describe_work(&report.text, ctx, draw);
    text_printf(&report.text, " reads black from ");
    describe_sampler(&report.text, executable->linked, index);
    text_printf(&report.text, ". It names ");
    describe_binding(&report.text, ctx, used.unit, used.target);
    report_give(ctx, &report);
}

static void examine_fixed_unit(Context *ctx, const Draw *draw, unsigned index)
{
    TextureTarget target = legacy_unit_target(&ctx->legacy->units[index]);
    if (target == TARGET_COUNT || texture_sampled(ctx, index, target).base_format)
        return;
    const Texture *texture = ctx->textures.units[index].textures[target];
    Report report = {report_key(ctx, CAUSE_TEXTURE, (uint64_t)object_name(texture) << 32 | index)};
    if (!has_images(texture) || report_is_stale(ctx, report.key))
        return;
    describe_work(&report.text, ctx, draw);
    text_printf(&report.text, " is not textured by ");
    describe_binding(&report.text, ctx, index, target);
    report_give(ctx, &report);
}

void textures_examine(Context *ctx, const Draw *draw)
{
    const Executable *executable = ctx->programs.executable;
    for (unsigned i = 0; executable && i < executable->linked->texture_count; i++)
        if (!ctx->render.textures[i].storage && !ctx->render.textures[i].is_image)
            examine_sampler(ctx, draw, executable, i);
    if (draw && ctx->legacy && !program_executable(ctx, STAGE_FRAGMENT))
        for (unsigned i = 0; i < LEGACY_TEXTURE_UNITS; i++)
            examine_fixed_unit(ctx, draw, i);
}
