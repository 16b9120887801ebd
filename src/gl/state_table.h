/* Where glGet finds each piece of state. Capabilities have their own table. */
#pragma once

#include "gl/state_value.h"

typedef enum StateSource {
    STATE_CONTEXT,      /* at `offset` in the context */
    STATE_TEXTURE_UNIT, /* likewise, and without an index that of the active texture unit */
    STATE_VERTEX_ARRAY, /* in the bound vertex array */
    STATE_FEEDBACK,     /* in the bound transform feedback object */
    STATE_LIMIT,        /* the entry's own `limit` */
    STATE_FRAMEBUFFER,  /* from framebuffer_get */
    STATE_COMPUTED,     /* by get.c */
    STATE_ABSENT,       /* OpenGL ES has the name, but not for glGet */
} StateSource;

typedef struct StateEntry {
    uint16_t pname;
    uint8_t source; /* StateSource */
    uint8_t type;   /* ValueType */
    uint8_t count;
    uint8_t indices; /* of indexed state: how many there are */
    uint16_t stride; /* and the bytes between them */
    union {
        uint32_t offset;
        GLint limit[2];
        GLfloat real_limit;
    };
} StateEntry;

/* Each side of a point or line lies on the grid of subpixels. */
#define SIZE_GRANULARITY (2.0F / (1 << RENDER_SUBPIXEL_BITS))

/* clang-format off */
#define LIMIT(pname, value) {pname, STATE_LIMIT, VALUE_INT, 1, .limit = {value}}
#define LIMIT_PAIR(pname, first, second) {pname, STATE_LIMIT, VALUE_INT, 2, .limit = {first, second}}
#define REAL_LIMIT(pname, value) {pname, STATE_LIMIT, VALUE_FLOAT, 1, .real_limit = (value)}
/* clang-format on */

/* For glGet*v and for glGet*i_v. NULL if the name is not in the table. */
const StateEntry *state_table_find(const Context *ctx, GLenum pname);
const StateEntry *state_table_find_indexed(GLenum pname);

/* The parts of those searches. */
const StateEntry *state_entry_find(const StateEntry *table, size_t count, GLenum pname);
const StateEntry *limit_table_find(GLenum pname, bool is_indexed);
