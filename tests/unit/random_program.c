#include "random_program.h"

#include "ir/evaluate.h"
#include "ir/function.h"

enum {
    TYPES = 3,
    MOST_VARIABLES = 24, /* of each type; the even ones start uniform */
    DEEPEST = 5,
    ARRAYS = 2,
    LONGEST_ARRAY = 40,
    LANE_BYTES = 64,     /* the output that is one lane's own */
    STEPPED_AREA = 1024, /* output written with ir_store_lanes */
    SHARED_AREA = 1536,
    FINAL_AREA = 2560, /* the variables' last values */
    ROW = 4 * IR_MAX_LANES,
};

const uint32_t awkward_words[] = {
    0,          1,          2,          3,          7,          16,         31,         32,
    33,         0x80,       0xff,       0x7c00,     0x7fff,     0x8000,     0xffff,     0x007fffff,
    0x00800000, 0x01000001, 0x33000000, 0x33800001, 0x387fe000, 0x3effffff, 0x3f000000, 0x3f800000,
    0x3fc00000, 0x40000000, 0x40200000, 0x477fefff, 0x477ff000, 0x4b000001, 0x4effffff, 0x4f000000,
    0x4f7fffff, 0x4f800000, 0x7f000000, 0x7f7f7f7f, 0x7f7fffff, 0x7f800000, 0x7fc00000, 0x7fffffff,
    0x80000000, 0x80000001, 0x80008000, 0x80808080, 0xbf000000, 0xbf800000, 0xc0600000, 0xcf000000,
    0xcf000001, 0xff800000, 0xffffff7f, 0xfffffffe, 0xffffffff,
};
const unsigned awkward_word_count = COUNT(awkward_words);

typedef enum Kind {
    OPERATE,
    CHOOSE,
    COPY,
    LOAD,
    STORE,
    ARRAY_GET,
    ARRAY_SET,
    BALLOT,
    SWIZZLE,
    ATOMIC,
    DOUBLES,
    BARRIER,
    LEAVE,
    IF,
    BLOCK,
    LOOP,
} Kind;

typedef enum Addressing {
    BY_OFFSET,
    BY_POINTER,
    BY_STRIDE,
    BY_LIMITED_LANES,
    BY_LANES,
    BY_QUAD,
    BY_BLOCK,
    BY_LANES_OF_BLOCKS,
    ADDRESSINGS
} Addressing;

typedef struct Operand {
    IrType type;
    bool is_constant;
    uint32_t bits; /* or the variable */
} Operand;

typedef struct Statement {
    Kind kind;
    unsigned detail; /* the operation, bytes, array, pattern, turns, or depth that is left */
    Addressing addressing;
    unsigned limiting;
    bool is_shared; /* a load of the output, or a store that other lanes may also make */
    Operand results[4], operands[5];
    struct Statement *next, *body, *otherwise;
} Statement;

struct RandomProgram {
    Arena *arena;
    uint64_t state;
    bool mixes_lanes, has_atomics;
    bool has_table; /* the second array is never set after the start */
    unsigned variables, uniform_percent, statements_left;
    unsigned array_lengths[ARRAYS];
    uint8_t input[PROGRAM_INPUT_BYTES];
    Statement *body;
};

/* ---- Making ---- */

static uint32_t below(RandomProgram *p, uint64_t limit)
{
    p->state = p->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((p->state >> 32) * limit >> 32);
}

static uint32_t random_word(RandomProgram *p)
{
    switch (below(p, 4)) {
    case 0:
        return awkward_words[below(p, awkward_word_count)];
    case 1:
        return below(p, 12);
    case 2:
        return float_bits((float)below(p, 4000) / 16 - 125);
    default:
        return below(p, UINT64_C(1) << 32);
    }
}

static Operand random_variable(RandomProgram *p, IrType type, bool is_uniform)
{
    return (Operand){type, false, below(p, p->variables) & ~(unsigned)is_uniform};
}

static Operand random_operand(RandomProgram *p, IrType type, bool is_uniform)
{
    if (below(p, type == IR_BOOL ? 16 : 4))
        return random_variable(p, type, is_uniform);
    uint32_t bits = type == IR_BOOL ? below(p, 2) : random_word(p);
    return (Operand){type, true, type == IR_FLOAT && ir_is_nan(bits) ? IR_CANONICAL_NAN : bits};
}

