/* Finds the outputs that transform feedback records, by their names or by their layout qualifiers, and lays
 * them out in its buffers. */
#include "shader/linker.h"

enum { WORD_SIZE = sizeof(uint32_t), MAX_STRIDE = MAX_FEEDBACK_INTERLEAVED_WORDS * WORD_SIZE };

/* A part of an output. */
typedef struct Capture {
    const Symbol *symbol;
    const Type *type;
    uint32_t word;
} Capture;

typedef struct CaptureBuffer {
    Resource *resource; /* NULL until it records something */
    int index;          /* of the resource */
    uint32_t end;       /* of what lies in it so far */
    bool has_doubles;
    bool is_taken[MAX_FEEDBACK_INTERLEAVED_WORDS];
} CaptureBuffer;

typedef struct Recorder {
    Linker *linker;
    LinkerStage *stage;
    SlotSet captured;
    CaptureBuffer buffers[MAX_FEEDBACK_BUFFERS];
} Recorder;

static void extend_buffer(Recorder *recorder, uint64_t binding, uint64_t end, const char *name)
{
    if (binding >= MAX_FEEDBACK_BUFFERS)
        linker_fail(recorder->linker, "'%s' goes to transform feedback buffer %ju, and there are only %d",
                    name, (uintmax_t)binding, MAX_FEEDBACK_BUFFERS);
    if (end > MAX_STRIDE)
        linker_fail(recorder->linker, "with '%s', a transform feedback buffer has more than %d components",
                    name, MAX_FEEDBACK_INTERLEAVED_WORDS);
    recorder->buffers[binding].end = MAX(recorder->buffers[binding].end, (uint32_t)end);
}

static void list_capture(Recorder *recorder, const Capture *capture, const char *name, unsigned binding,
                         uint32_t offset)
{
    Linker *linker = recorder->linker;
    LinkedProgram *program = linker->program;
    CaptureBuffer *buffer = &recorder->buffers[binding];
    if (!buffer->resource) {
        buffer->index = (int)program->resources[INTERFACE_FEEDBACK_BUFFER].entries.count;
        buffer->resource = linker_add_buffer(linker, INTERFACE_FEEDBACK_BUFFER, "", binding);
        program->feedback.streams[binding] = capture->symbol->variable->stream;
    }
    if (program->feedback.streams[binding] != capture->symbol->variable->stream)
        linker_fail(linker, "'%s' shares transform feedback buffer %u with another stream", name, binding);
    buffer->has_doubles |= type_contains(capture->type, TYPE_DOUBLE);

    ARRAY_PUSH(&program->arena, buffer->resource->members,
               program->resources[INTERFACE_FEEDBACK].entries.count);
    Resource *resource = linker_add_resource(linker, INTERFACE_FEEDBACK, name, capture->type);
    resource->buffer = buffer->index;
    resource->offset = (int)offset;
}

static void record(Recorder *recorder, const Capture *capture, const char *name, uint64_t binding,
                   uint32_t offset)
{
    Linker *linker = recorder->linker;
    FeedbackLayout *layout = &linker->program->feedback;
    if (capture->symbol->variable->is_patch)
        linker_fail(linker, "transform feedback cannot record '%s', which is for a whole patch", name);
    extend_buffer(recorder, binding, offset + (uint64_t)capture->type->words * WORD_SIZE, name);
    list_capture(recorder, capture, name, (unsigned)binding, offset);

    for (uint32_t word = 0; word < capture->type->words; word++, offset += WORD_SIZE) {
        unsigned slot = slots_want(linker, recorder->stage, capture->symbol, capture->word + word);
        bool *is_taken = &recorder->buffers[binding].is_taken[offset / WORD_SIZE];
        if (slots_have(&recorder->captured, slot))
            linker_fail(linker, "the transform feedback varying '%s' is named twice", name);
        if (*is_taken)
            linker_fail(linker, "the transform feedback varying '%s' overlaps another at offset %u", name,
                        offset);
        *is_taken = true;
        slots_add(&recorder->captured, slot);
        layout->words[layout->word_count++] =
            (FeedbackWord){(uint16_t)slot, (uint16_t)binding, (uint16_t)offset};
    }
}

/* ---- By names ---- */

int link_feedback_skip(const char *name)
{
    static const char *const names[] = {"gl_NextBuffer", "gl_SkipComponents1", "gl_SkipComponents2",
                                        "gl_SkipComponents3", "gl_SkipComponents4"};
    for (size_t i = 0; i < COUNT(names); i++)
        if (!strcmp(name, names[i]))
            return (int)i;
    return -1;
}

/* What follows the identifier at the start of a path, or NULL if that is not `name`. */
static const char *skip_identifier(const char *path, const char *name)
{
    size_t length = strcspn(path, ".[");
    return length == strlen(name) && !memcmp(path, name, length) ? path + length : NULL;
}

static const char *select_field(Capture *capture, const char *path)
{
    const Type *type = capture->type;
    for (uint32_t i = 0; type->base == TYPE_STRUCT && i < type->length; i++) {
        const char *rest = skip_identifier(path, type->fields[i].name);
        if (rest) {
            capture->type = type->fields[i].type;
            capture->word += type_field_word(type, i);
            return rest;
        }
    }
    return NULL;
}

static const char *select_element(Capture *capture, const char *path)
{
    uint32_t element = 0;
    const char *rest = resource_parse_subscript(path, &element);
    if (!rest || capture->type->base != TYPE_ARRAY || element >= capture->type->length)
        return NULL;
    capture->type = capture->type->element;
    capture->word += element * capture->type->words;
    return rest;
}

