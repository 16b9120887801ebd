/* The state that goes with a linked program: its values, and the units that they choose. */
#include "gl/program_object.h"

static void executable_destroy(Object *object)
{
    Executable *executable = (Executable *)object;
    linked_program_free(executable->linked);
    text_free(&executable->recipe);
}

Executable *executable_from_linked(LinkedProgram *linked)
{
    size_t size = linked->value_words * sizeof(uint32_t);
    Executable *executable = object_create(sizeof *executable + size, 0, executable_destroy);
    if (!executable) {
        linked_program_free(linked);
        return NULL;
    }
    executable->linked = linked;
    memcpy(executable->values, linked->initial_values, size);
    executable_update_textures(executable);
    return executable;
}

int executable_claim_units(const Executable *executable, const Type *types[MAX_TEXTURE_UNITS])
{
    const LinkedProgram *linked = executable->linked;
    for (unsigned i = 0; i < linked->texture_count; i++) {
        const LinkedTexture *texture = &linked->textures[i];
        uint32_t unit = executable->values[texture->word];
        if (texture->type->base == TYPE_IMAGE)
            continue;
        if (types[unit] && types[unit] != texture->type)
            return (int)unit;
        types[unit] = texture->type;
    }
    return -1;
}

void executable_update_textures(Executable *executable)
{
    const LinkedProgram *linked = executable->linked;
    for (unsigned i = 0; i < linked->texture_count; i++) {
        const LinkedTexture *texture = &linked->textures[i];
        executable->textures[i] = (ProgramTexture){executable->values[texture->word], texture->type->target,
                                                   texture->type->base == TYPE_IMAGE, texture->is_written};
    }
    const Type *types[MAX_TEXTURE_UNITS] = {0};
    executable->contested_unit = executable_claim_units(executable, types);
}

uint32_t *executable_binding(Executable *executable, const Resource *buffer)
{
    return &executable->values[executable->linked->uniform_words + buffer->binding];
}
