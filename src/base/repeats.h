/* Keeps a message from being given twice, and one kind of message from flooding. A zeroed table is ready, and
 * any thread may use it. */
#pragma once

#include <stdatomic.h>

#include "base/macros.h"

enum { REPEATS_OF_A_KIND = 8 };

typedef struct Repeats {
    _Atomic uint64_t keys[4096];
} Repeats;

/* Both parts are hashes. */
typedef struct MessageKey {
    uint64_t kind, instance;
} MessageKey;

/* Whether repeats_admit would give 0. */
bool repeats_refuse(Repeats *repeats, MessageKey key);
/* The message's place among those of its kind, from 1 to REPEATS_OF_A_KIND, or 0 if it is not to be given. */
unsigned repeats_admit(Repeats *repeats, MessageKey key);

/* A hash of a message without its numbers, which may change from frame to frame. */
uint64_t repeats_hash_words(const char *message);
