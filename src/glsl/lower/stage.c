/* Lowers a whole stage: its globals, main, and its outputs. */
#include "glsl/lower/lowering.h"

/* Each level takes about 150 bytes of stack. */
enum { MAX_DEPTH = 640 };

void lower_nest(Lowering *l)
{
    if (++l->depth > MAX_DEPTH)
        longjmp(*l->arena->escape, LOWER_ESCAPE_NESTING);
}

static void lower_output(Lowering *l, const Binding *binding)
{
    const Backing *backing = binding->place->backing;
    uint32_t words = binding->place->type->words;
    /* A word that nothing has touched is left out. In a geometry shader, a later turn of a loop might. */
    bool is_partial = backing->kind == BACKING_VARIABLES && l->kind != STAGE_GEOMETRY;
    const IrValue *values = is_partial ? NULL : place_load(l, binding->place);
    for (uint32_t word = 0; word < words; word++) {
        if (is_partial && !backing->variables[word].index)
            continue;
        IrHole hole = {MODULE_OUTPUT, {binding->index, word}, .has_effect = true, .operand_count = 1};
        hole.operands[0] = is_partial ? ir_get(l->b, backing->variables[word]) : values[word];
        ir_hole(l->b, &hole, NULL);
    }
}

void lower_outputs(Lowering *l, uint32_t stream)
{
    ARRAY_EACH (global, l->stage->globals)
        if ((*global)->variable->storage == STORAGE_OUT && (*global)->variable->writes &&
            (*global)->variable->declared.stream == stream)
            lower_output(l, *global);
}

/* An initialiser that is not constant can call a function that uses any global, so all come first. */
static void lower_globals(Lowering *l)
{
    ARRAY_EACH (global, l->stage->globals) {
        const Variable *variable = (*global)->variable;
        const Expression *initialiser = variable->initialiser;
        bool is_private = variable->storage <= STORAGE_CONST ||
                          (variable->storage == STORAGE_OUT && l->kind != STAGE_CONTROL);
        if (!is_private)
            (*global)->place = place_of_interface(l, *global);
        else if (initialiser && !initialiser->constant)
            (*global)->place = place_create(l, variable->declared.type, NULL, *global);
        else if (variable->is_used)
            place_declare(l, *global, initialiser ? initialiser->constant : NULL, NULL);
    }
    ARRAY_EACH (global, l->stage->globals) {
        const Expression *initialiser = (*global)->variable->initialiser;
        if (initialiser && !initialiser->constant) {
            l->frame->unit = (*global)->unit;
            l->frame->is_precise = (*global)->variable->is_precise;
            place_store(l, (*global)->place, lower_value(l, initialiser));
        }
    }
}

/* Only lowering can tell which indices fold. So when it meets a variable that would be better in an IrArray,
 * it marks the binding, and everything is lowered once more. */
IrBuilder *lower_stage(Arena *arena, LinkedStage *stage)
{
    for (bool is_first = true;; is_first = false) {
        Frame frame = {0};
        Lowering l = {ir_begin(arena),           arena, stage->kind, stage, &frame, .copies = 1,
                      .may_ask_arrays = is_first};
        lower_globals(&l);
        lower_function(&l, stage->main);
        if (stage->kind != STAGE_GEOMETRY && stage->kind != STAGE_CONTROL)
            lower_outputs(&l, 0);
        if (!l.stores.asks_for_array)
            return l.b;
        arena_reset(arena);
    }
}

bool lower_constant(IrBuilder *b, StageKind stage, const Expression *expression, uint32_t *bits)
{
    Lowering l = {b, ir_arena(b), stage};
    const IrValue *values = lower_value(&l, expression);
    for (uint32_t word = 0; word < expression->type->words; word++)
        if (!ir_is_constant(b, values[word], &bits[word]))
            return false;
    return true;
}
