/* Each way out of a loop or a block carries every variable that changes inside it. With many of both, the code would
 * grow as their product, so there the variables go to arrays, which no exit need carry. */
#include "glsl/lower/lowering.h"

enum { MOST_EXITS = 32, MOST_CARRIED_WORDS = 64 };

void exits_note_store(Lowering *l, const Place *place)
{
    Binding *owner = place->backing->owner;
    /* A stage has few outputs, and in an array each of their words would count as written. */
    if (l->may_ask_arrays && owner && !(owner->variable->is_global && owner->variable->storage == STORAGE_OUT))
        ARRAY_PUSH(l->arena, l->stores, (Store){owner, place->type->words});
}

Exits exits_begin(const Lowering *l, IrLabel label)
{
    return (Exits){label, l->stores.count};
}

static bool is_declared_outside(const Store *store, Exits exits)
{
    return store->owner->first_store <= exits.first_store;
}

void exits_end(Lowering *l, Exits exits)
{
    if (!l->stores.count || ir_exit_count(l->b, exits.label) <= MOST_EXITS)
        return;
    const Store *first = l->stores.items + exits.first_store, *end = l->stores.items + l->stores.count;
    for (const Store *store = first; store < end; store++)
        store->owner->stored_words = 0;
    uint32_t carried = 0;
    for (const Store *store = first; store < end; store++) {
        Binding *owner = store->owner;
        uint32_t more = MIN(store->words, owner->place->type->words - owner->stored_words);
        owner->stored_words += more;
        carried += is_declared_outside(store, exits) ? more : 0;
    }
    for (const Store *store = first; store < end && carried > MOST_CARRIED_WORDS; store++)
        if (is_declared_outside(store, exits))
            store->owner->needs_array = l->asked_for_array = true;
}
