/* The table of a linked program's active resources, which answers every query about them. */
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "shader/type.h"

typedef enum Interface {
    INTERFACE_INPUT,  /* of the first stage */
    INTERFACE_OUTPUT, /* of the last stage */
    INTERFACE_UNIFORM,
    INTERFACE_UNIFORM_BLOCK,
    INTERFACE_FEEDBACK,
    INTERFACE_COUNT
} Interface;

/* A block, or a variable of a basic type or an array of one. A number that does not apply is -1. */
typedef struct Resource {
    const char *name; /* an array's ends in "[0]" */
    uint32_t name_length;
    bool is_array;
    unsigned stages; /* a bit for each StageKind that refers to it */
    /* A variable. */
    const Type *type; /* of one element */
    uint32_t array_size;
    int location, location_stride, colour_index;
    /* A member of a block. */
    int block, offset, array_stride, matrix_stride;
    bool row_major;
    /* A block, whose members are consecutive uniforms. */
    uint32_t data_size, first_member, member_count;
} Resource;

/* A zeroed list is empty and ready. */
typedef struct ResourceList {
    ARRAY(Resource *) entries;
    Map indices;           /* by name, without a final "[0]"; each value points at an index */
    uint32_t longest_name; /* with its terminator */
} ResourceList;

/* Appends a resource with a copy of the name, and a type unless it is a block. The arena must escape. */
Resource *resources_add(Arena *arena, ResourceList *list, const char *name, const Type *type);

/* The index of the resource that a name such as "a", "a[0]" or "a[3]" refers to, and the element; or -1. */
int resources_find(const ResourceList *list, const char *name, uint32_t *element);

/* Reads "[12]" in the one spelling that the API accepts. Returns what follows it, or NULL. */
const char *resource_parse_subscript(const char *text, uint32_t *subscript);
