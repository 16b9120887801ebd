/* Loads and stores.
 *
 * Lanes with addresses of their own are read one at a time, by broadcasts that need only a load unit, and
 * blended. That is quicker than vpgatherdd on AMD, and on Intel since its gathers were slowed for security.
 * They are written one at a time too, without branches: an inactive lane's address becomes that of a sink.
 */
#include "jit/x86_64/select.h"

enum { WORD = 4, QUAD = 4, LOW_PAIRS = IR_QUAD(0, 1, 0, 1), HIGH_PAIRS = IR_QUAD(2, 3, 2, 3) };

/* A lane of an int, which is read back from the vector's slot. */
static NodeId lane_of(Selector *s, IrValue value, unsigned lane)
{
    Forms *forms = &s->forms[value];
    if (!forms->parts)
        forms->parts = ARENA_ARRAY(s->graph.arena, NodeId, IR_LANES);
    if (!forms->parts[lane]) {
        forms->parts[lane] =
            graph_add(&s->graph, &(Node){NODE_PURE, BANK_GENERAL, .must_be_in_memory = 1, .opcode = X86_MOV,
                                         .displacement = (int32_t)lane * WORD, .operand_count = 1,
                                         .operands = &forms->vector});
    }
    return forms->parts[lane];
}

static bool has_varying_offset(const Selector *s, const IrInstruction *access)
{
    return ir_is_varying(s->function, access->operands[IR_ADDRESS_OFFSET]);
}

static X86Address address_of(Selector *s, const IrInstruction *access, unsigned lane)
{
    IrValue offset = access->operands[IR_ADDRESS_OFFSET];
    X86Address address = {x86_general(s, access->operands[IR_ADDRESS_POINTER]), 0,
                          access->access.displacement + (int32_t)lane * access->access.stride, NODE_PURE};
    if (offset)
        address.index = has_varying_offset(s, access) ? lane_of(s, offset, lane) : x86_general(s, offset);
    if (access->flags & IR_ORDERED)
        address.kind = access->opcode == IR_STORE ? NODE_EFFECT : NODE_ORDERED;
    return address;
}

static bool is_contiguous(const Selector *s, const IrInstruction *access)
{
    return access->access.stride == access->access.bytes && !has_varying_offset(s, access);
}

static NodeId shuffle(Selector *s, NodeId x, NodeId y, int pattern)
{
    return x86_add(s, X86_VSHUFPS, x, y, 0, pattern);
}

/* Within each half. */
static void transpose(Selector *s, NodeId rows[QUAD])
{
    NodeId low[2], high[2];
    for (size_t i = 0; i < 2; i++) {
        low[i] = x86_binary(s, X86_VUNPCKLPS, rows[2 * i], rows[2 * i + 1]);
        high[i] = x86_binary(s, X86_VUNPCKHPS, rows[2 * i], rows[2 * i + 1]);
    }
    rows[0] = shuffle(s, low[0], low[1], LOW_PAIRS);
    rows[1] = shuffle(s, low[0], low[1], HIGH_PAIRS);
    rows[2] = shuffle(s, high[0], high[1], LOW_PAIRS);
    rows[3] = shuffle(s, high[0], high[1], HIGH_PAIRS);
}

/* ---- Loads ---- */

static NodeId load_lane(Selector *s, X86Opcode opcode, const IrInstruction *load, unsigned lane)
{
    return x86_access(s, opcode, address_of(s, load, lane), 0, 0, 0);
}

/* The bits of `words` say which come from y. */
static NodeId merge(Selector *s, NodeId x, NodeId y, int words)
{
    return x86_add(s, X86_VPBLENDD, x, y, 0, words);
}

static NodeId load_two_lanes(Selector *s, X86Opcode opcode, const IrInstruction *load, unsigned first,
                             unsigned second, int words)
{
    NodeId x = load_lane(s, opcode, load, first);
    return merge(s, x, load_lane(s, opcode, load, second), words);
}

static NodeId gather(Selector *s, const IrInstruction *load)
{
    unsigned bytes = load->access.bytes;
    if (is_contiguous(s, load))
        return load_lane(s,
                         bytes == WORD ? X86_VMOVUPS
                         : bytes == 2  ? X86_VPMOVZXWD
                                       : X86_VPMOVZXBD,
                         load, 0);

    X86Opcode broadcast = bytes == WORD ? X86_VBROADCASTSS : bytes == 2 ? X86_VPBROADCASTW : X86_VPBROADCASTB;
    NodeId quads[2];
    for (unsigned first = 0; first < IR_LANES; first += QUAD) {
        if (load->access.per_quad) {
            quads[first / QUAD] = load_lane(s, broadcast, load, first);
        } else {
            NodeId low = load_two_lanes(s, broadcast, load, first, first + 1, 0xaa);
            quads[first / QUAD] =
                merge(s, low, load_two_lanes(s, broadcast, load, first + 2, first + 3, 0xaa), 0xcc);
        }
    }
    NodeId words = merge(s, quads[0], quads[1], 0xf0);
    return bytes == WORD ? words : x86_unary(s, X86_VPSRLD, words, (int32_t)(WORD - bytes) * 8);
}

