/* Loads and stores.
 *
 * Lanes with addresses of their own go straight between memory and their place in a register. Their offsets
 * come to the general registers in pairs, and an addition takes either word of a pair as it is. NEON has no
 * masked store, so an inactive lane's address becomes that of a sink.
 */
#include "jit/aarch64/select.h"

enum { WORD = 4, ROW = QUAD * WORD, LOAD_LATENCY = 5 };
enum { NEAR_BYTES = 256 }; /* any access takes a displacement below this */

/* By size in bytes. */
static const struct {
    uint16_t load, store, load_first, store_first, load_lane, store_lane;
} moves[] = {
    [1] = {NEON_LOAD_8, NEON_STORE_8, NEON_LOAD_B, NEON_STORE_B, NEON_LOAD_LANE_B, NEON_STORE_LANE_B},
    [2] = {NEON_LOAD_16, NEON_STORE_16, NEON_LOAD_H, NEON_STORE_H, NEON_LOAD_LANE_H, NEON_STORE_LANE_H},
    [4] = {NEON_LOAD_32, NEON_STORE_32, NEON_LOAD_S, NEON_STORE_S, NEON_LOAD_LANE_S, NEON_STORE_LANE_S},
    [8] = {NEON_LOAD_64, NEON_STORE_64, NEON_LOAD_D, NEON_STORE_D, NEON_LOAD_LANE_D, NEON_STORE_LANE_D},
    [16] = {.load_first = NEON_LOAD_Q, NEON_STORE_Q},
};

/* ---- Addresses ---- */

typedef struct Address {
    NodeId base, index;
    int32_t displacement;
    NodeKind kind; /* of the nodes that use it */
} Address;

static bool has_varying_offset(const Selector *s, const IrInstruction *access)
{
    return ir_is_varying(s->function, access->operands[IR_ADDRESS_OFFSET]);
}

static bool shares_offset(const Selector *s, const IrInstruction *access)
{
    return access->access.per_quad || access->access.per_block || !has_varying_offset(s, access);
}

/* Within each quad. */
static bool is_contiguous(const Selector *s, const IrInstruction *access)
{
    return access->access.stride == access->access.bytes && shares_offset(s, access);
}

/* That of a lane of the present quad. */
static Address address_of(Selector *s, const IrInstruction *access, unsigned lane)
{
    IrAccess form = access->access;
    IrValue offset = access->operands[IR_ADDRESS_OFFSET];
    int32_t step = (int32_t)ir_step_of_lane(form, s->quad * QUAD + lane) * form.stride;
    Address address = {neon_general(s, access->operands[IR_ADDRESS_POINTER]), 0, form.displacement + step,
                       !(access->flags & IR_ORDERED) ? NODE_PURE
                       : access->opcode == IR_STORE  ? NODE_EFFECT
                                                     : NODE_ORDERED};
    if (!has_varying_offset(s, access)) {
        address.index = offset ? neon_general(s, offset) : 0;
        return address;
    }
    NodeId offsets = neon_quad(s, offset, form.per_block ? 0 : s->quad);
    if (shares_offset(s, access)) {
        address.index = neon_unary(s, NEON_TO_GENERAL, offsets);
        return address;
    }
    if (form.bytes < ROW) { /* a lane's access has no displacement, so it is added once for all */
        address.base = neon_displace(s, address.base, form.displacement);
        address.displacement = step;
    }
    NodeId pair = neon_unary(s, lane < 2 ? NEON_TO_GENERAL_64 : NEON_TO_GENERAL_UPPER, offsets);
    if (lane % 2)
        address.base = neon_binary(s, NEON_ADD_HIGH_WORD, address.base, pair);
    else
        address.index = pair;
    return address;
}

static NodeId add_index(Selector *s, Address address)
{
    return address.index ? neon_binary(s, NEON_ADD_LOW_WORD, address.base, address.index) : address.base;
}

/* `data` is what is stored, or the vector that a lane is loaded into. */
static NodeId add_access(Selector *s, NeonOpcode opcode, Address address, NodeId data, unsigned lane)
{
    if (neon_encodings[opcode].flags & NEON_MODES && !neon_fits(opcode, address.displacement)) {
        /* The far part goes to the base, where neighbours share it and loops need not repeat it. */
        address.base = neon_displace(s, address.base, address.displacement & -NEAR_BYTES);
        address.displacement &= NEAR_BYTES - 1;
    }
    if (address.displacement || !(neon_encodings[opcode].flags & NEON_MODES))
        address = (Address){add_index(s, address), 0, address.displacement, address.kind};
    Node node = neon_describe(opcode, (int32_t)lane);
    node.kind = address.kind;
    node.bank = address.kind == NODE_EFFECT ? BANK_NONE : node.bank;
    node.form = FORM_ADDRESS;
    node.latency = data ? node.latency : LOAD_LATENCY;
    node.displacement = address.displacement;
    node.operand_count = 3;
    node.operands = (NodeId[]){data, address.base, address.index};
    return neon_share(s, &node);
}

