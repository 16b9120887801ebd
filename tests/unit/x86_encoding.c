/* Zydis must read each instruction of the back end's table as the one meant, with every register and every
 * kind of address. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <Zydis/Zydis.h>
#include <cmocka.h>

#include "jit/x86_64/encode.h"

enum { TRIES = 600 };

static const int32_t numbers[] = {0,   1,   2,  31,   64,   127 * 16, 127 * 64,  128 * 64, -128 * 32,
                                  127, 128, -1, -128, -129, 4096,     INT32_MAX, INT32_MIN};

static const char *const condition_names[X86_ALWAYS] = {
    [X86_BELOW] = "b",      [X86_NOT_BELOW] = "nb",   [X86_EQUAL] = "z", [X86_NOT_EQUAL] = "nz",
    [X86_NOT_ABOVE] = "be", [X86_ABOVE] = "nbe",      [X86_LESS] = "l",  [X86_NOT_LESS] = "nl",
    [X86_GREATER] = "nle",  [X86_NOT_GREATER] = "le",
};

static uint64_t seed = 1;

static unsigned below(unsigned limit)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((seed >> 32) * limit >> 32);
}

static ZydisDisassembledInstruction read_back(const uint8_t *bytes, const uint8_t *end)
{
    ZydisDisassembledInstruction read;
    assert_true(
        ZYAN_SUCCESS(ZydisDisassembleIntel(ZYDIS_MACHINE_MODE_LONG_64, 0, bytes, end - bytes, &read)));
    assert_int_equal(read.info.length, end - bytes);
    return read;
}

static void check_mnemonic(const ZydisDisassembledInstruction *read, const char *stem, const char *condition)
{
    char name[32];
    snprintf(name, sizeof name, "%s%s", stem, condition);
    assert_string_equal(ZydisMnemonicGetString(read->info.mnemonic), name);
}

static X86Operand random_operand(char field, char size, bool is_wide)
{
    X86Operand operand = {size == 'k' ? 1 + below(7) : below(is_wide && x86_bytes(size, false) > 8 ? 32 : 16),
                          X86_NO_INDEX};
    if (field != 'A' && (field != 'M' || below(2)))
        return operand;
    operand = (X86Operand){below(16), X86_NO_INDEX, true, numbers[below(COUNT(numbers))]};
    unsigned index = below(24);
    if (index == X86_RSP)
        operand.reg = X86_RIP;
    else if (index < 16)
        operand.index = index;
    return operand;
}

static ZydisRegister named_register(char size, bool is_wide, unsigned number)
{
    static const ZydisRegister firsts[] = {
        [2] = ZYDIS_REGISTER_AX,    [4] = ZYDIS_REGISTER_EAX,   [8] = ZYDIS_REGISTER_RAX,
        [16] = ZYDIS_REGISTER_XMM0, [32] = ZYDIS_REGISTER_YMM0, [64] = ZYDIS_REGISTER_ZMM0};
    if (size == 'b')
        return number < 4 ? ZYDIS_REGISTER_AL + number : ZYDIS_REGISTER_SPL + number - 4;
    return (size == 'k' ? ZYDIS_REGISTER_K0 : firsts[x86_bytes(size, is_wide)]) + number;
}

static const char *wide_name(const char *mnemonic)
{
    static const char *const names[][2] = {
        {"vpand", "vpandd"},
        {"vpandn", "vpandnd"},
        {"vpor", "vpord"},
        {"vpxor", "vpxord"},
        {"vroundps", "vrndscaleps"},
        {"vroundpd", "vrndscalepd"},
        {"vinsertf128", "vinsertf32x4"},
        {"vextractf128", "vextractf32x4"},
    };
    for (size_t i = 0; i < COUNT(names); i++) {
        if (!strcmp(mnemonic, names[i][0]))
            return names[i][1];
    }
    return mnemonic;
}

/* Zydis shows k0 as an operand where an instruction has no mask. */
static void drop_absent_mask(ZydisDisassembledInstruction *read)
{
    if (read->operands[1].encoding == ZYDIS_OPERAND_ENCODING_MASK &&
        read->operands[1].reg.value == ZYDIS_REGISTER_K0)
        memmove(&read->operands[1], &read->operands[2],
                (--read->info.operand_count_visible - 1) * sizeof read->operands[0]);
}

