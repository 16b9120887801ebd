/* Errors, and state that loses a draw's pixels. */
#include <math.h>

#include "gallery.h"

static void error_in_every_frame(bool is_mended)
{
    for (int frame = 1; frame <= 1000; frame++)
        glLineWidth(is_mended ? 1 : -0.5F * (float)frame);
}

static void shader_does_not_compile(bool is_mended)
{
    const char *source =
        is_mended ? GREEN_FRAGMENT_SHADER : GLSL(330, out vec4 colour; void main() { colour = tint; });
    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glCompileShader(shader);
}

static void program_does_not_link(bool is_mended)
{
    GLuint program = glCreateProgram();
    const char *reads_more = GLSL(330, in vec4 shade; out vec4 colour; void main() { colour = shade; });
    glAttachShader(program, compile_shader(GL_VERTEX_SHADER, PLAIN_VERTEX_SHADER));
    glAttachShader(program,
                   compile_shader(GL_FRAGMENT_SHADER, is_mended ? GREEN_FRAGMENT_SHADER : reads_more));
    glLinkProgram(program);
}

static void no_program(bool is_mended)
{
    GLuint program = set_scene(NULL, NULL);
    glUseProgram(is_mended ? program : 0);
    draw_triangle();
}

static void framebuffer_without_storage(bool is_mended)
{
    set_scene(NULL, NULL);
    make_framebuffer(8, 8, GL_RGBA8, GL_NONE);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, is_mended ? 8 : 0, 8);
    draw_triangle();
}

static void wrong_winding(bool is_mended)
{
    GLuint program = set_scene(NULL, NULL);
    glObjectLabel(GL_PROGRAM, program, -1, "roof\x1b[2J\n\xff");
    glEnable(GL_CULL_FACE);
    glFrontFace(is_mended ? GL_CCW : GL_CW);
    for (int frame = 0; frame < 3; frame++) {
        draw_triangle();
        read_picture();
    }
}

/* The scene is lost in a framebuffer of its own, though the pass after it does draw. */
static void culled_before_a_later_pass(bool is_mended)
{
    make_framebuffer(8, 8, GL_RGBA8, GL_NONE);
    set_scene(NULL, NULL);
    glEnable(GL_CULL_FACE);
    glCullFace(is_mended ? GL_BACK : GL_FRONT);
    draw_triangle();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_CULL_FACE);
    set_scene(NULL, NULL);
    draw_triangle();
}

static void draw_shifted(bool is_mended, float x, float z, float w)
{
    set_scene(NULL, NULL);
    if (!is_mended)
        shift(x, 0, z, w);
    draw_triangle();
}

static void pixels_for_coordinates(bool is_mended)
{
    draw_shifted(is_mended, 100, 0, 0);
}

static void past_the_far_plane(bool is_mended)
{
    draw_shifted(is_mended, 0, 5, 0);
}

static void behind_the_eye(bool is_mended)
{
    draw_shifted(is_mended, 0, 0, -2);
}

static void too_far_to_see(bool is_mended)
{
    draw_shifted(is_mended, 0, 0, 10000);
}

static void not_a_number(bool is_mended)
{
    draw_shifted(is_mended, NAN, 0, 0);
}

static void not_a_number_in_a_later_frame(bool is_mended)
{
    draw_shifted(true, 0, 0, 0);
    read_picture();
    glClear(GL_COLOR_BUFFER_BIT);
    shift(is_mended ? 0 : NAN, 0, 0, 0);
    draw_triangle();
}

static void matrix_never_set(bool is_mended)
{
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    set_scene(NULL, NULL);
    draw_triangle();
    GLuint program =
        build_program(GLSL(330, in vec4 position; uniform mat4 view; void main() { gl_Position = view * position; }), GREEN_FRAGMENT_SHADER);
    if (is_mended)
        glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, identity);
    draw_triangle();
}

static void triangles_counted_for_vertices(bool is_mended)
{
    set_scene(NULL, NULL);
    glDrawArrays(GL_TRIANGLES, 0, is_mended ? 3 : 1);
}

static void clip_distance_has_the_wrong_sign(bool is_mended)
{
    set_scene(GLSL(330, in vec4 position; void main() {
                  gl_Position = position;
                  gl_ClipDistance[0] = -1.0;
              }),
              NULL);
    if (!is_mended)
        glEnable(GL_CLIP_DISTANCE0);
    draw_triangle();
}

static void viewport_never_set(bool is_mended)
{
    set_scene(NULL, NULL);
    glViewport(0, 0, is_mended ? TEST_SIZE : 0, is_mended ? TEST_SIZE : 0);
    draw_triangle();
}

static void viewport_beside_the_framebuffer(bool is_mended)
{
    set_scene(NULL, NULL);
    glViewport(is_mended ? 0 : TEST_SIZE, 0, TEST_SIZE, TEST_SIZE);
    draw_triangle();
}

static void scissor_left_on(bool is_mended)
{
    set_scene(NULL, NULL);
    glScissor(0, 0, 2, 2);
    if (!is_mended)
        glEnable(GL_SCISSOR_TEST);
    draw_triangle();
}

static void rasteriser_discard_left_on(bool is_mended)
{
    set_scene(NULL, NULL);
    if (!is_mended)
        glEnable(GL_RASTERIZER_DISCARD);
    draw_triangle();
}

