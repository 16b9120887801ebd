/* Every AArch64 instruction that the back end can make reads back, in a disassembler, as its row's text. */
#include <capstone/capstone.h>
#include <ctype.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/text.h"
#include "jit/aarch64/encode.h"

#define TEXT(NAME, text, ...) [NEON_##NAME] = text,
static const char *const texts[NEON_OPCODE_COUNT] = {NEON_INSTRUCTIONS(TEXT)};

static const char *const conditions[] = {"eq", "ne", "hs", "lo", "mi", "pl", "vs",
                                         "vc", "hi", "ls", "ge", "lt", "gt", "le"};

static csh disassembler;

/* Writes the numbers as 32 bits of hex, and leaves out an offset of 0. */
static void normalise(Text *to, const char *text)
{
    for (char *at = (char *)text; *at;) {
        if (!strncmp(at, ", #0]", 5))
            at += 4;
        else if ((*at == '#' || *at == '[') && (isdigit(at[1]) || at[1] == '-'))
            text_printf(to, "#%x", (uint32_t)strtoull(at + 1, &at, 0));
        else
            text_printf(to, "%c", *at++);
    }
}

static void fill_in(Text *to, NeonInstruction meant)
{
    const unsigned registers[] = {meant.d, meant.n, meant.m, meant.a};
    static const char fields[] = "DNMA";
    for (const char *at = texts[meant.opcode]; *at; at++) {
        if (strchr(fields, *at))
            text_printf(to, "%u", registers[strchr(fields, *at) - fields]);
        else if (*at == 'I')
            text_printf(to, "%d", meant.immediate);
        else if (*at == 'C' || *at == 'K')
            text_printf(to, "%s", conditions[*at == 'C' ? (unsigned)meant.immediate : meant.d]);
        else
            text_printf(to, "%c", *at);
    }
}

/* As if it lay at address 0, so that a jump's target is its distance. */
static void disassemble(Text *to, uint32_t word)
{
    cs_insn *read = NULL;
    if (cs_disasm(disassembler, (const uint8_t *)&word, sizeof word, 0, 1, &read) != 1)
        return;
    text_printf(to, "%s%s%s", read->mnemonic, *read->op_str ? " " : "", read->op_str);
    cs_free(read, 1);
}

static void check(NeonInstruction meant)
{
    Text expected = {0}, actual = {0}, normal[2] = {0};
    fill_in(&expected, meant);
    disassemble(&actual, neon_encode(meant));
    normalise(&normal[0], text_string(&expected));
    normalise(&normal[1], text_string(&actual));
    if (strcmp(text_string(&normal[0]), text_string(&normal[1])) != 0)
        fail_msg("%#x is \"%s\", not \"%s\"", neon_encode(meant), text_string(&actual),
                 text_string(&expected));
    text_free(&expected);
    text_free(&actual);
    text_free(&normal[0]);
    text_free(&normal[1]);
}

/* The registers differ, and general ones stay below 29: some others have other names. */
static unsigned field(NeonOpcode opcode, char letter, unsigned number)
{
    const char *at = strchr(texts[opcode], letter);
    if (letter == 'D' && strchr(texts[opcode], 'K'))
        return number % COUNT(conditions);
    return !at ? 0 : number % (at[-1] == 'w' || at[-1] == 'x' ? 29 : 32);
}

static void check_with(NeonOpcode opcode, unsigned turn, int32_t immediate)
{
    check((NeonInstruction){opcode, field(opcode, 'D', turn), field(opcode, 'N', turn + 7),
                            field(opcode, 'M', turn + 12), field(opcode, 'A', turn + 20), immediate});
}

static void every_instruction_reads_back(void **state)
{
    (void)state;
    for (NeonOpcode opcode = 1; opcode < NEON_OPCODE_COUNT; opcode++) {
        unsigned checked = 0;
        for (int32_t immediate = -300; immediate <= 300; immediate++) {
            for (unsigned turn = 0; turn < (checked ? 1 : 32) && neon_fits(opcode, immediate); turn++)
                check_with(opcode, turn + checked, immediate);
            checked += neon_fits(opcode, immediate);
        }
        /* Each bit of the field, and both its ends. */
        for (unsigned power = 8; power < 31; power++) {
            for (int32_t less = 0; less <= 16; less++) {
                for (int32_t sign = -1; sign <= 1; sign += 2) {
                    if (neon_fits(opcode, sign * (1 << power) - less))
                        check_with(opcode, power, sign * (1 << power) - less);
                }
            }
        }
        assert_true(checked);
    }
}

static void every_bit_mask_is_found_and_no_other(void **state)
{
    (void)state;
    for (unsigned size = 2; size <= 32; size *= 2) {
        for (unsigned ones = 1; ones < size; ones++) {
            uint64_t runs = 0;
            for (unsigned at = 0; at < 64; at += size)
                runs |= ((UINT64_C(1) << ones) - 1) << at;
            for (unsigned turn = 0; turn < size; turn++) {
                assert_true(neon_fits(NEON_AND_IMMEDIATE, (int32_t)(runs >> turn)));
                check_with(NEON_AND_IMMEDIATE, turn, (int32_t)(runs >> turn));
            }
        }
    }
    static const uint32_t others[] = {0, UINT32_MAX, 5, 0x00ff00fe, 0x01010100, 0x49249249, 0x80000002};
    for (size_t i = 0; i < COUNT(others); i++)
        assert_false(neon_fits(NEON_AND_IMMEDIATE, (int32_t)others[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_reads_back),
        cmocka_unit_test(every_bit_mask_is_found_and_no_other),
    };
    if (cs_open(CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN, &disassembler) != CS_ERR_OK)
        return EXIT_FAILURE;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    cs_close(&disassembler);
    return failures;
}
