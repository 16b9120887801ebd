#include "jit/code.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/reference.h"
#include "ir/building.h"
#include "ir/interpreter.h"
#include "ir/lower.h"

struct Code {
    References references;
    size_t size, scratch_size;
    IrFunction *interpreted;
};

/* Finds what varies in the result of a pass, and does what the debug settings ask. */
static bool inspect(Arena *arena, IrFunction *function, const char *name, const char *stage)
{
    unsigned debug = settings()->debug;
    ir_find_varying(arena, function);
    IrValue at = 0;
    const char *problem = debug & DEBUG_VALIDATE ? ir_validate(arena, function, &at) : NULL;
    if (problem || (debug & DEBUG_IR)) {
        Text text = {0};
        ir_print(&text, function);
        log_line("%s, %s:\n%s", name, stage, text_string(&text));
        text_free(&text);
    }
    if (problem)
        log_line("%s, %s, is invalid at %u: %s", name, stage, at, problem);
    return !problem;
}

Code *code_compile(IrBuilder *b, Backend backend, const char *name)
{
    (void)backend;
    Arena *arena = ir_arena(b);
    IrFunction *function = ir_compact(b);
    if (!inspect(arena, function, name, "as built"))
        return NULL;
    function = ir_lower(arena, function);
    if (!inspect(arena, function, name, "lowered"))
        return NULL;

    Code *code = calloc(1, sizeof *code);
    if (!code)
        return NULL;
    code->references = 1;
    code->interpreted = ir_function_copy(function);
    code->size = ir_function_size(function);
    code->scratch_size = ir_interpreter_scratch_size(function);
    if (!code->interpreted) {
        free(code);
        return NULL;
    }
    return code;
}

Code *code_retain(Code *code)
{
    if (code)
        reference_add(&code->references);
    return code;
}

void code_release(Code *code)
{
    if (!code || !reference_drop(&code->references))
        return;
    ir_function_free(code->interpreted);
    free(code);
}

size_t code_size(const Code *code)
{
    return sizeof *code + code->size;
}

size_t code_scratch_size(const Code *code)
{
    return code->scratch_size;
}

void code_run(const Code *code, const void *argument0, void *argument1, void *scratch)
{
    ir_interpret(code->interpreted, argument0, argument1, scratch);
}
