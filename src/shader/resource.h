/* The table of a linked program's active resources, which answers every query about them. */
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "kernel/stage.h"
#include "shader/type.h"

typedef enum Interface {
    INTERFACE_INPUT,  /* of the first stage */
    INTERFACE_OUTPUT, /* of the last stage */
    INTERFACE_UNIFORM,
    INTERFACE_UNIFORM_BLOCK,
    INTERFACE_BUFFER_VARIABLE,
    INTERFACE_STORAGE_BLOCK,
    INTERFACE_COUNTER_BUFFER,
    INTERFACE_FEEDBACK,
    INTERFACE_FEEDBACK_BUFFER,
    INTERFACE_SUBROUTINE, /* + StageKind, as for the next; an index that none has is without a name */
    INTERFACE_SUBROUTINE_UNIFORM = INTERFACE_SUBROUTINE + STAGE_COUNT,
    INTERFACE_COUNT = INTERFACE_SUBROUTINE_UNIFORM + STAGE_COUNT
} Interface;

/* A buffer, a subroutine, or a variable of a basic type or an array of one. A number that does not apply is
 * -1. */
typedef struct Resource {
    const char *name; /* an array's ends in "[0]", unless it is empty or one for transform feedback */
    uint32_t name_length;
    bool is_array;
    unsigned stages; /* a bit for each StageKind that refers to it */
    /* A variable. */
    const Type *type; /* of one element */
    uint32_t array_size;
    int location, location_stride, component, colour_index;
    bool is_patch;
    /* A variable in a buffer. The first two are indices in their interfaces. */
    int block, buffer;
    int offset, array_stride, matrix_stride;
    uint32_t top_level_size, top_level_stride;
    bool row_major;
    /* A block or another buffer. */
    uint32_t data_size;      /* for transform feedback, of one vertex */
    uint32_t binding;        /* which of the program's bindings is its own */
    ARRAY(uint32_t) members; /* its variables, or the subroutines that a subroutine uniform may hold */
} Resource;

/* A zeroed list is empty and ready. */
typedef struct ResourceList {
    ARRAY(Resource *) entries;
    Map indices;           /* by name, without a final "[0]"; each value points at an index */
    bool keeps_subscripts; /* in those names too */
    uint32_t longest_name; /* with its terminator */
} ResourceList;

/* Appends a resource with a copy of the name. Only a variable has a type. The arena must escape. */
Resource *resources_add(Arena *arena, ResourceList *list, const char *name, const Type *type);

/* The index of the resource that a name such as "a", "a[0]" or "a[3]" refers to, and the element; or -1. */
int resources_find(const ResourceList *list, const char *name, uint32_t *element);

/* Reads "[12]" in the one spelling that the API accepts. Returns what follows it, or NULL. */
const char *resource_parse_subscript(const char *text, uint32_t *subscript);
