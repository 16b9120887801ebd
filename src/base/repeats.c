#include "base/repeats.h"

#include "base/map.h"

/* The table holds the messages that were given, and the places that each kind has used. */
typedef enum Entry { ENTRY_MESSAGE, ENTRY_PLACE } Entry;

/* Whether the entry was missing. Where the table has no room, none is. */
static bool look_up(Repeats *repeats, Entry entry, uint64_t kind, uint64_t number, bool adds)
{
    enum { MOST_STEPS = 64 };
    uint64_t parts[] = {entry, kind, number}, hash = hash_bytes(parts, sizeof parts), key = hash | 1;
    for (unsigned step = 0; step < MOST_STEPS; step++) {
        _Atomic uint64_t *slot = &repeats->keys[(hash + step) % COUNT(repeats->keys)];
        uint64_t held = *slot;
        if (!held && (!adds || atomic_compare_exchange_strong(slot, &held, key)))
            return true;
        if (held == key)
            return false;
    }
    return false;
}

bool repeats_refuse(Repeats *repeats, MessageKey key)
{
    return !look_up(repeats, ENTRY_PLACE, key.kind, REPEATS_OF_A_KIND, false) ||
           !look_up(repeats, ENTRY_MESSAGE, key.kind, key.instance, false);
}

unsigned repeats_admit(Repeats *repeats, MessageKey key)
{
    if (repeats_refuse(repeats, key) || !look_up(repeats, ENTRY_MESSAGE, key.kind, key.instance, true))
        return 0;
    for (unsigned place = 1; place <= REPEATS_OF_A_KIND; place++)
        if (look_up(repeats, ENTRY_PLACE, key.kind, place, true))
            return place;
    return 0;
}

uint64_t repeats_hash_words(const char *message)
{
    static const char separators[] = " ,()[]";
    uint64_t hashes[2] = {0};
    for (const char *word = message; *(word += strspn(word, separators));) {
        size_t length = strcspn(word, separators);
        if (!strchr("-0123456789", *word)) {
            hashes[1] = hash_bytes(word, length);
            hashes[0] = hash_bytes(hashes, sizeof hashes);
        }
        word += length;
    }
    return hashes[0];
}
