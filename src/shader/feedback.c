/* Finds the outputs that transform feedback records, and lays them out in its buffers. */
#include "shader/linker.h"

/* A part of an output. */
typedef struct Capture {
    const Symbol *symbol;
    const Type *type;
    uint32_t word;
} Capture;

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

static void check_capture(Linker *linker, const Capture *capture, const char *name)
{
    varying_check_size(linker, capture->symbol);
    uint32_t words = capture->type->words;
    if (without_array(capture->type)->base == TYPE_STRUCT)
        linker_fail(linker, "the transform feedback varying '%s' has members, which must be named one by one",
                    name);
    if (linker->request->feedback_is_separate && words > MAX_FEEDBACK_SEPARATE_WORDS)
        linker_fail(linker, "the transform feedback varying '%s' has %u components, and the limit is %d",
                    name, words, MAX_FEEDBACK_SEPARATE_WORDS);
    if (!linker->request->feedback_is_separate &&
        linker->program->feedback.word_count + words > MAX_FEEDBACK_INTERLEAVED_WORDS)
        linker_fail(linker, "the transform feedback varyings have more than %d components",
                    MAX_FEEDBACK_INTERLEAVED_WORDS);
}

void feedback_link(Linker *linker, LinkerStage *stage)
{
    const LinkRequest *request = linker->request;
    LinkedProgram *program = linker->program;
    FeedbackLayout *layout = &program->feedback;

    SlotSet captured = {0};
    for (uint32_t i = 0; i < request->feedback_count; i++) {
        const char *name = request->feedback_names[i];
        Capture capture = find_capture(linker, stage, name);
        check_capture(linker, &capture, name);
        resources_add(&program->arena, &program->resources[INTERFACE_FEEDBACK], name, capture.type);

        unsigned buffer = request->feedback_is_separate ? i : 0;
        for (uint32_t word = 0; word < capture.type->words; word++) {
            unsigned slot = varying_want(linker, stage, capture.symbol, capture.word + word);
            if (slots_have(&captured, slot))
                linker_fail(linker, "the transform feedback varying '%s' is named twice", name);
            slots_add(&captured, slot);
            layout->words[layout->word_count++] =
                (FeedbackWord){(uint16_t)slot, (uint16_t)buffer, (uint16_t)layout->strides[buffer]};
            layout->strides[buffer] += sizeof(uint32_t);
        }
    }
}
