/* Writes out the allocator's steps, followed by the constants that they read.
 *
 * A short side that only leaves its loop or block goes after the return, so that staying takes no jump.
 */
#include "jit/allocate.h"
#include "jit/machine_code.h"
#include "jit/x86_64/select.h"

enum {
    CALLEE_SAVED = 1 << X86_RBX | 1 << X86_RBP | 0xf000,
    LONGEST_STEP = 4 * X86_LONGEST,
    LONGEST_FRAME = 64
};

/* Four bytes that are to hold the distance to a label or a constant. */
typedef struct Fixup {
    uint32_t at, origin;
    NodeId target;
    int32_t addend;
} Fixup;

typedef struct Detour {
    NodeId branch; /* stands for the label at its start */
    uint32_t first, last;
} Detour;

typedef struct Line {
    uint32_t end;
    const char *what;
    IrValue source;
} Line;

typedef struct Emitter {
    const Graph *graph;
    const IrFunction *function;
    Allocation allocation;
    uint8_t *start, *end;
    uint32_t *offsets; /* of labels and constants */
    ARRAY(Fixup) fixups;
    ARRAY(Detour) detours;
    bool is_listed;
    ARRAY(Line) lines;
} Emitter;

/* An operand, and the constant that it is if it lies in the pool. */
typedef struct Located {
    X86Operand operand;
    NodeId constant;
} Located;

static uint32_t here(const Emitter *e)
{
    return (uint32_t)(e->end - e->start);
}

static int32_t slot_offset(const Emitter *e, uint32_t slot)
{
    return (int32_t)(e->function->array_bytes + X86_SINK_BYTES + (slot - 1) * VECTOR_BYTES);
}

static Located in_register(unsigned reg)
{
    return (Located){{(uint8_t)reg}};
}

static Located locate(const Emitter *e, NodeId id, unsigned reg)
{
    if (reg != IN_MEMORY)
        return in_register(reg);
    if (graph_node(e->graph, id)->kind == NODE_CONSTANT)
        return (Located){{X86_RIP, X86_NO_INDEX, true}, id};
    return (Located){{X86_SCRATCH_REGISTER, X86_NO_INDEX, true, slot_offset(e, e->allocation.slots[id])}};
}

static void emit(Emitter *e, X86Instruction instruction, unsigned count, const Located *operands)
{
    const Located *constant = NULL;
    for (unsigned i = 0; i < count; i++) {
        instruction.operands[i] = operands[i].operand;
        constant = operands[i].constant ? &operands[i] : constant;
    }
    e->end = x86_encode(e->end, &instruction);
    if (constant) {
        ARRAY_PUSH(e->graph->arena, e->fixups,
                   (Fixup){here(e) - x86_immediate_size(&instruction) - 4, here(e), constant->constant,
                           constant->operand.displacement});
    }
}

static void emit_two(Emitter *e, X86Opcode opcode, Located first, Located second)
{
    emit(e, (X86Instruction){opcode}, 2, (Located[]){first, second});
}

static void emit_jump(Emitter *e, X86Condition condition, NodeId target)
{
    e->end = x86_encode_jump(e->end, condition);
    ARRAY_PUSH(e->graph->arena, e->fixups, (Fixup){here(e) - 4, here(e), target});
}

/* ---- Moves ---- */

static void emit_store(Emitter *e, NodeId id, unsigned reg)
{
    bool is_general = graph_node(e->graph, id)->bank == BANK_GENERAL;
    emit_two(e, is_general ? X86_MOV_STORE_64 : X86_VMOVUPS_STORE, locate(e, id, IN_MEMORY),
             in_register(reg));
}

static void emit_move(Emitter *e, NodeId id, unsigned to, unsigned from)
{
    const Node *node = graph_node(e->graph, id);
    const Constant *constant =
        node->kind == NODE_CONSTANT ? e->graph->constants.items[node->immediate] : NULL;
    Located reg = in_register(to);
    if (constant && node->bank == BANK_GENERAL && !constant->words[1])
        emit(e, (X86Instruction){X86_MOV_IMMEDIATE, .immediate = (int32_t)constant->words[0]}, 1, &reg);
    else if (constant && !memcmp(constant, &(Constant){0}, sizeof *constant))
        emit(e, (X86Instruction){X86_VXORPS}, 3, (Located[]){reg, reg, reg});
    else
        emit_two(e, node->bank == BANK_GENERAL ? X86_MOV_64 : X86_VMOVUPS, reg, locate(e, id, from));
}

