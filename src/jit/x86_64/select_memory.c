/* Loads and stores.
 *
 * Lanes with addresses of their own are read one at a time, a quad into each small register. That takes about
 * half the time of vpgatherdd on Zen 5, and some Intel CPUs have had their gathers slowed for security. They
 * are written one at a time too, without branches: an inactive lane's address becomes that of a sink.
 */
#include "jit/x86_64/select.h"

enum { WORD = 4, QUAD = 4, CLOSE_ACCESSES = 24 /* instructions */ };
/* From a vector of offsets to the loads. It is fitted to the benchmark, and far above the move's own. */
enum { LANE_LATENCY = 40 };
enum { LOW_PAIRS = IR_QUAD(0, 1, 0, 1), HIGH_PAIRS = IR_QUAD(2, 3, 2, 3), SECOND_BLOCK = 0xff00 };

static unsigned quad_count(const Selector *s)
{
    return s->function->lanes / QUAD;
}

static bool has_varying_offset(const Selector *s, const IrInstruction *access)
{
    return ir_is_varying(s->function, access->operands[IR_ADDRESS_OFFSET]);
}

/* Takes two lanes at a time, as moves between the banks are slow. */
static void extract_quad(Selector *s, Forms *forms, unsigned first)
{
    NodeId *lanes = forms->parts + first;
    NodeId quad =
        first ? x86_unary(s, X86_VEXTRACTF128, forms->vector, (int32_t)first / QUAD) : forms->vector;
    for (unsigned i = 0; i < QUAD; i += 2) {
        NodeId pair = x86_unary(s, i ? X86_VPEXTRQ : X86_VMOVQ_TO_GENERAL, quad, 1);
        graph_node(&s->graph, pair)->latency = LANE_LATENCY;
        lanes[i] = x86_unary(s, X86_MOV, pair, 0);
        lanes[i + 1] = x86_unary(s, X86_SHR_IMMEDIATE_64, pair, 32);
    }
}

/* A lane of an offset, or the first of those that share it. Moving lanes to general registers is quicker than
 * reading them from the vector's slot, unless there are 16, or they would stay there for long.
 */
static NodeId lane_of(Selector *s, IrValue value, unsigned lane, bool is_shared)
{
    Forms *forms = &s->forms[value];
    if (!forms->parts)
        forms->parts = ARENA_ARRAY(s->graph.arena, NodeId, IR_MAX_LANES);
    if (!forms->parts[lane] && is_shared) {
        NodeId quad =
            lane ? x86_unary(s, X86_VEXTRACTF128, forms->vector, (int32_t)lane / QUAD) : forms->vector;
        forms->parts[lane] = x86_unary(s, X86_VMOVD_TO_GENERAL, quad, 0);
    }
    if (!forms->parts[lane] && !s->is_wide &&
        s->accesses[value].last - s->accesses[value].first <= CLOSE_ACCESSES)
        extract_quad(s, forms, lane - lane % QUAD);
    if (!forms->parts[lane]) {
        forms->parts[lane] =
            graph_add(&s->graph, &(Node){NODE_PURE, BANK_GENERAL, .is_part = true, .latency = LANE_LATENCY,
                                         .displacement = (int32_t)lane * WORD, .operand_count = 1,
                                         .operands = &forms->vector});
    }
    return forms->parts[lane];
}

static X86Address address_of(Selector *s, const IrInstruction *access, unsigned lane)
{
    IrValue offset = access->operands[IR_ADDRESS_OFFSET];
    unsigned sharing = access->access.per_block ? IR_LANES : access->access.per_quad ? QUAD : 1;
    unsigned step = ir_step_of_lane(access->access, lane);
    X86Address address = {x86_general(s, access->operands[IR_ADDRESS_POINTER]), 0,
                          access->access.displacement + (int32_t)step * access->access.stride, NODE_PURE};
    if (offset)
        address.index = has_varying_offset(s, access) ? lane_of(s, offset, lane - lane % sharing, sharing > 1)
                                                      : x86_general(s, offset);
    if (access->flags & IR_ORDERED)
        address.kind = access->opcode == IR_STORE ? NODE_EFFECT : NODE_ORDERED;
    return address;
}