static Operand random_result(RandomProgram *p, IrType type, bool is_uniform)
{
    Operand result = random_variable(p, type, is_uniform);
    result.bits |= !is_uniform;
    return result;
}

static void make_operation(RandomProgram *p, Statement *s, bool is_uniform)
{
    static const IrOperation common[] = {IR_FMA,         IR_FNEG,        IR_ADD, IR_ILT,
                                         IR_LOGICAL_NOT, IR_LOGICAL_AND, IR_FLT};
    do
        s->detail = below(p, 4) ? below(p, IR_OPERATION_COUNT) : common[below(p, COUNT(common))];
    while (s->detail == IR_OFFSET);
    const IrSignature *signature = &ir_signatures[s->detail];
    s->results[0] = random_result(p, signature->result, is_uniform);
    for (unsigned i = 0; i < signature->operand_count; i++)
        s->operands[i] = random_operand(p, signature->operands[i], is_uniform);
    if (s->detail == IR_SHL16 || s->detail == IR_SHR16)
        s->operands[1] = (Operand){IR_INT, true, below(p, 16)};
    if (s->detail == IR_SHUFFLE8)
        s->operands[1] =
            (Operand){IR_INT, true, below(p, UINT64_C(1) << 32) & (below(p, 2) ? 0x83030383 : 0x03030303)};
    if ((s->detail == IR_ILT || s->detail == IR_ILE) && below(p, 2))
        s->operands[below(p, 2)] = (Operand){IR_INT, true, 0};
}

static bool is_by_lanes(const Statement *s)
{
    return s->addressing == BY_LANES || s->addressing == BY_LANES_OF_BLOCKS;
}

static void make_access(RandomProgram *p, Statement *s, bool is_uniform)
{
    s->addressing = below(p, p->mixes_lanes ? ADDRESSINGS : BY_QUAD);
    s->detail = is_by_lanes(s) ? 4 : 1U << below(p, 5);
    s->limiting = below(p, 3);
    if (s->addressing == BY_LIMITED_LANES && below(p, 4))
        s->detail = 4;
    s->is_shared = p->mixes_lanes && below(p, 2);
    s->operands[4] = random_operand(p, IR_INT, is_uniform);
    for (unsigned i = 0; i < 4; i++) {
        IrType type = s->detail < 4 || below(p, 2) ? IR_INT : IR_FLOAT;
        s->results[i] = random_result(p, type, is_uniform && s->addressing < BY_STRIDE);
        s->operands[i] = random_operand(p, type, is_uniform);
    }
}

static Statement *make_statements(RandomProgram *p, unsigned depth, unsigned labels);

static void make_statement(RandomProgram *p, Statement *s, unsigned depth, unsigned labels)
{
    static const Kind kinds[] = {OPERATE, OPERATE,   OPERATE, OPERATE, OPERATE, OPERATE,   OPERATE,
                                 OPERATE, OPERATE,   OPERATE, CHOOSE,  COPY,    LOAD,      LOAD,
                                 STORE,   ARRAY_GET, BALLOT,  SWIZZLE, LEAVE,   ARRAY_SET, IF,
                                 IF,      BLOCK,     LOOP,    ATOMIC,  DOUBLES, BARRIER};
    s->kind = kinds[below(p, COUNT(kinds))];
    if ((s->kind >= IF && depth == DEEPEST) || (s->kind == LEAVE && !labels) ||
        (s->kind == ATOMIC && !p->has_atomics) ||
        (s->kind >= BALLOT && s->kind <= DOUBLES && !p->mixes_lanes))
        s->kind = OPERATE;

    bool is_uniform = below(p, 100) < p->uniform_percent;
    IrType type = s->kind == BALLOT || s->kind == ATOMIC || s->kind == DOUBLES ? IR_INT : below(p, TYPES);
    s->results[0] = random_result(p, type, is_uniform && s->kind != ARRAY_GET);
    s->operands[0] = random_operand(p, IR_BOOL, is_uniform && s->kind != BALLOT);
    s->operands[1] = random_operand(p, type, is_uniform);
    s->operands[2] = random_operand(p, type, is_uniform);
    s->operands[4] = random_operand(p, IR_INT, is_uniform);
    s->detail = below(p, s->kind == LEAVE                           ? labels
                         : s->kind >= SWIZZLE && s->kind <= DOUBLES ? 256
                         : s->kind == LOOP                          ? 4
                                                                    : ARRAYS);

    if (s->kind == ARRAY_SET && p->has_table)
        s->detail = 0;
    if (s->kind == OPERATE)
        make_operation(p, s, is_uniform);
    if (s->kind == LOAD || s->kind == STORE)
        make_access(p, s, is_uniform);
    if (s->kind >= IF)
        s->body = make_statements(p, depth + 1, labels + (s->kind != IF));
    if (s->kind == IF && below(p, 2))
        s->otherwise = make_statements(p, depth + 1, labels);
}

