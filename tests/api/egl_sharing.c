/* Sync objects and EGLImages, which join contexts that share nothing else. */
#include "egl_harness.h"

static EGLImage create_image(EGLenum target, GLuint name, const EGLAttrib *attributes)
{
    return eglCreateImage(test_display(), eglGetCurrentContext(), target, (EGLClientBuffer)(uintptr_t)name,
                          attributes);
}

static void bind_image_as_texture(EGLImage image)
{
    LOAD(PFNGLEGLIMAGETARGETTEXTURE2DOESPROC, glEGLImageTargetTexture2DOES);
    bind_new_texture(GL_TEXTURE_2D);
    glEGLImageTargetTexture2DOES(GL_TEXTURE_2D, image);
}

/* In a context of its own, which it leaves current. */
static void assert_image_shows(EGLImage image, int red, int green, int blue, int alpha)
{
    assert_non_null(image);
    enter_new_context(eglGetCurrentSurface(EGL_DRAW));
    bind_image_as_texture(image);
    draw_texture();
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, red, green, blue, alpha);
}

static void fill_level(GLenum target, GLint level, GLsizei size, uint8_t value)
{
    uint8_t texels[4 * 4 * 4];
    memset(texels, value, sizeof texels);
    glTexImage2D(target, level, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}

static void a_fence_is_signaled_and_describes_itself(void **state)
{
    EGLDisplay display = test_display();
    clear_to(1, 0, 0, 1);
    EGLSync sync = eglCreateSync(display, EGL_SYNC_FENCE, NULL);
    assert_true(eglWaitSync(display, sync, 0));
    assert_int_equal(eglClientWaitSync(display, sync, EGL_SYNC_FLUSH_COMMANDS_BIT, EGL_FOREVER),
                     EGL_CONDITION_SATISFIED);
    static const EGLint answers[][2] = {
        {EGL_SYNC_TYPE, EGL_SYNC_FENCE},
        {EGL_SYNC_STATUS, EGL_SIGNALED},
        {EGL_SYNC_CONDITION, EGL_SYNC_PRIOR_COMMANDS_COMPLETE},
    };
    EGLAttrib value = 0;
    for (size_t i = 0; i < COUNT(answers); i++) {
        assert_true(eglGetSyncAttrib(display, sync, answers[i][0], &value));
        assert_int_equal(value, answers[i][1]);
    }
    assert_egl_fails(eglGetSyncAttrib(display, sync, EGL_WIDTH, &value), EGL_BAD_ATTRIBUTE);
    assert_egl_fails(eglWaitSync(display, sync, 1), EGL_BAD_PARAMETER);
    assert_true(eglDestroySync(display, sync));
    assert_egl_fails(eglClientWaitSync(display, sync, 0, 0), EGL_BAD_PARAMETER);
}

static void bad_fences_are_refused(void **state)
{
    EGLDisplay display = test_display();
    assert_egl_fails(eglCreateSync(display, EGL_WIDTH, NULL), EGL_BAD_PARAMETER);
    assert_egl_fails(eglCreateSync(display, EGL_SYNC_FENCE, WIDE_LIST(EGL_WIDTH, 1)), EGL_BAD_ATTRIBUTE);
    assert_egl_fails(eglWaitNative(0), EGL_BAD_PARAMETER);
    assert_true(eglWaitClient());
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT));
    assert_egl_fails(eglCreateSync(display, EGL_SYNC_FENCE, NULL), EGL_BAD_MATCH);
}

static void the_extensions_names_lead_to_the_same_objects(void **state)
{
    LOAD(PFNEGLCREATESYNCKHRPROC, eglCreateSyncKHR);
    LOAD(PFNEGLGETSYNCATTRIBKHRPROC, eglGetSyncAttribKHR);
    LOAD(PFNEGLCLIENTWAITSYNCKHRPROC, eglClientWaitSyncKHR);
    LOAD(PFNEGLWAITSYNCKHRPROC, eglWaitSyncKHR);
    LOAD(PFNEGLDESTROYSYNCKHRPROC, eglDestroySyncKHR);
    LOAD(PFNEGLCREATEIMAGEKHRPROC, eglCreateImageKHR);
    LOAD(PFNEGLDESTROYIMAGEKHRPROC, eglDestroyImageKHR);
    EGLDisplay display = test_display();
    EGLSync sync = eglCreateSyncKHR(display, EGL_SYNC_FENCE_KHR, NULL);
    EGLint type = 0;
    assert_true(eglGetSyncAttribKHR(display, sync, EGL_SYNC_TYPE_KHR, &type));
    assert_int_equal(type, EGL_SYNC_FENCE_KHR);
    assert_int_equal(eglClientWaitSyncKHR(display, sync, 0, EGL_FOREVER), EGL_CONDITION_SATISFIED);
    assert_true(eglWaitSyncKHR(display, sync, 0));
    assert_egl_fails(eglDestroySyncKHR(EGL_NO_DISPLAY, sync), EGL_BAD_DISPLAY);
    assert_true(eglDestroySyncKHR(display, sync));
    assert_egl_fails(eglDestroySyncKHR(display, sync), EGL_BAD_PARAMETER);

    uintptr_t texture = bind_new_texture(GL_TEXTURE_2D);
    fill_level(GL_TEXTURE_2D, 0, 1, 9);
    EGLImage image = eglCreateImageKHR(display, eglGetCurrentContext(), EGL_GL_TEXTURE_2D_KHR,
                                       (EGLClientBuffer)texture, LIST(EGL_IMAGE_PRESERVED_KHR, EGL_TRUE));
    assert_image_shows(image, 9, 9, 9, 9);
    assert_true(eglDestroyImageKHR(display, image));
}