static Capture find_capture(Linker *linker, const LinkerStage *stage, const char *name)
{
    ARRAY_EACH (symbol, stage->symbols) {
        const ShaderVariable *variable = symbol->variable;
        if (variable->mode != VARIABLE_OUTPUT)
            continue;
        Capture capture = {symbol, variable->type, 0};
        const char *path = variable->is_block && !variable->has_instance_name
                               ? select_field(&capture, name)
                               : skip_identifier(name, variable->name);
        while (path && *path)
            path = *path == '.' ? select_field(&capture, path + 1) : select_element(&capture, path);
        if (path)
            return capture;
    }
    linker_fail(linker, "the transform feedback varying '%s' is not an output of the %s shader", name,
                link_stage_name(stage->kind));
}

static void record_name(Recorder *recorder, const char *name, unsigned binding)
{
    Linker *linker = recorder->linker;
    Capture capture = find_capture(linker, recorder->stage, name);
    const Type *type = capture.type, *element = type->base == TYPE_ARRAY ? type->element : type;
    if (element->base == TYPE_STRUCT || element->base == TYPE_ARRAY)
        linker_fail(linker, "the transform feedback varying '%s' has members, which must be named one by one",
                    name);
    if (linker->request->feedback_is_separate && type->words > MAX_FEEDBACK_SEPARATE_WORDS)
        linker_fail(linker, "the transform feedback varying '%s' has %u components, and the limit is %d",
                    name, type->words, MAX_FEEDBACK_SEPARATE_WORDS);
    record(recorder, &capture, name, binding, recorder->buffers[binding].end);
}

static void record_names(Recorder *recorder)
{
    Linker *linker = recorder->linker;
    const LinkRequest *request = linker->request;
    unsigned binding = 0;
    for (uint32_t i = 0; i < request->feedback_count; i++) {
        const char *name = request->feedback_names[i];
        int skip = request->is_es ? -1 : link_feedback_skip(name);
        extend_buffer(recorder, binding, 0, name);
        if (skip < 0) {
            record_name(recorder, name, binding);
        } else {
            linker_add_resource(linker, INTERFACE_FEEDBACK, name, NULL)->array_size = (uint32_t)skip;
            map_remove(&linker->program->resources[INTERFACE_FEEDBACK].indices, name, strlen(name));
            extend_buffer(recorder, binding, recorder->buffers[binding].end + (uint64_t)skip * WORD_SIZE,
                          name);
        }
        binding += !skip || request->feedback_is_separate;
    }
}

/* ---- By layout qualifiers ---- */

static void record_qualified(Recorder *recorder, const Symbol *symbol)
{
    Linker *linker = recorder->linker;
    const ShaderVariable *variable = symbol->variable;
    const Type *block = variable->is_block ? type_innermost(variable->type) : NULL;
    bool is_captured = variable->has_xfb_offset;
    for (uint32_t i = 0; block && i < block->length; i++)
        is_captured |= block->fields[i].has_xfb_offset;
    if (!is_captured)
        return;

    slots_check_size(linker, symbol);
    Leaves leaves = leaves_of(linker, variable);
    for (uint32_t element = 0; element < (block ? type_element_count(variable->type) : 1); element++) {
        ARRAY_EACH (leaf, leaves) {
            if (!variable->has_xfb_offset && block && !block->fields[leaf->field].has_xfb_offset)
                continue;
            const char *name = leaf->name;
            if (block && block != variable->type && *name && variable->has_instance_name)
                name = arena_printf(&linker->arena, "%s%s", leaves_block_name(linker, variable, element),
                                    name + strlen(variable->name));
            Capture capture = {symbol, leaf->type, leaf->word + (block ? element * block->words : 0)};
            record(recorder, &capture, name, (uint64_t)variable->xfb_buffer + element, leaf->offset);
        }
    }
}

static void apply_declared_stride(Recorder *recorder, unsigned binding)
{
    CaptureBuffer *buffer = &recorder->buffers[binding];
    uint32_t stride = recorder->stage->module->xfb_strides[binding];
    uint32_t alignment = buffer->has_doubles ? sizeof(double) : WORD_SIZE;
    if (stride && (stride < buffer->end || stride > MAX_STRIDE || stride % alignment))
        linker_fail(recorder->linker,
                    "the xfb_stride of buffer %u is %u, but must be a multiple of %u from %u to %d", binding,
                    stride, alignment, buffer->end, MAX_STRIDE);
    buffer->end = buffer->resource ? MAX(stride, DIVIDE_UP(buffer->end, alignment) * alignment) : 0;
}

void feedback_link(Linker *linker, LinkerStage *stage)
{
    Recorder recorder = {linker, stage};
    linker->program->resources[INTERFACE_FEEDBACK].keeps_subscripts = true;
    if (stage->module->has_xfb_layout) {
        ARRAY_EACH (symbol, stage->symbols)
            if (symbol->variable->mode == VARIABLE_OUTPUT)
                record_qualified(&recorder, symbol);
        for (unsigned binding = 0; binding < MAX_FEEDBACK_BUFFERS; binding++)
            apply_declared_stride(&recorder, binding);
    } else if (!stage->module->is_spirv) {
        record_names(&recorder);
    }

    for (unsigned binding = 0; binding < MAX_FEEDBACK_BUFFERS; binding++) {
        const CaptureBuffer *buffer = &recorder.buffers[binding];
        linker->program->feedback.strides[binding] = buffer->end;
        if (buffer->resource)
            buffer->resource->data_size = buffer->end;
    }
}
