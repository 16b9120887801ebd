/* Errors, and KHR_debug's messages, groups and labels. */
#include "harness.h"

typedef struct Message {
    GLenum source, type, severity;
    GLuint id;
    GLsizei length;
    char text[256];
} Message;

static void insert(GLenum type, GLuint id, GLenum severity)
{
    glDebugMessageInsert(GL_DEBUG_SOURCE_APPLICATION, type, id, severity, -1, "note");
}

static Message next_message(void)
{
    Message m;
    assert_int_equal(
        glGetDebugMessageLog(1, sizeof m.text, &m.source, &m.type, &m.id, &m.severity, &m.length, m.text), 1);
    assert_int_equal(m.length, strlen(m.text) + 1);
    return m;
}

static bool is_logged(GLenum type, GLuint id, GLenum severity)
{
    glGetDebugMessageLog(UINT32_MAX, 0, NULL, NULL, NULL, NULL, NULL, NULL);
    insert(type, id, severity);
    return get_integer(GL_DEBUG_LOGGED_MESSAGES);
}

static void first_error_is_kept_until_read(void **state)
{
    glEnable(GL_RGBA);
    glLineWidth(-1);
    assert_gl_error(GL_INVALID_ENUM);
    assert_gl_error(GL_NO_ERROR);
    assert_int_equal(get_integer(GL_DEBUG_LOGGED_MESSAGES), 0);
}

static void error_names_the_call_and_the_argument(void **state)
{
    glEnable(GL_DEBUG_OUTPUT);
    glBindBuffer(GL_TEXTURE_3D, 0);
    assert_gl_error(GL_INVALID_ENUM);
    Message message = next_message();
    assert_int_equal(message.source, GL_DEBUG_SOURCE_API);
    assert_int_equal(message.type, GL_DEBUG_TYPE_ERROR);
    assert_int_equal(message.severity, GL_DEBUG_SEVERITY_HIGH);
    assert_non_null(strstr(message.text, "glBindBuffer"));
    assert_non_null(strstr(message.text, "GL_TEXTURE_3D"));
}

static void command_of_another_profile_is_an_invalid_operation(void **state)
{
    glEnable(GL_DEBUG_OUTPUT);
    glBegin(GL_TRIANGLES);
    assert_gl_error(GL_INVALID_OPERATION);
    if (running_on_smalti())
        assert_non_null(strstr(next_message().text, "glBegin: the command needs the compatibility profile"));
}

static void keep_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                         const GLchar *text, const void *kept)
{
    Message *message = (Message *)kept;
    *message = (Message){source, type, severity, id, length};
    memcpy(message->text, text, (size_t)length + 1);
}

static void callback_takes_the_place_of_the_log(void **state)
{
    static Message kept;
    void *parameter;
    PFNGLDEBUGMESSAGECALLBACKARBPROC set_callback =
        (PFNGLDEBUGMESSAGECALLBACKARBPROC)eglGetProcAddress("glDebugMessageCallbackARB");
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    set_callback(keep_message, &kept);
    glGetPointerv(GL_DEBUG_CALLBACK_USER_PARAM, &parameter);
    glDebugMessageInsert(GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_TYPE_MARKER, 7, GL_DEBUG_SEVERITY_MEDIUM, 3,
                         "abc");

    assert_ptr_equal(parameter, &kept);
    assert_int_equal(kept.id, 7);
    assert_int_equal(kept.source, GL_DEBUG_SOURCE_THIRD_PARTY);
    assert_string_equal(kept.text, "abc");
    assert_int_equal(get_integer(GL_DEBUG_LOGGED_MESSAGES), 0);
}

static void log_keeps_the_oldest_and_returns_what_fits(void **state)
{
    GLint capacity = get_integer(GL_MAX_DEBUG_LOGGED_MESSAGES);
    GLuint ids[3];
    char texts[12];
    glEnable(GL_DEBUG_OUTPUT);
    for (GLint i = 0; i < capacity + 3; i++)
        insert(GL_DEBUG_TYPE_OTHER, (GLuint)i, GL_DEBUG_SEVERITY_HIGH);
    assert_int_equal(get_integer(GL_DEBUG_LOGGED_MESSAGES), capacity);
    assert_int_equal(get_integer(GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH), sizeof "note");

    assert_int_equal(glGetDebugMessageLog(3, sizeof texts, NULL, NULL, ids, NULL, NULL, texts), 2);
    assert_memory_equal(texts, "note\0note", 10);
    assert_int_equal(ids[1], 1);
    assert_int_equal(next_message().id, 2);
}

