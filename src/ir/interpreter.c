#include "ir/interpreter.h"

#include <stdatomic.h>

#include "ir/evaluate.h"

enum { WORD = 4 };

/* Every value has one in scratch memory, after the arrays, which is cut short after the function's lanes. */
typedef union Register {
    uint32_t lanes[IR_MAX_LANES];
    uint8_t *pointer;
} Register;

typedef struct Interpreter {
    const IrInstruction *instructions;
    IrValue count;
    unsigned lanes;
    uint8_t *registers; /* more follow, where a jump holds its values while it reads the others */
    void *arguments[3];
} Interpreter;

size_t ir_interpreter_scratch_size(const IrFunction *function)
{
    uint32_t most_phis = 0;
    for (IrValue at = 1; at < function->count; at++) {
        if (function->instructions[at].opcode == IR_JUMP)
            most_phis = MAX(most_phis, function->instructions[at].operand_count);
    }
    return function->array_bytes + ((size_t)function->count + most_phis) * function->lanes * WORD;
}

static Register *register_of(const Interpreter *in, IrValue value)
{
    return (Register *)(in->registers + (size_t)value * in->lanes * WORD);
}

static const Register *operand(const Interpreter *in, const IrInstruction *instruction, unsigned index)
{
    return register_of(in, index < instruction->operand_count ? instruction->operands[index] : 0);
}

static void fill(const Interpreter *in, Register *result, uint32_t bits)
{
    for (unsigned lane = 0; lane < in->lanes; lane++)
        result->lanes[lane] = bits;
}

/* ---- Memory ---- */

static uint8_t *address(const Interpreter *in, const IrInstruction *instruction, unsigned lane)
{
    return operand(in, instruction, IR_ADDRESS_POINTER)->pointer +
           ((int64_t)operand(in, instruction, IR_ADDRESS_OFFSET)->lanes[lane] +
            instruction->access.displacement +
            (int64_t)ir_step_of_lane(instruction->access, lane) * instruction->access.stride);
}

/* Inactive lanes load too, and may meet words that another thread is writing. Nothing uses what they get. */
__attribute__((no_sanitize("thread"))) static uint32_t read_bytes(const uint8_t *from, unsigned bytes)
{
    uint32_t word;
    if (bytes < WORD)
        return bytes == 1 ? from[0] : from[0] | (uint32_t)from[1] << 8;
    memcpy(&word, from, WORD);
    return word;
}

static void load(const Interpreter *in, const IrInstruction *instruction, size_t skipped, Register *result)
{
    unsigned bytes = instruction->access.bytes;
    if (instruction->type == IR_POINTER) {
        memcpy(&result->pointer, address(in, instruction, 0), sizeof result->pointer);
    } else if (instruction->flags & IR_VARYING) {
        for (unsigned lane = 0; lane < in->lanes; lane++)
            result->lanes[lane] = read_bytes(address(in, instruction, lane) + skipped, bytes);
    } else {
        fill(in, result, read_bytes(address(in, instruction, 0) + skipped, bytes));
    }
}

/* Other threads may be watching a uniform word, such as a budget's alarm. */
static void write_word(uint8_t *to, uint32_t word, bool is_uniform)
{
    if (is_uniform && (uintptr_t)to % WORD == 0)
        atomic_store_explicit((_Atomic uint32_t *)to, word, memory_order_relaxed);
    else
        memcpy(to, &word, WORD);
}

static void store(const Interpreter *in, const IrInstruction *instruction)
{
    unsigned words = instruction->operand_count - IR_STORE_WORDS, bytes = instruction->access.bytes / words;
    unsigned lanes = instruction->flags & IR_VARYING ? in->lanes : 1;
    for (unsigned lane = 0; lane < lanes; lane++) {
        if (!operand(in, instruction, IR_STORE_MASK)->lanes[lane])
            continue;
        uint8_t *to = address(in, instruction, lane);
        for (unsigned i = 0; i < words; i++, to += bytes) {
            const Register *word = operand(in, instruction, IR_STORE_WORDS + i);
            if (bytes == WORD)
                write_word(to, word->lanes[lane], lanes == 1);
            else
                memcpy(to, bytes > WORD ? (const void *)&word->pointer : &word->lanes[lane], bytes);
        }
    }
}

static uint32_t update_atomically(const Interpreter *in, const IrInstruction *instruction)
{
    _Atomic uint32_t *word = (void *)operand(in, instruction, 0)->pointer;
    uint32_t value = operand(in, instruction, 1)->lanes[0], expected = operand(in, instruction, 2)->lanes[0];
    if (instruction->opcode == IR_FETCH_ADD)
        return atomic_fetch_add(word, value);
    atomic_compare_exchange_strong(word, &expected, value);
    return expected;
}

/* ---- Other values ---- */

