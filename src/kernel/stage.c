#include "kernel/stage.h"

#include <stdlib.h>

#include "kernel/image.h"

static void note_texture(Stage *stage, uint32_t index)
{
    if (!memchr(stage->textures, (int)index, stage->texture_count))
        stage->textures[stage->texture_count++] = (uint8_t)index;
}

static void note_hole(const IrHole *hole, void *user)
{
    Stage *stage = user;
    uint32_t detail = hole->details[0];
    switch (hole->kind) {
    case HOLE_INPUT:
    case HOLE_INPUT_AT:
        slots_add(&stage->inputs, detail);
        stage->attributes |= (uint64_t)(stage->kind == STAGE_VERTEX) << detail / 4;
        stage->interpolation[detail] = (uint8_t)hole->details[1];
        break;
    case HOLE_OUTPUT:
    case HOLE_READ_OUTPUT:
        slots_add(&stage->outputs, detail);
        break;
    case HOLE_SYSTEM:
        stage->system_values |= UINT64_C(1) << detail;
        break;
    case HOLE_TEXTURE:
        note_texture(stage, detail);
        stage->filtered_lookups += texture_operation_filters(hole->details[1]);
        stage->uses_quads |= texture_operation_uses_quads(hole->details[1]);
        break;
    case HOLE_IMAGE:
        note_texture(stage, detail);
        stage->writes_memory |= hole->details[1] == IMAGE_STORE || hole->details[1] == IMAGE_ATOMIC;
        break;
    case HOLE_STORE:
    case HOLE_ATOMIC:
        stage->writes_memory = true;
        break;
    case HOLE_EMIT_VERTEX:
        stage->streams |= 1U << detail;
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
    *stage = (Stage){.serial = ++stages_created, .kind = kind, .layout = *layout, .body = body};
    stage->uses_quads = ir_uses_quads(body);
    ir_visit_holes(body, note_hole, stage);
    return stage;
}

void stage_free(Stage *stage)
{
    if (stage) {
        ir_function_free(stage->body);
        free(stage);
    }
}
