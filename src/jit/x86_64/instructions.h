/* The x86-64 instructions that the back end uses.
 *
 * A row is X(NAME, mnemonic, operands, prefix, map, opcode, flags). Each operand, in Intel's order, is two
 * letters. The first is its field: R is ModRM.reg, V is VEX.vvvv, S is the high half of an immediate byte,
 * K is EVEX's mask, I is an immediate, and ModRM.rm is M (a register or memory), G (a register) or A
 * (memory). The second is its size: b, w, d and q for 1 to 8 bytes, x for 16, k for a mask register, y for a
 * whole vector, h for half of one and u for a quarter.
 *
 * A mnemonic that begins with v has a VEX prefix and vectors of 32 bytes in narrow code, and an EVEX prefix
 * and vectors of 64 in wide code, where a few have other names.
 */
#pragma once

enum {
    X86_DIGIT = 7, /* the bits of ModRM.reg, where they extend the opcode */
    X86_COMMUTES = 1 << 3,
    X86_TIED = 1 << 4,        /* the first operand is read as well as written */
    X86_NO_RESULT = 1 << 5,   /* the first operand is only read */
    X86_VEX = 1 << 6,         /* despite its mnemonic */
    X86_CONDITIONAL = 1 << 7, /* a condition is added to the opcode */
    X86_NARROW = 1 << 8,      /* only */
    X86_WIDE = 1 << 9,        /* only */
    X86_EVEX_W = 1 << 10,     /* has the W bit in wide code */
    X86_ZEROES = 1 << 11,     /* the lanes outside its mask */
};

