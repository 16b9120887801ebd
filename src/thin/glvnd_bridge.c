/* Lets libglvnd's gl* functions reach a context that libglvnd did not bind.
 *
 * A process may mix the two sets of libraries: a conda environment often has libglvnd's libOpenGL or libGL in
 * every RPATH, and no libEGL. Our gl* functions serve any context of Smalti's. libglvnd's jump through a
 * table of the thread's, kept by libGLdispatch.so.0, and do nothing until someone sets it. So our libEGL and
 * libGLX set it, as libglvnd's do. That interface has no installed header, but it has a version. */
#include <link.h>
#include <stdlib.h>

#include "gl/call.h"
#include "present/library.h"
#include "thin/calls.h"

#define DISPATCHER "libGLdispatch.so.0"
enum { DISPATCHER_VERSION = 1, OUR_TAG = 0x534d };

typedef struct ThreadState {
    int tag; /* tells whose state it is */
    void (*thread_ended)(struct ThreadState *state);
    void *dispatchers_own;
} ThreadState;

#define DISPATCHER_NAMES \
    "__glDispatchGetABIVersion\0__glDispatchInit\0__glDispatchNewVendorID\0__glDispatchCreateTable\0" \
    "__glDispatchGetCurrentThreadState\0__glDispatchMakeCurrent\0__glDispatchLoseCurrent\0"

typedef struct Bridge {
    struct {
        int (*version)(void);
        void (*initialise)(void);
        int (*new_vendor)(void);
        void *(*create_table)(void *(*find)(const char *name, void *user), void *user);
        ThreadState *(*current_state)(void);
        GLboolean (*make_current)(ThreadState *state, void *table, int vendor, const void *patcher);
        void (*lose_current)(void);
    } dispatcher;
    void *table;
    int vendor;
} Bridge;

static void *find_command(const char *name, void *user)
{
    (void)user;
    return (void *)dispatch_find(name);
}

static int read_load_count(struct dl_phdr_info *library, size_t size, void *count)
{
    (void)size;
    *(unsigned long long *)count = library->dlpi_adds;
    return true;
}

/* The dispatcher is loaded ahead of need, as a program may open libGL after it has bound a context. Where
 * that fails, only a library that comes with a path of its own can bring it, and then it is worth a new try.
 */
static bool build(Bridge *bridge)
{
    static _Thread_local unsigned long long tried_at;
    unsigned long long load_count = 0;
    dl_iterate_phdr(read_load_count, &load_count);
    if (load_count == tried_at)
        return false;
    tried_at = load_count;
    if (!library_load(DISPATCHER, DISPATCHER_NAMES, &bridge->dispatcher) ||
        bridge->dispatcher.version() != DISPATCHER_VERSION)
        return false;
    bridge->dispatcher.initialise();
    bridge->vendor = bridge->dispatcher.new_vendor();
    bridge->table = bridge->dispatcher.create_table(find_command, NULL);
    return bridge->table != NULL;
}

/* NULL where there is no libglvnd. Threads that race each build one, and any of those serves all. */
static const Bridge *find_bridge(void)
{
    static Bridge *_Atomic shared;
    if (shared)
        return shared;
    Bridge built, *kept = build(&built) ? malloc(sizeof *kept) : NULL;
    if (kept) {
        *kept = built;
        Bridge *none = NULL;
        if (!atomic_compare_exchange_strong(&shared, &none, kept))
            free(kept);
    }
    return shared;
}

static void ignore_end(ThreadState *state)
{
    (void)state;
}

void thin_bridge_context(void)
{
    static _Thread_local ThreadState ours = {OUR_TAG, ignore_end};
    const Bridge *bridge = find_bridge();
    if (!bridge)
        return;
    const ThreadState *state = bridge->dispatcher.current_state();
    if (call_context() && !state)
        bridge->dispatcher.make_current(&ours, bridge->table, bridge->vendor, NULL);
    else if (!call_context() && state == &ours)
        bridge->dispatcher.lose_current();
}
