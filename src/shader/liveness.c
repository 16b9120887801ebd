/* Finds what a stage really uses, from the holes that survive once its unwanted outputs are gone.
 * Built-in outputs are always kept. */
#include "shader/linker.h"

typedef struct Scan {
    Linker *linker;
    LinkerStage *stage;
    bool has_unwanted_output;
} Scan;

static Symbol *symbol_of(const Scan *scan, const IrHole *hole)
{
    return &scan->stage->symbols.items[hole->details[0]];
}

static bool is_unwanted_output(const Scan *scan, const IrHole *hole)
{
    return hole->kind == MODULE_OUTPUT && scan->stage->kind != STAGE_FRAGMENT &&
           varying_slot(symbol_of(scan, hole), hole->details[1]) < 0;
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

static void mark_input(const Scan *scan, const Symbol *symbol, uint32_t word)
{
    if (symbol->slots) {
        varying_check_size(scan->linker, symbol);
        symbol->slots[word] = SLOT_WANTED;
    } else if (symbol->variable->builtin && scan->stage != scan->linker->stages) {
        int slot = varying_slot(symbol, word);
        if (slot >= 0)
            slots_add(&scan->stage[-1].wanted, (unsigned)slot);
    }
}

static void mark_uniform(const Scan *scan, Uniform *uniform, const IrHole *hole)
{
    uniform->live_stages |= 1U << scan->stage->kind;
    if (hole->kind != MODULE_BLOCK)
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
    else if (hole->kind == MODULE_INPUT)
        mark_input(scan, symbol, hole->details[1]);
    else if (scan->stage->kind != STAGE_FRAGMENT)
        slots_add(&scan->stage->written, (unsigned)varying_slot(symbol, hole->details[1]));
}

void liveness_find(Linker *linker, LinkerStage *stage)
{
    ShaderModule *module = stage->module;
    Scan scan = {linker, stage};
    ir_visit_holes(module->body, find_unwanted_output, &scan);
    if (scan.has_unwanted_output) {
        IrFunction *pruned =
            rewrite_finish(linker, ir_begin(&linker->ir_arena), module->body, copy_unless_unwanted, &scan);
        ir_function_free(module->body);
        module->body = pruned;
    }
    ir_visit_holes(module->body, mark_hole, &scan);
}