/* clang-format off */
#define X86_FUSED(X, NAME, name, type, prefix, opcode) \
    X(NAME##132, name##132##type, "Ry Vy My", prefix, 0F38, (opcode), X86_TIED) \
    X(NAME##213, name##213##type, "Ry Vy My", prefix, 0F38, (opcode) + 0x10, X86_TIED) \
    X(NAME##231, name##231##type, "Ry Vy My", prefix, 0F38, (opcode) + 0x20, X86_TIED)

#define X86_INSTRUCTIONS(X) \
    X(MOV, mov, "Rd Md", NONE, NONE, 0x8b, 0) \
    X(MOV_64, mov, "Rq Mq", NONE, NONE, 0x8b, 0) \
    X(MOV_IMMEDIATE, mov, "Md Id", NONE, NONE, 0xc7, 0) \
    X(MOV_STORE_8, mov, "Ab Rb", NONE, NONE, 0x88, 0) \
    X(MOV_STORE_16, mov, "Aw Rw", 66, NONE, 0x89, 0) \
    X(MOV_STORE, mov, "Ad Rd", NONE, NONE, 0x89, 0) \
    X(MOV_STORE_64, mov, "Aq Rq", NONE, NONE, 0x89, 0) \
    X(MOVZX_8, movzx, "Rd Mb", NONE, 0F, 0xb6, 0) \
    X(MOVZX_16, movzx, "Rd Mw", NONE, 0F, 0xb7, 0) \
    X(LEA, lea, "Rd Aq", NONE, NONE, 0x8d, 0) \
    X(LEA_64, lea, "Rq Aq", NONE, NONE, 0x8d, 0) \
    X(SUB, sub, "Rd Md", NONE, NONE, 0x2b, X86_TIED) \
    X(AND, and, "Rd Md", NONE, NONE, 0x23, X86_TIED | X86_COMMUTES) \
    X(OR, or, "Rd Md", NONE, NONE, 0x0b, X86_TIED | X86_COMMUTES) \
    X(XOR, xor, "Rd Md", NONE, NONE, 0x33, X86_TIED | X86_COMMUTES) \
    X(IMUL, imul, "Rd Md", NONE, 0F, 0xaf, X86_TIED | X86_COMMUTES) \
    X(AND_IMMEDIATE, and, "Gd Id", NONE, NONE, 0x81, X86_TIED | 4) \
    X(OR_IMMEDIATE, or, "Gd Id", NONE, NONE, 0x81, X86_TIED | 1) \
    X(XOR_IMMEDIATE, xor, "Gd Id", NONE, NONE, 0x81, X86_TIED | 6) \
    X(IMUL_IMMEDIATE, imul, "Rd Md Id", NONE, NONE, 0x69, 0) \
    X(SHL_IMMEDIATE, shl, "Gd Ib", NONE, NONE, 0xc1, X86_TIED | 4) \
    X(SHR_IMMEDIATE, shr, "Gd Ib", NONE, NONE, 0xc1, X86_TIED | 5) \
    X(SAR_IMMEDIATE, sar, "Gd Ib", NONE, NONE, 0xc1, X86_TIED | 7) \
    X(SHR_IMMEDIATE_64, shr, "Gq Ib", NONE, NONE, 0xc1, X86_TIED | 5) \
    X(NEG, neg, "Gd", NONE, NONE, 0xf7, X86_TIED | 3) \
    X(ANDN, andn, "Rd Vd Md", NONE, 0F38, 0xf2, X86_VEX) \
    X(SHLX, shlx, "Rd Md Vd", 66, 0F38, 0xf7, X86_VEX) \
    X(SHRX, shrx, "Rd Md Vd", F2, 0F38, 0xf7, X86_VEX) \
    X(SARX, sarx, "Rd Md Vd", F3, 0F38, 0xf7, X86_VEX) \
    X(BLSR, blsr, "Vd Md", NONE, 0F38, 0xf3, X86_VEX | 1) \
    X(BLSI, blsi, "Vd Md", NONE, 0F38, 0xf3, X86_VEX | 3) \
    X(OR_STORE, or, "Ad Rd", NONE, NONE, 0x09, X86_TIED) \
    X(TZCNT, tzcnt, "Rd Md", F3, 0F, 0xbc, 0) \
    X(POPCNT, popcnt, "Rd Md", F3, 0F, 0xb8, 0) \
    X(CMP, cmp, "Rd Md", NONE, NONE, 0x3b, X86_NO_RESULT) \
    X(CMP_IMMEDIATE, cmp, "Md Id", NONE, NONE, 0x81, X86_NO_RESULT | 7) \
    X(TEST, test, "Md Rd", NONE, NONE, 0x85, X86_NO_RESULT) \
    X(TEST_IMMEDIATE, test, "Md Id", NONE, NONE, 0xf7, X86_NO_RESULT) \
    X(SET, set, "Gb", NONE, 0F, 0x90, X86_CONDITIONAL) \
    X(CMOV, cmov, "Rq Mq", NONE, 0F, 0x40, X86_CONDITIONAL | X86_TIED) \
    X(XCHG, xchg, "Gq Rq", NONE, NONE, 0x87, X86_TIED) \
    X(LOCK_XADD, xadd, "Ad Rd", LOCK, 0F, 0xc1, X86_TIED) \
    X(LOCK_CMPXCHG, cmpxchg, "Ad Rd", LOCK, 0F, 0xb1, X86_TIED) \
    /* Moves */ \
    X(VMOVUPS, vmovups, "Ry My", NONE, 0F, 0x10, 0) \
    X(VMOVUPS_128, vmovups, "Rx Mx", NONE, 0F, 0x10, 0) \
    X(VMOVUPS_STORE, vmovups, "Ay Ry", NONE, 0F, 0x11, 0) \
    X(VMOVUPS_STORE_128, vmovups, "Ax Rx", NONE, 0F, 0x11, 0) \
    X(VMOVSS_STORE, vmovss, "Ad Rx", F3, 0F, 0x11, 0) \
    X(VMOVLPS_STORE, vmovlps, "Aq Rx", NONE, 0F, 0x13, 0) \
    X(VMOVHPS_STORE, vmovhps, "Aq Rx", NONE, 0F, 0x17, 0) \
    X(VPEXTRB_STORE, vpextrb, "Ab Rx Ib", 66, 0F3A, 0x14, 0) \
    X(VPEXTRW_STORE, vpextrw, "Aw Rx Ib", 66, 0F3A, 0x15, 0) \
    X(VPEXTRD_STORE, vpextrd, "Ad Rx Ib", 66, 0F3A, 0x16, 0) \
    X(VEXTRACTF128_STORE, vextractf128, "Ax Ry Ib", 66, 0F3A, 0x19, 0) \
    X(VMASKMOVPS_STORE, vmaskmovps, "Ay Vy Ry", 66, 0F38, 0x2e, X86_NARROW) \
    X(VMOVD_TO_VECTOR, vmovd, "Rx Md", 66, 0F, 0x6e, 0) \
    X(VMOVD_TO_GENERAL, vmovd, "Gd Rx", 66, 0F, 0x7e, 0) \
    X(VMOVQ_TO_GENERAL, vmovq, "Gq Rx", 66, 0F, 0x7e, 0) \
    X(VPEXTRQ, vpextrq, "Gq Rx Ib", 66, 0F3A, 0x16, 0) \
    X(VMOVMSKPS, vmovmskps, "Rd Gy", NONE, 0F, 0x50, X86_NARROW) \
    X(VPBROADCASTD, vpbroadcastd, "Ry Gx", 66, 0F38, 0x58, 0) \
    X(VBROADCASTSS, vbroadcastss, "Ry Ad", 66, 0F38, 0x18, 0) \
    X(VPMOVZXBD, vpmovzxbd, "Ry Au", 66, 0F38, 0x31, 0) \
    X(VPMOVZXWD, vpmovzxwd, "Ry Mh", 66, 0F38, 0x33, 0) \
    X(VBROADCASTSS_128, vbroadcastss, "Rx Ad", 66, 0F38, 0x18, 0) \
    X(VMOVSS, vmovss, "Rx Ad", F3, 0F, 0x10, 0) \
    X(VMOVSD, vmovsd, "Rx Aq", F2, 0F, 0x10, X86_EVEX_W) \
    X(VMOVHPS, vmovhps, "Rx Vx Aq", NONE, 0F, 0x16, 0) \
    X(VPINSRB, vpinsrb, "Rx Vx Ab Ib", 66, 0F3A, 0x20, 0) \
    X(VPINSRW, vpinsrw, "Rx Vx Aw Ib", 66, 0F, 0xc4, 0) \
    X(VINSERTPS, vinsertps, "Rx Vx Ad Ib", 66, 0F3A, 0x21, 0) \
    /* Shuffles */ \
    X(VPERMPS, vpermps, "Ry Vy My", 66, 0F38, 0x16, 0) \
    X(VEXTRACTF128, vextractf128, "Gx Ry Ib", 66, 0F3A, 0x19, 0) \
    X(VINSERTF128, vinsertf128, "Ry Vy Mx Ib", 66, 0F3A, 0x18, 0) \
    X(VPERMILPS, vpermilps, "Ry My Ib", 66, 0F3A, 0x04, 0) \
    X(VSHUFPS, vshufps, "Ry Vy My Ib", NONE, 0F, 0xc6, 0) \
    X(VUNPCKLPS, vunpcklps, "Ry Vy My", NONE, 0F, 0x14, 0) \
    X(VUNPCKHPS, vunpckhps, "Ry Vy My", NONE, 0F, 0x15, 0) \
    X(VPSHUFB, vpshufb, "Ry Vy My", 66, 0F38, 0x00, 0) \
    X(VBLENDVPS, vblendvps, "Ry Vy My Sy", 66, 0F3A, 0x4a, X86_NARROW) \
    /* Floats */ \
    X(VADDPS, vaddps, "Ry Vy My", NONE, 0F, 0x58, X86_COMMUTES) \
    X(VSUBPS, vsubps, "Ry Vy My", NONE, 0F, 0x5c, 0) \
    X(VMULPS, vmulps, "Ry Vy My", NONE, 0F, 0x59, X86_COMMUTES) \
    X(VDIVPS, vdivps, "Ry Vy My", NONE, 0F, 0x5e, 0) \
    X(VMINPS, vminps, "Ry Vy My", NONE, 0F, 0x5d, 0) \
    X(VMAXPS, vmaxps, "Ry Vy My", NONE, 0F, 0x5f, 0) \
    X(VSQRTPS, vsqrtps, "Ry My", NONE, 0F, 0x51, 0) \
    X(VROUNDPS, vroundps, "Ry My Ib", 66, 0F3A, 0x08, 0) \
    X(VCMPPS, vcmpps, "Ry Vy My Ib", NONE, 0F, 0xc2, X86_NARROW) \
    X(VANDPS, vandps, "Ry Vy My", NONE, 0F, 0x54, X86_COMMUTES) \
    X(VXORPS, vxorps, "Ry Vy My", NONE, 0F, 0x57, X86_COMMUTES) \
    X86_FUSED(X, VFMADD, vfmadd, ps, 66, 0x98) \
    X86_FUSED(X, VFMSUB, vfmsub, ps, 66, 0x9a) \
    X86_FUSED(X, VFNMADD, vfnmadd, ps, 66, 0x9c) \
    X86_FUSED(X, VFNMSUB, vfnmsub, ps, 66, 0x9e) \
    X(VCVTDQ2PS, vcvtdq2ps, "Ry My", NONE, 0F, 0x5b, 0) \
    X(VCVTPS2DQ, vcvtps2dq, "Ry My", 66, 0F, 0x5b, 0) \
    X(VCVTTPS2DQ, vcvttps2dq, "Ry My", F3, 0F, 0x5b, 0) \
    X(VCVTPH2PS, vcvtph2ps, "Ry Mh", 66, 0F38, 0x13, 0) \
    X(VCVTPS2PH, vcvtps2ph, "Gh Ry Ib", 66, 0F3A, 0x1d, 0) \
    /* Doubles */ \
    X86_FUSED(X, VFMADD_DOUBLE, vfmadd, pd, 66_W, 0x98) \
    X(VCVTPS2PD, vcvtps2pd, "Ry Mh", NONE, 0F, 0x5a, 0) \
    X(VCVTPD2PS, vcvtpd2ps, "Rh My", 66, 0F, 0x5a, X86_EVEX_W) \
    X(VCVTDQ2PD, vcvtdq2pd, "Ry Mh", F3, 0F, 0xe6, 0) \
    X(VCVTTPD2DQ, vcvttpd2dq, "Rh My", 66, 0F, 0xe6, X86_EVEX_W) \
    X(VADDPD, vaddpd, "Ry Vy My", 66, 0F, 0x58, X86_COMMUTES | X86_EVEX_W) \
    X(VSUBPD, vsubpd, "Ry Vy My", 66, 0F, 0x5c, X86_EVEX_W) \
    X(VDIVPD, vdivpd, "Ry Vy My", 66, 0F, 0x5e, X86_EVEX_W) \
    X(VMULPD, vmulpd, "Ry Vy My", 66, 0F, 0x59, X86_COMMUTES | X86_EVEX_W) \
    X(VMINPD, vminpd, "Ry Vy My", 66, 0F, 0x5d, X86_EVEX_W) \
    X(VMAXPD, vmaxpd, "Ry Vy My", 66, 0F, 0x5f, X86_EVEX_W) \
    X(VSQRTPD, vsqrtpd, "Ry My", 66, 0F, 0x51, X86_EVEX_W) \
    X(VCMPPD, vcmppd, "Ry Vy My Ib", 66, 0F, 0xc2, X86_NARROW) \
    X(VROUNDPD, vroundpd, "Ry My Ib", 66, 0F3A, 0x09, X86_EVEX_W) \
    /* Ints */ \
    X(VPADDD, vpaddd, "Ry Vy My", 66, 0F, 0xfe, X86_COMMUTES) \
    X(VPSUBD, vpsubd, "Ry Vy My", 66, 0F, 0xfa, 0) \
    X(VPMULLD, vpmulld, "Ry Vy My", 66, 0F38, 0x40, X86_COMMUTES) \
    X(VPMULUDQ, vpmuludq, "Ry Vy My", 66, 0F, 0xf4, X86_COMMUTES | X86_EVEX_W) \
    X(VPABSD, vpabsd, "Ry My", 66, 0F38, 0x1e, 0) \
    X(VPMINSD, vpminsd, "Ry Vy My", 66, 0F38, 0x39, X86_COMMUTES) \
    X(VPMAXSD, vpmaxsd, "Ry Vy My", 66, 0F38, 0x3d, X86_COMMUTES) \
    X(VPMINUD, vpminud, "Ry Vy My", 66, 0F38, 0x3b, X86_COMMUTES) \
    X(VPMAXUD, vpmaxud, "Ry Vy My", 66, 0F38, 0x3f, X86_COMMUTES) \
    X(VPAND, vpand, "Ry Vy My", 66, 0F, 0xdb, X86_COMMUTES) \
    X(VPANDN, vpandn, "Ry Vy My", 66, 0F, 0xdf, 0) \
    X(VPOR, vpor, "Ry Vy My", 66, 0F, 0xeb, X86_COMMUTES) \
    X(VPXOR, vpxor, "Ry Vy My", 66, 0F, 0xef, X86_COMMUTES) \
    X(VPCMPEQD, vpcmpeqd, "Ry Vy My", 66, 0F, 0x76, X86_COMMUTES | X86_NARROW) \
    X(VPCMPGTD, vpcmpgtd, "Ry Vy My", 66, 0F, 0x66, X86_NARROW) \
    X(VPSLLVD, vpsllvd, "Ry Vy My", 66, 0F38, 0x47, 0) \
    X(VPSRLVD, vpsrlvd, "Ry Vy My", 66, 0F38, 0x45, 0) \
    X(VPSRAVD, vpsravd, "Ry Vy My", 66, 0F38, 0x46, 0) \
    X(VPSLLD, vpslld, "Vy Gy Ib", 66, 0F, 0x72, 6) \
    X(VPSRLD, vpsrld, "Vy Gy Ib", 66, 0F, 0x72, 2) \
    X(VPSRAD, vpsrad, "Vy Gy Ib", 66, 0F, 0x72, 4) \
    /* Halves and bytes */ \
    X(VPADDW, vpaddw, "Ry Vy My", 66, 0F, 0xfd, X86_COMMUTES) \
    X(VPSUBW, vpsubw, "Ry Vy My", 66, 0F, 0xf9, 0) \
    X(VPMULLW, vpmullw, "Ry Vy My", 66, 0F, 0xd5, X86_COMMUTES) \
    X(VPMULHUW, vpmulhuw, "Ry Vy My", 66, 0F, 0xe4, X86_COMMUTES) \
    X(VPMULHRSW, vpmulhrsw, "Ry Vy My", 66, 0F38, 0x0b, X86_COMMUTES) \
    X(VPMINSW, vpminsw, "Ry Vy My", 66, 0F, 0xea, X86_COMMUTES) \
    X(VPMAXSW, vpmaxsw, "Ry Vy My", 66, 0F, 0xee, X86_COMMUTES) \
    X(VPSLLW, vpsllw, "Vy Gy Ib", 66, 0F, 0x71, 6) \
    X(VPSRLW, vpsrlw, "Vy Gy Ib", 66, 0F, 0x71, 2) \
    X(VPMADDWD, vpmaddwd, "Ry Vy My", 66, 0F, 0xf5, X86_COMMUTES) \
    X(VPMADDUBSW, vpmaddubsw, "Ry Vy My", 66, 0F38, 0x04, 0) \
    X(VPADDUSB, vpaddusb, "Ry Vy My", 66, 0F, 0xdc, X86_COMMUTES) \
    X(VPSUBUSB, vpsubusb, "Ry Vy My", 66, 0F, 0xd8, 0) \
    /* AVX-512 */ \
    X(VMOVUPS_HALF, vmovups, "Rh Ah", NONE, 0F, 0x10, X86_WIDE) \
    X(VMOVUPS_STORE_HALF, vmovups, "Ah Rh", NONE, 0F, 0x11, X86_WIDE) \
    X(VMOVUPS_MASKED_STORE, vmovups, "Ay Kk Ry", NONE, 0F, 0x11, X86_WIDE) \
    X(VMOVUPS_MASKED_STORE_HALF, vmovups, "Ah Kk Rh", NONE, 0F, 0x11, X86_WIDE) \
    X(VMOVUPS_OR_ZERO, vmovups, "Ry Kk My", NONE, 0F, 0x10, X86_WIDE | X86_ZEROES) \
    X(VBROADCASTSS_MERGE, vbroadcastss, "Ry Kk Ad", 66, 0F38, 0x18, X86_WIDE | X86_TIED) \
    X(VBROADCASTF32X2, vbroadcastf32x2, "Ry Aq", 66, 0F38, 0x19, X86_WIDE) \
    X(VBROADCASTF32X2_MERGE, vbroadcastf32x2, "Ry Kk Aq", 66, 0F38, 0x19, X86_WIDE | X86_TIED) \
    X(VBROADCASTF32X4, vbroadcastf32x4, "Ry Ax", 66, 0F38, 0x1a, X86_WIDE) \
    X(VBROADCASTF32X4_MERGE, vbroadcastf32x4, "Ry Kk Ax", 66, 0F38, 0x1a, X86_WIDE | X86_TIED) \
    X(VPBROADCASTD_GENERAL, vpbroadcastd, "Ry Gd", 66, 0F38, 0x7c, X86_WIDE) \
    X(VINSERTF32X8, vinsertf32x8, "Ry Vy Mh Ib", 66, 0F3A, 0x1a, X86_WIDE) \
    X(VEXTRACTF32X8, vextractf32x8, "Gh Ry Ib", 66, 0F3A, 0x1b, X86_WIDE) \
    X(VEXTRACTF32X8_STORE, vextractf32x8, "Ah Ry Ib", 66, 0F3A, 0x1b, X86_WIDE) \
    X(VSHUFF32X4, vshuff32x4, "Ry Vy My Ib", 66, 0F3A, 0x23, X86_WIDE) \
    X(VBLENDMPS, vblendmps, "Ry Kk Vy My", 66, 0F38, 0x65, X86_WIDE) \
    X(VCMPPS_MASK, vcmpps, "Rk Vy My Ib", NONE, 0F, 0xc2, X86_WIDE) \
    X(VCMPPD_MASK, vcmppd, "Rk Vy My Ib", 66_W, 0F, 0xc2, X86_WIDE) \
    X(VPCMPD, vpcmpd, "Rk Vy My Ib", 66, 0F3A, 0x1f, X86_WIDE) \
    X(VPCMPUD, vpcmpud, "Rk Vy My Ib", 66, 0F3A, 0x1e, X86_WIDE) \
    X(VPMOVD2M, vpmovd2m, "Rk Gy", F3, 0F38, 0x39, X86_WIDE) \
    X(VPMOVM2D, vpmovm2d, "Ry Gk", F3, 0F38, 0x38, X86_WIDE) \
    X(VPMOVM2Q, vpmovm2q, "Ry Gk", F3, 0F38, 0x38, X86_WIDE | X86_EVEX_W) \
    X(KMOV, kmovw, "Rk Mk", NONE, 0F, 0x90, X86_VEX) \
    X(KMOV_STORE, kmovw, "Ak Rk", NONE, 0F, 0x91, X86_VEX) \
    X(KMOV_FROM_GENERAL, kmovw, "Rk Gd", NONE, 0F, 0x92, X86_VEX) \
    X(KMOV_TO_GENERAL, kmovw, "Rd Gk", NONE, 0F, 0x93, X86_VEX) \
    X(KNOT, knotw, "Rk Gk", NONE, 0F, 0x44, X86_VEX) \
    X(KSHIFTR, kshiftrw, "Rk Gk Ib", 66_W, 0F3A, 0x30, X86_VEX) \
    X(KAND, kandw, "Rk Vk Gk", NONE, 0F, 0x41, X86_VEX) \
    X(KANDN, kandnw, "Rk Vk Gk", NONE, 0F, 0x42, X86_VEX) \
    X(KOR, korw, "Rk Vk Gk", NONE, 0F, 0x45, X86_VEX) \
    X(KXOR, kxorw, "Rk Vk Gk", NONE, 0F, 0x47, X86_VEX)
/* clang-format on */
