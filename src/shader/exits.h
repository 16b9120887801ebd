/* Each way out of a loop or a block carries every variable that changes inside it. With many of both, the
 * code would grow as their product. So a front end's first attempt finds such variables, and its second keeps
 * them in arrays, which no exit need carry. */
#pragma once

#include "base/array.h"
#include "ir/builder.h"

/* Part of a front end's own record of a variable. */
typedef struct Carried {
    uint32_t words;
    uint32_t first_store, stored_words; /* the stores before its declaration, and a tally */
    bool needs_array;
} Carried;

typedef struct Store {
    Carried *variable;
    uint32_t words;
} Store;

/* The writes to IrVariables so far. */
typedef struct Stores {
    ARRAY(Store) all;
    bool asks_for_array;
} Stores;

/* A loop or a block that is being built. */
typedef struct Exits {
    IrLabel label;
    uint32_t first_store;
} Exits;

void exits_declare(const Stores *stores, Carried *variable, uint32_t words);
void exits_note_store(Arena *arena, Stores *stores, Carried *variable, uint32_t words);
Exits exits_begin(const Stores *stores, IrLabel label);
/* Comes while the label is open. May ask for arrays, for the variables written since exits_begin. */
void exits_end(const IrBuilder *b, Stores *stores, Exits exits);