/* A row is read here, where its results directly follow it, and a double is computed here. */
static void take_result(const Interpreter *in, const IrInstruction *instruction, Register *result)
{
    const IrInstruction *source = &in->instructions[instruction->operands[0]];
    if (source->opcode == IR_LOAD_ROW) {
        load(in, source, (size_t)instruction->bits * WORD, result);
        return;
    }
    for (unsigned lane = 0; lane < in->lanes; lane++) {
        uint32_t words[6];
        for (unsigned i = 0; i < COUNT(words); i++)
            words[i] = operand(in, source, i)->lanes[lane];
        result->lanes[lane] = (uint32_t)(ir_evaluate_double(source->bits, words) >> 32 * instruction->bits);
    }
}

static void select_lanes(const Interpreter *in, const IrInstruction *instruction, Register *result)
{
    const Register *condition = operand(in, instruction, 0);
    const Register *x = operand(in, instruction, 1), *y = operand(in, instruction, 2);
    for (unsigned lane = 0; lane < in->lanes; lane++)
        result->lanes[lane] = condition->lanes[lane] ? x->lanes[lane] : y->lanes[lane];
}

static uint32_t ballot(const Interpreter *in, const Register *condition)
{
    uint32_t bits = 0;
    for (unsigned lane = 0; lane < in->lanes; lane++)
        bits |= condition->lanes[lane] << lane;
    return bits;
}

static void execute(const Interpreter *in, const IrInstruction *instruction, Register *result)
{
    const Register *x = operand(in, instruction, 0), *y = operand(in, instruction, 1);
    switch (instruction->opcode) {
    case IR_OFFSET:
        /* In integers, because a path that is not taken may offset a null pointer. */
        result->pointer =
            (uint8_t *)((uintptr_t)x->pointer + y->lanes[0]); /* NOLINT(performance-no-int-to-ptr) */
        break;
    case IR_SELECT:
        select_lanes(in, instruction, result);
        break;
    case IR_CONSTANT:
    case IR_UNDEFINED:
        fill(in, result, instruction->bits);
        break;
    case IR_ARGUMENT:
        result->pointer = in->arguments[instruction->bits];
        break;
    case IR_TABLE:
        result->pointer = (uint8_t *)instruction->table;
        break;
    case IR_LANE:
        for (unsigned lane = 0; lane < in->lanes; lane++)
            result->lanes[lane] = lane;
        break;
    case IR_BALLOT:
        fill(in, result, ballot(in, x));
        break;
    case IR_QUAD_SWIZZLE:
    case IR_QUAD_PICK:
        for (unsigned lane = 0; lane < in->lanes; lane++) {
            const Register *from = lane & 2 ? operand(in, instruction, instruction->operand_count - 1) : x;
            result->lanes[lane] = from->lanes[(lane & ~3U) | (instruction->bits >> lane % 4 * 2 & 3)];
        }
        break;
    case IR_LOAD:
        load(in, instruction, 0, result);
        break;
    case IR_FETCH_ADD:
    case IR_COMPARE_EXCHANGE:
        fill(in, result, update_atomically(in, instruction));
        break;
    case IR_FORK:
        fill(in, result, 0);
        break;
    case IR_FENCE:
        atomic_thread_fence(memory_order_seq_cst);
        break;
    case IR_RESULT:
        take_result(in, instruction, result);
        break;
    case IR_STORE:
        store(in, instruction);
        break;
    default:
        if (instruction->opcode < IR_OPERATION_COUNT) {
            ir_evaluate(instruction->opcode, in->lanes, result->lanes, x->lanes, y->lanes,
                        operand(in, instruction, 2)->lanes);
        }
    }
}

/* Returns the last instruction to pass over. */
static IrValue jump(const Interpreter *in, const IrInstruction *instruction)
{
    size_t size = (size_t)in->lanes * WORD;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        memcpy(register_of(in, in->count + i), operand(in, instruction, i), size);
    memcpy(register_of(in, instruction->link + 1), register_of(in, in->count),
           instruction->operand_count * size);
    return instruction->link + instruction->operand_count;
}

static bool take_next_item(const Interpreter *in, IrValue fork)
{
    Register *item = register_of(in, fork);
    fill(in, item, item->lanes[0] + 1);
    return (uint64_t)operand(in, &in->instructions[fork], 0)->lanes[0] >> item->lanes[0] & 1;
}

IrValue ir_interpret(const IrFunction *function, IrValue from, const void *argument0, void *argument1,
                     void *scratch)
{
    const Interpreter in = {function->instructions,
                            function->count,
                            function->lanes,
                            (uint8_t *)scratch + function->array_bytes,
                            {(void *)argument0, argument1, scratch}};
    fill(&in, register_of(&in, 0), 0);
    for (IrValue at = from + 1, fork = 0; at < function->count; at++) {
        const IrInstruction *instruction = &function->instructions[at];
        if (instruction->opcode == IR_BARRIER)
            return at;
        if (instruction->opcode == IR_FORK)
            fork = at;
        if (instruction->opcode == IR_JOIN && take_next_item(&in, fork))
            at = fork;
        else if (instruction->opcode < IR_IF)
            execute(&in, instruction, register_of(&in, at));
        else if (instruction->opcode == IR_JUMP)
            at = jump(&in, instruction);
        else if (instruction->opcode == IR_IF && !operand(&in, instruction, 0)->lanes[0])
            at = instruction->other;
    }
    return 0;
}
