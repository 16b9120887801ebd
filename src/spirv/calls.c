/* Inlines functions. There is no recursion, so each id needs only one binding at a time. */
#include "spirv/translator.h"

enum { FIRST_ARGUMENT = 4 };

static Function *find_function(Translator *t, uint32_t id)
{
    Function *function = spirv_entity(t, id)->function;
    SPIRV_REQUIRE(t, function && function->entry, "%%%u is not a function with a body", id);
    SPIRV_REQUIRE(t, !function->is_running, "the function %%%u is recursive", id);
    return function;
}

/* A parameter is its argument, whose type each use checks. */
static void bind_parameters(Translator *t, const Function *function, const uint32_t *call)
{
    uint32_t index = FIRST_ARGUMENT, end = call ? spirv_length(call) : index;
    for (const uint32_t *next = function->definition; next < function->entry->first;
         next += spirv_length(next)) {
        spirv_spend(t, 1);
        if (spirv_opcode(next) != SpvOpFunctionParameter)
            continue;
        SPIRV_REQUIRE(t, index < end, "the function has more parameters than it is given arguments");
        t->instruction = call;
        const Value *argument = spirv_value(t, index++);
        t->instruction = next;
        spirv_bind(t, *argument);
    }
    SPIRV_REQUIRE(t, index == end, "the function has fewer parameters than it is given arguments");
}

static const Frame *inline_function(Translator *t, Function *function, const uint32_t *call)
{
    Frame *caller = t->now.frame, *frame = ARENA_NEW(&t->arena, Frame);
    t->instruction = function->definition;
    frame->result_type = spirv_type(t, 1);
    frame->result = spirv_new_variables(t, frame->result_type);
    frame->visit = ++t->visits;
    frame->end = ir_block(t->b);
    Exits exits = exits_begin(&t->now.stores, frame->end);
    if (!caller)
        t->now.discard_exit = frame->end;
    spirv_open_scope(t);
    frame->scope = t->now.scope;
    t->now.frame = frame;

    function->is_running = true;
    bind_parameters(t, function, call);
    spirv_emit_body(t, function->entry);
    function->is_running = false;

    t->now.frame = caller;
    spirv_close_scope(t);
    exits_end(t->b, &t->now.stores, exits);
    ir_end_block(t->b);
    return frame;
}

void spirv_run_call(Translator *t)
{
    const uint32_t *call = t->instruction;
    const Frame *frame = inline_function(t, find_function(t, spirv_word(t, 3)), call);
    t->instruction = call;
    spirv_define(t, spirv_get_variables(t, frame->result_type, frame->result),
                 frame->result_type->type->words);
}

void spirv_run_entry_point(Translator *t)
{
    t->instruction = NULL;
    inline_function(t, find_function(t, t->entry_point), NULL);
    t->instruction = NULL;
}