/* ---- Loads ---- */

/* Some bytes from a lane's address, with zeros above them. */
static NodeId load_first(Selector *s, const IrInstruction *load, unsigned lane, unsigned bytes)
{
    return add_access(s, moves[bytes].load_first, address_of(s, load, lane), 0, 0);
}

static NodeId load_into(Selector *s, const IrInstruction *load, unsigned lane, NodeId vector, unsigned place)
{
    return add_access(s, moves[load->access.bytes].load_lane, address_of(s, load, lane), vector, place);
}

/* Whether the straight code around a constant word's load reads both ends of the row that holds the word. */
static bool is_in_loaded_row(const Selector *s, const IrInstruction *load)
{
    enum { FARTHEST = 48, BOTH_ENDS = 1 | 1 << (ROW - WORD) };
    uint32_t at = (uint32_t)(load - s->function->instructions), places = 0;
    int32_t row = load->access.displacement & -ROW;
    for (int direction = -1; direction <= 1; direction += 2) {
        for (uint32_t i = at; i && i < s->function->count && i - at + FARTHEST <= 2 * FARTHEST;
             i += direction) {
            const IrInstruction *other = neon_source(s, i);
            if (other->opcode >= IR_IF)
                break;
            if (other->opcode == IR_LOAD && other->flags == load->flags && other->access.bytes == WORD &&
                (other->access.displacement & -ROW) == row &&
                !memcmp(other->operands, load->operands, 2 * sizeof(IrValue)))
                places |= 1U << (other->access.displacement - row);
        }
    }
    return (places & BOTH_ENDS) == BOTH_ENDS;
}

/* Four uniforms share a register where they can, since multiplications take any of its elements. */
static NodeId load_repeated(Selector *s, const IrInstruction *load)
{
    Address address = address_of(s, load, 0);
    int32_t place = address.displacement & (ROW - 1);
    if (address.kind != NODE_PURE || place % WORD || load->type != IR_FLOAT || !is_in_loaded_row(s, load))
        return neon_with(s, NEON_DUP, add_access(s, NEON_LOAD_S, address, 0, 0), 0);
    address.displacement -= place;
    return neon_with(s, NEON_DUP, add_access(s, NEON_LOAD_Q, address, 0, 0), place / WORD);
}

Forms neon_select_uniform_load(Selector *s, const IrInstruction *load)
{
    s->quad = 0;
    NodeId general = add_access(s, moves[load->access.bytes].load, address_of(s, load, 0), 0, 0);
    NodeId vector = load->access.bytes == WORD ? load_repeated(s, load) : 0;
    return (Forms){general, {vector, vector}, true};
}

NodeId neon_select_load(Selector *s, const IrInstruction *load)
{
    unsigned bytes = load->access.bytes;
    if (is_contiguous(s, load)) {
        NodeId vector = load_first(s, load, 0, QUAD * bytes);
        vector = bytes == 1 ? neon_unary(s, NEON_UXTL_8, vector) : vector;
        return bytes < WORD ? neon_unary(s, NEON_UXTL_16, vector) : vector;
    }
    NodeId vector = load_first(s, load, 0, bytes);
    if (shares_offset(s, load) && !load->access.stride)
        return neon_with(s, NEON_DUP, vector, 0);
    for (unsigned lane = 1; lane < QUAD; lane++)
        vector = load_into(s, load, lane, vector, lane * WORD / bytes);
    return vector;
}

/* The pairs of words of a lane and of the next. */
static NodeId load_two_pairs(Selector *s, const IrInstruction *load, unsigned lane)
{
    if (is_contiguous(s, load))
        return load_first(s, load, lane, ROW);
    return load_into(s, load, lane + 1, load_first(s, load, lane, 2 * WORD), 1);
}

void neon_select_row(Selector *s, const IrInstruction *load, NodeId words[NEON_PARTS])
{
    unsigned bytes = load->access.bytes;
    if (shares_offset(s, load) && !load->access.stride) {
        NodeId row = load_first(s, load, 0, bytes);
        for (unsigned i = 0; i < bytes / WORD; i++)
            words[i] = neon_with(s, NEON_DUP, row, (int32_t)i);
    } else if (bytes == ROW) {
        for (unsigned lane = 0; lane < QUAD; lane++)
            words[lane] = load_first(s, load, lane, ROW);
        neon_transpose(s, words);
    } else {
        NodeId first = load_two_pairs(s, load, 0), second = load_two_pairs(s, load, 2);
        words[0] = neon_binary(s, NEON_UZP1, first, second);
        words[1] = neon_binary(s, NEON_UZP2, first, second);
    }
}