/* Within the whole vector, or else within each block. */
static bool is_contiguous(const Selector *s, const IrInstruction *access)
{
    return access->access.stride == access->access.bytes && !access->access.per_quad &&
           (access->access.per_block || !has_varying_offset(s, access));
}

static bool has_two_blocks(const Selector *s, const IrInstruction *access)
{
    return s->is_wide && access->access.per_block;
}

static NodeId shuffle(Selector *s, NodeId x, NodeId y, int pattern)
{
    return x86_add(s, X86_VSHUFPS, x, y, 0, pattern);
}

/* Within each quad. */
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

static NodeId load_into(Selector *s, NodeId vector, X86Opcode opcode, const IrInstruction *load,
                        unsigned lane, unsigned immediate)
{
    return x86_access(s, opcode, address_of(s, load, lane), vector, 0, (int32_t)immediate);
}

static NodeId add_quad(Selector *s, NodeId vector, NodeId quad, unsigned index)
{
    return index ? x86_add(s, X86_VINSERTF128, vector, quad, 0, (int32_t)index) : quad;
}

static NodeId gather_quad(Selector *s, const IrInstruction *load, unsigned first)
{
    unsigned bytes = load->access.bytes;
    if (bytes == WORD && load->access.per_quad)
        return load_lane(s, X86_VBROADCASTSS_128, load, first);
    NodeId quad = bytes == WORD ? load_lane(s, X86_VMOVSS, load, first) : graph_splat(&s->graph, 0);
    for (unsigned i = bytes == WORD; i < QUAD; i++) {
        quad = bytes == WORD ? load_into(s, quad, X86_VINSERTPS, load, first + i, i << 4)
                             : load_into(s, quad, bytes == 1 ? X86_VPINSRB : X86_VPINSRW, load, first + i,
                                         i * WORD / bytes);
    }
    return quad;
}

/* What each block's lanes share, repeated through the block. */
static NodeId load_for_blocks(Selector *s, const IrInstruction *load)
{
    static const uint8_t broadcasts[][2] = {
        [1] = {X86_VBROADCASTSS, X86_VBROADCASTSS_MERGE},
        [2] = {X86_VBROADCASTF32X2, X86_VBROADCASTF32X2_MERGE},
        [4] = {X86_VBROADCASTF32X4, X86_VBROADCASTF32X4_MERGE},
    };
    const uint8_t *opcodes = broadcasts[load->access.bytes / WORD];
    NodeId first = load_lane(s, opcodes[0], load, 0);
    if (!s->is_wide)
        return first;
    NodeId mask = graph_constant(&s->graph, BANK_MASK, &(Constant){{SECOND_BLOCK}});
    return x86_access(s, opcodes[1], address_of(s, load, IR_LANES), first, mask, 0);
}

/* In each quad, the four words of one lane. */
static NodeId load_fours(Selector *s, const IrInstruction *load, unsigned lane)
{
    NodeId vector = load_lane(s, X86_VMOVUPS_128, load, lane);
    for (unsigned i = 1; i < quad_count(s); i++)
        vector = load_into(s, vector, X86_VINSERTF128, load, i * QUAD + lane, i);
    return vector;
}

static NodeId gather(Selector *s, const IrInstruction *load)
{
    unsigned bytes = load->access.bytes;
    if (load->access.per_quad && load->access.stride)
        return load_fours(s, load, 0);
    if (is_contiguous(s, load) && has_two_blocks(s, load))
        return load_into(s, load_lane(s, X86_VMOVUPS_HALF, load, 0), X86_VINSERTF32X8, load, IR_LANES, 1);
    if (is_contiguous(s, load))
        return load_lane(s,
                         bytes == WORD ? X86_VMOVUPS
                         : bytes == 2  ? X86_VPMOVZXWD
                                       : X86_VPMOVZXBD,
                         load, 0);
    NodeId vector = 0;
    for (unsigned i = 0; i < quad_count(s); i++)
        vector = add_quad(s, vector, gather_quad(s, load, i * QUAD), i);
    return vector;
}

/* In each quad, the pair of words of one lane, and then that of the next lane if `count` is 2. */
static NodeId load_pairs(Selector *s, const IrInstruction *load, unsigned lane, unsigned count)
{
    NodeId vector = 0;
    for (unsigned i = 0; i < quad_count(s); i++) {
        NodeId quad = load_lane(s, X86_VMOVSD, load, i * QUAD + lane);
        if (count == 2)
            quad = load_into(s, quad, X86_VMOVHPS, load, i * QUAD + lane + 1, 0);
        vector = add_quad(s, vector, quad, i);
    }
    return vector;
}

