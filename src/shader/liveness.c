/* Finds what a stage really uses, from the holes that survive once its unwanted outputs are gone. Built-in
 * outputs are always kept, and so are those that the stage reads back or that another program may read. */
#include "shader/linker.h"

typedef struct Scan {
    Linker *linker;
    LinkerStage *stage;
    bool keeps_outputs, has_unwanted_output;
} Scan;

static Symbol *symbol_of(const Scan *scan, const IrHole *hole)
{
    return &scan->stage->symbols.items[hole->details[0]];
}

static void want_kept_output(const IrHole *hole, void *user)
{
    const Scan *scan = user;
    if (hole->kind == MODULE_READ_OUTPUT || (hole->kind == MODULE_OUTPUT && scan->keeps_outputs))
        slots_want(scan->linker, scan->stage, symbol_of(scan, hole), hole->details[1]);
}

static bool is_unwanted_output(const Scan *scan, const IrHole *hole)
{
    return hole->kind == MODULE_OUTPUT && slots_find(symbol_of(scan, hole), hole->details[1]) < 0;
}

static void find_unwanted_output(const IrHole *hole, void *user)
{
    Scan *scan = user;
    scan->has_unwanted_output |= is_unwanted_output(scan, hole);
}

static void copy_unless_unwanted(IrBuilder *b, const IrHole *hole, IrValue *results, void *user)
{
    if (!is_unwanted_output(user, hole))
        ir_hole(b, hole, results);
}

static void remove_unwanted_outputs(Scan *scan)
{
    Linker *linker = scan->linker;
    ShaderModule *module = scan->stage->module;
    scan->keeps_outputs =
        linker->request->is_separable && scan->stage == &linker->stages[linker->stage_count - 1];
    if (scan->keeps_outputs || scan->stage->kind == STAGE_CONTROL)
        ir_visit_holes(module->body, want_kept_output, scan);
    ir_visit_holes(module->body, find_unwanted_output, scan);
    if (!scan->has_unwanted_output)
        return;
    IrFunction *pruned =
        rewrite_finish(linker, ir_begin(&linker->ir_arena), module->body, copy_unless_unwanted, scan);
    ir_function_free(module->body);
    module->body = pruned;
}

static void mark_input(const Scan *scan, const Symbol *symbol, uint32_t word)
{
    if (symbol->slots) {
        slots_check_size(scan->linker, symbol);
        *symbol->slots[word] = SLOT_WANTED;
    } else if (symbol->variable->builtin && scan->stage != scan->linker->stages) {
        int slot = slots_find(symbol, word);
        /* Without a control stage, the tessellation levels come from the API. */
        if (slot >= 0 && slot < SLOT_PATCH)
            scan->stage[-1].wanted[slot] = true;
    }
}

static void mark_uniform(const Scan *scan, Uniform *uniform, const IrHole *hole)
{
    uniform->live_stages |= 1U << scan->stage->kind;
    if (uniform->variable.is_block)
        uniform->live_elements[scan->stage->kind] |= 1U << hole->details[2] % 32;
    else
        uniform->last_live_word =
            MAX(uniform->last_live_word, hole->details[hole->kind == MODULE_UNIFORM ? 2 : 1]);
}

static void mark_hole(const IrHole *hole, void *user)
{
    const Scan *scan = user;
    if (hole->kind < HOLE_KIND_COUNT)
        return;
    Symbol *symbol = symbol_of(scan, hole);
    symbol->live = true;
    if (symbol->uniform)
        mark_uniform(scan, symbol->uniform, hole);
    else if (symbol->variable->mode == VARIABLE_INPUT)
        mark_input(scan, symbol, hole->details[1]);
    else if (hole->kind == MODULE_OUTPUT && scan->stage->kind != STAGE_FRAGMENT)
        scan->stage->written[slots_find(symbol, hole->details[1])] = true;
}

void liveness_find(Linker *linker, LinkerStage *stage)
{
    Scan scan = {linker, stage};
    if (stage->kind < STAGE_FRAGMENT)
        remove_unwanted_outputs(&scan);
    ir_visit_holes(stage->module->body, mark_hole, &scan);
}