static Statement *make_statements(RandomProgram *p, unsigned depth, unsigned labels)
{
    Statement *first = NULL, **last = &first;
    for (unsigned count = depth ? 1 + below(p, 2U << below(p, 4)) : UINT32_MAX; count && p->statements_left;
         count--) {
        p->statements_left--;
        *last = ARENA_NEW(p->arena, Statement);
        make_statement(p, *last, depth, labels);
        last = &(*last)->next;
    }
    if (labels && !below(p, 8)) {
        *last = ARENA_NEW(p->arena, Statement);
        **last = (Statement){LEAVE, below(p, labels), .operands = {{IR_BOOL, true, true}}};
    }
    return first;
}

RandomProgram *random_program(Arena *arena, uint64_t seed, bool mixes_lanes)
{
    RandomProgram *p = ARENA_NEW(arena, RandomProgram);
    *p = (RandomProgram){arena, seed * 0x9e3779b97f4a7c15, mixes_lanes};
    p->variables = 2 + 2 * below(p, below(p, 2) ? MOST_VARIABLES / 2 : 3);
    p->uniform_percent = 5 + 30 * below(p, 4);
    p->statements_left = 4U << below(p, 6);
    p->has_atomics = !below(p, 3);
    p->has_table = below(p, 2);
    for (unsigned i = 0; i < ARRAYS; i++)
        p->array_lengths[i] = 1 + below(p, i ? LONGEST_ARRAY : 6);
    for (unsigned at = 0; at < PROGRAM_INPUT_BYTES; at += 4)
        memcpy(p->input + at, &(uint32_t){random_word(p)}, 4);
    p->body = make_statements(p, 0, 0);
    return p;
}

const uint8_t *random_program_input(const RandomProgram *program)
{
    return program->input;
}

/* Where a variable's first value lies in the input, and its last in the output. */
static int32_t first_place(unsigned type, unsigned variable)
{
    return (int32_t)(type * MOST_VARIABLES + variable) * 12;
}

static int32_t last_place(unsigned type, unsigned variable)
{
    return FINAL_AREA + (int32_t)(type * MOST_VARIABLES + variable) * ROW;
}

/* ---- Building ---- */

typedef struct Building {
    IrBuilder *b;
    IrValue input, output;
    IrVariable variables[TYPES][MOST_VARIABLES];
    IrArray arrays[ARRAYS];
    IrLabel labels[DEEPEST];
} Building;

static IrValue get(const Building *in, Operand operand)
{
    return operand.is_constant ? ir_constant(in->b, operand.type, operand.bits)
                               : ir_get(in->b, in->variables[operand.type][operand.bits]);
}

static void set(const Building *in, Operand result, IrValue value)
{
    ir_set(in->b, in->variables[result.type][result.bits], value);
}

static IrValue as_word(IrBuilder *b, IrValue value)
{
    IrType type = ir_type(b, value);
    return type == IR_FLOAT ? ir_as_int(b, value) : type == IR_BOOL ? ir_mask(b, value) : value;
}

/* The two casts are wrapped so that no NaN's bits can show. */
static IrValue build_operation(const Building *in, const Statement *s)
{
    IrBuilder *b = in->b;
    IrValue operands[3] = {0};
    for (unsigned i = 0; i < ir_signatures[s->detail].operand_count; i++)
        operands[i] = get(in, s->operands[i]);
    if (s->detail == IR_RAW_BITS)
        operands[0] = ir_fmax(b, ir_float(b, -9), operands[0]);
    IrValue result = ir_operation(b, s->detail, operands[0], operands[1], operands[2]);
    return s->detail == IR_AS_FLOAT ? ir_fadd(b, result, ir_float(b, 0)) : result;
}