static void load_pairs(Selector *s, const IrInstruction *load, NodeId *words)
{
    NodeId pairs[2];
    for (unsigned i = 0; i < 2; i++) {
        NodeId low = load_two_lanes(s, X86_VBROADCASTSD, load, 2 * i, 2 * i + 1, 0xcc);
        pairs[i] = merge(
            s, low, load_two_lanes(s, X86_VBROADCASTSD, load, QUAD + 2 * i, QUAD + 2 * i + 1, 0xcc), 0xf0);
    }
    words[0] = shuffle(s, pairs[0], pairs[1], IR_QUAD(0, 2, 0, 2));
    words[1] = shuffle(s, pairs[0], pairs[1], IR_QUAD(1, 3, 1, 3));
}

/* A lane's four words, and above them those of the same lane in the other quad. */
static NodeId load_halves(Selector *s, const IrInstruction *load, unsigned lane)
{
    NodeId low = load_lane(s, X86_VMOVUPS_128, load, lane);
    return x86_access(s, X86_VINSERTF128, address_of(s, load, lane + QUAD), low, 0, 1);
}

static NodeId *load_row(Selector *s, const IrInstruction *load)
{
    NodeId *words = ARENA_ARRAY(s->graph.arena, NodeId, QUAD);
    bool is_pair = load->access.bytes == 2 * WORD;
    if (load->access.per_quad) {
        NodeId rows =
            is_pair ? load_two_lanes(s, X86_VBROADCASTSD, load, 0, QUAD, 0xf0) : load_halves(s, load, 0);
        for (int i = 0; i < QUAD; i++)
            words[i] = x86_unary(s, X86_VPERMILPS, rows, IR_QUAD(i, i, i, i));
    } else if (is_pair) {
        load_pairs(s, load, words);
    } else {
        for (unsigned lane = 0; lane < QUAD; lane++)
            words[lane] = load_halves(s, load, lane);
        transpose(s, words);
    }
    return words;
}

Forms x86_select_load(Selector *s, const IrInstruction *load)
{
    static const uint8_t moves[] = {[1] = X86_MOVZX_8, [2] = X86_MOVZX_16, [4] = X86_MOV, [8] = X86_MOV_64};
    if (load->opcode == IR_LOAD_ROW)
        return (Forms){.parts = load_row(s, load)};
    if (load->flags & IR_VARYING)
        return (Forms){.vector = gather(s, load)};
    Forms forms = {.general = load_lane(s, moves[load->access.bytes], load, 0), .is_general = true};
    if (load->access.bytes == WORD)
        forms.vector = load_lane(s, X86_VBROADCASTSS, load, 0);
    return forms;
}

/* ---- Stores ---- */

static void store_uniform(Selector *s, const IrInstruction *store)
{
    static const uint8_t moves[] = {
        [1] = X86_MOV_STORE_8, [2] = X86_MOV_STORE_16, [4] = X86_MOV_STORE, [8] = X86_MOV_STORE_64};
    unsigned count = store->operand_count - IR_STORE_WORDS, bytes = store->access.bytes / count;
    X86Address address = address_of(s, store, 0);
    for (unsigned i = 0; i < count; i++, address.displacement += WORD) {
        IrValue word = store->operands[IR_STORE_WORDS + i];
        uint32_t bits;
        if (bytes == WORD && x86_is_constant(s, word, &bits))
            x86_access(s, X86_MOV_IMMEDIATE, address, 0, 0, (int32_t)bits);
        else if (bytes == WORD && !s->forms[word].is_general)
            x86_access(s, X86_VMOVSS_STORE, address, x86_vector(s, word), 0, 0);
        else
            x86_access(s, moves[bytes], address, x86_general(s, word), 0, 0);
    }
}

static void store_contiguous(Selector *s, const IrInstruction *store, bool is_masked)
{
    X86Address address = address_of(s, store, 0);
    NodeId words = x86_vector(s, store->operands[IR_STORE_WORDS]);
    if (is_masked && !store->access.may_rewrite) {
        x86_access(s, X86_VMASKMOVPS_STORE, address, x86_vector(s, store->operands[IR_STORE_MASK]), words, 0);
        return;
    }
    if (is_masked) {
        X86Address old = {address.base, address.index, address.displacement, NODE_ORDERED};
        NodeId kept = x86_access(s, X86_VMOVUPS, old, 0, 0, 0);
        words = x86_blend(s, x86_mask(s, store->operands[IR_STORE_MASK]), words, kept);
    }
    x86_access(s, X86_VMOVUPS_STORE, address, words, 0, 0);
}