static void an_image_is_one_level_of_a_texture(void **state)
{
    GLuint texture = bind_new_texture(GL_TEXTURE_2D);
    for (GLint level = 0; level < 3; level++)
        fill_level(GL_TEXTURE_2D, level, 4 >> level, (uint8_t)(10 + level));
    EGLImage image = create_image(EGL_GL_TEXTURE_2D, texture, WIDE_LIST(EGL_GL_TEXTURE_LEVEL, 1));
    glDeleteTextures(1, &texture);
    assert_image_shows(image, 11, 11, 11, 11);

    assert_true(eglDestroyImage(test_display(), image));
    clear_to(0, 0, 0, 0);
    draw_full_screen();
    assert_pixel(0, 0, 11, 11, 11, 11);
    bind_image_as_texture(image);
    assert_gl_error(GL_INVALID_VALUE);
}

static void an_image_is_one_face_of_a_cube_map(void **state)
{
    GLuint texture = bind_new_texture(GL_TEXTURE_CUBE_MAP);
    for (GLenum face = 0; face < 6; face++)
        fill_level(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 1, (uint8_t)face);
    assert_image_shows(create_image(EGL_GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, texture, NULL), 3, 3, 3, 3);
}

static void an_image_is_one_slice_of_a_volume(void **state)
{
    GLuint texture = bind_new_texture(GL_TEXTURE_3D);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, 1, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 (uint8_t[]){1, 2, 3, 4, 5, 6, 7, 8});
    assert_egl_fails(create_image(EGL_GL_TEXTURE_3D, texture, WIDE_LIST(EGL_GL_TEXTURE_ZOFFSET, 2)),
                     EGL_BAD_PARAMETER);
    assert_image_shows(create_image(EGL_GL_TEXTURE_3D, texture, WIDE_LIST(EGL_GL_TEXTURE_ZOFFSET, 1)), 5, 6,
                       7, 8);
}

static void siblings_see_what_is_drawn_to_a_renderbuffer(void **state)
{
    LOAD(PFNGLEGLIMAGETARGETRENDERBUFFERSTORAGEOESPROC, glEGLImageTargetRenderbufferStorageOES);
    EGLContext source = eglGetCurrentContext();
    make_framebuffer(4, 4, GL_RGBA8, GL_NONE);
    EGLImage image = create_image(EGL_GL_RENDERBUFFER, (GLuint)get_integer(GL_RENDERBUFFER_BINDING), NULL);
    clear_to(0, 1, 0, 1);
    assert_image_shows(image, 0, 255, 0, 255);

    make_framebuffer(1, 1, GL_RGBA8, GL_NONE);
    glEGLImageTargetRenderbufferStorageOES(GL_RENDERBUFFER, image);
    clear_to(0, 0, 1, 1);
    assert_true(eglMakeCurrent(test_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, source));
    assert_pixels(0, 0, 4, 4, 0, 0, 255, 255);
}

static void bad_images_are_refused(void **state)
{
    GLuint texture = bind_new_texture(GL_TEXTURE_2D);
    assert_egl_fails(create_image(EGL_GL_TEXTURE_2D, texture, NULL), EGL_BAD_PARAMETER);
    fill_level(GL_TEXTURE_2D, 0, 1, 0);
    assert_egl_fails(create_image(EGL_GL_TEXTURE_2D, 0, NULL), EGL_BAD_PARAMETER);
    assert_egl_fails(create_image(EGL_WIDTH, texture, NULL), EGL_BAD_PARAMETER);
    assert_egl_fails(create_image(EGL_GL_TEXTURE_3D, texture, NULL), EGL_BAD_PARAMETER);
    assert_egl_fails(create_image(EGL_GL_TEXTURE_2D, texture, WIDE_LIST(EGL_WIDTH, 1)), EGL_BAD_PARAMETER);
    assert_egl_fails(create_image(EGL_GL_TEXTURE_2D, texture, WIDE_LIST(EGL_GL_TEXTURE_LEVEL, 1)),
                     EGL_BAD_MATCH);
    assert_egl_fails(create_image(EGL_GL_TEXTURE_2D, texture, WIDE_LIST(EGL_GL_TEXTURE_ZOFFSET, 0)),
                     EGL_BAD_MATCH);
    assert_egl_fails(eglCreateImage(test_display(), EGL_NO_CONTEXT, EGL_GL_TEXTURE_2D, NULL, NULL),
                     EGL_BAD_CONTEXT);
    assert_non_null(create_image(EGL_GL_TEXTURE_2D, texture, NULL));
    assert_egl_fails(create_image(EGL_GL_TEXTURE_2D, texture, NULL), EGL_BAD_ACCESS);

    make_multisample_framebuffer(4, 4, 4, GL_RGBA8, GL_NONE);
    assert_egl_fails(create_image(EGL_GL_RENDERBUFFER, (GLuint)get_integer(GL_RENDERBUFFER_BINDING), NULL),
                     EGL_BAD_PARAMETER);
    assert_egl_fails(eglDestroyImage(test_display(), eglGetCurrentContext()), EGL_BAD_PARAMETER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_fence_is_signaled_and_describes_itself),
        API_TEST(bad_fences_are_refused),
        API_TEST(the_extensions_names_lead_to_the_same_objects),
        API_TEST(an_image_is_one_level_of_a_texture),
        API_TEST(an_image_is_one_face_of_a_cube_map),
        API_TEST(an_image_is_one_slice_of_a_volume),
        API_TEST(siblings_see_what_is_drawn_to_a_renderbuffer),
        API_TEST(bad_images_are_refused),
    };
    return RUN_API_TESTS(tests);
}
