/* The inside of a watcher, for the files that describe and explain draws. */
#pragma once

#include <sys/types.h>

#include "base/repeats.h"
#include "gl/program_object.h"
#include "gl/watch/watch.h"
#include "render/watch/probe.h"

/* What is explained. Each is also the id of its KHR_debug messages. */
typedef enum Cause {
    /* A Fate is a cause too. */
    CAUSE_NOTHING_WRITTEN = FATE_COUNT,
    CAUSE_DEPTH_ALONE,
    CAUSE_NO_PROGRAM,
    CAUSE_NO_VERTEX_ARRAY,
    CAUSE_ATTRIBUTES,
    CAUSE_TEXTURE,
    CAUSE_BUILD,
} Cause;

typedef struct Report {
    MessageKey key; /* its kind is a Cause */
    Text text;
} Report;

/* What has happened to a framebuffer. A frame's number is never 0. */
typedef struct History {
    uint64_t drawn, colour_cleared, depth_cleared; /* the last frames in which it was */
} History;

/* A draw of this frame that left nothing. */
typedef struct Suspect {
    Report report;
    Executable *executable; /* held; NULL for fixed function */
    History *history;
    bool is_certain; /* no view of a right scene gives its cause */
} Suspect;

typedef enum FrameEnd {
    END_FINISHED,
    END_COLOUR_SEEN,
    END_OTHER_SEEN, /* depth or stencil */
} FrameEnd;

enum { MOST_SUSPECTS = 16 };

struct Watcher {
    const Draw *array_draw; /* as the application gave it, while it is submitted */
    Text name, uses, pass;  /* for the trace */

    Probe *probe; /* NULL unless explaining, as is all that follows */
    Repeats sent;
    uint64_t frame;
    unsigned fates_found;  /* in this frame */
    History histories[64]; /* by name; one that is shared errs towards silence */
    bool has_left_colour, fixed_function_has_left_colour;
    Suspect suspects[MOST_SUSPECTS];
    unsigned suspect_count;
    uint32_t sightings[256]; /* by hash, of things that take a probe to judge */
    pid_t process;           /* that found the suspects */
};

/* description.c. A label comes out escaped. */

/* Such as "texture 3 'albedo'". */
void describe_object(Text *text, const char *kind, const void *object);
/* text_printf for floats, which get a decimal point in any locale. */
void describe_numbers(Text *text, const char *format, ...) PRINTF_LIKE(2);
void describe_framebuffer(Text *text, const Context *ctx);
/* The call, its program, and the debug groups around it. `draw` is NULL for work without vertices. */
void describe_work(Text *text, const Context *ctx, const Draw *draw);
/* The labelled objects that the work reads. */
void describe_uses(Text *text, const Context *ctx);

/* report.c */

/* About the program in use. */
MessageKey report_key(const Context *ctx, unsigned cause, uint64_t detail);
/* Whether a report would be neither printed nor sent. */
bool report_is_stale(Context *ctx, MessageKey key);
/* For a fault that a probe must confirm: true at first, and then ever more seldom. */
bool report_is_worth_probing(Context *ctx, MessageKey key);
/* Prints a report, and sends it to KHR_debug. The second only prints. Both free its text. */
void report_give(Context *ctx, Report *report);
void report_print(Report *report);

/* empty_draws.c */

void empty_draws_examine(Context *ctx, const Draw *draw, bool is_explained);
void empty_draws_note_colour(Context *ctx);
void empty_draws_note_clear(Context *ctx, GLuint framebuffer, const Clear *clear);
void empty_draws_end_frame(Context *ctx, FrameEnd end);
/* The last frame of a context, whose callback may be gone. */
void empty_draws_end_last_frame(Watcher *watcher);

/* causes.c: appends why a draw left nothing. */
void cause_describe(Text *text, const Context *ctx, unsigned cause, const Findings *findings);

/* attributes.c */

/* `draw` is as it was submitted, and NULL if nothing of the array draw is. True if it has a fault. */
bool attributes_examine(Context *ctx, const Draw *draw);
/* Appends the table for the array draw in progress. False if no mismatch is marked in it. */
bool attributes_describe(Text *text, Context *ctx);

/* textures.c. `draw` is NULL for a dispatch. */
void textures_examine(Context *ctx, const Draw *draw);