/* Words side by side, from a start that may be negative, kept in range in one of three ways. */
static IrValue build_limited_offset(IrBuilder *b, const Statement *s, IrValue start)
{
    IrValue offset = ir_add(b, ir_sub(b, start, ir_int(b, 8)), ir_mul(b, ir_lane(b), ir_int(b, 4)));
    IrValue limit = ir_int(b, 63);
    if (s->limiting == 2)
        return ir_and(b, offset, ir_mask(b, ir_ult(b, offset, limit)));
    return s->limiting ? ir_and(b, offset, limit) : ir_umin(b, offset, limit);
}

static IrAddress build_address(const Building *in, const Statement *s)
{
    static const uint32_t small_offsets[] = {40, 0, 7, 101};
    IrBuilder *b = in->b;
    bool is_private = s->kind == STORE && !s->is_shared, is_input = s->kind == LOAD && !s->is_shared;
    IrAddress address = {is_input ? in->input : in->output, ir_and(b, get(in, s->operands[4]), ir_int(b, 31)),
                         s->is_shared ? SHARED_AREA : 3, is_input};
    if (is_by_lanes(s) && is_private) {
        address.offset = 0;
        address.displacement = STEPPED_AREA + (int32_t)(s->operands[4].bits % 8) * ROW;
    } else if (is_private || s->addressing == BY_STRIDE) {
        IrValue stride = ir_int(b, s->is_shared ? 4 + s->operands[0].bits % 3 * 8 : LANE_BYTES);
        address.offset = ir_add(b, address.offset, ir_mul(b, ir_lane(b), stride));
    } else if (s->addressing == BY_LIMITED_LANES) {
        address.offset = build_limited_offset(b, s, address.offset);
    } else if (s->addressing == BY_QUAD) {
        address.offset = ir_quad_swizzle(b, address.offset, IR_QUAD(1, 1, 1, 1));
        address.per_quad = true;
    } else if (s->addressing >= BY_BLOCK) {
        IrValue odd = ir_ballot(b, ir_ne(b, ir_and(b, address.offset, ir_int(b, 1)), ir_int(b, 0)));
        address.offset = ir_and(b, ir_shr(b, odd, ir_and(b, ir_lane(b), ir_int(b, IR_LANES))), ir_int(b, 63));
        address.per_block = true;
        if (is_input)
            address.offset =
                ir_load(b, IR_INT,
                        (IrAddress){ir_table(b, small_offsets), ir_and(b, address.offset, ir_int(b, 12)), 0,
                                    true, .per_block = true});
        address.offset = ir_shl(b, ir_xor(b, address.offset, ir_int(b, s->limiting)), ir_int(b, s->limiting));
    } else if (s->addressing == BY_POINTER) {
        IrValue bytes = ir_load_narrow(b, 1, (IrAddress){ir_argument(b, 0)});
        IrValue moved = ir_offset(b, address.pointer, bytes);
        address.pointer = ir_select(b, ir_ult(b, bytes, ir_int(b, 100)), moved, address.pointer);
    }
    return address;
}

static void build_load(const Building *in, const Statement *s)
{
    IrAddress address = build_address(in, s);
    IrType types[4];
    IrValue values[4];
    for (unsigned i = 0; i < 4; i++)
        types[i] = s->results[i].type;
    if (is_by_lanes(s))
        values[0] = ir_load_lanes(in->b, types[0], address);
    else if (s->detail > 4)
        ir_load_row(in->b, s->detail / 4, types, address, values);
    else
        values[0] =
            s->detail == 4 ? ir_load(in->b, types[0], address) : ir_load_narrow(in->b, s->detail, address);
    for (unsigned i = 0; i < DIVIDE_UP(s->detail, 4); i++)
        set(in, s->results[i], values[i]);
}

static void build_store(const Building *in, const Statement *s)
{
    IrAddress address = build_address(in, s);
    IrValue words[4];
    for (unsigned i = 0; i < 4; i++)
        words[i] = as_word(in->b, get(in, s->operands[i]));
    if (is_by_lanes(s))
        ir_store_lanes(in->b, address, words[0]);
    else if (s->detail > 4)
        ir_store_row(in->b, s->detail / 4, address, words);
    else if (s->detail == 4)
        ir_store(in->b, address, words[0]);
    else
        ir_store_narrow(in->b, s->detail, address, words[0]);
}

