/* Framebuffers: what is attached, when they are complete, and which buffers are drawn to and read. */
#include "images.h"

static GLuint attach_renderbuffer(GLenum attachment, GLenum format, GLsizei size, GLsizei samples)
{
    GLuint renderbuffer;
    glCreateRenderbuffers(1, &renderbuffer);
    glNamedRenderbufferStorageMultisample(renderbuffer, samples, format, size, size);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

static GLint attachment_parameter(GLenum attachment, GLenum pname)
{
    GLint value = -1;
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment, pname, &value);
    return value;
}

#define assert_status(expected) assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), expected)

static void completeness_follows_the_attachments(void **state)
{
    assert_status(GL_FRAMEBUFFER_COMPLETE);
    make_empty_framebuffer();
    assert_status(GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
    assert_refused(GL_INVALID_FRAMEBUFFER_OPERATION, glClear(GL_COLOR_BUFFER_BIT));
    GLuint colour = attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 0, 0);
    assert_status(GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    glNamedRenderbufferStorage(colour, GL_DEPTH_COMPONENT16, 4, 4);
    assert_status(GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    assert_refused(GL_INVALID_ENUM, glNamedRenderbufferStorage(colour, GL_RGB9_E5, 4, 4));
    glNamedRenderbufferStorage(colour, GL_RGBA8, 4, 4);
    assert_status(GL_FRAMEBUFFER_COMPLETE);
    GLuint depth = attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16, 4, 4);
    assert_status(GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE);
    glDeleteRenderbuffers(1, &depth);
    assert_status(GL_FRAMEBUFFER_COMPLETE);

    GLuint array = make_texture(GL_TEXTURE_2D_ARRAY);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_RGBA8, 4, 4, 2);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, array, 0);
    assert_status(GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, array, 0, 2);
    assert_status(GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    glDeleteTextures(1, &array);
    clear_to(GREEN);
    assert_int_equal(pixel_at(3, 3), GREEN);
}

static void a_level_above_the_base_needs_a_whole_mipmap(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    fill_level(GL_TEXTURE_2D, 0, 4, RED);
    fill_level(GL_TEXTURE_2D, 1, 2, RED);
    make_empty_framebuffer();
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 1);
    assert_status(GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    /* Programs reduce a level into the next by limiting the texture to the one that they read. */
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    assert_status(GL_FRAMEBUFFER_COMPLETE);
}

static void drawing_follows_a_respecified_attachment(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    fill_level(GL_TEXTURE_2D, 0, 2, RED);
    make_empty_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    draw_expression("float", "0, 0, 1, 1");
    fill_level(GL_TEXTURE_2D, 0, 8, RED);
    assert_int_equal(pixel_at(0, 0), RED);
    draw_full_screen();
    assert_int_equal(pixel_at(7, 7), BLUE);
}

static void single_layers_and_faces_are_drawn_to(void **state)
{
    static const GLenum targets[] = {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_2D_ARRAY,
                                     GL_TEXTURE_3D};
    GLuint framebuffer = make_empty_framebuffer();
    for (size_t i = 0; i < COUNT(targets); i++) {
        GLuint texture = make_texture(targets[i]);
        if (i < 2)
            glTextureStorage2D(texture, 2, GL_RGBA8, 2, i == 0 ? 6 : 2);
        else
            glTextureStorage3D(texture, 2, GL_RGBA8, 2, 2, i == 2 ? 6 : 12);
        uint32_t back[6];
        for (int layer = 0; layer < 6; layer++) {
            glNamedFramebufferTextureLayer(framebuffer, GL_COLOR_ATTACHMENT0, texture, 1, layer);
            clear_to(layer + 1);
        }
        glGetTextureImage(texture, 1, GL_RGBA, GL_UNSIGNED_BYTE, sizeof back, back);
        assert_memory_equal(back, ((uint32_t[]){1, 2, 3, 4, 5, 6}), sizeof back);
        assert_int_equal(pixel_at(0, 0), 6);
    }
}

