/* What the fuzz targets share. Each is linked with the driver's code twice: with libFuzzer, and with
 * replay.c. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#include "../random.h"
#include "dispatch/dispatch.h"
#include "gl/door.h"

/* Each target defines this. It aborts on a fault, and is true if the driver took the input as valid. */
bool fuzz_run(const uint8_t *data, size_t size);

/* For the targets that bring their own mutations. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

/* bounds.c: comes before any input. */
void fuzz_start(void);

_Noreturn void fuzz_fail(const char *file, int line, const char *condition);
#define EXPECT(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))

/* A command of the driver, as in GL(Clear)(GL_COLOR_BUFFER_BIT). */
#define GL(name) ((__typeof__(&gl##name))dispatch_find("gl" #name))

/* session.c */

typedef enum Profile { PROFILE_CORE, PROFILE_COMPATIBILITY, PROFILE_ES, PROFILE_COUNT } Profile;

/* A context with a small window. */
typedef struct Session {
    Context *ctx;
    Drawable drawable;
} Session;

extern const char *const session_profile_lines[PROFILE_COUNT];

/* Takes the first line, which names a profile, off an input. Any other line means core. */
Profile session_take_profile(const uint8_t **data, size_t *size);
/* Leaves it current. */
void session_open(Session *session, Profile profile);
void session_close(Session *session);

/* programs.c */

/* Makes a context current that has something bound wherever a shader can read or write. */
void programs_enter(Profile profile);
/* Lists the resources of a program, and draws or dispatches with it. False if it is not linked or cannot run.
 */
bool programs_run(GLuint program);
/* Deletes the program, and restores what it may have written. */
void programs_leave(GLuint program);