static IrValue build_index(const Building *in, const Statement *s)
{
    return ir_and(in->b, get(in, s->operands[4]), ir_int(in->b, s->detail ? 0x8000003f : 7));
}

static void build_atomic(const Building *in, const Statement *s)
{
    IrBuilder *b = in->b;
    IrAtomic atomic = s->detail % (IR_ATOMIC_COMPARE_EXCHANGE + 1);
    IrAddress address = {in->output, ir_and(b, get(in, s->operands[4]), ir_int(b, 12)), SHARED_AREA};
    IrValue expected = atomic == IR_ATOMIC_COMPARE_EXCHANGE ? get(in, s->operands[2]) : 0;
    set(in, s->results[0], ir_atomic(b, atomic, address, get(in, s->operands[1]), expected));
    if (s->detail < 32)
        ir_fence(b);
}

static void build_doubles(const Building *in, const Statement *s)
{
    IrBuilder *b = in->b;
    IrDouble x = {get(in, s->operands[1]), get(in, s->operands[2])};
    IrDouble y = ir_int_to_double(b, get(in, s->operands[4]));
    IrDouble z = s->detail % 2 ? ir_dfma(b, x, y, x) : ir_ddiv(b, y, x);
    z = ir_dselect(b, ir_dlt(b, z, y), z, ir_dmin(b, x, z));
    set(in, s->results[0], s->detail % 3 ? ir_xor(b, z.low, z.high) : ir_double_to_int(b, z));
}

static void build_statements(Building *in, const Statement *s, unsigned labels);

static void build_loop(Building *in, const Statement *s, unsigned labels)
{
    IrBuilder *b = in->b;
    IrVariable turn = ir_variable(b, IR_INT);
    ir_set(b, turn, ir_int(b, 0));
    in->labels[labels] = ir_loop(b);
    ir_leave_if(b, ir_ilt(b, ir_int(b, s->detail), ir_get(b, turn)), in->labels[labels]);
    ir_set(b, turn, ir_add(b, ir_get(b, turn), ir_int(b, 1)));
    build_statements(in, s->body, labels + 1);
    ir_end_loop(b);
}

static void build_statement(Building *in, const Statement *s, unsigned labels)
{
    IrBuilder *b = in->b;
    switch (s->kind) {
    case OPERATE:
        set(in, s->results[0], build_operation(in, s));
        break;
    case CHOOSE:
        set(in, s->results[0],
            ir_select(b, get(in, s->operands[0]), get(in, s->operands[1]), get(in, s->operands[2])));
        break;
    case COPY:
        set(in, s->results[0], get(in, s->operands[1]));
        break;
    case LOAD:
        build_load(in, s);
        break;
    case STORE:
        build_store(in, s);
        break;
    case ARRAY_GET:
        set(in, s->results[0],
            ir_array_get(b, in->arrays[s->detail], s->results[0].type, build_index(in, s)));
        break;
    case ARRAY_SET:
        ir_array_set(b, in->arrays[s->detail], build_index(in, s), as_word(b, get(in, s->operands[1])));
        break;
    case BALLOT:
        set(in, s->results[0], ir_ballot(b, get(in, s->operands[0])));
        set(in, (Operand){IR_BOOL, false, s->results[0].bits},
            (s->detail ? ir_any : ir_all)(b, get(in, s->operands[0])));
        break;
    case SWIZZLE:
        set(in, s->results[0], ir_quad_swizzle(b, get(in, s->operands[1]), s->detail));
        break;
    case ATOMIC:
        build_atomic(in, s);
        break;
    case DOUBLES:
        build_doubles(in, s);
        break;
    case BARRIER:
        if (in->output == ir_argument(b, 1))
            ir_barrier(b);
        break;
    case LEAVE:
        ir_leave_if(b, get(in, s->operands[0]), in->labels[s->detail]);
        break;
    case IF:
        ir_if(b, get(in, s->operands[0]));
        build_statements(in, s->body, labels);
        ir_else(b);
        build_statements(in, s->otherwise, labels);
        ir_end_if(b);
        break;
    case BLOCK:
        in->labels[labels] = ir_block(b);
        build_statements(in, s->body, labels + 1);
        ir_end_block(b);
        break;
    case LOOP:
        build_loop(in, s, labels);
        break;
    }
}

static void build_statements(Building *in, const Statement *s, unsigned labels)
{
    for (; s; s = s->next)
        build_statement(in, s, labels);
}

