/* When recorded work runs, and clears. */
#include "render/renderer.h"

#include <stdlib.h>

#include "kernel/texel.h"
#include "render/tile_notes.h"

Renderer *render_create(Watchdog *watchdog)
{
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer)
        return NULL;
    renderer->watchdog = watchdog;
    renderer->stale = PART_ALL;
    return renderer;
}

void render_destroy(Renderer *renderer)
{
    if (!renderer)
        return;
    render_finish(renderer);
    pass_free(&renderer->pass);
    free(renderer);
}

bool render_finish(Renderer *renderer)
{
    return render_finish_with_mirror(renderer, NULL);
}

bool render_finish_with_mirror(Renderer *renderer, Mirror *mirror)
{
    bool is_complete = pass_is_empty(&renderer->pass) || pass_run(&renderer->pass, mirror);
    ARRAY_EACH (draw, renderer->pass.draws)
        if (draw_is_abandoned(draw))
            renderer->watchdog->has_fired = UINT32_MAX;
    pass_reset(&renderer->pass);
    renderer->draw.data.is_abandoned = NULL;
    renderer->stale = PART_ALL;
    renderer->indices = NULL;
    return is_complete;
}

void render_label_draws(Renderer *renderer, DrawLabel label)
{
    Pass *pass = &renderer->pass;
    const DrawLabel *last = pass->labels.count ? &pass->labels.items[pass->labels.count - 1] : NULL;
    if (pass->labels.count == pass->draws.count)
        return;
    if (last && strcmp(last->name, label.name) == 0 && strcmp(last->uses, label.uses) == 0)
        label = *last;
    else
        label = (DrawLabel){arena_string(&pass->arena, label.name, strlen(label.name)),
                            arena_string(&pass->arena, label.uses, strlen(label.uses))};
    while (label.name && label.uses && pass->labels.count < pass->draws.count &&
           ARRAY_PUSH(NULL, pass->labels, label))
        continue;
}

void render_name_pass(Renderer *renderer, const char *name)
{
    renderer->pass.name = arena_string(&renderer->pass.arena, name, strlen(name));
}

bool render_pass_has_name(const Renderer *renderer)
{
    return renderer->pass.name;
}

void mirror_fill(Mirror *mirror, const Surface *source)
{
    Pass pass = {0};
    pass_set_targets(&pass, &(RenderTargets){{*source},
                                             .width = source->level.width,
                                             .height = source->level.height,
                                             .layers = 1,
                                             .samples = source->samples});
    pass_run(&pass, mirror);
}

bool render_is_using(const Renderer *renderer, const Storage *storage)
{
    return pass_find_use(&renderer->pass, storage);
}

bool render_before_read(Renderer *renderer, const Storage *storage)
{
    const Use *use = pass_find_use(&renderer->pass, storage);
    return !(use && use->access & ACCESS_WRITE) || render_finish(renderer);
}

bool render_before_write(Renderer *renderer, Storage *storage)
{
    bool is_complete = !render_is_using(renderer, storage) || render_finish(renderer);
    tile_notes_disturb(storage);
    return is_complete;
}

bool renderer_prepare(Renderer *renderer, const RenderTargets *targets)
{
    Pass *pass = &renderer->pass;
    if (!pass_is_empty(pass) && pass_has_targets(pass, targets) && !pass_is_full(pass))
        return true;
    bool is_complete = render_finish(renderer);
    pass_set_targets(pass, targets);
    return is_complete;
}

bool renderer_use(Renderer *renderer, Storage *storage, Access access)
{
    if (!storage)
        return true;
    const Use *use = access == ACCESS_HOLD ? NULL : pass_find_use(&renderer->pass, storage);
    if (use && use->access == access)
        return true;
    renderer->has_conflict |= use && use->access != ACCESS_HOLD;
    return pass_use(&renderer->pass, storage, access);
}

bool renderer_use_targets(Renderer *renderer, unsigned written)
{
    for (unsigned i = 0; i < TILE_TARGETS; i++)
        if (!renderer_use(renderer, renderer->pass.targets[i].storage,
                          written >> i & 1 ? ACCESS_WRITE : ACCESS_HOLD))
            return false;
    return true;
}

