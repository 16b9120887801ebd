/* glDrawPixels, glCopyPixels and glBitmap, and pixel transfer. */
#include "images.h"

static const uint32_t quadrants[] = {RED, GREEN, BLUE, WHITE};

static void draw_quadrants(void)
{
    glDrawPixels(2, 2, GL_RGBA, GL_UNSIGNED_BYTE, quadrants);
}

static void pixels_are_drawn_and_zoomed_from_the_raster_position(void **state)
{
    clear_to(0);
    glViewport(0, 0, 1, 1);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glWindowPos2i(3, 4);
    draw_quadrants();
    for (int i = 0; i < 4; i++)
        assert_int_equal(pixel_at(3 + i % 2, 4 + i / 2), quadrants[i]);
    assert_pixels(0, 0, 3, TEST_SIZE, 0, 0, 0, 0);
    assert_pixels(5, 0, 3, TEST_SIZE, 0, 0, 0, 0);

    glPixelZoom(-3, 2);
    glWindowPos2i(TEST_SIZE + 1, 8);
    draw_quadrants();
    assert_pixels(TEST_SIZE - 2, 8, 2, 2, 255, 0, 0, 255);
    assert_pixels(TEST_SIZE - 5, 10, 3, 2, 255, 255, 255, 255);
    assert_int_equal(pixel_at(TEST_SIZE - 6, 10), 0);
}

static void drawn_pixels_are_fragments_like_any_other(void **state)
{
    clear_to(BLUE);
    make_texture(GL_TEXTURE_2D);
    fill_level(GL_TEXTURE_2D, 0, 1, GREEN);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_quadrants();
    assert_int_equal(pixel_at(0, 0), BLUE);
    assert_int_equal(pixel_at(1, 1), GREEN | BLUE);

    /* The draws after it have their own state again. */
    glDisable(GL_BLEND);
    glRectf(-1, -1, 1, 1);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 0, 255, 0, 255);
}

static void a_shader_sees_the_pixels_as_its_colour(void **state)
{
    build_program(GLSL(110, void main() { gl_Position = gl_FrontColor = gl_Vertex; }),
                       GLSL(110, void main() { gl_FragColor = gl_Color.gbra; }));
    draw_quadrants();
    assert_int_equal(pixel_at(0, 0), BLUE);
    assert_int_equal(pixel_at(1, 0), RED);
}

static void drawn_depths_are_tested_with_the_raster_colour(void **state)
{
    clear_to(0);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0.5F, 0);
    glEnable(GL_DEPTH_TEST);
    glColor3f(0, 1, 0);
    glWindowPos2i(0, 0);
    glPixelTransferf(GL_DEPTH_SCALE, 0.5F);
    glDrawPixels(2, 1, GL_DEPTH_COMPONENT, GL_FLOAT, (float[]){0.5F, 1.5F});
    float depths[2];
    glReadPixels(0, 0, 2, 1, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    assert_float_equal(depths[0], 0.125F, 1e-5F);
    assert_float_equal(depths[1], 0.25F, 1e-5F);
    assert_int_equal(pixel_at(0, 0), GREEN);
    assert_int_equal(pixel_at(1, 0), 0);
}

static void stencil_is_masked_and_bypasses_the_tests(void **state)
{
    clear_to(BLUE);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 0xFF);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NEVER, 0, 0);
    glStencilMask(0x7E);
    glPixelTransferi(GL_INDEX_SHIFT, 1);
    glDrawPixels(2, 1, GL_STENCIL_INDEX, GL_UNSIGNED_SHORT, (uint16_t[]){0x12, 0x105});
    glPixelTransferi(GL_INDEX_SHIFT, 0);
    uint8_t stencil[3];
    glReadPixels(0, 0, 3, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, stencil);
    assert_memory_equal(stencil, ((uint8_t[]){0xA5, 0x8B, 0xFF}), 3);
    assert_int_equal(pixel_at(0, 0), BLUE);

    uint32_t packed = 0xFFFFFF42;
    glStencilMask(0xFF);
    glDisable(GL_STENCIL_TEST);
    glDrawPixels(1, 1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &packed);
    glWindowPos2i(5, 5);
    glCopyPixels(0, 0, 1, 1, GL_DEPTH_STENCIL);
    glReadPixels(5, 5, 1, 1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &packed);
    assert_int_equal(packed, 0xFFFFFF42);
}

