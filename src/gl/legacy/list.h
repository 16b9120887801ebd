/* Display lists. While one is compiled, the generated entry points hand their commands to list_add_command,
 * and the commands that make vertices hand theirs to list_add_step. */
#pragma once

#include "base/array.h"
#include "gl/pixel_store.h"
#include "gl/vertex_array.h"

typedef enum StepKind { STEP_VALUE, STEP_BEGIN, STEP_END } StepKind;

typedef struct Step {
    uint8_t kind; /* StepKind */
    uint8_t attribute, components;
    GLenum mode;
    AttributeValue value;
} Step;

typedef void Replay(Context *ctx, const void *arguments);

typedef struct DisplayList DisplayList;

typedef struct ListState {
    GLuint base;
    unsigned depth;         /* of the calls in progress */
    uint64_t spent;         /* of the budget for loops, by the lists that the outermost one has called */
    DisplayList *compiling; /* or NULL */
    GLenum mode;
    bool is_recording; /* compiling, and not executing a command at the moment */
    ARRAY(Step) steps; /* since the last command */
    /* What the copies of the next command's arguments have found. */
    bool copy_failed, copy_unpacks;
} ListState;

/* These also execute, if the list's mode says so. */
void list_add_command(Context *ctx, Replay *replay, unsigned traits, const void *arguments, size_t size);
void list_add_step(Context *ctx, Step step);

/* Copies, which the list owns, of what the pointers of the next command lead to. Arguments that are wrong
 * give NULL, and their errors come when the command is executed. */
const void *list_copy(Context *ctx, const void *values, int64_t size);
const void *list_copy_parameter(Context *ctx, GLenum pname, const void *values);
const void *list_copy_offsets(Context *ctx, GLsizei n, GLenum type, const void *lists);
const void *list_copy_map(Context *ctx, GLenum target, GLint ustride, GLint uorder, GLint vstride,
                          GLint vorder, const void *points, size_t value_size);
const void *list_copy_texel(Context *ctx, GLenum format, GLenum type, const void *data);
/* These read from the pixel unpack buffer, if there is one. */
const void *list_copy_bytes(Context *ctx, const void *pointer, int64_t size);
const void *list_copy_blocks(Context *ctx, GLenum format, unsigned dimensions, GLsizei width, GLsizei height,
                             GLsizei depth, GLsizei image_size, const void *pointer);
const void *list_copy_image(Context *ctx, GLenum format, GLenum type, unsigned dimensions, GLsizei width,
                            GLsizei height, GLsizei depth, const void *pointer);

/* True for a proxy, whose commands are executed at once. */
bool list_skips_target(GLenum target);

/* The list of that name, even an empty one, or NULL. */
Object *list_find_object(Context *ctx, GLuint name);

void list_state_destroy(Context *ctx);
bool list_get(Context *ctx, GLenum pname, GLenum type, void *data);