static void a_geometry_shader_picks_the_face_of_a_layered_cube_map(void **state)
{
    /* One face is specified twice, so that the faces do not start out together. */
    GLuint texture = make_texture(GL_TEXTURE_CUBE_MAP);
    fill_level(GL_TEXTURE_CUBE_MAP_POSITIVE_Y, 0, 2, BLUE);
    for (int face = 0; face < 6; face++)
        fill_level(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 1, RED);
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_Z, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    make_empty_framebuffer();
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    assert_int_equal(attachment_parameter(GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_LAYERED), GL_TRUE);
    build_geometry_program(GLSL(330, void main() { gl_Position = vec4(0); }),
                           GLSL(330, layout(points) in; layout(points, max_vertices = 1) out; void main() {
                               gl_Position = vec4(0, 0, 0, 1);
                               gl_Layer = 4;
                               EmitVertex();
                           }),
                           GLSL(330, out vec4 c; void main() { c = vec4(0, 1, 0, 1); }));
    glViewport(0, 0, 1, 1);
    glDrawArrays(GL_POINTS, 0, 1);
    uint32_t back[6];
    glGetTextureImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, sizeof back, back);
    assert_memory_equal(back, ((uint32_t[]){RED, RED, RED, RED, GREEN, RED}), sizeof back);
    clear_to(BLUE);
    glGetTextureImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, sizeof back, back);
    assert_memory_equal(back, ((uint32_t[]){BLUE, BLUE, BLUE, BLUE, BLUE, BLUE}), sizeof back);
}

static void draw_buffers_route_the_outputs(void **state)
{
    GLuint framebuffer = make_framebuffer(2, 2, GL_RGBA8, GL_NONE);
    attach_renderbuffer(GL_COLOR_ATTACHMENT7, GL_RGB10_A2, 4, 0);
    glNamedFramebufferDrawBuffers(framebuffer, 3,
                                  (GLenum[]){GL_COLOR_ATTACHMENT7, GL_NONE, GL_COLOR_ATTACHMENT0});
    assert_int_equal(get_integer(GL_DRAW_BUFFER), GL_COLOR_ATTACHMENT7);
    assert_int_equal(get_integer(GL_DRAW_BUFFER2), GL_COLOR_ATTACHMENT0);
    build_program(NULL, GLSL(330, out vec4 c[3]; void main() {
        c[0] = vec4(1, 0, 0, 1);
        c[1] = vec4(0, 1, 0, 1);
        c[2] = vec4(0, 0, 1, 1);
    }));
    draw_full_screen();
    assert_int_equal(pixel_at(1, 1), BLUE);
    glNamedFramebufferReadBuffer(framebuffer, GL_COLOR_ATTACHMENT7);
    assert_int_equal(pixel_at(1, 1), RED);

    assert_refused(GL_INVALID_OPERATION,
                   glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT1}));
    assert_refused(GL_INVALID_ENUM, glDrawBuffers(1, (GLenum[]){GL_FRONT_AND_BACK}));
    assert_refused(GL_INVALID_VALUE, glDrawBuffers(-1, NULL));
    assert_refused(GL_INVALID_OPERATION, glDrawBuffer(GL_BACK));
    assert_refused(GL_INVALID_OPERATION, glReadBuffer(GL_COLOR_ATTACHMENT8));
    assert_refused(GL_INVALID_ENUM, glReadBuffer(GL_RED));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    assert_refused(GL_INVALID_OPERATION, glDrawBuffer(GL_COLOR_ATTACHMENT0));
    assert_refused(GL_INVALID_OPERATION, glDrawBuffer(GL_RIGHT));
}

static void srgb_is_encoded_only_while_enabled(void **state)
{
    make_framebuffer(1, 1, GL_SRGB8_ALPHA8, GL_NONE);
    assert_int_equal(attachment_parameter(GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING),
                     GL_SRGB);
    draw_expression("float", "0.2");
    assert_int_equal(pixel_at(0, 0), 0x33333333);
    glEnable(GL_FRAMEBUFFER_SRGB);
    draw_full_screen();
    assert_int_equal(pixel_at(0, 0), 0x337C7C7C);
}