/* ---- Nodes ---- */

static void swap(Located *x, Located *y)
{
    Located held = *x;
    *x = *y;
    *y = held;
}

static bool is_register(Located located, unsigned reg)
{
    return !located.operand.is_memory && located.operand.reg == reg;
}

/* In these, `operands[-1]` is the result. */
static void emit_plain(Emitter *e, const Node *node, Located *operands)
{
    bool commutes = x86_encodings[node->opcode].flags & X86_COMMUTES;
    if (commutes &&
        (node->tied ? !is_register(operands[0], operands[-1].operand.reg) : operands[0].operand.is_memory))
        swap(&operands[0], &operands[1]);
    operands[0].operand.displacement += node->displacement;
    emit(e, (X86Instruction){node->opcode, .immediate = node->immediate}, node->operand_count + !node->tied,
         operands - !node->tied);
}

static void emit_access(Emitter *e, const Node *node, Located *operands)
{
    unsigned count = node->operand_count - 2;
    unsigned index = node->operands[count + 1] ? operands[count + 1].operand.reg : X86_NO_INDEX;
    Located address = {{operands[count].operand.reg, (uint8_t)index, true, node->displacement}};
    bool stores = node->bank == BANK_NONE;
    operands[stores ? -1 : (int)count] = address;
    emit(e, (X86Instruction){node->opcode, .immediate = node->immediate}, count + 1 + !stores, operands - 1);
}

static void emit_fused(Emitter *e, const Node *node, Located *operands)
{
    enum { ORDER_132, ORDER_213, ORDER_231 };
    unsigned result = operands[-1].operand.reg, order = ORDER_213;
    if (is_register(operands[2], result)) {
        order = ORDER_231;
        swap(&operands[0], &operands[2]);
    } else if (!is_register(operands[0], result)) {
        swap(&operands[0], &operands[1]);
    }
    if (operands[1].operand.is_memory) {
        order = order == ORDER_213 ? ORDER_132 : order;
        swap(&operands[1], &operands[2]);
    }
    emit(e, (X86Instruction){node->opcode + order}, 3, operands);
}

static void emit_comparison(Emitter *e, const Node *node, Located *operands)
{
    if (node->opcode == X86_CMP_IMMEDIATE && !node->immediate && !operands[0].operand.is_memory)
        emit_two(e, X86_TEST, operands[0], operands[0]);
    else
        emit(e, (X86Instruction){node->opcode, .immediate = node->immediate}, node->operands[1] ? 2 : 1,
             operands);

    Located result = operands[-1];
    if (node->form == FORM_SET) {
        emit(e, (X86Instruction){X86_SET, .condition = node->condition}, 1, &result);
        emit_two(e, X86_MOVZX_8, result, result);
    } else if (node->form == FORM_CHOOSE) {
        bool holds_true = is_register(operands[2], result.operand.reg);
        emit(e, (X86Instruction){X86_CMOV, .condition = node->condition ^ holds_true}, 2,
             (Located[]){result, operands[2 + holds_true]});
    }
}

static uint8_t trade_with_rax(uint8_t reg, uint8_t other)
{
    return reg == X86_RAX ? other : reg == other ? X86_RAX : reg;
}

/* cmpxchg wants its result in RAX, so the two registers trade places around it. */
static void emit_atomic(Emitter *e, const Node *node, Located *operands)
{
    Located result = operands[-1], address = {{operands[0].operand.reg, X86_NO_INDEX, true}};
    if (node->opcode == X86_LOCK_XADD) {
        emit_two(e, X86_LOCK_XADD, address, result);
        return;
    }
    address.operand.reg = trade_with_rax(address.operand.reg, result.operand.reg);
    emit_two(e, X86_XCHG, in_register(X86_RAX), result);
    emit_two(e, X86_LOCK_CMPXCHG, address,
             in_register(trade_with_rax(operands[2].operand.reg, result.operand.reg)));
    emit_two(e, X86_XCHG, in_register(X86_RAX), result);
}

