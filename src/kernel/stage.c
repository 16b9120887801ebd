#include "kernel/stage.h"

#include <stdlib.h>

static void note_hole(const IrHole *hole, void *user)
{
    Stage *stage = user;
    uint32_t detail = hole->details[0];
    switch (hole->kind) {
    case HOLE_INPUT:
        slots_add(&stage->inputs, detail);
        stage->attributes |= (uint64_t)(stage->kind == STAGE_VERTEX) << detail / 4;
        stage->interpolation[detail] = (uint8_t)hole->details[1];
        break;
    case HOLE_OUTPUT:
        slots_add(&stage->outputs, detail);
        break;
    case HOLE_SYSTEM:
        stage->system_values |= 1U << detail;
        break;
    case HOLE_TEXTURE:
        if (!memchr(stage->textures, (int)detail, stage->texture_count))
            stage->textures[stage->texture_count++] = (uint8_t)detail;
        stage->uses_quads |= hole->details[1] == TEXTURE_SAMPLE;
        break;
    case HOLE_DISCARD:
        stage->discards = true;
        break;
    default:
        break;
    }
}

Stage *stage_create(StageKind kind, const StageLayout *layout, IrFunction *body)
{
    static _Atomic uint64_t stages_created;
    Stage *stage = malloc(sizeof *stage);
    if (!stage) {
        ir_function_free(body);
        return NULL;
    }
    *stage =
        (Stage){.references = 1, .serial = ++stages_created, .kind = kind, .layout = *layout, .body = body};
    stage->uses_quads = ir_uses_quads(body);
    ir_visit_holes(body, note_hole, stage);
    return stage;
}

Stage *stage_retain(Stage *stage)
{
    if (stage)
        reference_add(&stage->references);
    return stage;
}

void stage_release(Stage *stage)
{
    if (stage && reference_drop(&stage->references)) {
        ir_function_free(stage->body);
        free(stage);
    }
}
