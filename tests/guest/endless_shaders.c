/* A shader that does not end has its draw abandoned. The budget is small here, so that spending it is quick;
 * long_loops.c has the usual one. */
#include "guest.h"
#include "spirv_files.h"

#define BUDGET "400000"
enum { ENDS = -10, NEVER_ENDS = 1, TOO_MANY_TURNS = 400000 / 8 };

/* Counts up to zero in twos. */
#define SPIN \
    "#version 450\n" \
    "layout(location = 0) uniform int start;\n" \
    "int spin(int from) { int turns = 0; for (int i = from; i != 0; i += 2) turns++; return turns; }\n" \
    "vec4 corner(int i) { return vec4((i & 1) * 4 - 1, (i & 2) * 2 - 1, 0, 1); }\n"
#define WORDS "layout(std430, binding = 0) buffer Words { int words[]; };\n"

#define VERTEX(w) SPIN "void main() { gl_Position = corner(gl_VertexID) * " w "; }"
#define CONTROL(level) \
    SPIN "layout(vertices = 3) out; void main() { gl_TessLevelOuter[gl_InvocationID] = " level "; }"
#define EVALUATION(w) \
    SPIN "layout(triangles) in;" \
         "void main() { gl_Position = corner(int(gl_TessCoord.y + 2 * gl_TessCoord.z)) * " w "; }"
#define GEOMETRY(w) \
    SPIN "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;" \
         "void main() { for (int i = 0; i < 3; i++) { gl_Position = corner(i) * " w "; EmitVertex(); } }"
#define FRAGMENT(green) SPIN "out vec4 colour; void main() { colour = vec4(0, " green ", 0, 1); }"
#define ONE "(spin(start) / 5)"

static int set_up(void **state)
{
    harness_set_up(state);
    glEnable(GL_DEBUG_OUTPUT);
    return 0;
}

#define DEBUG_TEST(function) cmocka_unit_test_setup_teardown(function, set_up, harness_tear_down)

static void every_stage_of_a_draw_is_stopped(void **state)
{
    const Stages programs[] = {
        {VERTEX(ONE), .fragment = FRAGMENT("1")},
        {VERTEX("1"), CONTROL(ONE), EVALUATION("1"), .fragment = FRAGMENT("1")},
        {VERTEX("1"), CONTROL("1"), EVALUATION(ONE), .fragment = FRAGMENT("1")},
        {VERTEX("1"), .geometry = GEOMETRY(ONE), .fragment = FRAGMENT("1")},
        {VERTEX("1"), .fragment = FRAGMENT(ONE)},
    };
    for (size_t i = 0; i < COUNT(programs); i++) {
        GLenum mode = programs[i].control ? GL_PATCHES : GL_TRIANGLES;
        build_stages(programs[i]);
        glUniform1i(0, NEVER_ENDS);
        glDrawArrays(mode, 0, 3);
        assert_int_equal(count_abandoned(), 1);

        clear_to(0, 0, 0, 0);
        glUniform1i(0, ENDS);
        glDrawArrays(mode, 0, 3);
        assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 0, 255, 0, 255);
        assert_int_equal(count_abandoned(), 0);
    }
    assert_int_equal(glGetGraphicsResetStatus(), GL_NO_ERROR);
}

/* Runs one group, and gives whether it was abandoned. */
static bool abandons(int size, const char *body)
{
    char source[1024];
    snprintf(source, sizeof source,
             SPIN WORDS
             "layout(local_size_x = %d) in; void main() { int id = int(gl_LocalInvocationIndex); %s }",
             size, body);
    build_stages((Stages){.compute = source});
    make_indexed_buffer(GL_SHADER_STORAGE_BUFFER, 0, 4096);
    glDispatchCompute(1, 1, 1);
    return count_abandoned();
}

static void every_shape_of_loop_is_stopped(void **state)
{
    static const char *const bodies[] = {
        "for (;;) words[id]++;",
        "do { if (words[id] == 0) continue; words[id] = 1; } while (words[id] == 0);",
        "if (id == 5) { while (true) words[0]++; } words[id] = 1;",
        "for (uint i = 10u; i >= 0u; i--) words[id]++;",
        "for (int i = 0; i < 100; i++) { words[id]++; if (i == 50) i = 0; }",
        "for (int i = 0; i < 100 || words[0] >= 0; i++) words[id] = 1;",
        "for (int i = 0; i < 100; i += 65536 * 65536) words[id]++;",
        "for (float x = 0; x < 1e30; x++) words[id]++;",
        "for (int i = 0; i < 9999; i++) for (int j = 0; j < 9999; j++) words[id]++;",
        "for (;;) for (int j = 0; j < 5000; j++) words[id]++;",
        "for (;;) { int big[4000]; big[id] = 1; words[id] += big[words[0] & 7]; }",
        "for (;;) { words[id]++; barrier(); }",
        "for (int i = 0; i < 20; i++) { words[id] = spin(2 * id + 1); barrier(); }",
    };
    for (size_t i = 0; i < COUNT(bodies); i++)
        if (!abandons(20, bodies[i]))
            fail_msg("no report for %s", bodies[i]);
}