static void colour_mask_left_off(bool is_mended)
{
    set_scene(NULL, NULL);
    glColorMask(is_mended, is_mended, is_mended, is_mended);
    draw_triangle();
}

static void colour_mask_left_off_after_a_depth_pass(bool is_mended)
{
    set_scene(NULL, NULL);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_triangle();
    glFinish();
    glColorMask(is_mended, is_mended, is_mended, is_mended);
    draw_triangle();
}

static void no_draw_buffer(bool is_mended)
{
    set_scene(NULL, NULL);
    glDrawBuffer(is_mended ? GL_BACK : GL_NONE);
    draw_triangle();
}

static void shader_discards_everything(bool is_mended)
{
    GLuint program = set_scene(NULL, GLSL(330, uniform float alpha; out vec4 colour; void main() {
                                   if (alpha < 0.5)
                                       discard;
                                   colour = vec4(1);
                               }));
    glUniform1f(glGetUniformLocation(program, "alpha"), is_mended ? 1 : 0);
    draw_triangle();
}

static void sample_mask_of_zero(bool is_mended)
{
    make_multisample_framebuffer(8, 8, 4, GL_RGBA8, GL_NONE);
    set_scene(NULL, NULL);
    glEnable(GL_SAMPLE_MASK);
    glSampleMaski(0, is_mended);
    draw_triangle();
}

static void depth_cleared_to_zero(bool is_mended)
{
    glClearDepth(is_mended ? 1 : 0);
    set_scene(NULL, NULL);
    glEnable(GL_DEPTH_TEST);
    draw_triangle();
}

static void depth_cleared_only_once(bool is_mended)
{
    set_scene(NULL, NULL);
    glEnable(GL_DEPTH_TEST);
    draw_triangle();
    read_picture();
    glClear(GL_COLOR_BUFFER_BIT | (is_mended ? GL_DEPTH_BUFFER_BIT : 0));
    draw_triangle();
}

static void stencil_never_written(bool is_mended)
{
    set_scene(NULL, NULL);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, is_mended ? 0 : 1, 0xff);
    draw_triangle();
}

static void immediate_mode_out_of_view(bool is_mended)
{
    if (is_mended)
        glOrtho(0, 640, 0, 480, -1, 1);
    glRectf(100, 100, 400, 400);
}

static void client_state_never_enabled(bool is_mended)
{
    static const float corners[] = {-1, -1, 1, -1, 0, 1};
    glVertexPointer(2, GL_FLOAT, 0, corners);
    if (is_mended)
        glEnableClientState(GL_VERTEX_ARRAY);
    draw_triangle();
}

const Exhibit state_exhibits[] = {
    EXHIBIT(error_in_every_frame, "GL_INVALID_VALUE in glLineWidth: width"),
    EXHIBIT(shader_does_not_compile, "tint"),
    EXHIBIT(program_does_not_link, "failed in glLinkProgram:\n  error"),
    EXHIBIT(no_program, "no program with a vertex shader"),
    EXHIBIT(framebuffer_without_storage, "is not complete: an attached image is missing or empty"),
    EXHIBIT(wrong_winding, "'roof\\u001b[2J\\u000a\\ufffd') left no pixel in the default framebuffer: every "
                           "triangle in view is culled (glCullFace is GL_BACK, and glFrontFace is GL_CW)"),
    EXHIBIT(culled_before_a_later_pass, "in framebuffer 1: every triangle in view is culled"),
    EXHIBIT(pixels_for_coordinates, "outside the view (x/w is from 99.5 to 100.5"),
    EXHIBIT(past_the_far_plane, "the near or the far plane"),
    EXHIBIT(behind_the_eye, "behind the eye"),
    EXHIBIT(too_far_to_see, "no primitive covers a sample"),
    EXHIBIT(not_a_number, "NaN"),
    EXHIBIT(not_a_number_in_a_later_frame, "NaN"),
    EXHIBIT(matrix_never_set, "every position is (0, 0, 0, 0)"),
    EXHIBIT(triangles_counted_for_vertices, "it makes no primitive"),
    EXHIBIT(clip_distance_has_the_wrong_sign, "gl_ClipDistance"),
    EXHIBIT(viewport_never_set, "the viewport is empty"),
    EXHIBIT(viewport_beside_the_framebuffer, "the viewport is 16x16 at 16, 0"),
    EXHIBIT(scissor_left_on, "the scissor box is 2x2 at 0, 0"),
    EXHIBIT(rasteriser_discard_left_on, "GL_RASTERIZER_DISCARD"),
    EXHIBIT(colour_mask_left_off, "glColorMask"),
    EXHIBIT(colour_mask_left_off_after_a_depth_pass, "writes only depth or stencil"),
    EXHIBIT(no_draw_buffer, "no draw buffer has an image"),
    EXHIBIT(shader_discards_everything, "discarded by the fragment shader"),
    EXHIBIT(sample_mask_of_zero, "the sample mask"),
    EXHIBIT(depth_cleared_to_zero, "fails the depth test (glDepthFunc is GL_LESS)\n"),
    EXHIBIT(depth_cleared_only_once, "depth was not cleared in this frame"),
    EXHIBIT(stencil_never_written, "is GL_EQUAL, 1, 0xff"),
    EXHIBIT(immediate_mode_out_of_view, "glBegin and glEnd (", harness_set_up_legacy),
    EXHIBIT(client_state_never_enabled, "GL_VERTEX_ARRAY", harness_set_up_legacy),
    {0},
};
