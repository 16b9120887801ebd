/* A malformed SPIR-V module gets an error and a log, whatever is wrong with it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>
#include <spirv/unified1/spirv.h>

#include "ir/function.h"
#include "spirv/spirv.h"
#include "spirv_files.h"

static File file;

/* A module that is accepted must be valid IR, and one that is not must be explained. */
static SpirvResult translate(StageKind kind, const char *entry_point, const char *reason)
{
    Text log = {0};
    ShaderModule *module;
    SpirvResult result =
        spirv_translate(&(SpirvSource){file.words, file.size, kind, entry_point}, &log, &module);
    if (result == SPIRV_OK) {
        Arena arena = {0};
        IrValue at;
        const char *fault = ir_validate(&arena, module->body, &at);
        assert_string_equal(fault ? fault : "", "");
        arena_free(&arena);
    } else {
        assert_null(module);
        assert_non_null(strstr(text_string(&log), "error: "));
    }
    if (reason && (!strstr(text_string(&log), reason) || !*reason != (result == SPIRV_OK)))
        fail_msg("expected \"%s\", but the log is \"%s\"", reason, text_string(&log));
    shader_module_free(module);
    text_free(&log);
    return result;
}

static void mutated_modules_are_refused_or_give_valid_code(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        StageKind kind;
    } shaders[] = {
        {"arithmetic.comp", STAGE_COMPUTE}, {"flow.comp", STAGE_COMPUTE},
        {"memory.comp", STAGE_COMPUTE},     {"specialised.comp", STAGE_COMPUTE},
        {"textures.comp", STAGE_COMPUTE},   {"stages.vert", STAGE_VERTEX},
        {"stages.tesc", STAGE_CONTROL},     {"stages.tese", STAGE_EVALUATION},
        {"stages.geom", STAGE_GEOMETRY},    {"stages.frag", STAGE_FRAGMENT},
    };
    enum { MUTANTS = 500 };
    static File original;
    uint64_t seed = 1;
    for (size_t i = 0; i < 2 * COUNT(shaders); i++) {
        read_file(&file, SPIRV_MODULES, shaders[i / 2].name, i % 2 ? ".optimised.spv" : ".spv");
        translate(shaders[i / 2].kind, "main", "");
        original = file;
        unsigned accepted = 0;
        for (unsigned mutant = 0; mutant < MUTANTS; mutant++) {
            file = original;
            mutate(&file, &seed);
            accepted += translate(shaders[i / 2].kind, "main", NULL) == SPIRV_OK;
        }
        assert_in_range(accepted, MUTANTS / 50, MUTANTS * 3 / 4);
    }
}

static void the_entry_point_is_found_by_name_and_stage(void **state)
{
    (void)state;
    read_file(&file, SPIRV_MODULES, "unusual", ".spv");
    translate(STAGE_COMPUTE, "compute", "");
    translate(STAGE_VERTEX, "nothing", "");
    assert_int_equal(translate(STAGE_VERTEX, "compute", "another stage"), SPIRV_WRONG_STAGE);
    assert_int_equal(translate(STAGE_VERTEX, "main", "no entry point"), SPIRV_NO_ENTRY_POINT);
    for (size_t i = 0; i < file.size / sizeof *file.words; i++)
        file.words[i] = __builtin_bswap32(file.words[i]);
    translate(STAGE_COMPUTE, "compute", "");
    file.size--;
    translate(STAGE_COMPUTE, "compute", "not a SPIR-V module");
}

/* ---- Modules that are written here ---- */

enum { VOID = 1, FUNCTION, BOOL, TRUE, MAIN, FIRST_FREE, BOUND = 10000 };

static void put(const uint32_t *words, size_t count)
{
    uint32_t *end = file.words + file.size / sizeof *words;
    file.size += count * sizeof *words;
    assert_true(file.size <= sizeof file.words);
    memcpy(end, words, count * sizeof *words);
    *end |= (uint32_t)count << SpvWordCountShift;
}

#define PUT(...) put((uint32_t[]){SpvOp##__VA_ARGS__}, COUNT(((uint32_t[]){SpvOp##__VA_ARGS__})))

static void begin_module(SpvCapability capability)
{
    file = (File){5 * sizeof(uint32_t), {SpvMagicNumber, 0x10000, 0, BOUND}};
    PUT(Capability, capability);
    PUT(MemoryModel, SpvAddressingModelLogical, SpvMemoryModelGLSL450);
    PUT(EntryPoint, SpvExecutionModelVertex, MAIN, 'm');
    PUT(TypeVoid, VOID);
    PUT(TypeFunction, FUNCTION, VOID);
    PUT(TypeBool, BOOL);
    PUT(ConstantTrue, BOOL, TRUE);
}

