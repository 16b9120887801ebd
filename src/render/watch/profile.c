/* A thread goes through the draws again in every tile, so a slice for each visit would swamp the trace.
 * Instead a stint adds up its time by draw, and shows the sums end to end. What is left of it went on
 * clearing, loading and storing tiles, or on waiting. */
#include "render/watch/profile.h"

#include <stdlib.h>

/* Neighbours with one label share a slice until it is this long, in nanoseconds. */
enum { SHORTEST_SLICE = 20000 };

Stint *profile_begin_stint(Profile *profile, const char *phase)
{
    Stint *stint =
        profile->start ? calloc(1, sizeof *stint + profile->draw_count * sizeof *stint->draws) : NULL;
    if (stint) {
        stint->phase = phase;
        stint->thread = trace_thread();
        stint->start = trace_now();
    }
    return stint;
}

void profile_end_stint(Profile *profile, Stint *stint)
{
    if (!stint)
        return;
    stint->end = trace_now();
    stint->next = profile->stints;
    while (!atomic_compare_exchange_weak(&profile->stints, &stint->next, stint))
        continue;
}

static DrawLabel label_of(const Profile *profile, uint32_t draw)
{
    return draw < profile->label_count ? profile->labels[draw] : (DrawLabel){"draw", ""};
}

static void add_draws(Text *events, const Profile *profile, const Stint *stint)
{
    Text arguments = {0};
    uint64_t start = stint->start;
    for (uint32_t draw = 0; draw < profile->draw_count;) {
        DrawLabel label = label_of(profile, draw);
        uint64_t time = 0;
        unsigned begun = 0;
        for (; draw < profile->draw_count && label_of(profile, draw).name == label.name &&
               time < SHORTEST_SLICE;
             draw++) {
            time += stint->draws[draw].time;
            begun += stint->draws[draw].began;
        }
        if (!time && !begun)
            continue;
        text_clear(&arguments);
        text_printf(&arguments, "\"draws\":%u,\"uses\":\"%s\"", begun, label.uses);
        trace_add(events,
                  &(TraceSlice){"draw", label.name, arguments.data, stint->thread, start, start + time});
        events->failed |= arguments.failed;
        start += time;
    }
    text_free(&arguments);
}

static void write_stints(Profile *profile, Text *events)
{
    enum { MOST_UNWRITTEN_BYTES = 1 << 20 };
    for (Stint *next, *stint = atomic_exchange(&profile->stints, NULL); stint; stint = next) {
        next = stint->next;
        trace_add(events,
                  &(TraceSlice){"phase", stint->phase, NULL, stint->thread, stint->start, stint->end});
        add_draws(events, profile, stint);
        free(stint);
        if (events->length > MOST_UNWRITTEN_BYTES)
            trace_write(events);
    }
    trace_write(events);
}

void profile_write_stints(Profile *profile)
{
    write_stints(profile, &(Text){0});
}

void profile_end(Profile *profile, const char *category, const char *name)
{
    Text events = {0};
    uint64_t end = trace_now();
    trace_add(&events, &(TraceSlice){category, name, NULL, trace_thread(), profile->start, end});
    write_stints(profile, &events);
}
