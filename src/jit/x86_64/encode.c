#include "jit/x86_64/encode.h"

/* As VEX numbers them. */
enum {
    PREFIX_NONE,
    PREFIX_66,
    PREFIX_F3,
    PREFIX_F2,
    PREFIX_W,
    PREFIX_66_W = PREFIX_W | PREFIX_66,
    PREFIX_LOCK = 8
};
enum { MAP_NONE, MAP_0F, MAP_0F38, MAP_0F3A };

#define ROW(NAME, mnemonic, operands, prefix, map, opcode, flags) \
    [X86_##NAME] = {#mnemonic, operands, PREFIX_##prefix, MAP_##map, opcode, flags},
const X86Encoding x86_encodings[X86_OPCODE_COUNT] = {X86_INSTRUCTIONS(ROW)};

enum { WITH_FULL_IMMEDIATE = 0x81, WITH_SHORT_IMMEDIATE = 0x83 };

typedef struct Fields {
    unsigned reg, vvvv, mask;
    X86Operand rm;
    int32_t immediate;
    unsigned immediate_size, memory_size, largest_size;
    bool has_w, names_a_high_byte;
} Fields;

static bool is_short(int32_t value)
{
    return value >= INT8_MIN && value <= INT8_MAX;
}

unsigned x86_bytes(char size, bool is_wide)
{
    static const uint8_t bytes['z'][2] = {
        ['b'] = {1, 1},  ['w'] = {2, 2},   ['k'] = {2, 2},   ['d'] = {4, 4},   ['q'] = {8, 8},
        ['u'] = {8, 16}, ['x'] = {16, 16}, ['h'] = {16, 32}, ['y'] = {32, 64},
    };
    return bytes[(unsigned char)size][is_wide];
}

static void fill_field(Fields *fields, char field, X86Operand operand, unsigned bytes)
{
    switch (field) {
    case 'R':
        fields->reg = operand.reg;
        break;
    case 'V':
        fields->vvvv = operand.reg;
        break;
    case 'K':
        fields->mask = operand.reg;
        break;
    case 'S':
        fields->immediate = operand.reg << 4;
        fields->immediate_size = 1;
        break;
    default:
        fields->rm = operand;
        fields->memory_size = bytes;
    }
}

static Fields find_fields(const X86Instruction *instruction)
{
    const X86Encoding *encoding = &x86_encodings[instruction->opcode];
    Fields fields = {.reg = encoding->flags & X86_DIGIT, .has_w = encoding->prefix & PREFIX_W};
    for (unsigned i = 0; x86_field(instruction->opcode, i); i++) {
        char field = x86_field(instruction->opcode, i), size = x86_size(instruction->opcode, i);
        X86Operand operand = instruction->operands[i];
        if (field == 'I') {
            bool shortens = encoding->opcode == WITH_FULL_IMMEDIATE && is_short(instruction->immediate);
            fields.immediate = instruction->immediate;
            fields.immediate_size = size == 'b' || shortens ? 1 : 4;
            break;
        }
        /* Logic on two masks is encoded as if it were on 32 bytes. */
        unsigned bytes = field == 'V' && size == 'k' ? 32 : x86_bytes(size, instruction->is_wide);
        fields.largest_size = MAX(fields.largest_size, bytes);
        fields.has_w |= size == 'q' && field != 'A';
        fields.names_a_high_byte |= size == 'b' && !operand.is_memory && operand.reg >= X86_RSP;
        fill_field(&fields, field, operand, bytes);
    }
    return fields;
}

/* The R, X and B bits, which hold the fourth bit of each register's number. */
static unsigned extension_bits(const Fields *fields)
{
    return (fields->reg >> 3 & 1) << 2 | (fields->rm.is_memory ? fields->rm.index >> 3 & 1 : 0) << 1 |
           (fields->rm.reg >> 3 & 1);
}

static uint8_t *encode_evex(uint8_t *to, const X86Encoding *encoding, const Fields *fields)
{
    unsigned extensions = extension_bits(fields) | (fields->rm.is_memory ? 0 : fields->rm.reg >> 4) << 1;
    bool has_w = fields->has_w || (encoding->flags & X86_EVEX_W), zeroes = encoding->flags & X86_ZEROES;
    *to++ = 0x62;
    *to++ = (uint8_t)(~extensions << 5 | (~fields->reg & 16) | encoding->map);
    *to++ = (uint8_t)(has_w << 7 | (~fields->vvvv & 15) << 3 | 4 | (encoding->prefix & 3));
    *to++ =
        (uint8_t)(zeroes << 7 | fields->largest_size / 32 << 5 | (~fields->vvvv & 16) >> 1 | fields->mask);
    return to;
}

static uint8_t *encode_vex(uint8_t *to, const X86Encoding *encoding, const Fields *fields)
{
    unsigned extensions = extension_bits(fields);
    unsigned last = (~fields->vvvv & 15) << 3 | fields->largest_size / 32 << 2 | (encoding->prefix & 3);
    if (encoding->map == MAP_0F && !fields->has_w && !(extensions & 3)) {
        *to++ = 0xc5;
        *to++ = (uint8_t)((~extensions & 4) << 5 | last);
    } else {
        *to++ = 0xc4;
        *to++ = (uint8_t)(~extensions << 5 | encoding->map);
        *to++ = (uint8_t)((fields->has_w ? 0x80 : 0) | last);
    }
    return to;
}

static uint8_t *encode_legacy_prefixes(uint8_t *to, const X86Encoding *encoding, const Fields *fields)
{
    static const uint8_t prefixes[] = {
        [PREFIX_66] = 0x66, [PREFIX_F3] = 0xf3, [PREFIX_F2] = 0xf2, [PREFIX_LOCK] = 0xf0};
    if (encoding->prefix)
        *to++ = prefixes[encoding->prefix];
    unsigned rex = (fields->has_w ? 8U : 0) | extension_bits(fields);
    if (rex || fields->names_a_high_byte)
        *to++ = (uint8_t)(0x40 | rex);
    if (encoding->map == MAP_0F)
        *to++ = 0x0f;
    return to;
}

static uint8_t *encode_number(uint8_t *to, int32_t number, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        *to++ = (uint8_t)((uint32_t)number >> 8 * i);
    return to;
}

/* A displacement of one byte counts in `unit`s. */
static uint8_t *encode_modrm(uint8_t *to, unsigned reg, X86Operand rm, int32_t unit)
{
    unsigned middle = (reg & 7) << 3, base = rm.reg & 7;
    if (!rm.is_memory) {
        *to++ = (uint8_t)(0xc0 | middle | base);
        return to;
    }
    if (rm.reg == X86_RIP) {
        *to++ = (uint8_t)(middle | X86_RBP);
        return encode_number(to, rm.displacement, 4);
    }
    /* The codes of RBP with no displacement and of RSP are taken, for RIP and for an index byte. */
    bool fits = rm.displacement % unit == 0 && is_short(rm.displacement / unit);
    unsigned size = !rm.displacement && base != X86_RBP ? 0 : fits ? 1 : 4;
    bool has_index_byte = rm.index != X86_NO_INDEX || base == X86_RSP;
    *to++ = (uint8_t)(MIN(size, 2) << 6 | middle | (has_index_byte ? X86_RSP : base));
    if (has_index_byte)
        *to++ = (uint8_t)((rm.index == X86_NO_INDEX ? X86_RSP : rm.index & 7) << 3 | base);
    return encode_number(to, fits ? rm.displacement / unit : rm.displacement, size);
}

uint8_t *x86_encode(uint8_t *to, const X86Instruction *instruction)
{
    const X86Encoding *encoding = &x86_encodings[instruction->opcode];
    Fields fields = find_fields(instruction);
    unsigned opcode = encoding->opcode + (encoding->flags & X86_CONDITIONAL ? instruction->condition : 0);
    if (opcode == WITH_FULL_IMMEDIATE && fields.immediate_size == 1)
        opcode = WITH_SHORT_IMMEDIATE;

    bool has_vex = encoding->mnemonic[0] == 'v' || (encoding->flags & X86_VEX);
    bool has_evex = encoding->mnemonic[0] == 'v' && instruction->is_wide;
    if (has_evex)
        to = encode_evex(to, encoding, &fields);
    else
        to = has_vex ? encode_vex(to, encoding, &fields) : encode_legacy_prefixes(to, encoding, &fields);
    *to++ = (uint8_t)opcode;
    to = encode_modrm(to, fields.reg, fields.rm,
                      has_evex && fields.rm.is_memory ? (int32_t)fields.memory_size : 1);
    return encode_number(to, fields.immediate, fields.immediate_size);
}

unsigned x86_immediate_size(const X86Instruction *instruction)
{
    return find_fields(instruction).immediate_size;
}

uint8_t *x86_encode_jump(uint8_t *to, X86Condition condition)
{
    if (condition != X86_ALWAYS)
        *to++ = 0x0f;
    *to++ = condition == X86_ALWAYS ? 0xe9 : (uint8_t)(0x80 + condition);
    return encode_number(to, 0, 4);
}

static uint8_t *encode_with_register(uint8_t *to, unsigned opcode, unsigned reg)
{
    if (reg >= 8)
        *to++ = 0x41;
    *to++ = (uint8_t)(opcode + reg % 8);
    return to;
}

uint8_t *x86_encode_push(uint8_t *to, unsigned reg)
{
    return encode_with_register(to, 0x50, reg);
}

uint8_t *x86_encode_pop(uint8_t *to, unsigned reg)
{
    return encode_with_register(to, 0x58, reg);
}

uint8_t *x86_encode_return(uint8_t *to)
{
    static const uint8_t vzeroupper_ret[] = {0xc5, 0xf8, 0x77, 0xc3};
    return (uint8_t *)memcpy(to, vzeroupper_ret, sizeof vzeroupper_ret) + sizeof vzeroupper_ret;
}