static void last_control_that_covers_a_message_decides(void **state)
{
    const GLenum source = GL_DEBUG_SOURCE_APPLICATION, type = GL_DEBUG_TYPE_OTHER;
    glEnable(GL_DEBUG_OUTPUT);
    assert_false(is_logged(type, 1, GL_DEBUG_SEVERITY_LOW));
    assert_true(is_logged(type, 1, GL_DEBUG_SEVERITY_NOTIFICATION));

    glDebugMessageControl(source, type, GL_DONT_CARE, 3, (GLuint[]){9, 2, 5}, GL_FALSE);
    assert_false(is_logged(type, 5, GL_DEBUG_SEVERITY_HIGH));
    assert_true(is_logged(type, 4, GL_DEBUG_SEVERITY_HIGH));
    assert_true(is_logged(GL_DEBUG_TYPE_MARKER, 5, GL_DEBUG_SEVERITY_HIGH));

    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_LOW, 0, NULL, GL_TRUE);
    assert_true(is_logged(type, 5, GL_DEBUG_SEVERITY_LOW));
    assert_false(is_logged(type, 5, GL_DEBUG_SEVERITY_HIGH));
    glDebugMessageControl(GL_DONT_CARE, type, GL_DONT_CARE, 1, (GLuint[]){1}, GL_TRUE);
    assert_gl_error(GL_INVALID_OPERATION);
}

static void group_announces_itself_and_restores_the_filter(void **state)
{
    glEnable(GL_DEBUG_OUTPUT);
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 3, 4, "passes");
    assert_int_equal(next_message().type, GL_DEBUG_TYPE_PUSH_GROUP);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_FALSE);
    assert_false(is_logged(GL_DEBUG_TYPE_OTHER, 1, GL_DEBUG_SEVERITY_HIGH));
    glPopDebugGroup();
    Message popped = next_message();
    assert_int_equal(popped.type, GL_DEBUG_TYPE_POP_GROUP);
    assert_int_equal(popped.id, 3);
    assert_string_equal(popped.text, "pass");
}

static void group_stack_has_both_ends(void **state)
{
    GLint limit = get_integer(GL_MAX_DEBUG_GROUP_STACK_DEPTH);
    glPopDebugGroup();
    assert_gl_error(GL_STACK_UNDERFLOW);
    for (GLint depth = 1; depth <= limit; depth++) {
        assert_int_equal(get_integer(GL_DEBUG_GROUP_STACK_DEPTH), depth);
        glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "");
    }
    assert_gl_error(GL_STACK_OVERFLOW);
}

static void every_type_of_object_takes_a_label(void **state)
{
    static const GLenum identifiers[] = {GL_BUFFER,  GL_FRAMEBUFFER,  GL_RENDERBUFFER,
                                         GL_SAMPLER, GL_VERTEX_ARRAY, GL_QUERY,
                                         GL_TEXTURE, GL_PROGRAM,      GL_SHADER};
    GLuint names[COUNT(identifiers)] = {[7] = glCreateProgram(), [8] = glCreateShader(GL_VERTEX_SHADER)};
    glCreateBuffers(1, &names[0]);
    glCreateFramebuffers(1, &names[1]);
    glCreateRenderbuffers(1, &names[2]);
    glCreateSamplers(1, &names[3]);
    glCreateVertexArrays(1, &names[4]);
    glCreateQueries(GL_TIME_ELAPSED, 1, &names[5]);
    glCreateTextures(GL_TEXTURE_2D, 1, &names[6]);
    for (size_t i = 0; i < COUNT(names); i++)
        glObjectLabel(identifiers[i], names[i], (GLsizei)i + 1, "abcdefghij");
    for (size_t i = 0; i < COUNT(names); i++) {
        GLsizei length;
        glGetObjectLabel(identifiers[i], names[i], 0, &length, NULL);
        assert_int_equal(length, i + 1);
    }
    glObjectLabel(GL_SHADER, names[7], -1, "a program");
    assert_gl_error(GL_INVALID_VALUE);
}

static void label_is_cut_to_fit_and_can_be_removed(void **state)
{
    char label[4];
    GLsizei length;
    GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glObjectPtrLabel(sync, -1, "frame");
    glGetObjectPtrLabel(sync, sizeof label, &length, label);
    assert_string_equal(label, "fra");
    assert_int_equal(length, 3);
    glObjectPtrLabel(sync, 0, NULL);
    glGetObjectPtrLabel(sync, sizeof label, NULL, label);
    assert_string_equal(label, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(first_error_is_kept_until_read),
        API_TEST(error_names_the_call_and_the_argument),
        API_TEST(command_of_another_profile_is_an_invalid_operation),
        API_TEST(callback_takes_the_place_of_the_log),
        API_TEST(log_keeps_the_oldest_and_returns_what_fits),
        API_TEST(last_control_that_covers_a_message_decides),
        API_TEST(group_announces_itself_and_restores_the_filter),
        API_TEST(group_stack_has_both_ends),
        API_TEST(every_type_of_object_takes_a_label),
        API_TEST(label_is_cut_to_fit_and_can_be_removed),
    };
    return RUN_API_TESTS(tests);
}