static void build_program(const RandomProgram *program, IrBuilder *b, IrValue input, IrValue output)
{
    Building in = {b, input, output};
    for (unsigned i = 0; i < ARRAYS; i++)
        in.arrays[i] = ir_array(b, program->array_lengths[i]);
    for (unsigned i = 0; i < LONGEST_ARRAY; i += 2)
        ir_array_set(b, in.arrays[1], ir_int(b, i), ir_int(b, awkward_words[i]));
    for (unsigned type = 0; type < TYPES; type++) {
        for (unsigned i = 0; i < program->variables; i++) {
            IrAddress first = {input, .displacement = first_place(type, i), .constant = i % 4 < 2};
            IrValue value = (i % 2 ? ir_load_lanes : ir_load)(b, type == IR_BOOL ? IR_INT : type, first);
            in.variables[type][i] = ir_variable(b, type);
            ir_set(b, in.variables[type][i], type == IR_BOOL ? ir_ilt(b, value, ir_int(b, 9)) : value);
        }
    }
    build_statements(&in, program->body, 0);
    for (unsigned type = 0; type < TYPES; type++) {
        for (unsigned i = 0; i < program->variables; i++) {
            IrAddress last = {output, .displacement = last_place(type, i)};
            ir_store_lanes(b, last, as_word(b, ir_get(b, in.variables[type][i])));
        }
    }
}

void random_program_build(const RandomProgram *program, IrBuilder *b)
{
    build_program(program, b, ir_argument(b, 0), ir_argument(b, 1));
}

void random_program_build_items(const RandomProgram *program, IrBuilder *b, unsigned count)
{
    IrValue item = ir_begin_items(b, ir_int(b, count));
    IrValue output = ir_offset(b, ir_argument(b, 1), ir_mul(b, item, ir_int(b, PROGRAM_OUTPUT_BYTES)));
    build_program(program, b, ir_offset(b, ir_argument(b, 0), ir_mul(b, item, ir_int(b, 4))), output);

    ir_order_items(b);
    IrAddress hash = {ir_argument(b, 1), .displacement = (int32_t)count * PROGRAM_OUTPUT_BYTES};
    IrValue value = ir_load_lanes(b, IR_INT, hash);
    for (int round = 0; round < 50; round++)
        value = ir_add(b, ir_mul(b, value, ir_int(b, 31)), item);
    ir_store_lanes(b, hash, value);
    ir_end_items(b);
}

/* ---- Following one lane ---- */

enum { NOT_LEAVING = UINT32_MAX };

typedef struct Lane {
    const RandomProgram *program;
    uint8_t *output;
    unsigned index;
    uint32_t variables[TYPES][MOST_VARIABLES];
    uint32_t arrays[ARRAYS][LONGEST_ARRAY];
} Lane;

static uint32_t value_of(const Lane *lane, Operand operand)
{
    return operand.is_constant ? operand.bits : lane->variables[operand.type][operand.bits];
}

static uint32_t word_of(const Lane *lane, Operand operand)
{
    uint32_t bits = value_of(lane, operand);
    if (operand.type == IR_FLOAT)
        return ir_is_nan(bits) ? IR_CANONICAL_NAN : bits;
    return operand.type == IR_BOOL ? -bits : bits;
}

static void assign(Lane *lane, Operand result, uint32_t bits)
{
    lane->variables[result.type][result.bits] = result.type == IR_BOOL ? bits != 0 : bits;
}

static uint32_t evaluate(IrOperation operation, uint32_t x, uint32_t y, uint32_t z)
{
    uint32_t result;
    ir_evaluate(operation, 1, &result, &x, &y, &z);
    return result;
}

static uint32_t follow_operation(const Lane *lane, const Statement *s)
{
    uint32_t x = value_of(lane, s->operands[0]);
    if (s->detail == IR_RAW_BITS)
        return evaluate(IR_FMAX, float_bits(-9), x, 0);
    if (s->detail == IR_AS_FLOAT)
        return evaluate(IR_FADD, x, 0, 0);
    return evaluate(s->detail, x, value_of(lane, s->operands[1]), value_of(lane, s->operands[2]));
}

