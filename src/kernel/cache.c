#include "kernel/cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "base/float_state.h"
#include "base/fork.h"
#include "base/map.h"
#include "base/trace.h"
#include "jit/executable.h"

/* Each kernel has pages of its own, so where pages are large the cache may hold more bytes. */
enum { MOST_BYTES = 16 << 20, LEAST_PAGES = 1024 };
/* A statement that gathers from and scatters to a buffer takes 70 KiB, and a shader may have 20,000 of them.
 */
#define MOST_COMPILER_BYTES ((size_t)4 << 30)

typedef struct Entry {
    TAILQ_ENTRY(Entry) link;
    const KernelKind *kind;
    Code *code;
    uint8_t key[];
} Entry;

typedef TAILQ_HEAD(EntryList, Entry) EntryList;

/* The entries of one kind. There are few kinds, and they are never freed. */
typedef struct Shelf {
    struct Shelf *next;
    const KernelKind *kind;
    Map entries;
} Shelf;

static struct {
    pthread_mutex_t lock;
    Shelf *shelves;
    EntryList by_age; /* the least recently used comes first */
    size_t bytes;
} cache = {PTHREAD_MUTEX_INITIALIZER, .by_age = TAILQ_HEAD_INITIALIZER(cache.by_age)};

static void lock(void)
{
    pthread_mutex_lock(&cache.lock);
}

static void unlock(void)
{
    pthread_mutex_unlock(&cache.lock);
}

FORK_GUARD static void guard_against_fork(void)
{
    pthread_atfork(lock, unlock, unlock);
}

/* NULL when memory has run out. */
static Map *entries_of(const KernelKind *kind)
{
    Shelf *shelf = cache.shelves;
    while (shelf && shelf->kind != kind)
        shelf = shelf->next;
    if (!shelf && (shelf = malloc(sizeof *shelf))) {
        *shelf = (Shelf){cache.shelves, kind};
        cache.shelves = shelf;
    }
    return shelf ? &shelf->entries : NULL;
}

static size_t entry_size(const Entry *entry)
{
    return sizeof *entry + entry->kind->key_size + code_size(entry->code);
}

static Code *find(const KernelKind *kind, const void *key)
{
    lock();
    const Map *entries = entries_of(kind);
    Entry *entry = entries ? map_get(entries, key, kind->key_size) : NULL;
    if (entry) {
        TAILQ_REMOVE(&cache.by_age, entry, link);
        TAILQ_INSERT_TAIL(&cache.by_age, entry, link);
    }
    Code *code = entry ? code_retain(entry->code) : NULL;
    unlock();
    return code;
}

/* A kernel that cannot be remembered is still good to use. */
static void remember(const KernelKind *kind, const void *key, Code *code)
{
    Entry *entry = malloc(sizeof *entry + kind->key_size);
    if (!entry)
        return;
    *entry = (Entry){.kind = kind, .code = code_retain(code)};
    memcpy(entry->key, key, kind->key_size);

    EntryList forgotten = TAILQ_HEAD_INITIALIZER(forgotten);
    lock();
    Map *entries = entries_of(kind);
    bool is_new = entries && !map_get(entries, key, kind->key_size);
    if (is_new && map_put(NULL, entries, entry->key, kind->key_size, entry)) {
        TAILQ_INSERT_TAIL(&cache.by_age, entry, link);
        cache.bytes += entry_size(entry);
    } else {
        TAILQ_INSERT_TAIL(&forgotten, entry, link);
    }
    size_t most = MAX(MOST_BYTES, LEAST_PAGES * executable_footprint(1));
    for (Entry *oldest; cache.bytes > most && (oldest = TAILQ_FIRST(&cache.by_age)) != entry;) {
        map_remove(entries_of(oldest->kind), oldest->key, oldest->kind->key_size);
        cache.bytes -= entry_size(oldest);
        TAILQ_REMOVE(&cache.by_age, oldest, link);
        TAILQ_INSERT_TAIL(&forgotten, oldest, link);
    }
    unlock();

    for (Entry *next, *each = TAILQ_FIRST(&forgotten); each; each = next) {
        next = TAILQ_NEXT(each, link);
        code_release(each->code);
        free(each);
    }
}

static Code *compile_in(Arena *arena, const KernelKind *kind, const void *key, const void *source)
{
    if (setjmp(*arena->escape))
        return NULL;
    IrBuilder *b = ir_begin(arena);
    kind->build(b, key, source);
    return code_compile(b, settings()->backend, kind->name);
}

Code *kernel_get(const KernelKind *kind, const void *key, const void *source)
{
    Code *code = find(kind, key);
    if (code)
        return code;

    uint64_t start = trace_clock();
    jmp_buf escape;
    Arena arena = {.limit = MOST_COMPILER_BYTES, .escape = &escape};
    FloatState callers = float_state_enter();
    code = compile_in(&arena, kind, key, source);
    float_state_leave(callers);
    arena_free(&arena);
    if (start)
        trace_since(start, "compile", kind->name);
    if (code)
        remember(kind, key, code);
    return code;
}
