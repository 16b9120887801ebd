/* Programs that are right, though they look like mistakes. Those with results check them. */
#include "gallery.h"

/* Each has a program of its own, and the first comes before anything is seen. */
static void objects_out_of_sight(bool is_mended)
{
    set_scene(NULL, NULL);
    glEnable(GL_DEPTH_TEST);
    shift(100, 0, 0, 0);
    draw_triangle();
    build_program(PLAIN_VERTEX_SHADER, GREEN_FRAGMENT_SHADER);
    draw_triangle();
    build_program(PLAIN_VERTEX_SHADER, GREEN_FRAGMENT_SHADER);
    shift(0, 0, 0.5F, 0);
    draw_triangle();
    read_picture();
    draw_triangle();
    build_program(PLAIN_VERTEX_SHADER, GREEN_FRAGMENT_SHADER);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    draw_triangle();
}

static void camera_turns_away(bool is_mended)
{
    set_scene(NULL, NULL);
    for (int frame = 0; frame < 5; frame++) {
        glClear(GL_COLOR_BUFFER_BIT);
        shift((float)frame, 0, 0, 0);
        draw_triangle();
        read_picture();
    }
}

static GLuint count_in_triangle(GLenum target)
{
    GLuint query, result;
    glGenQueries(1, &query);
    glBeginQuery(target, query);
    draw_triangle();
    glEndQuery(target);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &result);
    return result;
}

static void occlusion_queries(bool is_mended)
{
    set_scene(NULL, NULL);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    assert_int_equal(count_in_triangle(GL_SAMPLES_PASSED), 32);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    shift(100, 0, 0, 0);
    assert_int_equal(count_in_triangle(GL_SAMPLES_PASSED), 0);
    read_picture();
    shift(0, 0, 0, 0);
    assert_int_equal(count_in_triangle(GL_SAMPLES_PASSED), 32);
}

/* A probe ends a pass, which must not change what is counted of fragments that are hidden later. */
static void invocations_are_counted(bool is_mended)
{
    GLuint query, result;
    set_scene(NULL, NULL);
    glGenQueries(1, &query);
    glBeginQuery(GL_FRAGMENT_SHADER_INVOCATIONS, query);
    draw_triangle();
    draw_triangle();
    glEndQuery(GL_FRAGMENT_SHADER_INVOCATIONS);
    build_program(PLAIN_VERTEX_SHADER, GREEN_FRAGMENT_SHADER);
    draw_triangle();
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &result);
    assert_int_equal(result, 64);
}

static void depth_alone_is_read(bool is_mended)
{
    float depth;
    set_scene(NULL, NULL);
    glEnable(GL_DEPTH_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_triangle();
    glReadPixels(TEST_SIZE / 2, TEST_SIZE / 2, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    assert_float_equal(depth, 0.5, 0.001);
}

static void shadow_and_stencil_passes(bool is_mended)
{
    make_framebuffer(8, 8, GL_NONE, GL_DEPTH_COMPONENT24);
    set_scene(NULL, NULL);
    glEnable(GL_DEPTH_TEST);
    shift(100, 0, 0, 0);
    draw_triangle();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    set_scene(NULL, NULL);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NEVER, 0, 0xff);
    glStencilOp(GL_INCR, GL_KEEP, GL_KEEP);
    draw_triangle();
    glFinish();
    glStencilFunc(GL_EQUAL, 1, 0xff);
    draw_triangle();
    assert_pixel(4, 4, 0, 255, 0, 255);
}

static void record_triangle(void)
{
    const char *name = "gl_Position";
    float positions[6][4] = {0};
    GLuint program = set_scene(NULL, NULL);
    glTransformFeedbackVaryings(program, 1, &name, GL_INTERLEAVED_ATTRIBS);
    link_program(program);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                     make_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, positions, sizeof positions));
    glBeginTransformFeedback(GL_TRIANGLES);
    assert_int_equal(count_in_triangle(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN), 1);
    glEndTransformFeedback();
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof positions, positions);
    assert_true(positions[2][1] == 0.5F && positions[3][3] == 0);
}

