/* The contexts that inputs run in. */
#include "target.h"

enum { WINDOW_SIZE = 16 };

const char *const session_profile_lines[PROFILE_COUNT] = {"core\n", "compatibility\n", "es\n"};

Profile session_take_profile(const uint8_t **data, size_t *size)
{
    for (Profile profile = 0; profile < PROFILE_COUNT; profile++) {
        size_t length = strlen(session_profile_lines[profile]);
        if (*size >= length && memcmp(*data, session_profile_lines[profile], length) == 0) {
            *data += length;
            *size -= length;
            return profile;
        }
    }
    return PROFILE_CORE;
}

static bool find_no_image(void *handle, SharedImage *shared)
{
    (void)handle;
    (void)shared;
    return false;
}

void session_open(Session *session, Profile profile)
{
    ContextOptions options = {
        .version = profile == PROFILE_ES ? CONTEXT_ES_VERSION : CONTEXT_MAX_VERSION,
        .compatibility = profile == PROFILE_COMPATIBILITY,
        .es = profile == PROFILE_ES,
    };
    DrawableFormats formats = {
        .front = FORMAT_RGBA8,
        .back = FORMAT_RGBA8,
        .depth_stencil = FORMAT_DEPTH24_STENCIL8,
        .accum = options.compatibility ? FORMAT_RGBA16_SNORM : FORMAT_NONE,
    };
    *session =
        (Session){context_create(&options), {.width = WINDOW_SIZE, .height = WINDOW_SIZE, .samples = 1}};
    EXPECT(session->ctx && drawable_create_images(&session->drawable, formats));
    context_set_image_finder(session->ctx, find_no_image);
    context_make_current(session->ctx, &session->drawable, &session->drawable);
}

void session_close(Session *session)
{
    context_make_current(NULL, NULL, NULL);
    context_destroy(session->ctx);
    drawable_free_images(&session->drawable);
}
