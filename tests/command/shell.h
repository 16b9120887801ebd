/* Running the built command as a user's shell would. Scripts find the build folder in $BUILD. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define SMALTI "\"$BUILD/smalti\" "
#define CLIENT "\"$BUILD/tests/command/client\""
/* Copies the build's products to the folder $copy, which is removed afterwards. */
#define COPY_TO(name) \
    "top=$(mktemp -d); trap 'rm -r \"$top\"' EXIT; copy=\"$top/" name "\"; mkdir \"$copy\"; cd \"$BUILD\"; " \
    "cp --parents smalti smalti_egl.json lib*.so lib*.so.[0-9] thin/lib*.so thin/lib*.so.[0-9] \"$copy\"; " \
    "cd /; "

typedef struct Outcome {
    int status; /* the exit status, or minus the signal that ended the script */
    char output[16384], errors[4096];
} Outcome;

/* Valid until the next call. */
const Outcome *shell(const char *script);

#define assert_contains(text, part) \
    do { \
        if (!strstr(text, part)) \
            fail_msg("\"%s\" is not in:\n%s", part, text); \
    } while (0)

/* The script ends with this status and says one line, which holds `part`, on standard error. */
void assert_one_message(const char *script, int status, const char *part);