static void depth_and_stencil_may_be_kept_apart(void **state)
{
    if (!running_on_smalti())
        skip();
    make_framebuffer(2, 2, GL_RGBA8, GL_NONE);
    attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH24_STENCIL8, 2, 0);
    attach_renderbuffer(GL_STENCIL_ATTACHMENT, GL_STENCIL_INDEX8, 2, 0);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0x5A);
    uint32_t packed;
    glReadPixels(1, 1, 1, 1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &packed);
    assert_int_equal(packed, 0xFFFFFF5A);
    assert_refused(GL_INVALID_OPERATION,
                   attachment_parameter(GL_DEPTH_STENCIL_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME));
}

static void sample_counts_round_up_to_four_or_eight(void **state)
{
    if (!running_on_smalti())
        skip();
    make_empty_framebuffer();
    for (GLsizei samples = 1; samples <= 8; samples++) {
        GLint actual;
        glGetNamedRenderbufferParameteriv(attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 2, samples),
                                          GL_RENDERBUFFER_SAMPLES, &actual);
        assert_int_equal(actual, samples <= 4 ? 4 : 8);
        assert_int_equal(get_integer(GL_SAMPLES), actual);
        assert_int_equal(get_integer(GL_SAMPLE_BUFFERS), 1);
    }
    assert_refused(GL_INVALID_OPERATION, attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 2, 9));
}

static void samples_lie_where_they_are_said_to(void **state)
{
    GLsizei samples = get_integer(GL_MAX_COLOR_TEXTURE_SAMPLES);
    GLuint texture = make_texture(GL_TEXTURE_2D_MULTISAMPLE_ARRAY);
    glTexImage3DMultisample(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, samples, GL_RGBA8, 1, 1, 2, GL_TRUE);
    assert_int_equal(level_parameter(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, 0, GL_TEXTURE_SAMPLES), samples);
    make_empty_framebuffer();
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, 1);
    clear_to(RED);
    /* A triangle over the lower half of the pixel. */
    build_program(
        GLSL(330, void main() { gl_Position = vec4(gl_VertexID * 8 - 8, gl_VertexID == 1 ? -8 : 0, 0, 1); }),
             GLSL(330, out vec4 c; void main() { c = vec4(0, 1, 0, 1); }));
    glViewport(0, 0, 1, 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    GLfloat positions[32][2];
    for (GLsizei i = 0; i < samples; i++)
        glGetMultisamplefv(GL_SAMPLE_POSITION, i, positions[i]);
    assert_refused(GL_INVALID_VALUE, glGetMultisamplefv(GL_SAMPLE_POSITION, samples, positions[0]));

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, samples, 1);
    draw_expression("sampler2DMSArray", "texelFetch(t, ivec3(0, 0, 1), int(gl_FragCoord.x))");
    for (GLsizei i = 0; i < samples; i++)
        assert_int_equal(pixel_at(i, 0), positions[i][1] < 0.5F ? GREEN : RED);
}