static bool add_cleared_channels(ClearRecord *record, const Pass *pass, unsigned target, unsigned channels,
                                 const uint32_t values[4])
{
    if (!pass->targets[target].storage || !channels)
        return true;
    const PixelLayout *layout = format_layout(pass->targets[target].format);
    uint32_t words[4] = {0}, bits[4];
    texel_channel_bits(layout, channels, bits);
    if (!texel_pack_constant(layout, values, words))
        return false;
    for (unsigned i = 0; i < layout_words(layout); i++) {
        record->masks[target][i] |= bits[i];
        record->values[target][i] |= words[i] & bits[i];
    }
    return true;
}

static bool describe_clear(ClearRecord *record, const Pass *pass, const Clear *clear)
{
    bool is_packed = true;
    for (unsigned i = 0; i < MAX_COLOUR_TARGETS; i++)
        is_packed &=
            add_cleared_channels(record, pass, TILE_COLOUR + i, clear->colour_masks[i], clear->colour);
    /* A stored depth is never negative, not even as a zero. */
    float depth = clear->depth > 0 ? clear->depth : 0;
    is_packed &=
        add_cleared_channels(record, pass, TILE_DEPTH, (unsigned)clear->clears_depth << CHANNEL_DEPTH,
                             (uint32_t[4]){[CHANNEL_DEPTH] = float_bits(depth)});

    unsigned stencil_target = tile_stencil_target(&pass->format);
    if (pass->targets[stencil_target].storage) {
        unsigned shift = format_layout(pass->targets[stencil_target].format)->channels[CHANNEL_STENCIL].shift;
        record->masks[stencil_target][shift / 32] |= (uint32_t)clear->stencil_mask << shift % 32;
        record->values[stencil_target][shift / 32] |= (uint32_t)(clear->stencil & clear->stencil_mask)
                                                      << shift % 32;
    }
    return is_packed;
}

static bool record_clear(Renderer *renderer, const RenderTargets *targets, const Clear *clear)
{
    Pass *pass = &renderer->pass;
    Rectangle whole = {0, 0, (int32_t)targets->width, (int32_t)targets->height};
    ClearRecord record = {rectangle_intersect(clear->scissor, whole)};
    if (rectangle_is_empty(record.area))
        return true;

    bool is_complete = !pass->draws.count || render_finish(renderer);
    is_complete &= renderer_prepare(renderer, targets);
    renderer->stale = PART_ALL;

    if (!describe_clear(&record, pass, clear))
        return false;
    for (unsigned i = 0; i < TILE_TARGETS; i++)
        record.targets |= (unsigned)words_any(words_load(record.masks[i])) << i;
    return renderer_use_targets(renderer, record.targets) && ARRAY_PUSH(NULL, pass->clears, record) &&
           is_complete;
}

static Surface *surface_at(RenderTargets *targets, unsigned index)
{
    return index == TILE_DEPTH     ? &targets->depth
           : index == TILE_STENCIL ? &targets->stencil
                                   : &targets->colour[index - TILE_COLOUR];
}

bool render_clear(Renderer *renderer, const RenderTargets *targets, const Clear *clear)
{
    /* Draws reach only the layers that all targets have, but a clear goes on through the others. */
    RenderTargets rest = *targets;
    bool is_complete = true;
    while (rest.layers != UINT32_MAX) {
        is_complete &= record_clear(renderer, &rest, clear);
        uint32_t done = rest.layers;
        rest.layers = UINT32_MAX;
        for (unsigned i = 0; i < TILE_TARGETS; i++) {
            Surface *surface = surface_at(&rest, i);
            if (!surface->storage || surface->level.depth <= done) {
                surface->storage = NULL;
                continue;
            }
            surface->level.offset += done * surface->level.slice_stride;
            surface->level.depth -= done;
            rest.layers = MIN(rest.layers, surface->level.depth);
        }
    }
    return is_complete;
}