static void load_row(Selector *s, const IrInstruction *load, NodeId words[QUAD])
{
    bool is_pair = load->access.bytes == 2 * WORD;
    if (load->access.per_quad || load->access.per_block) {
        NodeId rows = load->access.per_block ? load_for_blocks(s, load)
                      : is_pair              ? load_pairs(s, load, 0, 1)
                                             : load_fours(s, load, 0);
        for (int i = 0; i < QUAD; i++)
            words[i] = x86_unary(s, X86_VPERMILPS, rows, IR_QUAD(i, i, i, i));
    } else if (is_pair) {
        NodeId first = load_pairs(s, load, 0, 2), second = load_pairs(s, load, 2, 2);
        words[0] = shuffle(s, first, second, IR_QUAD(0, 2, 0, 2));
        words[1] = shuffle(s, first, second, IR_QUAD(1, 3, 1, 3));
    } else {
        for (unsigned lane = 0; lane < QUAD; lane++)
            words[lane] = load_fours(s, load, lane);
        transpose(s, words);
    }
}

/* A later load of the four words that follow a row's, or 0. */
static IrValue find_next_row(const Selector *s, const IrInstruction *load)
{
    enum { FARTHEST = 96 };
    IrValue at = (IrValue)(load - s->function->instructions);
    IrInstruction next = *load;
    next.access.displacement += QUAD * WORD;
    if (load->access.bytes != QUAD * WORD || load->access.per_quad || load->access.per_block ||
        (load->flags & IR_ORDERED))
        return 0;
    for (IrValue later = at + 1; later < MIN(at + FARTHEST, s->function->count); later++) {
        const IrInstruction *other = x86_source(s, later);
        if (other->opcode == IR_LOAD_ROW && other->flags == load->flags &&
            other->immediate == next.immediate &&
            !memcmp(other->operands, load->operands, 2 * sizeof(IrValue)))
            return later;
    }
    return 0;
}

/* Wide code takes two rows with one load a lane. */
static void load_two_rows(Selector *s, const IrInstruction *load, NodeId first[QUAD], NodeId second[QUAD])
{
    for (unsigned lane = 0; lane < QUAD; lane++) {
        NodeId blocks[2];
        for (unsigned i = 0; i < 2; i++) {
            NodeId lower = load_lane(s, X86_VMOVUPS_HALF, load, i * IR_LANES + lane);
            blocks[i] = load_into(s, lower, X86_VINSERTF32X8, load, i * IR_LANES + QUAD + lane, 1);
        }
        first[lane] = x86_add(s, X86_VSHUFF32X4, blocks[0], blocks[1], 0, IR_QUAD(0, 2, 0, 2));
        second[lane] = x86_add(s, X86_VSHUFF32X4, blocks[0], blocks[1], 0, IR_QUAD(1, 3, 1, 3));
    }
    transpose(s, first);
    transpose(s, second);
}

static NodeId *select_row(Selector *s, const IrInstruction *load)
{
    NodeId *words = s->forms[load - s->function->instructions].parts;
    if (words)
        return words;
    words = ARENA_ARRAY(s->graph.arena, NodeId, 2 * (size_t)QUAD);
    IrValue next = s->is_wide ? find_next_row(s, load) : 0;
    if (next)
        load_two_rows(s, load, words, s->forms[next].parts = words + QUAD);
    else
        load_row(s, load, words);
    return words;
}

