/* Gathers atomic counters into one buffer for each binding. */
#include "shader/linker.h"

enum { COUNTER_SIZE = sizeof(uint32_t), BUFFER_COUNTERS = MAX_COUNTER_BUFFER_SIZE / COUNTER_SIZE };

typedef struct CounterBuffer {
    bool *is_taken; /* for each word, by any counter that is declared */
    Resource *resource;
    int index;
} CounterBuffer;

static void take_words(Linker *linker, CounterBuffer *buffer, const ShaderVariable *counter)
{
    uint64_t first = counter->offset / COUNTER_SIZE, end = first + counter->type->words;
    if (end > BUFFER_COUNTERS)
        linker_fail(linker, "the atomic counter '%s' reaches past the limit of %d bytes", counter->name,
                    MAX_COUNTER_BUFFER_SIZE);
    if (!buffer->is_taken)
        buffer->is_taken = ARENA_ARRAY(&linker->arena, bool, BUFFER_COUNTERS);
    for (uint64_t word = first; word < end; word++) {
        if (buffer->is_taken[word])
            linker_fail(linker, "the atomic counter '%s' overlaps another at offset %ju", counter->name,
                        (uintmax_t)word * COUNTER_SIZE);
        buffer->is_taken[word] = true;
    }
}

static void add_counter(Linker *linker, CounterBuffer *buffer, Uniform *counter)
{
    LinkedProgram *program = linker->program;
    const ShaderVariable *variable = &counter->variable;
    if (!buffer->resource) {
        buffer->index = (int)program->resources[INTERFACE_COUNTER_BUFFER].entries.count;
        buffer->resource = linker_add_buffer(linker, INTERFACE_COUNTER_BUFFER, "", variable->binding);
    }
    Resource *holder = buffer->resource;
    holder->stages |= counter->live_stages;
    holder->data_size = MAX(holder->data_size, variable->offset + variable->type->words * COUNTER_SIZE);
    counter->first = holder->binding;

    Leaves leaves = leaves_of(linker, variable);
    ARRAY_EACH (leaf, leaves) {
        ARRAY_PUSH(&program->arena, holder->members, program->resources[INTERFACE_UNIFORM].entries.count);
        Resource *resource = leaf_add_resource(linker, INTERFACE_UNIFORM, leaf, counter->live_stages);
        resource->buffer = buffer->index;
        resource->offset = (int)(variable->offset + leaf->word * COUNTER_SIZE);
        resource->array_stride = resource->is_array ? COUNTER_SIZE : 0;
        resource->matrix_stride = 0;
    }
}

static void check_stage(Linker *linker, StageKind kind)
{
    uint64_t counters = 0, buffers = 0;
    ARRAY_EACH (counter, linker->counters)
        counters += (*counter)->live_stages >> kind & 1 ? (*counter)->variable.type->words : 0;
    ARRAY_EACH (buffer, linker->program->resources[INTERFACE_COUNTER_BUFFER].entries)
        buffers += (*buffer)->stages >> kind & 1;
    linker_limit(linker, kind, "atomic counters", counters, MAX_STAGE_COUNTERS);
    linker_limit(linker, kind, "atomic counter buffers", buffers, MAX_STAGE_COUNTER_BUFFERS);
}

void counters_lay_out(Linker *linker)
{
    CounterBuffer buffers[MAX_COUNTER_BINDINGS] = {0};
    ARRAY_EACH (counter, linker->counters) {
        const ShaderVariable *variable = &(*counter)->variable;
        if (variable->binding >= MAX_COUNTER_BINDINGS)
            linker_fail(linker, "the binding of the atomic counter '%s' is not below %d", variable->name,
                        MAX_COUNTER_BINDINGS);
        take_words(linker, &buffers[variable->binding], variable);
        if ((*counter)->live_stages)
            add_counter(linker, &buffers[variable->binding], *counter);
    }
    for (unsigned i = 0; i < linker->stage_count; i++)
        check_stage(linker, linker->stages[i].kind);
}