static void transform_feedback(bool is_mended)
{
    glEnable(GL_RASTERIZER_DISCARD);
    record_triangle();
    read_picture();
    glDisable(GL_RASTERIZER_DISCARD);
    record_triangle();
}

static void shader_stores_its_results(bool is_mended)
{
    GLuint count = 0;
    set_scene(NULL, GLSL(430, layout(binding = 0) uniform atomic_uint count; void main() { atomicCounterIncrement(count); }));
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0,
                     make_buffer(GL_ATOMIC_COUNTER_BUFFER, &count, sizeof count));
    draw_triangle();
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glGetBufferSubData(GL_ATOMIC_COUNTER_BUFFER, 0, sizeof count, &count);
    assert_int_equal(count, 32);
}

static void blending_adds_once(bool is_mended)
{
    set_scene(NULL, GLSL(330, out vec4 colour; void main() { colour = vec4(0.2); }));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_triangle();
    assert_pixel(8, 8, 51, 51, 51, 51);
}

static void constant_attribute(bool is_mended)
{
    set_scene(GLSL(330, layout(location = 0) in vec4 position; layout(location = 1) in vec4 tint; out vec4 shade;
                   void main() {
                       gl_Position = position;
                       shade = tint;
                   }),
              GLSL(330, in vec4 shade; out vec4 colour; void main() { colour = shade; }));
    draw_triangle();
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glVertexAttrib4f(1, 1, 0, 0, 1);
    draw_triangle();
    glEnableVertexAttribArray(1);
    draw_triangle();
    glDisableVertexAttribArray(1);
    glVertexAttrib4f(1, 0, 0, 0, 1);
    draw_triangle();
}

static void optional_map_left_unbound(bool is_mended)
{
    set_scene(
        NULL,
        GLSL(330, uniform bool has_map; uniform sampler2D map; uniform samplerCube sky; out vec4 colour;
                         void main() { colour = has_map ? texture(map, vec2(0)) + texture(sky, vec3(1)) : vec4(1); }));
    glUniform1i(glGetUniformLocation(get_integer(GL_CURRENT_PROGRAM), "sky"), 1);
    draw_triangle();
}

static void restart_index_is_no_vertex(bool is_mended)
{
    static const GLubyte indices[] = {0, 1, 2, 255, 0, 1, 2};
    set_scene(NULL, NULL);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices);
    glEnable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    glDrawElements(GL_TRIANGLE_STRIP, COUNT(indices), GL_UNSIGNED_BYTE, NULL);
    glDrawElements(GL_TRIANGLES, 0, GL_UNSIGNED_BYTE, (const void *)sizeof indices);
}

static void cached_binary_is_stale(bool is_mended)
{
    static const char binary[64] = "from another build";
    GLint is_linked;
    GLuint program = glCreateProgram();
    glProgramBinary(program, get_integer(GL_PROGRAM_BINARY_FORMATS), binary, sizeof binary);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    assert_false(is_linked);
}

static void loader_asks_an_uninitialised_display(bool is_mended)
{
    assert_null(eglQueryString(eglGetDisplay(EGL_DEFAULT_DISPLAY), EGL_VERSION));
}

const Exhibit innocent_exhibits[] = {
    EXHIBIT(objects_out_of_sight, NULL),
    EXHIBIT(camera_turns_away, NULL),
    EXHIBIT(occlusion_queries, NULL),
    EXHIBIT(invocations_are_counted, NULL),
    EXHIBIT(depth_alone_is_read, NULL),
    EXHIBIT(shadow_and_stencil_passes, NULL),
    EXHIBIT(transform_feedback, NULL),
    EXHIBIT(shader_stores_its_results, NULL),
    EXHIBIT(blending_adds_once, NULL),
    EXHIBIT(constant_attribute, NULL),
    EXHIBIT(optional_map_left_unbound, NULL),
    EXHIBIT(restart_index_is_no_vertex, NULL),
    EXHIBIT(cached_binary_is_stale, NULL),
    EXHIBIT(loader_asks_an_uninitialised_display, NULL),
    {0},
};