Forms x86_select_load(Selector *s, const IrInstruction *load)
{
    static const uint8_t moves[] = {[1] = X86_MOVZX_8, [2] = X86_MOVZX_16, [4] = X86_MOV, [8] = X86_MOV_64};
    Forms forms = {0};
    if (load->opcode == IR_LOAD_ROW) {
        forms.parts = select_row(s, load);
    } else if (!(load->flags & IR_VARYING)) {
        forms = (Forms){.general = load_lane(s, moves[load->access.bytes], load, 0), .is_general = true};
        forms.vector = load->access.bytes == WORD ? load_lane(s, X86_VBROADCASTSS, load, 0) : 0;
    } else if (load->access.per_block && load->access.bytes == WORD && !load->access.stride) {
        forms.parts = ARENA_ARRAY(s->graph.arena, NodeId, IR_MAX_LANES);
        forms.vector = load_for_blocks(s, load);
        forms.is_per_block = true;
        for (unsigned first = 0; first < s->function->lanes; first += IR_LANES)
            forms.parts[first] = load_lane(s, X86_MOV, load, first);
    } else {
        forms.vector = gather(s, load);
    }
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

/* `mask` is 0 for all lanes. */
static void store_two_blocks(Selector *s, const IrInstruction *store, NodeId words, NodeId mask)
{
    X86Address first = address_of(s, store, 0), second = address_of(s, store, IR_LANES);
    if (!mask) {
        x86_access(s, X86_VMOVUPS_STORE_HALF, first, words, 0, 0);
        x86_access(s, X86_VEXTRACTF32X8_STORE, second, words, 0, 1);
        return;
    }
    x86_access(s, X86_VMOVUPS_MASKED_STORE_HALF, first, mask, words, 0);
    mask = x86_unary(s, X86_KSHIFTR, mask, IR_LANES);
    x86_access(s, X86_VMOVUPS_MASKED_STORE_HALF, second, mask, x86_upper_half(s, words), 0);
}

static void store_contiguous(Selector *s, const IrInstruction *store, bool is_masked)
{
    X86Address address = address_of(s, store, 0);
    NodeId words = x86_vector(s, store->operands[IR_STORE_WORDS]);
    Mask mask = x86_mask(s, store->operands[IR_STORE_MASK]);
    if (has_two_blocks(s, store)) {
        store_two_blocks(s, store, words, is_masked ? x86_plain_mask(s, mask) : 0);
    } else if (!is_masked) {
        x86_access(s, X86_VMOVUPS_STORE, address, words, 0, 0);
    } else if (s->is_wide || !store->access.may_rewrite) {
        X86Opcode opcode = s->is_wide ? X86_VMOVUPS_MASKED_STORE : X86_VMASKMOVPS_STORE;
        x86_access(s, opcode, address, x86_plain_mask(s, mask), words, 0);
    } else {
        X86Address old = {address.base, address.index, address.displacement, NODE_ORDERED};
        words = x86_blend(s, mask, words, x86_access(s, X86_VMOVUPS, old, 0, 0, 0));
        x86_access(s, X86_VMOVUPS_STORE, address, words, 0, 0);
    }
}

/* Turns the words into vectors whose quads each hold whole lanes, in order. Returns how many vectors. */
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

/* A row of four words is taken from the whole vector, and anything smaller from the lane's own quad. */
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
        x86_access(s, lane < QUAD ? X86_VMOVUPS_STORE_128 : X86_VEXTRACTF128_STORE, address, vector, 0,
                   (int32_t)lane / QUAD);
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
    NodeId active = is_masked ? x86_ballot(s, x86_mask(s, store->operands[IR_STORE_MASK])) : 0;
    NodeId vectors[QUAD], quads[QUAD] = {0};
    unsigned count = interleave(s, store, vectors);
    for (unsigned lane = 0; lane < s->function->lanes; lane++) {
        for (unsigned i = 0; i < count && lane % QUAD == 0; i++)
            quads[i] = lane && count < QUAD ? x86_unary(s, X86_VEXTRACTF128, vectors[i], (int32_t)lane / QUAD)
                                            : vectors[i];
        X86Address address = address_of(s, store, lane);
        store_lane(s, is_masked ? unless_inactive(s, address, active, lane) : address,
                   quads[lane % QUAD * count / QUAD], store->access.bytes, lane);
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
    NodeId operands[3] = {s->sink, graph_general_constant(&s->graph, 0)};
    for (uint32_t i = 0; i < atomic->operand_count; i++)
        operands[compares && i ? 3 - i : i] = x86_general(s, atomic->operands[i]);
    return graph_add(&s->graph, &(Node){NODE_EFFECT, BANK_GENERAL, .tied = 2, .form = FORM_ATOMIC,
                                        .opcode = compares ? X86_LOCK_CMPXCHG : X86_LOCK_XADD,
                                        .operand_count = 2 + compares, .operands = operands});
}