static void attachments_describe_themselves(void **state)
{
    assert_int_equal(attachment_parameter(GL_FRONT_LEFT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE),
                     GL_FRAMEBUFFER_DEFAULT);
    assert_int_equal(attachment_parameter(GL_FRONT_RIGHT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE), GL_NONE);
    assert_int_equal(attachment_parameter(GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE), 24);
    assert_int_equal(attachment_parameter(GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE), 8);
    assert_refused(GL_INVALID_ENUM,
                   attachment_parameter(GL_COLOR_ATTACHMENT0, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE));

    GLuint texture = make_texture(GL_TEXTURE_CUBE_MAP);
    glTexStorage2D(GL_TEXTURE_CUBE_MAP, 2, GL_RG16F, 2, 2);
    make_empty_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT2, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, texture, 1);
    const GLint expected[][2] = {
        {GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, GL_TEXTURE},
        {GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, (GLint)texture},
        {GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, 1},
        {GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y},
        {GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER, 0},
        {GL_FRAMEBUFFER_ATTACHMENT_LAYERED, GL_FALSE},
        {GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE, 16},
        {GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE, 0},
        {GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, GL_FLOAT},
        {GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, GL_LINEAR},
    };
    for (size_t i = 0; i < COUNT(expected); i++)
        assert_int_equal(attachment_parameter(GL_COLOR_ATTACHMENT2, expected[i][0]), expected[i][1]);
    assert_int_equal(attachment_parameter(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME), 0);
    assert_refused(GL_INVALID_OPERATION,
                   attachment_parameter(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE));
    attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH32F_STENCIL8, 1, 0);
    assert_int_equal(attachment_parameter(GL_DEPTH_STENCIL_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE),
                     32);
    assert_refused(GL_INVALID_ENUM,
                   attachment_parameter(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL));
}

static void an_unbound_framebuffer_keeps_a_deleted_attachment(void **state)
{
    GLuint framebuffer = make_empty_framebuffer(),
           renderbuffer = attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 1, 0);
    clear_to(GREEN);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteRenderbuffers(1, &renderbuffer);
    assert_false(glIsRenderbuffer(renderbuffer));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    assert_int_equal(pixel_at(0, 0), GREEN);
    glDeleteFramebuffers(1, &framebuffer);
    assert_int_equal(get_integer(GL_READ_FRAMEBUFFER_BINDING), 0);
}

static void bad_attachments_are_refused(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    assert_refused(GL_INVALID_OPERATION,
                   glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0));
    GLuint framebuffer = make_empty_framebuffer();
    assert_refused(GL_INVALID_OPERATION, glBindFramebuffer(GL_FRAMEBUFFER, framebuffer + 1));
    assert_refused(GL_INVALID_ENUM, glFramebufferTexture(GL_TEXTURE_2D, GL_COLOR_ATTACHMENT0, texture, 0));
    assert_refused(GL_INVALID_ENUM, glFramebufferTexture(GL_FRAMEBUFFER, GL_BACK, texture, 0));
    assert_refused(GL_INVALID_OPERATION,
                   glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT8, texture, 0));
    assert_refused(GL_INVALID_VALUE,
                   glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture + 1, 0));
    assert_refused(GL_INVALID_VALUE, glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 15));
    assert_refused(GL_INVALID_OPERATION,
                   glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, 0));
    assert_refused(GL_INVALID_OPERATION, glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                                GL_TEXTURE_RECTANGLE, texture, 0));
    assert_refused(GL_INVALID_OPERATION,
                   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 9));
    assert_refused(GL_INVALID_OPERATION, glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1));
    assert_refused(GL_INVALID_ENUM, attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_COMPRESSED_RED_RGTC1, 4, 0));
    assert_refused(GL_INVALID_VALUE, attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8,
                                                         get_integer(GL_MAX_RENDERBUFFER_SIZE) + 1, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(completeness_follows_the_attachments),
        API_TEST(a_level_above_the_base_needs_a_whole_mipmap),
        API_TEST(drawing_follows_a_respecified_attachment),
        API_TEST(single_layers_and_faces_are_drawn_to),
        API_TEST(a_geometry_shader_picks_the_face_of_a_layered_cube_map),
        API_TEST(draw_buffers_route_the_outputs),
        API_TEST(srgb_is_encoded_only_while_enabled),
        API_TEST(depth_and_stencil_may_be_kept_apart),
        API_TEST(sample_counts_round_up_to_four_or_eight),
        API_TEST(samples_lie_where_they_are_said_to),
        API_TEST(attachments_describe_themselves),
        API_TEST(an_unbound_framebuffer_keeps_a_deleted_attachment),
        API_TEST(bad_attachments_are_refused),
    };
    return RUN_API_TESTS(tests);
}