static void follow_load(Lane *lane, const Statement *s)
{
    const uint8_t *input = lane->program->input;
    unsigned step = s->addressing == BY_STRIDE ? LANE_BYTES : s->addressing == BY_LANES ? 4 : 0;
    unsigned at = 3 + (value_of(lane, s->operands[4]) & 31) + lane->index * step;
    if (s->addressing == BY_POINTER && input[0] < 100)
        at += input[0];
    if (s->addressing == BY_LIMITED_LANES) {
        uint32_t offset = at - 3 - 8 + 4 * lane->index;
        at = 3 + (s->limiting == 2 ? offset * (offset < 63) : s->limiting ? offset & 63 : MIN(offset, 63));
    }
    uint32_t words[4] = {0};
    memcpy(words, input + at, s->detail);
    for (unsigned i = 0; i < DIVIDE_UP(s->detail, 4); i++)
        assign(lane, s->results[i], words[i]);
}

static void follow_store(const Lane *lane, const Statement *s)
{
    uint32_t words[4];
    for (unsigned i = 0; i < 4; i++)
        words[i] = word_of(lane, s->operands[i]);
    unsigned at = s->addressing == BY_LANES
                      ? STEPPED_AREA + s->operands[4].bits % 8 * ROW + lane->index * 4
                      : 3 + (value_of(lane, s->operands[4]) & 31) + lane->index * LANE_BYTES;
    memcpy(lane->output + at, words, s->detail);
}

static void follow_array(Lane *lane, const Statement *s)
{
    uint32_t index = value_of(lane, s->operands[4]) & (s->detail ? 0x8000003f : 7);
    bool is_inside = index < lane->program->array_lengths[s->detail];
    if (s->kind == ARRAY_GET)
        assign(lane, s->results[0], is_inside ? lane->arrays[s->detail][index] : 0);
    else if (is_inside)
        lane->arrays[s->detail][index] = word_of(lane, s->operands[1]);
}

/* These return the label that is being left. */
static uint32_t follow_statements(Lane *lane, const Statement *s, unsigned labels);

static uint32_t follow_statement(Lane *lane, const Statement *s, unsigned labels)
{
    bool holds = value_of(lane, s->operands[0]);
    uint32_t leaving = NOT_LEAVING;
    switch (s->kind) {
    case OPERATE:
        assign(lane, s->results[0], follow_operation(lane, s));
        break;
    case CHOOSE:
    case COPY:
        assign(lane, s->results[0], value_of(lane, s->operands[s->kind == COPY || holds ? 1 : 2]));
        break;
    case LOAD:
        follow_load(lane, s);
        break;
    case STORE:
        follow_store(lane, s);
        break;
    case BARRIER:
        break;
    case LEAVE:
        return holds ? s->detail : NOT_LEAVING;
    case IF:
        return follow_statements(lane, holds ? s->body : s->otherwise, labels);
    case BLOCK:
    case LOOP:
        for (unsigned turn = 0; turn <= (s->kind == LOOP ? s->detail : 0) && leaving == NOT_LEAVING; turn++)
            leaving = follow_statements(lane, s->body, labels + 1);
        break;
    default:
        follow_array(lane, s);
    }
    return leaving == labels ? NOT_LEAVING : leaving;
}

static uint32_t follow_statements(Lane *lane, const Statement *s, unsigned labels)
{
    uint32_t leaving = NOT_LEAVING;
    for (; s && leaving == NOT_LEAVING; s = s->next)
        leaving = follow_statement(lane, s, labels);
    return leaving;
}

void random_program_follow(const RandomProgram *program, unsigned lanes, uint8_t *output)
{
    for (size_t index = 0; index < lanes; index++) {
        Lane lane = {program, output, (unsigned)index};
        for (unsigned i = 0; i < LONGEST_ARRAY; i += 2)
            lane.arrays[1][i] = awkward_words[i];
        for (unsigned type = 0; type < TYPES; type++) {
            for (unsigned i = 0; i < program->variables; i++) {
                uint32_t word;
                memcpy(&word, program->input + first_place(type, i) + i % 2 * index * 4, 4);
                lane.variables[type][i] = type == IR_BOOL ? (int32_t)word < 9 : word;
            }
        }
        follow_statements(&lane, program->body, 0);
        for (unsigned type = 0; type < TYPES; type++) {
            for (unsigned i = 0; i < program->variables; i++)
                memcpy(output + last_place(type, i) + index * 4,
                       &(uint32_t){word_of(&lane, (Operand){type, false, i})}, 4);
        }
    }
}
