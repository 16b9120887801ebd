/* The AArch64 instructions that the back end uses. All are in Armv8.0-A.
 *
 * A row is X(NAME, text, bits, immediate, flags). The text is what a disassembler prints, with a capital for
 * each field: D, N, M and A are the registers at bits 0, 5, 16 and 10, and I is the immediate. C is the
 * condition that the immediate names, and K the one that D names.
 */
#pragma once

enum {
    NEON_VECTOR = 1 << 0, /* D is a vector register */
    NEON_TIED = 1 << 1,   /* D is read as well as written */
    NEON_MODES = 1 << 2,  /* an access, whose next two rows are its other ways of addressing */
    NEON_UPDATES = NEON_VECTOR | NEON_TIED,
};

enum { NEON_UNSCALED = 1, NEON_INDEXED = 2 }; /* added to the opcode of such an access */

/* clang-format off */
#define NEON_ACCESS(X, NAME, start, end, data, bits, offset, flags) \
    X(NAME, #start "r" #end " " #data "D, [xN, #I]", bits, offset, NEON_MODES | (flags)) \
    X(NAME##_UNSCALED, #start "ur" #end " " #data "D, [xN, #I]", (bits) - 0x01000000, SIGNED_9, flags) \
    X(NAME##_INDEXED, #start "r" #end " " #data "D, [xN, wM, uxtw]", (bits) - 0x00dfb800, NONE, flags)

#define NEON_LOAD_AND_STORE(X, NAME, end, data, store, offset, flags) \
    NEON_ACCESS(X, LOAD_##NAME, ld, end, data, (store) | 0x400000, offset, flags) \
    NEON_ACCESS(X, STORE_##NAME, st, end, data, store, offset, flags)

#define NEON_LANE(X, NAME, size, store, lane) \
    X(LOAD_LANE_##NAME, "ld1 {vD." #size "}[I], [xN]", (store) | 0x400000, lane, NEON_UPDATES) \
    X(STORE_LANE_##NAME, "st1 {vD." #size "}[I], [xN]", store, lane, NEON_VECTOR)

/* All operands have the same shape. */
#define NEON_ONE(X, NAME, name, shape, bits) \
    X(NAME, #name " vD." #shape ", vN." #shape, bits, NONE, NEON_VECTOR)
#define NEON_TWO(X, NAME, name, shape, bits, flags) \
    X(NAME, #name " vD." #shape ", vN." #shape ", vM." #shape, bits, NONE, NEON_VECTOR | (flags))
#define NEON_SHIFT(X, NAME, name, shape, bits, count, flags) \
    X(NAME, #name " vD." #shape ", vN." #shape ", #I", bits, count, NEON_VECTOR | (flags))
#define NEON_WITH_ZERO(X, NAME, name, zero, bits) \
    X(NAME##_ZERO, #name " vD.4s, vN.4s, #" #zero, bits, NONE, NEON_VECTOR)

/* For floats and for doubles. */
#define NEON_REAL_ONE(X, NAME, name, bits) \
    NEON_ONE(X, NAME, name, 4s, bits) NEON_ONE(X, NAME##_64, name, 2d, (bits) | 0x400000)
#define NEON_REAL_TWO(X, NAME, name, bits, flags) \
    NEON_TWO(X, NAME, name, 4s, bits, flags) NEON_TWO(X, NAME##_64, name, 2d, (bits) | 0x400000, flags)

/* From the lower halves of the operands, and in the next row from the upper halves. */
#define NEON_WIDEN(X, NAME, name, wide, lower, upper, rest, bits) \
    X(NAME, #name " vD." #wide ", vN." #lower rest, bits, NONE, NEON_VECTOR) \
    X(NAME##_UPPER, #name "2 vD." #wide ", vN." #upper rest, (bits) | 0x40000000, NONE, NEON_VECTOR)
#define NEON_MULTIPLY_LONG(X, NAME, name, wide, lower, upper, bits) \
    X(NAME, #name " vD." #wide ", vN." #lower ", vM." #lower, bits, NONE, NEON_VECTOR) \
    X(NAME##_UPPER, #name "2 vD." #wide ", vN." #upper ", vM." #upper, (bits) | 0x40000000, NONE, NEON_VECTOR)

#define NEON_INSTRUCTIONS(X) \
    /* General registers */ \
    X(MOVZ, "movz wD, #I", 0x52800000, UNSIGNED_16, 0) \
    X(MOVN, "movn wD, #I", 0x12800000, UNSIGNED_16, 0) \
    X(MOVK_16, "movk xD, #I, lsl #16", 0xf2a00000, UNSIGNED_16, NEON_TIED) \
    X(MOVK_32, "movk xD, #I, lsl #32", 0xf2c00000, UNSIGNED_16, NEON_TIED) \
    X(MOVK_48, "movk xD, #I, lsl #48", 0xf2e00000, UNSIGNED_16, NEON_TIED) \
    X(ADD, "add wD, wN, wM", 0x0b000000, NONE, 0) \
    X(ADD_SHIFTED, "add wD, wN, wM, lsl #I", 0x0b000000, OPERAND_SHIFT, 0) \
    X(ADD_IMMEDIATE, "add wD, wN, #I", 0x11000000, UNSIGNED_12, 0) \
    X(SUB, "sub wD, wN, wM", 0x4b000000, NONE, 0) \
    X(SUB_IMMEDIATE, "sub wD, wN, #I", 0x51000000, UNSIGNED_12, 0) \
    X(ADD_64, "add xD, xN, xM", 0x8b000000, NONE, 0) \
    X(ADD_LOW_WORD, "add xD, xN, wM, uxtw", 0x8b204000, NONE, 0) \
    X(ADD_HIGH_WORD, "add xD, xN, xM, lsr #32", 0x8b408000, NONE, 0) \
    X(ADD_IMMEDIATE_64, "add xD, xN, #I", 0x91000000, UNSIGNED_12, 0) \
    X(SUB_IMMEDIATE_64, "sub xD, xN, #I", 0xd1000000, UNSIGNED_12, 0) \
    X(MUL, "mul wD, wN, wM", 0x1b007c00, NONE, 0) \
    X(MADD, "madd wD, wN, wM, wA", 0x1b000000, NONE, 0) \
    X(UMADDL, "umaddl xD, wN, wM, xA", 0x9ba00000, NONE, 0) \
    X(UDIV, "udiv wD, wN, wM", 0x1ac00800, NONE, 0) \
    X(SDIV, "sdiv wD, wN, wM", 0x1ac00c00, NONE, 0) \
    X(AND, "and wD, wN, wM", 0x0a000000, NONE, 0) \
    X(BIC, "bic wD, wN, wM", 0x0a200000, NONE, 0) \
    X(ORR, "orr wD, wN, wM", 0x2a000000, NONE, 0) \
    X(ORR_64, "orr xD, xN, xM", 0xaa000000, NONE, 0) \
    X(EOR, "eor wD, wN, wM", 0x4a000000, NONE, 0) \
    X(AND_IMMEDIATE, "and wD, wN, #I", 0x12000000, BIT_MASK, 0) \
    X(ORR_IMMEDIATE, "orr wD, wN, #I", 0x32000000, BIT_MASK, 0) \
    X(EOR_IMMEDIATE, "eor wD, wN, #I", 0x52000000, BIT_MASK, 0) \
    X(LSL, "lsl wD, wN, wM", 0x1ac02000, NONE, 0) \
    X(LSR, "lsr wD, wN, wM", 0x1ac02400, NONE, 0) \
    X(ASR, "asr wD, wN, wM", 0x1ac02800, NONE, 0) \
    X(LSL_IMMEDIATE, "lsl wD, wN, #I", 0x53000000, ROTATED_FIELD, 0) \
    X(LSR_IMMEDIATE, "lsr wD, wN, #I", 0x53007c00, SHIFT_32, 0) \
    X(ASR_IMMEDIATE, "asr wD, wN, #I", 0x13007c00, SHIFT_32, 0) \
    X(RBIT, "rbit wD, wN", 0x5ac00000, NONE, 0) \
    X(CLZ, "clz wD, wN", 0x5ac01000, NONE, 0) \
    X(CMP, "cmp wN, wM", 0x6b00001f, NONE, 0) \
    X(CMP_IMMEDIATE, "cmp wN, #I", 0x7100001f, UNSIGNED_12, 0) \
    X(CMN_IMMEDIATE, "cmn wN, #I", 0x3100001f, UNSIGNED_12, 0) \
    X(CMP_IMMEDIATE_64, "cmp xN, #I", 0xf100001f, UNSIGNED_12, 0) \
    X(CMN_IMMEDIATE_64, "cmn xN, #I", 0xb100001f, UNSIGNED_12, 0) \
    X(TST, "tst wN, wM", 0x6a00001f, NONE, 0) \
    X(TST_IMMEDIATE, "tst wN, #I", 0x7200001f, BIT_MASK, 0) \
    X(CSEL, "csel xD, xN, xM, C", 0x9a800000, CONDITION, 0) \
    X(CSET, "cset wD, C", 0x1a9f17e0, CONDITION, 0) \
    /* Control */ \
    X(B, "b #I", 0x14000000, FAR, 0) \
    X(B_IF, "b.K #I", 0x54000000, NEAR, 0) \
    X(CBZ, "cbz wD, #I", 0x34000000, NEAR, 0) \
    X(CBNZ, "cbnz wD, #I", 0x35000000, NEAR, 0) \
    X(CBZ_64, "cbz xD, #I", 0xb4000000, NEAR, 0) \
    X(CBNZ_64, "cbnz xD, #I", 0xb5000000, NEAR, 0) \
    X(RET, "ret", 0xd65f03c0, NONE, 0) \
    X(PUSH, "stp xD, xA, [sp, #-16]!", 0xa9bf03e0, NONE, 0) \
    X(POP, "ldp xD, xA, [sp], #16", 0xa8c103e0, NONE, 0) \
    X(PUSH_DOUBLES, "stp dD, dA, [sp, #-16]!", 0x6dbf03e0, NONE, NEON_VECTOR) \
    X(POP_DOUBLES, "ldp dD, dA, [sp], #16", 0x6cc103e0, NONE, NEON_VECTOR) \
    /* Memory */ \
    NEON_LOAD_AND_STORE(X, 8, b, w, 0x39000000, UNSIGNED_12, 0) \
    NEON_LOAD_AND_STORE(X, 16, h, w, 0x79000000, OFFSET_2, 0) \
    NEON_LOAD_AND_STORE(X, 32, , w, 0xb9000000, OFFSET_4, 0) \
    NEON_LOAD_AND_STORE(X, 64, , x, 0xf9000000, OFFSET_8, 0) \
    NEON_LOAD_AND_STORE(X, B, , b, 0x3d000000, UNSIGNED_12, NEON_VECTOR) \
    NEON_LOAD_AND_STORE(X, H, , h, 0x7d000000, OFFSET_2, NEON_VECTOR) \
    NEON_LOAD_AND_STORE(X, S, , s, 0xbd000000, OFFSET_4, NEON_VECTOR) \
    NEON_LOAD_AND_STORE(X, D, , d, 0xfd000000, OFFSET_8, NEON_VECTOR) \
    NEON_LOAD_AND_STORE(X, Q, , q, 0x3d800000, OFFSET_16, NEON_VECTOR) \
    NEON_LANE(X, B, b, 0x0d000000, LANE_8) \
    NEON_LANE(X, H, h, 0x0d004000, LANE_16) \
    NEON_LANE(X, S, s, 0x0d008000, LANE_32) \
    NEON_LANE(X, D, d, 0x0d008400, LANE_64) \
    X(LOAD_PAIR, "ldp qD, qA, [xN, #I]", 0xad400000, PAIR_OFFSET, NEON_VECTOR) \
    X(STORE_PAIR, "stp qD, qA, [xN, #I]", 0xad000000, PAIR_OFFSET, NEON_VECTOR) \
    X(LOAD_LITERAL, "ldr qD, #I", 0x9c000000, NEAR, NEON_VECTOR) \
    X(LDAXR, "ldaxr wD, [xN]", 0x885ffc00, NONE, 0) \
    X(STLXR, "stlxr wM, wD, [xN]", 0x8800fc00, NONE, 0) \
    X(DMB, "dmb ish", 0xd5033bbf, NONE, 0) \
    /* Moves and shuffles */ \
    X(MOVI_8, "movi vD.16b, #I", 0x4f00e400, BYTE, NEON_VECTOR) \
    X(MOVI_16, "movi vD.8h, #I", 0x4f008400, BYTE, NEON_VECTOR) \
    X(MOVI_32, "movi vD.4s, #I", 0x4f000400, BYTE, NEON_VECTOR) \
    X(MOVI_TOP, "movi vD.4s, #I, lsl #24", 0x4f006400, BYTE, NEON_VECTOR) \
    X(DUP_GENERAL, "dup vD.4s, wN", 0x4e040c00, NONE, NEON_VECTOR) \
    X(DUP, "dup vD.4s, vN.s[I]", 0x4e040400, INDEX_32, NEON_VECTOR) \
    X(TO_GENERAL, "fmov wD, sN", 0x1e260000, NONE, 0) \
    X(TO_GENERAL_64, "fmov xD, dN", 0x9e660000, NONE, 0) \
    X(TO_GENERAL_UPPER, "mov xD, vN.d[1]", 0x4e183c00, NONE, 0) \
    NEON_TWO(X, UZP1, uzp1, 4s, 0x4e801800, 0) \
    NEON_TWO(X, UZP2, uzp2, 4s, 0x4e805800, 0) \
    NEON_TWO(X, TRN1, trn1, 4s, 0x4e802800, 0) \
    NEON_TWO(X, TRN2, trn2, 4s, 0x4e806800, 0) \
    NEON_TWO(X, ZIP1, zip1, 4s, 0x4e803800, 0) \
    NEON_TWO(X, ZIP2, zip2, 4s, 0x4e807800, 0) \
    NEON_TWO(X, ZIP1_64, zip1, 2d, 0x4ec03800, 0) \
    NEON_TWO(X, ZIP2_64, zip2, 2d, 0x4ec07800, 0) \
    NEON_TWO(X, UZP1_16, uzp1, 8h, 0x4e401800, 0) \
    NEON_TWO(X, UZP2_16, uzp2, 8h, 0x4e405800, 0) \
    NEON_ONE(X, REV64, rev64, 4s, 0x4ea00800) \
    NEON_ONE(X, REV32_8, rev32, 16b, 0x6e200800) \
    X(EXT_8, "ext vD.16b, vN.16b, vM.16b, #8", 0x6e004000, NONE, NEON_VECTOR) \
    X(TBL, "tbl vD.16b, {vN.16b}, vM.16b", 0x4e000000, NONE, NEON_VECTOR) \
    /* Bits */ \
    NEON_TWO(X, VAND, and, 16b, 0x4e201c00, 0) \
    NEON_TWO(X, VBIC, bic, 16b, 0x4e601c00, 0) \
    NEON_TWO(X, VORR, orr, 16b, 0x4ea01c00, 0) \
    NEON_TWO(X, VORN, orn, 16b, 0x4ee01c00, 0) \
    NEON_TWO(X, VEOR, eor, 16b, 0x6e201c00, 0) \
    NEON_TWO(X, BSL, bsl, 16b, 0x6e601c00, NEON_TIED) \
    NEON_TWO(X, BIT, bit, 16b, 0x6ea01c00, NEON_TIED) \
    NEON_TWO(X, BIF, bif, 16b, 0x6ee01c00, NEON_TIED) \
    NEON_ONE(X, NOT, mvn, 16b, 0x6e205800) \
    NEON_ONE(X, CNT, cnt, 16b, 0x4e205800) \
    NEON_ONE(X, RBIT_8, rbit, 16b, 0x6e605800) \
    NEON_ONE(X, VCLZ, clz, 4s, 0x6ea04800) \
    /* Floats and doubles */ \
    NEON_REAL_TWO(X, FADD, fadd, 0x4e20d400, 0) \
    NEON_REAL_TWO(X, FSUB, fsub, 0x4ea0d400, 0) \
    NEON_REAL_TWO(X, FMUL, fmul, 0x6e20dc00, 0) \
    NEON_REAL_TWO(X, FDIV, fdiv, 0x6e20fc00, 0) \
    NEON_REAL_TWO(X, FMLA, fmla, 0x4e20cc00, NEON_TIED) \
    NEON_REAL_TWO(X, FCMEQ, fcmeq, 0x4e20e400, 0) \
    NEON_REAL_TWO(X, FCMGE, fcmge, 0x6e20e400, 0) \
    NEON_REAL_TWO(X, FCMGT, fcmgt, 0x6ea0e400, 0) \
    NEON_REAL_TWO(X, FACGT, facgt, 0x6ea0ec00, 0) \
    NEON_REAL_ONE(X, FSQRT, fsqrt, 0x6ea1f800) \
    NEON_REAL_ONE(X, FRINTN, frintn, 0x4e218800) \
    NEON_REAL_ONE(X, FRINTM, frintm, 0x4e219800) \
    NEON_REAL_ONE(X, FRINTP, frintp, 0x4ea18800) \
    NEON_REAL_ONE(X, FRINTZ, frintz, 0x4ea19800) \
    NEON_REAL_ONE(X, SCVTF, scvtf, 0x4e21d800) \
    NEON_REAL_ONE(X, FCVTZS, fcvtzs, 0x4ea1b800) \
    NEON_TWO(X, FMLS, fmls, 4s, 0x4ea0cc00, NEON_TIED) \
    NEON_TWO(X, FMAX, fmax, 4s, 0x4e20f400, 0) \
    NEON_TWO(X, FMIN, fmin, 4s, 0x4ea0f400, 0) \
    NEON_TWO(X, FMAXNM, fmaxnm, 4s, 0x4e20c400, 0) \
    NEON_TWO(X, FMINNM, fminnm, 4s, 0x4ea0c400, 0) \
    NEON_TWO(X, FABD, fabd, 4s, 0x6ea0d400, 0) \
    NEON_ONE(X, FNEG, fneg, 4s, 0x6ea0f800) \
    NEON_ONE(X, FABS, fabs, 4s, 0x4ea0f800) \
    NEON_ONE(X, UCVTF, ucvtf, 4s, 0x6e21d800) \
    NEON_ONE(X, FCVTZU, fcvtzu, 4s, 0x6ea1b800) \
    NEON_ONE(X, FCVTNS, fcvtns, 4s, 0x4e21a800) \
    NEON_ONE(X, FCVTMS, fcvtms, 4s, 0x4e21b800) \
    NEON_WITH_ZERO(X, FCMEQ, fcmeq, 0.0, 0x4ea0d800) \
    NEON_WITH_ZERO(X, FCMGT, fcmgt, 0.0, 0x4ea0c800) \
    NEON_WITH_ZERO(X, FCMGE, fcmge, 0.0, 0x6ea0c800) \
    NEON_WITH_ZERO(X, FCMLT, fcmlt, 0.0, 0x4ea0e800) \
    NEON_WITH_ZERO(X, FCMLE, fcmle, 0.0, 0x6ea0d800) \
    X(FMUL_ELEMENT, "fmul vD.4s, vN.4s, vM.s[I]", 0x4f809000, ELEMENT, NEON_VECTOR) \
    X(FMLA_ELEMENT, "fmla vD.4s, vN.4s, vM.s[I]", 0x4f801000, ELEMENT, NEON_UPDATES) \
    X(FMLS_ELEMENT, "fmls vD.4s, vN.4s, vM.s[I]", 0x4f805000, ELEMENT, NEON_UPDATES) \
    NEON_WIDEN(X, HALF_TO_FLOAT, fcvtl, 4s, 4h, 8h, "", 0x0e217800) \
    NEON_WIDEN(X, FLOAT_TO_DOUBLE, fcvtl, 2d, 2s, 4s, "", 0x0e617800) \
    X(FLOAT_TO_HALF, "fcvtn vD.4h, vN.4s", 0x0e216800, NONE, NEON_VECTOR) \
    X(DOUBLE_TO_FLOAT, "fcvtn vD.2s, vN.2d", 0x0e616800, NONE, NEON_VECTOR) \
    X(DOUBLE_TO_FLOAT_UPPER, "fcvtn2 vD.4s, vN.2d", 0x4e616800, NONE, NEON_UPDATES) \
    /* Ints */ \
    NEON_TWO(X, VADD, add, 4s, 0x4ea08400, 0) \
    NEON_TWO(X, VSUB, sub, 4s, 0x6ea08400, 0) \
    NEON_TWO(X, VMUL, mul, 4s, 0x4ea09c00, 0) \
    NEON_TWO(X, MLA, mla, 4s, 0x4ea09400, NEON_TIED) \
    NEON_TWO(X, SMAX, smax, 4s, 0x4ea06400, 0) \
    NEON_TWO(X, SMIN, smin, 4s, 0x4ea06c00, 0) \
    NEON_TWO(X, UMAX, umax, 4s, 0x6ea06400, 0) \
    NEON_TWO(X, UMIN, umin, 4s, 0x6ea06c00, 0) \
    NEON_TWO(X, CMEQ, cmeq, 4s, 0x6ea08c00, 0) \
    NEON_TWO(X, CMTST, cmtst, 4s, 0x4ea08c00, 0) \
    NEON_TWO(X, CMGT, cmgt, 4s, 0x4ea03400, 0) \
    NEON_TWO(X, CMGE, cmge, 4s, 0x4ea03c00, 0) \
    NEON_TWO(X, CMHI, cmhi, 4s, 0x6ea03400, 0) \
    NEON_TWO(X, CMHS, cmhs, 4s, 0x6ea03c00, 0) \
    NEON_TWO(X, USHL, ushl, 4s, 0x6ea04400, 0) \
    NEON_TWO(X, SSHL, sshl, 4s, 0x4ea04400, 0) \
    NEON_TWO(X, ADDP, addp, 4s, 0x4ea0bc00, 0) \
    NEON_ONE(X, ABS, abs, 4s, 0x4ea0b800) \
    NEON_ONE(X, NEG, neg, 4s, 0x6ea0b800) \
    NEON_WITH_ZERO(X, CMEQ, cmeq, 0, 0x4ea09800) \
    NEON_WITH_ZERO(X, CMGT, cmgt, 0, 0x4ea08800) \
    NEON_WITH_ZERO(X, CMGE, cmge, 0, 0x6ea08800) \
    NEON_WITH_ZERO(X, CMLT, cmlt, 0, 0x4ea0a800) \
    NEON_WITH_ZERO(X, CMLE, cmle, 0, 0x6ea09800) \
    NEON_SHIFT(X, SHL, shl, 4s, 0x4f205400, SHIFT_32, 0) \
    NEON_SHIFT(X, USHR, ushr, 4s, 0x6f200400, RIGHT_32, 0) \
    NEON_SHIFT(X, SSHR, sshr, 4s, 0x4f200400, RIGHT_32, 0) \
    NEON_SHIFT(X, USRA, usra, 4s, 0x6f201400, RIGHT_32, NEON_TIED) \
    NEON_SHIFT(X, SSRA, ssra, 4s, 0x4f201400, RIGHT_32, NEON_TIED) \
    NEON_MULTIPLY_LONG(X, UMULL, umull, 2d, 2s, 4s, 0x2ea0c000) \
    NEON_WIDEN(X, UXTL, ushll, 2d, 2s, 4s, ", #0", 0x2f20a400) \
    NEON_WIDEN(X, SXTL, sshll, 2d, 2s, 4s, ", #0", 0x0f20a400) \
    X(XTN, "xtn vD.4h, vN.4s", 0x0e612800, NONE, NEON_VECTOR) \
    X(ADDHN, "addhn vD.4h, vN.4s, vM.4s", 0x0e604000, NONE, NEON_VECTOR) \
    /* Halves and bytes */ \
    NEON_TWO(X, ADD_16, add, 8h, 0x4e608400, 0) \
    NEON_TWO(X, SUB_16, sub, 8h, 0x6e608400, 0) \
    NEON_TWO(X, MUL_16, mul, 8h, 0x4e609c00, 0) \
    NEON_TWO(X, MLA_16, mla, 8h, 0x4e609400, NEON_TIED) \
    NEON_TWO(X, SMAX_16, smax, 8h, 0x4e606400, 0) \
    NEON_TWO(X, SMIN_16, smin, 8h, 0x4e606c00, 0) \
    NEON_TWO(X, CMEQ_16, cmeq, 8h, 0x6e608c00, 0) \
    NEON_TWO(X, SQRDMULH_16, sqrdmulh, 8h, 0x6e60b400, 0) \
    NEON_TWO(X, SQADD_16, sqadd, 8h, 0x4e600c00, 0) \
    NEON_TWO(X, UQADD_8, uqadd, 16b, 0x6e200c00, 0) \
    NEON_TWO(X, UQSUB_8, uqsub, 16b, 0x6e202c00, 0) \
    NEON_SHIFT(X, SHL_16, shl, 8h, 0x4f105400, SHIFT_16, 0) \
    NEON_SHIFT(X, USHR_16, ushr, 8h, 0x6f100400, RIGHT_16, 0) \
    NEON_SHIFT(X, SSHR_16, sshr, 8h, 0x4f100400, RIGHT_16, 0) \
    NEON_SHIFT(X, USRA_16, usra, 8h, 0x6f101400, RIGHT_16, NEON_TIED) \
    NEON_MULTIPLY_LONG(X, UMULL_16, umull, 4s, 4h, 8h, 0x2e60c000) \
    NEON_MULTIPLY_LONG(X, SMULL_16, smull, 4s, 4h, 8h, 0x0e60c000) \
    X(UXTL_8, "ushll vD.8h, vN.8b, #0", 0x2f08a400, NONE, NEON_VECTOR) \
    X(UXTL_16, "ushll vD.4s, vN.4h, #0", 0x2f10a400, NONE, NEON_VECTOR) \
    X(UADDLP_8, "uaddlp vD.8h, vN.16b", 0x6e202800, NONE, NEON_VECTOR) \
    X(UADDLP_16, "uaddlp vD.4s, vN.8h", 0x6e602800, NONE, NEON_VECTOR) \
    X(ADDV_16, "addv hD, vN.8h", 0x4e71b800, NONE, NEON_VECTOR)
/* clang-format on */