/* Turns the words into vectors whose halves each hold whole lanes, in order. Returns how many vectors. */
static unsigned interleave(Selector *s, const IrInstruction *store, NodeId vectors[QUAD])
{
    unsigned count = store->operand_count - IR_STORE_WORDS;
    for (unsigned i = 0; i < count; i++)
        vectors[i] = x86_vector(s, store->operands[IR_STORE_WORDS + i]);
    if (count == QUAD) {
        transpose(s, vectors);
    } else if (count == 2) {
        NodeId low = x86_binary(s, X86_VUNPCKLPS, vectors[0], vectors[1]);
        vectors[1] = x86_binary(s, X86_VUNPCKHPS, vectors[0], vectors[1]);
        vectors[0] = low;
    }
    return count;
}

static void store_lane(Selector *s, X86Address address, NodeId vector, unsigned bytes, unsigned lane)
{
    int32_t byte = (int32_t)(lane % QUAD) * WORD;
    switch (bytes) {
    case 1:
    case 2:
        x86_access(s, bytes == 1 ? X86_VPEXTRB_STORE : X86_VPEXTRW_STORE, address, vector, 0,
                   byte / (int32_t)bytes);
        break;
    case WORD:
        x86_access(s, byte ? X86_VPEXTRD_STORE : X86_VMOVSS_STORE, address, vector, 0, byte / WORD);
        break;
    case 2 * WORD:
        x86_access(s, lane % 2 ? X86_VMOVHPS_STORE : X86_VMOVLPS_STORE, address, vector, 0, 0);
        break;
    default:
        x86_access(s, lane < QUAD ? X86_VMOVUPS_STORE_128 : X86_VEXTRACTF128_STORE, address, vector, 0, 1);
    }
}

static X86Address unless_inactive(Selector *s, X86Address address, NodeId active, unsigned lane)
{
    address.kind = NODE_ORDERED;
    NodeId pointer = x86_access(s, X86_LEA_64, address, 0, 0, 0);
    X86Comparison is_active = {X86_TEST_IMMEDIATE, X86_NOT_EQUAL, active, 0, 1 << lane};
    return (X86Address){x86_choose(s, is_active, pointer, s->sink), .kind = NODE_EFFECT};
}

static void scatter(Selector *s, const IrInstruction *store, bool is_masked)
{
    NodeId vectors[QUAD], active = is_masked ? x86_ballot(s, x86_mask(s, store->operands[IR_STORE_MASK])) : 0;
    unsigned count = interleave(s, store, vectors);
    for (unsigned lane = 0; lane < IR_LANES; lane++) {
        for (unsigned i = 0; i < count && lane == QUAD && count < QUAD; i++)
            vectors[i] = x86_unary(s, X86_VEXTRACTF128, vectors[i], 1);
        X86Address address = address_of(s, store, lane);
        store_lane(s, is_masked ? unless_inactive(s, address, active, lane) : address,
                   vectors[lane % QUAD * count / QUAD], store->access.bytes, lane);
    }
}

void x86_select_store(Selector *s, const IrInstruction *store)
{
    uint32_t is_active;
    bool is_masked = !x86_is_constant(s, store->operands[IR_STORE_MASK], &is_active);
    if (!is_masked && !is_active)
        return;
    if (!is_masked && !(store->flags & IR_VARYING))
        store_uniform(s, store);
    else if (store->access.bytes == WORD && is_contiguous(s, store))
        store_contiguous(s, store, is_masked);
    else
        scatter(s, store, is_masked);
}

/* ---- Atomics ---- */

/* Any locked instruction is a fence, and a quicker one than mfence. */
NodeId x86_select_atomic(Selector *s, const IrInstruction *atomic)
{
    bool compares = atomic->opcode == IR_COMPARE_EXCHANGE;
    NodeId operands[3] = {s->sink, x86_general_constant(s, 0)};
    for (uint32_t i = 0; i < atomic->operand_count; i++)
        operands[compares && i ? 3 - i : i] = x86_general(s, atomic->operands[i]);
    return graph_add(&s->graph, &(Node){NODE_EFFECT, BANK_GENERAL, .tied = 2, .form = FORM_ATOMIC,
                                        .opcode = compares ? X86_LOCK_CMPXCHG : X86_LOCK_XADD,
                                        .operand_count = 2 + compares, .operands = operands});
}
