/* The generated names of enums and extensions. */
#pragma once

#include "base/macros.h"

/* Strings in one piece, which needs no relocation for each. */
typedef struct NameList {
    const char *text;
    const uint16_t *offsets;
    unsigned count;
} NameList;

static inline const char *name_at(const NameList *list, size_t index)
{
    return list->text + list->offsets[index];
}

/* Those of the compatibility profile alone come last. */
extern const NameList extension_names;
extern const unsigned core_extension_count;
extern const char extension_string[];
extern const NameList es_extension_names;
extern const char es_extension_string[];
extern const NameList enum_names;
/* The value of each of enum_names, in rising order. */
extern const uint16_t enum_values[];
/* A bit for each value below the limit, set for the enums of OpenGL ES and of its extensions. */
extern const uint8_t es_enum_bits[];
extern const unsigned es_enum_limit;
