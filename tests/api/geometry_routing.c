/* Geometry shaders that run several times, and send their primitives to streams and viewports. */
#include "stages.h"

static const char numbering_vertex[] = "#version 410\nout int number; void main() { number = gl_VertexID; }";

static void each_stream_is_recorded_and_counted_apart(void **state)
{
    build_stages((Stages){
        numbering_vertex,
        .geometry =
            "#version 410\nlayout(points, invocations = 2) in; layout(points, max_vertices = 3) out;\n"
            "in int number[]; layout(stream = 0) out int first; layout(stream = 2) out int third;\n"
            "void main() {\n"
            "    first = 10 * number[0] + gl_InvocationID;\n"
            "    EmitStreamVertex(0);\n"
            "    for (int i = 0; i < number[0] && gl_InvocationID == 1; i++) {\n"
            "        third = -number[0];\n"
            "        EmitStreamVertex(2);\n"
            "    }\n"
            "}",
        .recorded = (const char *[]){"first", "gl_NextBuffer", "third", NULL},
    });
    GLint first[7], third[2];
    GLuint buffers[] = {make_indexed_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof first),
                        make_indexed_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, 1, sizeof third)};
    GLuint generated = begin_count(GL_PRIMITIVES_GENERATED, 2),
           written = begin_count(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, 2);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, 3);
    glEndTransformFeedback();
    assert_int_equal(end_count(GL_PRIMITIVES_GENERATED, 2, generated), 3);
    assert_int_equal(end_count(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, 2, written), 2);
    read_buffer(buffers[0], first, sizeof first);
    read_buffer(buffers[1], third, sizeof third);
    assert_ints(first, 0, 1, 10, 11, 20, 21, 0);
    assert_ints(third, -1, -2);
}

static void only_the_first_stream_is_drawn(void **state)
{
    build_stages((Stages){
        numbering_vertex,
        .geometry = "#version 410\nlayout(points) in; layout(points, max_vertices = 2) out;\n"
                    "void main() {\n"
                    "    gl_Position = vec4(1, 1, 0, 16);\n"
                    "    EmitStreamVertex(0);\n"
                    "    gl_Position = vec4(3, 1, 0, 16);\n"
                    "    EmitStreamVertex(1);\n"
                    "}",
        .fragment = "#version 410\nout vec4 colour; void main() { colour = vec4(1); }",
    });
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_POINTS, 0, 1);
    assert_pixel(8, 8, 255, 255, 255, 255);
    assert_pixel(9, 8, 0, 0, 0, 0);
}

static void each_viewport_has_its_own_box_scissor_and_depth_range(void **state)
{
    build_stages((Stages){
        numbering_vertex,
        .geometry = "#version 410\nlayout(points, invocations = 16) in; layout(triangle_strip, max_vertices "
                    "= 3) out;\n"
                    "void main() {\n"
                    "    for (int i = 0; i < 3; i++) {\n"
                    "        gl_Position = vec4(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1);\n"
                    "        gl_ViewportIndex = gl_InvocationID;\n"
                    "        EmitVertex();\n"
                    "    }\n"
                    "}",
        .fragment = "#version 430\nout vec4 colour; void main() { colour = vec4(gl_ViewportIndex / 15., "
                    "gl_FragCoord.z, 0, 1); }",
    });
    glClear(GL_COLOR_BUFFER_BIT);
    for (int i = 0; i < 16; i++) {
        glViewportIndexedf(i, (float)(i % 4 * 4), (float)(i - i % 4), 4, 4);
        glDepthRangeIndexed(i, i % 2 ? 0.4 : 0, i % 2 ? 0.8 : 0.4);
        glScissorIndexed(i, 0, i - i % 4, TEST_SIZE, 3);
        (i % 3 ? glDisablei : glEnablei)(GL_SCISSOR_TEST, i);
    }
    glDrawArrays(GL_POINTS, 0, 1);
    for (int i = 0; i < 16; i++) {
        assert_pixels(i % 4 * 4, i - i % 4, 4, i % 3 ? 4 : 3, 17 * i, i % 2 ? 153 : 51, 0, 255);
        if (i % 3 == 0)
            assert_pixels(i % 4 * 4, i - i % 4 + 3, 4, 1, 0, 0, 0, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(each_stream_is_recorded_and_counted_apart),
        API_TEST(only_the_first_stream_is_drawn),
        API_TEST(each_viewport_has_its_own_box_scissor_and_depth_range),
    };
    return RUN_API_TESTS(tests);
}