static void a_copy_may_overlap_its_source(void **state)
{
    draw_quadrants();
    glWindowPos2i(1, 1);
    glCopyPixels(0, 0, 2, 2, GL_COLOR);
    for (int i = 0; i < 4; i++)
        assert_int_equal(pixel_at(1 + i % 2, 1 + i / 2), quadrants[i]);
}

static void a_bitmap_draws_its_set_bits_and_moves_on(void **state)
{
    clear_to(0);
    glColor3f(1, 0, 0);
    glWindowPos2i(2, 3);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glBitmap(2, 2, 1, 1, 4, 0, (GLubyte[]){0x80, 0x40});
    glPixelStorei(GL_UNPACK_LSB_FIRST, GL_TRUE);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 7);
    glBitmap(2, 1, 0, 0, 0, 0, (GLubyte[]){0x7F, 0x01});
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 9; x++)
            assert_int_equal(pixel_at(x, y), (x == 1 && y == 2) || (y == 3 && (x == 2 || x == 7)) ? RED : 0);
}

static void nothing_is_drawn_at_an_invalid_position(void **state)
{
    clear_to(0);
    glRasterPos2f(-1.01F, -1);
    draw_quadrants();
    glBitmap(2, 1, 0, 0, 0, 0, (GLubyte[]){0xFF});
    assert_pixels(0, 0, 2, 2, 0, 0, 0, 0);
}

static void colours_are_scaled_biased_and_mapped(void **state)
{
    glPixelTransferf(GL_RED_SCALE, 0.2F);
    glPixelTransferf(GL_BLUE_BIAS, 0.4F);
    draw_quadrants();
    make_texture(GL_TEXTURE_2D);
    fill_level(GL_TEXTURE_2D, 0, 1, RED);
    uint32_t texel;
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, &texel);
    assert_int_equal(texel, 0xFF660033);
    assert_int_equal(pixel_at(0, 0), 0xFFCC000A);

    glPixelTransferi(GL_MAP_COLOR, GL_TRUE);
    glPixelMapusv(GL_PIXEL_MAP_G_TO_G, 2, (GLushort[]){0xFFFF, 0});
    assert_int_equal(pixel_at(0, 0), 0x0000FF00);
    GLfloat map[2];
    glGetPixelMapfv(GL_PIXEL_MAP_G_TO_G, map);
    assert_memory_equal(map, ((GLfloat[]){1, 0}), sizeof map);
    assert_int_equal(get_integer(GL_PIXEL_MAP_G_TO_G_SIZE), 2);
}

static void indices_and_bits_become_colours_through_the_maps(void **state)
{
    glPixelMapfv(GL_PIXEL_MAP_I_TO_R, 2, (GLfloat[]){1, 0});
    glPixelMapuiv(GL_PIXEL_MAP_I_TO_G, 4, (GLuint[]){0, UINT32_MAX, 0, 0});
    glPixelMapfv(GL_PIXEL_MAP_I_TO_A, 1, (GLfloat[]){1});
    glDrawPixels(2, 1, GL_COLOR_INDEX, GL_UNSIGNED_BYTE, (GLubyte[]){5, 3});
    assert_int_equal(pixel_at(0, 0), GREEN);
    assert_int_equal(pixel_at(1, 0), BLACK);
    glDrawPixels(2, 1, GL_COLOR_INDEX, GL_BITMAP, (GLubyte[]){0x40});
    assert_int_equal(pixel_at(0, 0), RED);
    assert_int_equal(pixel_at(1, 0), GREEN);
}

