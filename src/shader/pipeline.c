/* Joins the stages of separable programs into one program, so that the renderer knows no other kind.
 *
 * The programs' values, textures and buffers are put one after another. Where two programs meet, the outputs
 * keep their slots, which keeps the feedback layout right, and the inputs move to them. An input that matches
 * nothing is zero, and an output that nothing reads is dropped.
 */
#include "shader/linker.h"

enum { UNMATCHED = UINT16_MAX };

typedef struct Member {
    const LinkedProgram *program;
    uint32_t first_word, first_texture, first_buffer;
} Member;

typedef struct Mover {
    const Member *member;
    uint16_t inputs[ALL_SLOTS]; /* the new slot of each */
    bool is_dropped[SLOT_COUNT];
} Mover;

static Member add_member(LinkedProgram *joined, const LinkedProgram *program)
{
    Member member = {program, joined->value_words, joined->texture_count, joined->buffer_count};
    for (unsigned i = 0; i < program->texture_count; i++) {
        joined->textures[joined->texture_count] = program->textures[i];
        joined->textures[joined->texture_count++].word += member.first_word;
    }
    for (unsigned i = 0; i < program->buffer_count; i++) {
        joined->buffers[joined->buffer_count] = program->buffers[i];
        joined->buffers[joined->buffer_count++].word += member.first_word;
    }
    joined->uniform_words = member.first_word + program->uniform_words;
    joined->value_words += program->value_words;
    joined->legacy_uniform_stages |= program->legacy_uniform_stages;
    return member;
}

static bool ports_match(const Port *output, const Port *input)
{
    if ((output->slot >= SLOT_PATCH) != (input->slot >= SLOT_PATCH))
        return false;
    if (output->place >= 0 && input->place >= 0)
        return output->place == input->place;
    return output->word == input->word && !strcmp(output->name, input->name);
}

/* `producer` is NULL if no program comes before. */
static void move_inputs(Mover *mover, const LinkedProgram *producer)
{
    ARRAY_EACH (input, mover->member->program->ports[VARIABLE_INPUT]) {
        mover->inputs[input->slot] = UNMATCHED;
        if (!producer)
            continue;
        ARRAY_EACH (output, producer->ports[VARIABLE_OUTPUT])
            if (ports_match(output, input))
                mover->inputs[input->slot] = (uint16_t)output->slot;
    }
}

static void drop_outputs(Mover *mover, const Stage *consumer, const FeedbackLayout *feedback)
{
    for (unsigned slot = SLOT_USER; slot < SLOT_FIXED; slot++)
        mover->is_dropped[slot] = !consumer || !slots_have(&consumer->inputs, slot);
    for (unsigned i = 0; feedback && i < feedback->word_count; i++)
        mover->is_dropped[feedback->words[i].slot] = false;
}

static void move_hole(IrBuilder *b, const IrHole *original, IrValue *results, void *user)
{
    const Mover *mover = user;
    IrHole hole = *original;
    uint32_t *details = hole.details;
    switch (hole.kind) {
    case HOLE_INPUT:
    case HOLE_INPUT_AT:
    case HOLE_READ_PATCH: {
        unsigned first = hole.kind == HOLE_READ_PATCH ? SLOT_PATCH : 0;
        unsigned slot = mover->inputs[first + details[0]];
        if (slot == UNMATCHED) {
            results[0] = ir_constant(b, hole.result_type, 0);
            return;
        }
        details[0] = slot - first;
        break;
    }
    case HOLE_OUTPUT:
        if (mover->is_dropped[details[0]])
            return;
        break;
    case HOLE_UNIFORM:
        details[0] += 4 * mover->member->first_word;
        break;
    case HOLE_TEXTURE:
    case HOLE_IMAGE:
        details[0] += mover->member->first_texture;
        break;
    case HOLE_BLOCK:
    case HOLE_BUFFER_SIZE:
    case HOLE_LOAD:
    case HOLE_STORE:
    case HOLE_ATOMIC:
        details[1] += mover->member->first_buffer; /* 0 for a compute stage, so SHARED_BUFFER stays */
        break;
    default:
        break;
    }
    ir_hole(b, &hole, results);
}

/* `producer` is the program of the stage before, and `consumer` the joined stage after. Either may be NULL.
 */
static void move_stage(Linker *linker, const Member *member, StageKind kind, const LinkedProgram *producer,
                       const Stage *consumer)
{
    const LinkedProgram *program = member->program;
    const Stage *stage = program->stages[kind];
    bool is_recorded = kind < STAGE_FRAGMENT && (!consumer || consumer->kind == STAGE_FRAGMENT);
    Mover mover = {member};
    for (unsigned slot = 0; slot < ALL_SLOTS; slot++)
        mover.inputs[slot] = (uint16_t)slot;
    if (producer != program)
        move_inputs(&mover, producer);
    if (kind < STAGE_FRAGMENT && kind != STAGE_CONTROL)
        drop_outputs(&mover, consumer, is_recorded ? &program->feedback : NULL);
    if (is_recorded)
        linker->program->feedback = program->feedback;
    if (kind == STAGE_FRAGMENT) {
        linker->program->follows_shade_model = program->follows_shade_model;
        linker->program->blend_support = program->blend_support;
    }

    IrBuilder *b = ir_begin(&linker->ir_arena);
    for (unsigned slot = 0; consumer && slot < SLOT_COUNT; slot++)
        if (slots_have(&consumer->inputs, slot) && !slots_have(&stage->outputs, slot))
            rewrite_write_zero(b, slot);
    rewrite_install(linker, kind, &stage->layout, rewrite_finish(linker, b, stage->body, move_hole, &mover));
}

static void join_programs(Linker *linker, const void *user)
{
    const LinkedProgram *const *programs = user;
    LinkedProgram *joined = linker->program;
    const LinkedProgram *producers[STAGE_COUNT] = {0};
    Member members[STAGE_COUNT] = {0}, last = {0};
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++) {
        if (!programs[kind])
            continue;
        producers[kind] = last.program;
        if (programs[kind] != last.program)
            last = add_member(joined, programs[kind]);
        members[kind] = last;
        joined->first_words[kind] = last.first_word;
    }
    joined->initial_values = ARENA_ARRAY(&joined->arena, uint32_t, joined->value_words);

    const Stage *consumer = NULL;
    for (StageKind kind = STAGE_COUNT; kind-- > 0;) {
        if (!programs[kind])
            continue;
        move_stage(linker, &members[kind], kind, producers[kind], consumer);
        consumer = joined->stages[kind];
    }
}

LinkedProgram *link_pipeline(const LinkedProgram *const programs[STAGE_COUNT])
{
    LinkedProgram *joined = NULL;
    linker_run(join_programs, programs, NULL, &joined);
    return joined;
}