/* ---- Stores ---- */

static void store_uniform(Selector *s, const IrInstruction *store)
{
    unsigned count = store->operand_count - IR_STORE_WORDS, bytes = store->access.bytes / count;
    Address address = address_of(s, store, 0);
    for (unsigned i = 0; i < count; i++, address.displacement += WORD) {
        IrValue word = store->operands[IR_STORE_WORDS + i];
        if (s->forms[word].quads[0] && !s->forms[word].is_general)
            add_access(s, moves[bytes].store_first, address, s->forms[word].quads[0], 0);
        else
            add_access(s, moves[bytes].store, address, neon_general_or_zero(s, word), 0);
    }
}

static void store_contiguous(Selector *s, const IrInstruction *store, bool is_masked)
{
    Address address = address_of(s, store, 0);
    NodeId words = neon_operand(s, store, IR_STORE_WORDS);
    if (is_masked) {
        Address old = {address.base, address.index, address.displacement, NODE_ORDERED};
        NodeId kept = add_access(s, NEON_LOAD_Q, old, 0, 0);
        words = neon_blend(s, neon_operand(s, store, IR_STORE_MASK), words, kept);
    }
    add_access(s, NEON_STORE_Q, address, words, 0);
}

/* Turns the words into vectors that each hold whole lanes, in order. Returns how many vectors. */
static unsigned interleave(Selector *s, const IrInstruction *store, NodeId vectors[QUAD])
{
    unsigned count = store->operand_count - IR_STORE_WORDS;
    for (unsigned i = 0; i < count; i++)
        vectors[i] = neon_operand(s, store, IR_STORE_WORDS + i);
    if (count == QUAD) {
        neon_transpose(s, vectors);
    } else if (count == 2) {
        NodeId lows = vectors[0], highs = vectors[1];
        for (unsigned i = 0; i < 2; i++)
            vectors[i] = neon_binary(s, i ? NEON_ZIP2 : NEON_ZIP1, lows, highs);
    }
    return count;
}

static Address unless_inactive(Selector *s, Address address, NodeId active, unsigned lane)
{
    NodeId pointer = neon_displace(s, add_index(s, address), address.displacement);
    NeonComparison is_active = {NEON_TST_IMMEDIATE, NEON_NOT_EQUAL, active, 0, 1 << (s->quad * QUAD + lane)};
    return (Address){neon_choose(s, is_active, pointer, s->arguments[NEON_FRAME_ARGUMENT]),
                     .kind = NODE_EFFECT};
}

static void scatter(Selector *s, const IrInstruction *store, bool is_masked)
{
    NodeId active = is_masked ? neon_ballot(s, store->operands[IR_STORE_MASK]) : 0, vectors[QUAD] = {0};
    unsigned count = interleave(s, store, vectors), bytes = store->access.bytes;
    for (unsigned lane = 0; lane < QUAD; lane++) {
        Address address = address_of(s, store, lane);
        unsigned place = lane * count % QUAD * WORD / bytes;
        add_access(s, place ? moves[bytes].store_lane : moves[bytes].store_first,
                   is_masked ? unless_inactive(s, address, active, lane) : address,
                   vectors[lane * count / QUAD], place);
    }
}

void neon_select_store(Selector *s, const IrInstruction *store)
{
    uint32_t is_active;
    bool is_masked = !neon_is_constant(s, store->operands[IR_STORE_MASK], &is_active);
    bool is_uniform = !is_masked && !(store->flags & IR_VARYING);
    bool is_whole =
        store->access.bytes == WORD && is_contiguous(s, store) && (!is_masked || store->access.may_rewrite);
    for (s->quad = 0; s->quad < (is_uniform ? 1 : QUADS) && (is_masked || is_active); s->quad++) {
        if (is_uniform)
            store_uniform(s, store);
        else if (is_whole)
            store_contiguous(s, store, is_masked);
        else
            scatter(s, store, is_masked);
    }
}

/* ---- Atomics ---- */

NodeId neon_select_atomic(Selector *s, const IrInstruction *atomic)
{
    NodeId operands[3] = {0};
    for (uint32_t i = 0; i < atomic->operand_count; i++)
        operands[i] = neon_general(s, atomic->operands[i]);
    if (atomic->opcode == IR_FENCE)
        return graph_add(&s->graph, &(Node){NODE_EFFECT, BANK_NONE, .opcode = NEON_DMB});
    return graph_add(&s->graph, &(Node){NODE_EFFECT, BANK_GENERAL, .form = FORM_ATOMIC,
                                        .operand_count = atomic->operand_count, .operands = operands});
}
