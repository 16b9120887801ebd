/* Is linked into the unit tests of GLSL, and writes each source that they preprocess as a seed. */
#include <stdio.h>
#include <stdlib.h>

#include "glsl/preprocessor.h"

Preprocessor *__real_preprocessor_create(Arena *arena, StageKind stage, const GlslSource *source, Text *log);
Preprocessor *__wrap_preprocessor_create(Arena *arena, StageKind stage, const GlslSource *source, Text *log);

Preprocessor *__wrap_preprocessor_create(Arena *arena, StageKind stage, const GlslSource *source, Text *log)
{
    static const char *const names[] = {"vertex", "control", "evaluation", "geometry", "fragment", "compute"};
    char path[4096];
    snprintf(path, sizeof path, "%s/glsl/XXXXXX", getenv("FUZZ_SEEDS"));
    FILE *file = fdopen(mkstemp(path), "wb");
    if (!file)
        abort();
    size_t length = 0;
    for (size_t i = 0; i < source->count; i++)
        length += source->lengths[i];
    fprintf(file, "%s\n[separable]\n[%s]\n", source->compatibility ? "compatibility" : "core", names[stage]);
    fwrite(source->text, 1, length, file);
    fclose(file);
    return __real_preprocessor_create(arena, stage, source, log);
}