/* How many turns a group's first invocation can make in the body, which counts them in words[0]. */
static GLint turns_until_stopped(int size, const char *body)
{
    GLint turns = 0;
    assert_true(abandons(size, body));
    read_buffer((GLuint)get_integer(GL_SHADER_STORAGE_BUFFER_BINDING), &turns, sizeof turns);
    return turns;
}

static void loops_share_one_budget_across_barriers(void **state)
{
    GLint most = turns_until_stopped(1, "for (int i = 0; i != start - 1; i++) words[0] = i;");
    assert_in_range(most, TOO_MANY_TURNS / 8, TOO_MANY_TURNS);

    char body[256];
    for (int loops = 1; loops <= 2; loops++) {
        snprintf(body, sizeof body,
                 "for (int i = 0; i != start + %d; i++) words[0] = i; barrier();"
                 "for (int i = 0; i != start + %d; i++) words[0] = i;",
                 most * 2 / 3, most * 2 / 3 * (loops - 1));
        assert_int_equal(abandons(24, body), loops == 2);
    }
}

/* Neighbours that take turns to work would together spend it many times over. */
static void each_invocation_has_its_own_budget(void **state)
{
    GLint most = turns_until_stopped(1, "for (int i = 0; i != start - 1; i++) words[0] = i;");
    char body[256];
    snprintf(body, sizeof body,
             "for (int k = 0; k < start + 16; k++) if (k == id) for (int i = 0; i != start + %d; i++) "
             "words[0] = i;",
             most * 2 / 3);
    assert_false(abandons(16, body));
}

static void lanes_without_an_invocation_spend_nothing(void **state)
{
    assert_false(abandons(3, "while (atomicAdd(words[0], 1) < 10) words[1 + id]++;"));

    /* Outside the scissor box this never ends. */
    build_program(NULL, FRAGMENT("spin(gl_FragCoord.x < 3 ? start : 1) / 5"));
    glUniform1i(0, ENDS);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 3, TEST_SIZE);
    draw_full_screen();
    assert_pixels(0, 0, 3, TEST_SIZE, 0, 255, 0, 255);
    assert_int_equal(count_abandoned(), 0);
}

static void helpers_of_a_quad_still_loop(void **state)
{
    build_program(NULL, FRAGMENT("dFdx(float(spin(start - 2 * int(gl_FragCoord.x))))"));
    glUniform1i(0, ENDS);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 3, 3);
    draw_full_screen();
    assert_pixels(0, 0, 3, 3, 0, 255, 0, 255);
}

static void spirv_is_stopped_too(void **state)
{
    static File file;
    LOAD(PFNGLSPECIALIZESHADERPROC, glSpecializeShader);
    for (int optimised = 0; optimised < 2; optimised++) {
        read_file(&file, SPIRV_MODULES, "endless.comp", optimised ? ".optimised.spv" : ".spv");
        GLuint shader = glCreateShader(GL_COMPUTE_SHADER), program = glCreateProgram();
        glShaderBinary(1, &shader, GL_SHADER_BINARY_FORMAT_SPIR_V, file.words, (GLsizei)file.size);
        glSpecializeShader(shader, "main", 0, NULL, NULL);
        glAttachShader(program, shader);
        link_program(program);
        glUseProgram(program);
        for (int ends = 0; ends < 2; ends++) {
            GLint words[5] = {ends ? ENDS : NEVER_ENDS};
            GLuint buffer = make_buffer(GL_SHADER_STORAGE_BUFFER, words, sizeof words);
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
            glDispatchCompute(1, 1, 1);
            assert_int_equal(count_abandoned(), !ends);
            read_buffer(buffer, words, sizeof words);
            assert_true(!ends || words[4] == 5);
        }
    }
}

