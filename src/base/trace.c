#include "base/trace.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/log.h"
#include "base/settings.h"
#include "base/trace_file.h"

uint64_t trace_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t trace_clock(void)
{
    return settings()->profile ? trace_now() : 0;
}

static void add_name(Text *events, const char *kind, int thread, const char *name)
{
    text_printf(events,
                TRACE_EVENT_START "{\"ph\":\"M\",\"name\":\"%s\",\"pid\":%d,\"tid\":%d,\"args\":{\"name\":\"",
                kind, getpid(), thread);
    escape_string(events, name);
    text_printf(events, "\"}}");
}

int trace_thread(void)
{
    /* A fork gives the thread a new number. */
    static _Thread_local int named;
    int thread = (int)syscall(SYS_gettid);
    char name[16] = "";
    if (named != thread && prctl(PR_GET_NAME, name) == 0) {
        Text events = {0};
        if (thread == getpid())
            add_name(&events, "process_name", thread, name);
        add_name(&events, "thread_name", thread, name);
        trace_write(&events);
    }
    named = thread;
    return thread;
}

/* Times are in microseconds. They are printed as integers, whose form no locale changes. */
void trace_add(Text *events, const TraceSlice *slice)
{
    uint64_t length = slice->end - slice->start;
    text_printf(events,
                TRACE_EVENT_START "{\"ph\":\"X\",\"cat\":\"%s\",\"pid\":%d,\"tid\":%d,\"ts\":%" PRIu64
                                  ".%03u,\"dur\":%" PRIu64 ".%03u,\"name\":\"%s\",\"args\":{%s}}",
                slice->category, getpid(), slice->thread, slice->start / 1000,
                (unsigned)(slice->start % 1000), length / 1000, (unsigned)(length % 1000), slice->name,
                slice->arguments ? slice->arguments : "");
}

void trace_write(Text *events)
{
    static atomic_bool has_stopped;
    const char *path = settings()->profile;
    int error =
        has_stopped || events->failed ? 0 : trace_file_append(path, text_string(events), events->length);
    if (error && !atomic_exchange(&has_stopped, true))
        log_line("the trace in %s stops here: %s", path, strerror(error));
    text_free(events);
}

void trace_since(uint64_t start, const char *category, const char *name)
{
    Text events = {0};
    uint64_t end = trace_now();
    trace_add(&events, &(TraceSlice){category, name, NULL, trace_thread(), start, end});
    trace_write(&events);
}
