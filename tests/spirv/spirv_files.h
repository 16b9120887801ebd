/* Reads the shaders of this folder and the modules made from them, and damages modules. After cmocka.h. */
#pragma once

#include <stdio.h>

#include "../random.h"

enum { MAX_FILE_WORDS = 1 << 14 };

/* Text ends with a zero byte. */
typedef struct File {
    size_t size;
    uint32_t words[MAX_FILE_WORDS];
} File;

static inline void read_file(File *file, const char *folder, const char *name, const char *suffix)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s%s", folder, name, suffix);
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    memset(file, 0, sizeof *file);
    file->size = fread(file->words, 1, sizeof file->words, stream);
    fclose(stream);
    assert_in_range(file->size, 1, sizeof file->words - 1);
}

/* Changes a few words. Most changes leave the instructions' lengths alone, so that they reach far. */
static inline void mutate(File *module, uint64_t *seed)
{
    static const uint32_t extremes[] = {0, 1, 2, 3, 4, 64, 0xffff, 1 << 20, INT32_MAX, 1U << 31, UINT32_MAX};
    enum { BOUND = 3, LAST_CORE_OPCODE = 330 };
    size_t count = module->size / sizeof(uint32_t);
    uint32_t bound = module->words[BOUND];
    for (uint32_t changes = 1 + random_below(seed, 3); changes; changes--) {
        uint32_t *word = &module->words[random_below(seed, count)], kind = random_below(seed, 32);
        if (kind == 0)
            *word ^= 1U << random_below(seed, 32);
        else if (kind == 1)
            module->size = random_below(seed, count) * sizeof(uint32_t);
        else if (*word >> 16 && kind < 16)
            *word += random_below(seed, 7) - 3;
        else if (*word >> 16)
            *word = (*word & 0xffff0000) | random_below(seed, LAST_CORE_OPCODE);
        else if (kind < 8)
            *word = extremes[random_below(seed, sizeof extremes / sizeof *extremes)];
        else if (kind < 20)
            *word += random_below(seed, 9) - 4;
        else
            *word = random_below(seed, bound);
    }
}