static void check_operand(const X86Instruction *meant, unsigned index, const ZydisDecodedOperand *read)
{
    X86Operand operand = meant->operands[index];
    char size = x86_size(meant->opcode, index);
    if (x86_field(meant->opcode, index) == 'I') {
        uint32_t mask = size == 'b' ? UINT8_MAX : UINT32_MAX;
        assert_int_equal(read->type, ZYDIS_OPERAND_TYPE_IMMEDIATE);
        assert_int_equal(read->imm.value.u & mask, (uint32_t)meant->immediate & mask);
    } else if (!operand.is_memory) {
        assert_int_equal(read->type, ZYDIS_OPERAND_TYPE_REGISTER);
        assert_int_equal(read->reg.value, named_register(size, meant->is_wide, operand.reg));
    } else {
        bool has_index = operand.index != X86_NO_INDEX;
        assert_int_equal(read->type, ZYDIS_OPERAND_TYPE_MEMORY);
        assert_int_equal(read->mem.base, operand.reg == X86_RIP ? ZYDIS_REGISTER_RIP
                                                                : named_register('q', false, operand.reg));
        assert_int_equal(read->mem.index,
                         has_index ? named_register('q', false, operand.index) : ZYDIS_REGISTER_NONE);
        assert_int_equal(read->mem.scale, has_index);
        assert_int_equal(read->mem.disp.value, operand.displacement);
        assert_int_equal(read->size, 8 * x86_bytes(size, meant->is_wide));
    }
}

static void check_random_use(X86Opcode opcode)
{
    const X86Encoding *encoding = &x86_encodings[opcode];
    X86Instruction meant = {opcode, .immediate = numbers[below(COUNT(numbers))]};
    meant.is_wide = (encoding->flags & X86_WIDE) || (!(encoding->flags & X86_NARROW) && below(2));
    do
        meant.condition = below(X86_ALWAYS);
    while (!condition_names[meant.condition]);
    unsigned count = 0;
    for (; x86_field(opcode, count); count++)
        meant.operands[count] =
            random_operand(x86_field(opcode, count), x86_size(opcode, count), meant.is_wide);

    uint8_t bytes[X86_LONGEST];
    ZydisDisassembledInstruction read = read_back(bytes, x86_encode(bytes, &meant));
    drop_absent_mask(&read);
    assert_int_equal(read.info.avx.mask.mode == ZYDIS_MASK_MODE_ZEROING, !!(encoding->flags & X86_ZEROES));
    check_mnemonic(&read, meant.is_wide ? wide_name(encoding->mnemonic) : encoding->mnemonic,
                   encoding->flags & X86_CONDITIONAL ? condition_names[meant.condition] : "");
    assert_int_equal(read.info.operand_count_visible, count);
    assert_int_equal(read.info.raw.imm[0].size, 8 * x86_immediate_size(&meant));
    for (unsigned i = 0; i < count; i++)
        check_operand(&meant, i, &read.operands[i]);
    assert_int_equal(!!(read.info.attributes & ZYDIS_ATTRIB_HAS_LOCK),
                     opcode == X86_LOCK_XADD || opcode == X86_LOCK_CMPXCHG);
    if (encoding->flags & X86_TIED)
        assert_true(read.operands[0].actions & (ZYDIS_OPERAND_ACTION_READ | ZYDIS_OPERAND_ACTION_CONDWRITE));
    else if (!meant.operands[0].is_memory)
        assert_int_equal(read.operands[0].actions, encoding->flags & X86_NO_RESULT
                                                       ? ZYDIS_OPERAND_ACTION_READ
                                                       : ZYDIS_OPERAND_ACTION_WRITE);
}

static void table_reads_back(void **state)
{
    (void)state;
    for (X86Opcode opcode = X86_INVALID + 1; opcode < X86_OPCODE_COUNT; opcode++) {
        for (unsigned try = 0; try < TRIES; try++)
            check_random_use(opcode);
    }
}

static void jumps_read_back(void **state)
{
    (void)state;
    uint8_t bytes[X86_LONGEST];
    for (X86Condition condition = 0; condition <= X86_ALWAYS; condition++) {
        const char *name = condition == X86_ALWAYS ? "mp" : condition_names[condition];
        if (!name)
            continue;
        ZydisDisassembledInstruction read = read_back(bytes, x86_encode_jump(bytes, condition));
        check_mnemonic(&read, "j", name);
        assert_int_equal(read.info.raw.imm[0].offset, read.info.length - 4);
    }
}

static void frame_reads_back(void **state)
{
    (void)state;
    uint8_t bytes[X86_LONGEST];
    for (unsigned i = 0; i < 32; i++) {
        ZydisDisassembledInstruction read =
            read_back(bytes, (i % 2 ? x86_encode_pop : x86_encode_push)(bytes, i / 2));
        check_mnemonic(&read, i % 2 ? "pop" : "push", "");
        assert_int_equal(read.operands[0].reg.value, named_register('q', false, i / 2));
    }
    const uint8_t *end = x86_encode_return(bytes);
    assert_int_equal(read_back(bytes, end - 1).info.mnemonic, ZYDIS_MNEMONIC_VZEROUPPER);
    assert_int_equal(read_back(end - 1, end).info.mnemonic, ZYDIS_MNEMONIC_RET);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(table_reads_back),
        cmocka_unit_test(jumps_read_back),
        cmocka_unit_test(frame_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