static void emit_instruction(Emitter *e, const Node *node, const Step *step)
{
    Located all[1 + MAX_NODE_OPERANDS] = {in_register(step->result)}, *operands = all + 1;
    for (uint32_t i = 0; i < node->operand_count; i++)
        operands[i] = locate(e, node->operands[i], step->operands[i]);
    if (node->form == FORM_PLAIN)
        emit_plain(e, node, operands);
    else if (node->form == FORM_ADDRESS)
        emit_access(e, node, operands);
    else if (node->form == FORM_ATOMIC)
        emit_atomic(e, node, operands);
    else if (node->form == FORM_FUSED)
        emit_fused(e, node, operands);
    else
        emit_comparison(e, node, operands);
}

/* ---- Control flow ---- */

static void emit_entry(Emitter *e)
{
    FOR_EACH_BIT (reg, e->allocation.used[BANK_GENERAL] & CALLEE_SAVED)
        e->end = x86_encode_push(e->end, (unsigned)reg);
}

/* Returns the four bytes that hold the result, which is 0. */
static uint8_t *emit_return(Emitter *e)
{
    emit(e, (X86Instruction){X86_MOV_IMMEDIATE}, 1, (Located[]){in_register(X86_RAX)});
    uint8_t *result = e->end - 4;
    for (unsigned reg = MAX_REGISTERS; reg-- > 0;) {
        if ((e->allocation.used[BANK_GENERAL] & CALLEE_SAVED) >> reg & 1)
            e->end = x86_encode_pop(e->end, reg);
    }
    e->end = x86_encode_return(e->end);
    return result;
}

/* Every live value is in its slot, so going on is only a matter of entering here. */
static void emit_barrier(Emitter *e)
{
    uint8_t *result = emit_return(e);
    memcpy(result, &(uint32_t){here(e)}, 4);
    emit_entry(e);
}

/* The node of a step, or NULL if the step is a move. */
static const Node *node_at(const Emitter *e, uint32_t index)
{
    const Step *step = &e->allocation.steps.items[index];
    return index < e->allocation.steps.count && step->kind == STEP_NODE ? graph_node(e->graph, step->node)
                                                                        : NULL;
}

static bool is_kind(const Node *node, NodeKind kind)
{
    return node && node->kind == kind;
}

/* Whether the steps after a jump reach its label without making any code. They may be an empty `else`. */
static bool falls_through(const Emitter *e, uint32_t jump)
{
    NodeId target = node_at(e, jump)->target;
    for (uint32_t index = jump + 1;; index++) {
        const Node *node = node_at(e, index);
        if (!is_kind(node, NODE_LABEL) && !(is_kind(node, NODE_JUMP) && node->target == target))
            return false;
        if (e->allocation.steps.items[index].node == target)
            return true;
    }
}

/* The jump that ends a branch's first side, if that side is straight and leaves an outer construct; or 0. */
static uint32_t find_detour(const Emitter *e, uint32_t branch)
{
    uint32_t index = branch + 1;
    for (const Node *node; !is_kind(node = node_at(e, index), NODE_JUMP); index++) {
        if (node && node->kind > NODE_EFFECT)
            return 0;
    }
    const Node *label = graph_node(e->graph, node_at(e, index)->target);
    NodeId opener = e->graph->spans.items[label->target].opener;
    return opener < e->allocation.steps.items[branch].node ? index : 0;
}

/* Returns the last step that it has dealt with. */
static uint32_t emit_branch(Emitter *e, uint32_t index)
{
    const Step *step = &e->allocation.steps.items[index];
    const Node *branch = node_at(e, index);
    emit_instruction(e, branch, step);
    uint32_t last = find_detour(e, index);
    if (!last) {
        emit_jump(e, branch->condition, branch->target);
        return index;
    }
    emit_jump(e, branch->condition ^ 1, last == index + 1 ? node_at(e, last)->target : step->node);
    if (last > index + 1)
        ARRAY_PUSH(e->graph->arena, e->detours, (Detour){step->node, index + 1, last});
    return last;
}

static void list(Emitter *e, const char *what, IrValue source)
{
    if (e->is_listed)
        ARRAY_PUSH(e->graph->arena, e->lines, (Line){here(e), what, source});
}

