#include "kernel/compute.h"

typedef struct ComputeInvocation {
    Invocation invocation;
    IrValue system[SYSTEM_COUNT];
} ComputeInvocation;

static IrValue fill(IrBuilder *b, Invocation *invocation, const IrHole *hole)
{
    (void)b;
    return ((ComputeInvocation *)invocation)->system[hole->details[0]];
}

/* A vector that spans two rows of a group cannot read either's memory as a whole. */
static unsigned choose_lanes(const StageLayout *layout)
{
    uint32_t width = layout->local_size[0];
    bool suits_narrow = group_invocations(layout) <= IR_LANES || width % IR_MAX_LANES == IR_LANES;
    return suits_narrow ? IR_LANES : code_lanes(settings()->backend);
}

static void build(IrBuilder *b, const void *key, const void *source)
{
    const Stage *stage = source;
    const uint32_t *size = stage->layout.local_size;
    uint32_t count = group_invocations(&stage->layout), lanes = choose_lanes(&stage->layout);
    ir_set_lanes(b, lanes);
    IrValue group = JOB_CONSTANT(b, IR_POINTER, ComputeJob, group),
            first = JOB_CONSTANT(b, IR_INT, ComputeJob, first_invocation);
    /* This and the limits below change no value, but show the compiler which indices need no check. */
    first = ir_umin(b, first, ir_int(b, (int64_t)(count - 1) / lanes * lanes));
    ComputeInvocation compute = {
        {stage, key, fill, .shared = LOAD_CONSTANT(b, IR_POINTER, group, WorkGroup, shared)}};

    IrValue index = ir_add(b, first, ir_lane(b)), is_real = ir_bool(b, true);
    if (count % lanes) {
        index = ir_umin(b, index, ir_int(b, count - 1));
        is_real = lane_exists(b, first, ir_int(b, count));
    }
    compute.system[SYSTEM_LOCAL_INDEX] = index;

    /* Where no vector spans two rows, the compiler is shown that only x differs between its lanes. */
    bool is_in_one_row = size[0] % lanes == 0;
    IrValue rest = is_in_one_row ? first : index;
    for (unsigned axis = 0; axis < 3; axis++) {
        IrValue above = ir_udiv(b, rest, ir_int(b, size[axis]));
        IrValue id = ir_sub(b, rest, mul_constant(b, above, size[axis]));
        bool is_along_vector = is_in_one_row && axis == 0;
        id = ir_umin(b, id, ir_int(b, size[axis] - (is_along_vector ? lanes : 1)));
        compute.system[SYSTEM_LOCAL_ID + axis] = is_along_vector ? ir_add(b, id, ir_lane(b)) : id;
        compute.system[SYSTEM_GROUP_ID + axis] = LOAD_CONSTANT(b, IR_INT, group, WorkGroup, id[axis]);
        compute.system[SYSTEM_GROUP_COUNT + axis] = LOAD_CONSTANT(b, IR_INT, group, WorkGroup, count[axis]);
        rest = above;
    }
    shader_inline(b, &compute.invocation, is_real);
}

const KernelKind compute_kernel = {"compute", sizeof(ShaderKey), build};
