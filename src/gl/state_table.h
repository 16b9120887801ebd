/* Where glGet finds each piece of state. Capabilities have their own table. */
#pragma once

#include "gl/state_value.h"

typedef enum StateSource {
    STATE_CONTEXT,      /* at `offset` in the context */
    STATE_TEXTURE_UNIT, /* in the active texture unit */
    STATE_VERTEX_ARRAY, /* in the bound vertex array */
    STATE_LIMIT,        /* the entry's own `limit` */
    STATE_FRAMEBUFFER,  /* from framebuffer_get */
    STATE_COMPUTED,     /* by get.c */
} StateSource;

typedef struct StateEntry {
    uint16_t pname;
    uint8_t source; /* StateSource */
    uint8_t type;   /* ValueType */
    uint8_t count;
    uint8_t indices, stride; /* of indexed state: how many there are, and the bytes between them */
    union {
        uint32_t offset;
        GLint limit[2];
        GLfloat real_limit;
    };
} StateEntry;

/* For glGet*v and for glGet*i_v. NULL if the name is not in the table. */
const StateEntry *state_table_find(GLenum pname);
const StateEntry *state_table_find_indexed(GLenum pname);