static uint32_t emit_node(Emitter *e, uint32_t index, bool is_in_line)
{
    const Step *step = &e->allocation.steps.items[index];
    const Node *node = node_at(e, index);
    if (node->kind == NODE_BRANCH)
        return emit_branch(e, index);
    if (node->kind == NODE_LABEL)
        e->offsets[step->node] = here(e);
    else if (node->kind == NODE_JUMP && !(is_in_line && falls_through(e, index)))
        emit_jump(e, X86_ALWAYS, node->target);
    else if (node->kind == NODE_BARRIER)
        emit_barrier(e);
    else if (node->kind <= NODE_EFFECT)
        emit_instruction(e, node, step);
    if (e->allocation.slots[step->node] && step->result != IN_MEMORY)
        emit_store(e, step->node, step->result);
    return index;
}

static void emit_steps(Emitter *e, uint32_t first, uint32_t limit, bool is_in_line)
{
    static const char *const names[] = {
        [STEP_NODE] = "", [STEP_MOVE] = "move ", [STEP_LOAD] = "reload ", [STEP_STORE] = "set "};
    for (uint32_t index = first; index < limit; index++) {
        const Step *step = &e->allocation.steps.items[index];
        if (step->kind == STEP_NODE)
            index = emit_node(e, index, is_in_line);
        else if (step->kind == STEP_STORE)
            emit_store(e, step->node, step->operands[0]);
        else
            emit_move(e, step->node, step->result, step->kind == STEP_MOVE ? step->operands[0] : IN_MEMORY);
        const Node *node = graph_node(e->graph, step->node);
        list(e, names[step->kind], node->kind == NODE_CONSTANT ? 0 : node->source);
    }
}

static void emit_function(Emitter *e)
{
    emit_entry(e);
    list(e, "entry", 0);
    emit_steps(e, 0, e->allocation.steps.count, true);
    emit_return(e);
    list(e, "return", 0);
    ARRAY_EACH (detour, e->detours) {
        e->offsets[detour->branch] = here(e);
        emit_steps(e, detour->first, detour->last + 1, false);
    }
}

static void emit_constants_and_fix_up(Emitter *e)
{
    enum { BREAKPOINT = 0xcc };
    while (here(e) % VECTOR_BYTES)
        *e->end++ = BREAKPOINT;
    ARRAY_EACH (fixup, e->fixups) {
        const Node *target = graph_node(e->graph, fixup->target);
        if (target->kind == NODE_CONSTANT && !e->offsets[fixup->target]) {
            e->offsets[fixup->target] = here(e);
            memcpy(e->end, e->graph->constants.items[target->immediate], sizeof(Constant));
            e->end += sizeof(Constant);
        }
        uint32_t distance = e->offsets[fixup->target] + (uint32_t)fixup->addend - fixup->origin;
        memcpy(e->start + fixup->at, &distance, sizeof distance);
    }
}

static void write_listing(const Emitter *e, Text *listing)
{
    uint32_t start = 0;
    for (uint32_t i = 0; i < e->lines.count; start = e->lines.items[i++].end) {
        const Line *line = &e->lines.items[i];
        if (line->end == start)
            continue;
        for (uint32_t at = start; at < line->end; at++)
            text_printf(listing, "%02x", e->start[at]);
        text_printf(listing, "%*s # %x: %s", MAX(40 - 2 * (int)(line->end - start), 0), "", start,
                    line->what);
        if (line->source)
            ir_print_instruction(listing, e->function, line->source);
        text_printf(listing, "\n");
    }
}

MachineCode x86_compile(Arena *arena, const IrFunction *function, Text *listing)
{
    static const uint32_t allowed[BANK_COUNT] = {
        [BANK_GENERAL] = 0xffff & ~(1U << X86_RSP | 1U << X86_SCRATCH_REGISTER), [BANK_VECTOR] = 0xffff};
    Selector selector;
    x86_select(&selector, arena, function);
    Graph *graph = &selector.graph;
    Emitter e = {graph, function, allocate_registers(graph, graph_schedule(graph), allowed),
                 .is_listed = listing != NULL};

    size_t most = LONGEST_FRAME + (size_t)e.allocation.steps.count * LONGEST_STEP +
                  (graph->constants.count + 1) * sizeof(Constant);
    e.end = e.start = arena_reserve(arena, most);
    e.offsets = ARENA_ARRAY(arena, uint32_t, graph->nodes.count);
    emit_function(&e);
    emit_constants_and_fix_up(&e);
    write_listing(&e, listing);
    return (MachineCode){e.start, here(&e), (size_t)slot_offset(&e, e.allocation.slot_count + 1)};
}
