/* Is linked into the unit tests of GLSL, and writes each source that they preprocess as a seed. */
#include "glsl/preprocessor.h"
#include "seed.h"

Preprocessor *__real_preprocessor_create(Arena *arena, StageKind stage, const GlslSource *source, Text *log);
Preprocessor *__wrap_preprocessor_create(Arena *arena, StageKind stage, const GlslSource *source, Text *log);

Preprocessor *__wrap_preprocessor_create(Arena *arena, StageKind stage, const GlslSource *source, Text *log)
{
    FILE *file = seed_open("glsl");
    size_t length = 0;
    for (size_t i = 0; i < source->count; i++)
        length += source->lengths[i];
    const char *profile = source->es ? "es" : source->compatibility ? "compatibility" : "core";
    fprintf(file, "%s\n[separable]\n[%s]\n", profile, seed_stage_names[stage]);
    fwrite(source->text, 1, length, file);
    fclose(file);
    return __real_preprocessor_create(arena, stage, source, log);
}
