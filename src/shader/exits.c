#include "shader/exits.h"

enum { MOST_EXITS = 32, MOST_CARRIED_WORDS = 64 };

void exits_declare(const Stores *stores, Carried *variable, uint32_t words)
{
    variable->words = words;
    variable->first_store = stores->all.count;
}

void exits_note_store(Arena *arena, Stores *stores, Carried *variable, uint32_t words)
{
    ARRAY_PUSH(arena, stores->all, (Store){variable, words});
}

Exits exits_begin(const Stores *stores, IrLabel label)
{
    return (Exits){label, stores->all.count};
}

static bool is_declared_outside(const Store *store, Exits exits)
{
    return store->variable->first_store <= exits.first_store;
}

void exits_end(const IrBuilder *b, Stores *stores, Exits exits)
{
    if (!stores->all.count || ir_exit_count(b, exits.label) <= MOST_EXITS)
        return;
    const Store *first = stores->all.items + exits.first_store, *end = stores->all.items + stores->all.count;
    for (const Store *store = first; store < end; store++)
        store->variable->stored_words = 0;
    uint32_t carried = 0;
    for (const Store *store = first; store < end; store++) {
        Carried *variable = store->variable;
        uint32_t more = MIN(store->words, variable->words - variable->stored_words);
        variable->stored_words += more;
        carried += is_declared_outside(store, exits) ? more : 0;
    }
    for (const Store *store = first; store < end && carried > MOST_CARRIED_WORDS; store++)
        if (is_declared_outside(store, exits))
            store->variable->needs_array = stores->asks_for_array = true;
}
