/* Joins two accesses to neighbouring vectors into one ldp or stp. The two quads of a value nearly always lie
 * side by side, but other instructions come between their accesses. So a load moves up to its partner, and a
 * store draws its partner down, where those instructions allow it.
 *
 * They are judged by their bits, cautiously: any field that might name a register is taken to.
 */
#include "jit/aarch64/emitter.h"

enum { FARTHEST = 24 * NEON_INSTRUCTION_BYTES };
enum { D_FIELD = 31, A_FIELD = 31 << 10, LOADS = 1 << 22 };

static unsigned field(uint32_t word, unsigned position)
{
    return word >> position & 31;
}

static bool is_access(uint32_t word)
{
    return (word & 0x0a000000) == 0x08000000;
}

static bool is_store(uint32_t word)
{
    return is_access(word) && !(word & LOADS) && (word & 0x3b000000) != 0x18000000; /* not a literal */
}

static bool is_branch_or_fence(uint32_t word)
{
    return (word & 0x1c000000) == 0x14000000;
}

static bool may_write(uint32_t word, unsigned reg)
{
    return !is_store(word) && (field(word, 0) == reg || (is_access(word) && field(word, 10) == reg));
}

static bool may_name(uint32_t word, unsigned reg)
{
    return field(word, 0) == reg || field(word, 5) == reg || field(word, 10) == reg || field(word, 16) == reg;
}

static bool holds_slots(unsigned base)
{
    return base == NEON_FRAME_REGISTER || base == NEON_ITEM_REGISTER;
}

static bool is_either_way(uint32_t word, NeonOpcode store, unsigned base, int32_t offset)
{
    uint32_t ignored = LOADS | D_FIELD | (store == NEON_STORE_PAIR ? A_FIELD : 0);
    return (word & ~ignored) == neon_encode((NeonInstruction){store, 0, base, .immediate = offset});
}

/* Whether an access must keep its order with an instruction. Nothing else reaches the slots. */
static bool may_overlap(uint32_t word, NeonInstruction access)
{
    unsigned base = access.n;
    int32_t offset = access.immediate;
    if (!is_access(word) || (access.opcode == NEON_LOAD_Q && !is_store(word)))
        return false;
    if (!holds_slots(base))
        return !holds_slots(field(word, 5));
    return field(word, 5) == base && (is_either_way(word, NEON_STORE_Q, base, offset) ||
                                      is_either_way(word, NEON_STORE_64, base, offset) ||
                                      is_either_way(word, NEON_STORE_PAIR, base, offset) ||
                                      is_either_way(word, NEON_STORE_PAIR, base, offset - NEON_VECTOR_BYTES));
}

static uint32_t word_at(const Emitter *e, uint32_t at)
{
    uint32_t word;
    memcpy(&word, e->start + at, sizeof word);
    return word;
}

/* Whether an access may move across all the code from an offset on. */
static bool may_cross(const Emitter *e, uint32_t from, NeonInstruction access)
{
    for (uint32_t at = from; at < here(e); at += NEON_INSTRUCTION_BYTES) {
        uint32_t word = word_at(e, at);
        if (is_branch_or_fence(word) || may_overlap(word, access) ||
            (!holds_slots(access.n) && may_write(word, access.n)) ||
            (access.opcode == NEON_LOAD_Q ? may_name : may_write)(word, access.d))
            return false;
    }
    return true;
}

static void remove_instruction(Emitter *e, uint32_t at)
{
    e->end -= NEON_INSTRUCTION_BYTES;
    memmove(e->start + at, e->start + at + NEON_INSTRUCTION_BYTES, here(e) - at);
    for (uint32_t i = e->fixups.count; i-- > 0 && e->fixups.items[i].at > at;)
        e->fixups.items[i].origin = e->fixups.items[i].at -= NEON_INSTRUCTION_BYTES;
    for (uint32_t i = e->lines.count; i-- > 0 && e->lines.items[i].end > at;)
        e->lines.items[i].end -= NEON_INSTRUCTION_BYTES;
}

static bool join(Emitter *e, uint32_t at, NeonInstruction earlier, NeonInstruction later)
{
    bool loads = later.opcode == NEON_LOAD_Q, rises = earlier.immediate < later.immediate;
    NeonInstruction lower = rises ? earlier : later, upper = rises ? later : earlier;
    NeonInstruction pair = {
        loads ? NEON_LOAD_PAIR : NEON_STORE_PAIR, lower.d, lower.n, 0, upper.d, lower.immediate};
    if (!neon_fits(pair.opcode, pair.immediate) || (loads && lower.d == upper.d) ||
        !may_cross(e, at + NEON_INSTRUCTION_BYTES, loads ? later : earlier))
        return false;
    if (loads) {
        neon_put(e->start + at, pair);
    } else {
        remove_instruction(e, at);
        neon_emit(e, pair);
    }
    return true;
}

bool neon_emit_in_pair(Emitter *e, NeonInstruction access)
{
    NeonInstruction partners[2];
    uint32_t words[2];
    for (int i = 0; i < 2; i++) {
        partners[i] = (NeonInstruction){access.opcode, 0, access.n,
                                        .immediate = access.immediate + (2 * i - 1) * NEON_VECTOR_BYTES};
        words[i] = neon_fits(access.opcode, partners[i].immediate) ? neon_encode(partners[i]) : 0;
    }
    for (uint32_t at = here(e); at > e->settled && here(e) - at < FARTHEST;) {
        uint32_t word = word_at(e, at -= NEON_INSTRUCTION_BYTES);
        for (int i = 0; i < 2; i++) {
            partners[i].d = field(word, 0);
            if ((word & ~(uint32_t)D_FIELD) == words[i] && join(e, at, partners[i], access))
                return true;
        }
    }
    return false;
}