/* The shaders count their turns, so this needs no clock. Each thread may spend a few budgets. */
static void the_whole_command_is_abandoned(void **state)
{
    enum { MOST_TURNS = 64 * 16 * TOO_MANY_TURNS / 4 };
    GLuint turns, buffer = make_indexed_buffer(GL_SHADER_STORAGE_BUFFER, 0, sizeof turns);
#define COUNTS SPIN WORDS "void count() { while (start == 0) atomicAdd(words[0], 1); }\n"

    build_stages((Stages){.compute = COUNTS "layout(local_size_x = 1024) in; void main() { count(); }"});
    glDispatchCompute(65535, 65535, 65535);

    make_framebuffer(1024, 1024, GL_RGBA8, GL_NONE);
    build_program(NULL, COUNTS "void main() { count(); }");
    draw_full_screen();

    build_program(COUNTS "void main() { count(); gl_Position = corner(gl_VertexID); }", GREEN_SHADER);
    glDrawArraysInstanced(GL_TRIANGLES, 0, INT32_MAX, INT32_MAX);
    static GLint firsts[5000], counts[COUNT(firsts)];
    for (size_t i = 0; i < COUNT(counts); i++)
        counts[i] = 3;
    glMultiDrawArrays(GL_TRIANGLES, firsts, counts, COUNT(counts));

    assert_in_range(count_abandoned(), 2, 4);
    read_buffer(buffer, &turns, sizeof turns);
    assert_in_range(turns, 1, MOST_TURNS);
}

static void other_draws_of_the_frame_are_kept(void **state)
{
    build_program(NULL, FRAGMENT(ONE));
    glEnable(GL_SCISSOR_TEST);
    for (int column = 0; column < 3; column++) {
        glScissor(4 * column, 0, 4, TEST_SIZE);
        glUniform1i(0, column == 1 ? NEVER_ENDS : ENDS);
        glMultiDrawArrays(GL_TRIANGLES, (const GLint[]){0, 0}, (const GLsizei[]){0, 3}, 2);
    }
    assert_pixels(0, 0, 4, TEST_SIZE, 0, 255, 0, 255);
    assert_pixels(8, 0, 4, TEST_SIZE, 0, 255, 0, 255);
    assert_int_equal(count_abandoned(), 1);
}

static void draw_endlessly(void)
{
    make_framebuffer(4, 4, GL_RGBA8, GL_NONE);
    build_program(NULL, FRAGMENT(ONE));
    glUniform1i(0, NEVER_ENDS);
    draw_full_screen();
    glFinish();
}

static void assert_lost(GLenum status)
{
    assert_int_equal(glGetGraphicsResetStatus(), status);
    assert_int_equal(glGetGraphicsResetStatus(), GL_NO_ERROR);
    assert_gl_error(GL_NO_ERROR);

    GLint value = 77;
    glGetIntegerv(GL_MAJOR_VERSION, &value);
    assert_gl_error(GL_CONTEXT_LOST);
    assert_int_equal(glCreateProgram(), 0);
    assert_gl_error(GL_CONTEXT_LOST);
    glGetQueryObjectiv(123, GL_QUERY_RESULT, &value);
    assert_gl_error(GL_CONTEXT_LOST);
    glGetSynciv(NULL, GL_OBJECT_TYPE, 1, NULL, &value);
    assert_gl_error(GL_CONTEXT_LOST);
    assert_int_equal(value, 77);

    GLuint is_available = 0;
    glGetQueryObjectuiv(123, GL_QUERY_RESULT_AVAILABLE, &is_available);
    assert_gl_error(GL_CONTEXT_LOST);
    assert_int_equal(is_available, GL_TRUE);
    glGetSynciv(NULL, GL_SYNC_STATUS, 0, NULL, &value);
    assert_gl_error(GL_CONTEXT_LOST);
    assert_int_equal(value, GL_SIGNALED);
    assert_int_equal(glClientWaitSync(NULL, 0, GL_TIMEOUT_IGNORED), GL_ALREADY_SIGNALED);
    assert_gl_error(GL_CONTEXT_LOST);
}