static void begin_function(uint32_t id)
{
    PUT(Function, VOID, id, 0, FUNCTION);
    PUT(Label, BOUND - id);
}

static void end_function(void)
{
    PUT(Return);
    PUT(FunctionEnd);
}

/* Each function calls the next `calls` times, and the last calls `last` if that is not 0. */
static void write_calls(uint32_t depth, uint32_t calls, uint32_t last)
{
    begin_module(SpvCapabilityShader);
    for (uint32_t id = MAIN; id < MAIN + depth; id++) {
        uint32_t callee = id + 1 < MAIN + depth ? id + 1 : last;
        begin_function(id);
        for (uint32_t call = 0; callee && call < calls; call++)
            PUT(FunctionCall, VOID, BOUND / 2 + id * calls + call, callee);
        end_function();
    }
}

static void calls_are_limited(void **state)
{
    (void)state;
    write_calls(100, 1, 0);
    translate(STAGE_VERTEX, "m", "");
    write_calls(3, 1, MAIN + 1);
    translate(STAGE_VERTEX, "m", "recursive");
    write_calls(1000, 1, 0);
    translate(STAGE_VERTEX, "m", "nested more than");
    write_calls(60, 2, 0);
    translate(STAGE_VERTEX, "m", "too large");
}

static void write_selections(uint32_t depth)
{
    begin_module(SpvCapabilityShader);
    begin_function(MAIN);
    for (uint32_t id = FIRST_FREE; id < FIRST_FREE + 2 * depth; id += 2) {
        PUT(SelectionMerge, id + 1, 0);
        PUT(BranchConditional, TRUE, id, id + 1);
        PUT(Label, id);
    }
    for (uint32_t id = FIRST_FREE + 2 * depth; id > FIRST_FREE; id -= 2) {
        PUT(Branch, id - 1);
        PUT(Label, id - 1);
    }
    end_function();
}

static void control_flow_is_structured_and_limited(void **state)
{
    (void)state;
    write_selections(200);
    translate(STAGE_VERTEX, "m", "");
    write_selections(1000);
    translate(STAGE_VERTEX, "m", "nested more than");

    begin_module(SpvCapabilityShader);
    begin_function(MAIN);
    PUT(Branch, BOUND - MAIN);
    PUT(FunctionEnd);
    translate(STAGE_VERTEX, "m", "not structured");
}

static void write_structs(uint32_t depth, bool doubles)
{
    begin_module(SpvCapabilityShader);
    PUT(TypeStruct, FIRST_FREE, BOOL);
    for (uint32_t id = FIRST_FREE; id < FIRST_FREE + depth; id++)
        PUT(TypeStruct, id + 1, id, doubles ? id : BOOL);
    begin_function(MAIN);
    end_function();
}

static void types_and_capabilities_are_limited(void **state)
{
    (void)state;
    write_structs(50, false);
    translate(STAGE_VERTEX, "m", "");
    write_structs(1000, false);
    translate(STAGE_VERTEX, "m", "nested more than");
    write_structs(50, true);
    translate(STAGE_VERTEX, "m", "words");
    begin_module(SpvCapabilityInt64);
    translate(STAGE_VERTEX, "m", "capability 11");
}

static void exits_do_not_each_carry_every_variable(void **state)
{
    (void)state;
    enum { EXITS = 48, WORDS = 4 * 48 };
    read_file(&file, SPIRV_MODULES, "exits.comp", ".spv");
    Text log = {0};
    ShaderModule *module;
    assert_int_equal(
        spirv_translate(&(SpirvSource){file.words, file.size, STAGE_COMPUTE, "main"}, &log, &module),
        SPIRV_OK);
    size_t carried = 0;
    for (IrValue at = 1; at < module->body->count; at++)
        if (module->body->instructions[at].opcode == IR_JUMP)
            carried += module->body->instructions[at].operand_count;
    assert_in_range(carried, 0, EXITS * WORDS / 10);
    shader_module_free(module);
    text_free(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_entry_point_is_found_by_name_and_stage),
        cmocka_unit_test(calls_are_limited),
        cmocka_unit_test(control_flow_is_structured_and_limited),
        cmocka_unit_test(types_and_capabilities_are_limited),
        cmocka_unit_test(exits_do_not_each_carry_every_variable),
        cmocka_unit_test(mutated_modules_are_refused_or_give_valid_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
