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
    /* Their scratch memory follows this code's own. */
    uint32_t routine_count;
    Code *routines[];
};

/* What is made in the arena, before anything that an escape would leak. */
typedef struct Translation {
    IrFunction *function; /* NULL if it is invalid */
    MachineCode machine;
} Translation;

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

static Translation translate(IrBuilder *b, Backend backend, const char *name)
{
    Arena *arena = ir_arena(b);
    IrFunction *function = ir_compact(b);
    if (!inspect(arena, function, name, "as built"))
        return (Translation){0};
    function = ir_lower(arena, function);
    if (!inspect(arena, function, name, "lowered"))
        return (Translation){0};
    bool is_compiled = backend != BACKEND_INTERPRETER && function->lanes <= code_lanes(backend);
    MachineCode machine = is_compiled ? machine_code_compile(arena, function, NULL) : (MachineCode){0};
    if (machine.size && (settings()->debug & DEBUG_CODE))
        dump_machine_code(arena, function, name);
    return (Translation){function, machine};
}

static Code *install(Translation translation, uint32_t routine_count, const char *name)
{
    const IrFunction *function = translation.function;
    MachineCode machine = translation.machine;
    Code *code = function ? malloc(sizeof *code + routine_count * sizeof(Code *)) : NULL;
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

Code *code_compile(IrBuilder *b, Backend backend, const char *name)
{
    Translation own = translate(b, backend, name);
    Translation *routines = ARENA_ARRAY(ir_arena(b), Translation, b->routines.count);
    for (uint32_t i = 0; i < b->routines.count; i++)
        routines[i] = translate(b->routines.items[i], backend, "routine");

    Code *code = install(own, b->routines.count, name);
    for (uint32_t i = 0; code && i < b->routines.count; i++) {
        code->routines[code->routine_count++] = install(routines[i], 0, "routine");
        if (!code->routines[i]) {
            code_release(code);
            return NULL;
        }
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
    for (uint32_t i = 0; i < code->routine_count; i++)
        code_release(code->routines[i]);
    ir_function_free(code->interpreted);
    free(code);
}

size_t code_size(const Code *code)
{
    size_t size = sizeof *code + (code->executable ? executable_footprint(code->size) : code->size);
    for (uint32_t i = 0; i < code->routine_count; i++)
        size += code_size(code->routines[i]);
    return size;
}

unsigned code_width(const Code *code)
{
    return code->lanes;
}

/* Where the scratch memory of its routines begins. */
static size_t own_scratch_size(const Code *code)
{
    return ALIGN_UP(code->scratch_size, _Alignof(IrCall));
}

size_t code_scratch_size(const Code *code)
{
    size_t size = code->scratch_size;
    for (uint32_t i = 0; i < code->routine_count; i++)
        size = MAX(size, own_scratch_size(code) + code->routines[i]->scratch_size);
    return size;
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

/* Runs the routine of each call where the code stops, until it ends or reaches a barrier that is no call. */
static uint32_t run_with_calls(const Code *code, uint32_t stop, void *argument1, IrCall *call)
{
    for (;;) {
        call->routine = IR_NO_ROUTINE;
        stop = run_from(code, stop, call->argument, argument1, call);
        if (!stop || call->routine == IR_NO_ROUTINE)
            return stop;
        run_from(code->routines[call->routine], 0, call->argument, call,
                 (char *)call + own_scratch_size(code));
    }
}

uint32_t code_run(const Code *code, const void *argument0, void *argument1, void *scratch)
{
    if (!code->routine_count)
        return run_from(code, 0, argument0, argument1, scratch);
    ((IrCall *)scratch)->argument = argument0;
    return run_with_calls(code, 0, argument1, scratch);
}

uint32_t code_resume(const Code *code, uint32_t barrier, void *scratch)
{
    return code->routine_count ? run_with_calls(code, barrier, NULL, scratch)
                               : run_from(code, barrier, NULL, NULL, scratch);
}