static void a_reset_loses_the_share_group_and_no_more(void **state)
{
    EGLContext apart = enter_context(EGL_NO_CONTEXT, LIST(CORE_33, LOSES_ON_RESET));
    EGLContext innocent = enter_context(EGL_NO_CONTEXT, LIST(CORE_33, LOSES_ON_RESET));
    EGLContext guilty = enter_context(innocent, LIST(CORE_33, LOSES_ON_RESET));
    draw_endlessly();
    assert_lost(GL_GUILTY_CONTEXT_RESET);
    assert_true(eglMakeCurrent(test_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, innocent));
    assert_lost(GL_INNOCENT_CONTEXT_RESET);
    enter_context(innocent, LIST(CORE_33, LOSES_ON_RESET));
    assert_gl_error(GL_CONTEXT_LOST);
    assert_lost(GL_INNOCENT_CONTEXT_RESET);
    assert_true(eglDestroyContext(test_display(), guilty));

    assert_true(eglMakeCurrent(test_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, apart));
    assert_int_equal(glGetGraphicsResetStatus(), GL_NO_ERROR);
    assert_still_draws();
    enter_context(EGL_NO_CONTEXT, LIST(CORE_33, LOSES_ON_RESET));
    assert_still_draws();
}

static void a_lost_context_refuses_vertices(void **state)
{
    enter_context(EGL_NO_CONTEXT, LIST(LOSES_ON_RESET));
    draw_endlessly();
    assert_lost(GL_GUILTY_CONTEXT_RESET);
    glColor3f(1, 0, 0);
    assert_gl_error(GL_CONTEXT_LOST);
}

static void opengl_es_is_reset_too(void **state)
{
    LOAD(PFNGLGETGRAPHICSRESETSTATUSPROC, glGetGraphicsResetStatusEXT);
    enter_context(EGL_NO_CONTEXT, LIST(EGL_CONTEXT_MAJOR_VERSION, 3, LOSES_ON_RESET));
    make_framebuffer(4, 4, GL_RGBA8, GL_NONE);
    build_program(NULL, GLSL(320 es, out highp vec4 colour; void main() { while (colour.x >= 0.0) colour.x++; }));
    draw_full_screen();
    glFinish();
    assert_int_equal(glGetGraphicsResetStatusEXT(), GL_GUILTY_CONTEXT_RESET);
    assert_lost(GL_NO_ERROR);
}

static void a_robust_context_that_asks_for_no_reset_goes_on(void **state)
{
    enter_context(EGL_NO_CONTEXT, LIST(CORE_33, EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_TRUE));
    draw_endlessly();
    assert_int_equal(glGetGraphicsResetStatus(), GL_NO_ERROR);
    assert_still_draws();
}

static GLfloat distance_moved_by(GLuint list)
{
    GLfloat matrix[16];
    glLoadIdentity();
    glCallList(list);
    glGetFloatv(GL_MODELVIEW_MATRIX, matrix);
    return matrix[12];
}

/* Each list moves by one and calls the one before it twice. */
static void display_lists_that_call_lists_end(void **state)
{
    enum { LISTS = 60, PAID_CALLS = 400000 / 16 / 3 };
    glEnable(GL_DEBUG_OUTPUT);
    for (GLuint list = 2; list < 2 + LISTS; list++) {
        glNewList(list, GL_COMPILE);
        glTranslatef(1, 0, 0);
        glCallList(list - 1);
        glCallLists(1, GL_UNSIGNED_INT, &(GLuint){list - 1});
        glEndList();
    }
    assert_int_equal(distance_moved_by(1 + LISTS), 1 + PAID_CALLS);
    assert_int_equal(get_integer(GL_DEBUG_LOGGED_MESSAGES), 1);
    assert_int_equal(distance_moved_by(1 + 13), (1 << 13) - 1);
    assert_int_equal(get_integer(GL_DEBUG_LOGGED_MESSAGES), 1);
}

int main(void)
{
    setenv("SMALTI_LOOP_BUDGET", BUDGET, 1);
    setenv("SMALTI_THREADS", "3", 1);
    const struct CMUnitTest tests[] = {
        DEBUG_TEST(every_stage_of_a_draw_is_stopped),
        DEBUG_TEST(every_shape_of_loop_is_stopped),
        DEBUG_TEST(loops_share_one_budget_across_barriers),
        DEBUG_TEST(each_invocation_has_its_own_budget),
        DEBUG_TEST(lanes_without_an_invocation_spend_nothing),
        DEBUG_TEST(helpers_of_a_quad_still_loop),
        DEBUG_TEST(spirv_is_stopped_too),
        DEBUG_TEST(the_whole_command_is_abandoned),
        DEBUG_TEST(other_draws_of_the_frame_are_kept),
        API_TEST(a_reset_loses_the_share_group_and_no_more),
        API_TEST(a_lost_context_refuses_vertices),
        LEGACY_TEST(display_lists_that_call_lists_end),
        ES_TEST(opengl_es_is_reset_too),
        API_TEST(a_robust_context_that_asks_for_no_reset_goes_on),
    };
    return RUN_API_TESTS(tests);
}