static void stencil_goes_through_its_map_and_into_bits(void **state)
{
    glPixelMapuiv(GL_PIXEL_MAP_S_TO_S, 2, (GLuint[]){7, 200});
    glPixelTransferi(GL_MAP_STENCIL, GL_TRUE);
    glDrawPixels(2, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, (GLubyte[]){3, 4});
    glPixelTransferi(GL_MAP_STENCIL, GL_FALSE);
    uint8_t stencil[2];
    glReadPixels(0, 0, 2, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, stencil);
    assert_memory_equal(stencil, ((uint8_t[]){200, 7}), 2);
    glReadPixels(0, 0, 2, 1, GL_STENCIL_INDEX, GL_BITMAP, stencil);
    assert_int_equal(stencil[0] & 0xC0, 0x40);
}

static void luminance_is_read_as_a_clamped_sum(void **state)
{
    float luminance[2];
    glDrawPixels(2, 1, GL_RGB, GL_FLOAT, (float[]){0.2F, 0.2F, 0.4F, 1, 1, 0});
    glReadPixels(0, 0, 2, 1, GL_LUMINANCE, GL_FLOAT, luminance);
    assert_float_equal(luminance[0], 0.8F, 1e-5F);
    assert_float_equal(luminance[1], 1, 0);
}

static void bad_rectangles_are_refused(void **state)
{
    assert_refused(GL_INVALID_VALUE, glDrawPixels(-1, 1, GL_RGBA, GL_UNSIGNED_BYTE, quadrants));
    assert_refused(GL_INVALID_ENUM, glDrawPixels(1, 1, GL_RGBA, GL_BITMAP, quadrants));
    assert_refused(GL_INVALID_OPERATION, glDrawPixels(1, 1, GL_RGBA_INTEGER, GL_FLOAT, quadrants));
    assert_refused(GL_INVALID_ENUM, glCopyPixels(0, 0, 1, 1, GL_RGBA));
    assert_refused(GL_INVALID_VALUE, glPixelMapfv(GL_PIXEL_MAP_I_TO_R, 3, (GLfloat[3]){0}));
    assert_refused(GL_INVALID_ENUM, glPixelTransferf(GL_ZOOM_X, 2));
    make_framebuffer(1, 1, GL_RGBA8, GL_NONE);
    assert_refused(GL_INVALID_OPERATION, glDrawPixels(1, 1, GL_STENCIL_INDEX, GL_BYTE, quadrants));
    assert_refused(GL_INVALID_OPERATION, glCopyPixels(0, 0, 1, 1, GL_DEPTH));
    make_empty_framebuffer();
    assert_refused(GL_INVALID_FRAMEBUFFER_OPERATION, glBitmap(0, 0, 0, 0, 1, 1, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEGACY_TEST(pixels_are_drawn_and_zoomed_from_the_raster_position),
        LEGACY_TEST(drawn_pixels_are_fragments_like_any_other),
        LEGACY_TEST(a_shader_sees_the_pixels_as_its_colour),
        LEGACY_TEST(drawn_depths_are_tested_with_the_raster_colour),
        LEGACY_TEST(stencil_is_masked_and_bypasses_the_tests),
        LEGACY_TEST(a_copy_may_overlap_its_source),
        LEGACY_TEST(a_bitmap_draws_its_set_bits_and_moves_on),
        LEGACY_TEST(nothing_is_drawn_at_an_invalid_position),
        LEGACY_TEST(colours_are_scaled_biased_and_mapped),
        LEGACY_TEST(indices_and_bits_become_colours_through_the_maps),
        LEGACY_TEST(stencil_goes_through_its_map_and_into_bits),
        LEGACY_TEST(luminance_is_read_as_a_clamped_sum),
        LEGACY_TEST(bad_rectangles_are_refused),
    };
    return RUN_API_TESTS(tests);
}
