#include "jit/code.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/reference.h"
#include "ir/building.h"
#include "ir/interpreter.h"
#include "ir/lower.h"
#include "jit/executable.h"
#include "jit/machine_code.h"

struct Code {
    References references;
    size_t size, scratch_size;
    unsigned lanes;
    void *executable; /* or else */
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

static void dump_machine_code(Arena *arena, const IrFunction *function, const char *name)
{
    Text listing = {0};
    machine_code_compile(arena, function, &listing);
    log_line("%s, as machine code:\n%s", name, text_string(&listing));
    text_free(&listing);
}

unsigned code_lanes(Backend backend)
{
    return backend == BACKEND_WIDE ? IR_MAX_LANES : IR_LANES;
}

Code *code_compile(IrBuilder *b, Backend backend, const char *name)
{
    Arena *arena = ir_arena(b);
    IrFunction *function = ir_compact(b);
    if (!inspect(arena, function, name, "as built"))
        return NULL;
    function = ir_lower(arena, function);
    if (!inspect(arena, function, name, "lowered"))
        return NULL;
    bool is_compiled = backend != BACKEND_INTERPRETER && function->lanes <= code_lanes(backend);
    MachineCode machine = is_compiled ? machine_code_compile(arena, function, NULL) : (MachineCode){0};
    if (machine.size && (settings()->debug & DEBUG_CODE))
        dump_machine_code(arena, function, name);

    Code *code = malloc(sizeof *code);
    if (!code)
        return NULL;
    *code = (Code){1, machine.size, machine.scratch_size, function->lanes};
    code->executable = machine.size ? executable_create(machine.bytes, machine.size) : NULL;
    if (code->executable) {
        if (settings()->debug & DEBUG_PERF)
            executable_name(code->executable, code->size, name);
        return code;
    }
    code->size = ir_function_size(function);
    code->scratch_size = ir_interpreter_scratch_size(function);
    code->interpreted = ir_function_copy(function);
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
    if (code->executable)
        executable_free(code->executable, code->size);
    ir_function_free(code->interpreted);
    free(code);
}

size_t code_size(const Code *code)
{
    return sizeof *code + (code->executable ? executable_footprint(code->size) : code->size);
}

unsigned code_width(const Code *code)
{
    return code->lanes;
}

size_t code_scratch_size(const Code *code)
{
    return code->scratch_size;
}

/* Clang's check of function types would read the bytes before the entry. */
__attribute__((no_sanitize("undefined"))) static uint32_t
run_from(const Code *code, uint32_t start, const void *argument0, void *argument1, void *scratch)
{
    if (!code->executable)
        return ir_interpret(code->interpreted, start, argument0, argument1, scratch);
    executable_synchronise();
    return ((MachineEntry *)((char *)code->executable + start))(argument0, argument1, scratch);
}

uint32_t code_run(const Code *code, const void *argument0, void *argument1, void *scratch)
{
    return run_from(code, 0, argument0, argument1, scratch);
}

uint32_t code_resume(const Code *code, uint32_t barrier, void *scratch)
{
    return run_from(code, barrier, NULL, NULL, scratch);
}
