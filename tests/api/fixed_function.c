/* The fixed-function stages, by the colours that they give. */
#include <math.h>

#include "harness.h"

#define V(...) ((const GLfloat[4]){__VA_ARGS__})
#define assert_colour(red, green, blue, alpha) assert_pixel_near(0, 0, red, green, blue, alpha, 1e-4F)

/* Draws the point (0, 0, z) into a float framebuffer of one pixel, which is first cleared to -1. */
static void draw_point_at(float z)
{
    make_framebuffer(1, 1, GL_RGBA32F, GL_NONE);
    glClearBufferfv(GL_COLOR, 0, V(-1, -1, -1, -1));
    glBegin(GL_POINTS);
    glVertex3f(0, 0, z);
    glEnd();
}

static void light_with(GLenum property, const GLfloat *material)
{
    static const GLenum properties[] = {GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR};
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    for (size_t i = 0; i < COUNT(properties); i++)
        glMaterialfv(GL_FRONT_AND_BACK, properties[i], properties[i] == property ? material : V(0, 0, 0, 1));
}

static void diffuse_light_follows_the_normal(void **state)
{
    light_with(GL_DIFFUSE, V(1, 0.5F, 0.25F, 0.75F));
    glNormal3f(0.6F, 0, 0.8F);
    draw_point_at(0);
    assert_colour(0.8F, 0.4F, 0.2F, 0.75F);

    glScalef(2, 2, 2);
    draw_point_at(0);
    assert_colour(0.4F, 0.2F, 0.1F, 0.75F);
    glEnable(GL_RESCALE_NORMAL);
    draw_point_at(0);
    assert_colour(0.8F, 0.4F, 0.2F, 0.75F);
    glEnable(GL_NORMALIZE);
    glNormal3f(8, 0, 6);
    draw_point_at(0);
    assert_colour(0.6F, 0.3F, 0.15F, 0.75F);
}

static void highlights_follow_the_half_vector(void **state)
{
    light_with(GL_SPECULAR, V(1, 1, 0.5F, 1));
    glMaterialf(GL_FRONT, GL_SHININESS, 2);
    glLightfv(GL_LIGHT0, GL_POSITION, V(0.8F, 0, 0.6F, 0));
    draw_point_at(0);
    assert_colour(0.8F, 0.8F, 0.4F, 1);

    /* The light is behind the surface, though the half vector is not. */
    glLightfv(GL_LIGHT0, GL_POSITION, V(0.8F, 0, -0.6F, 0));
    draw_point_at(0);
    assert_colour(0, 0, 0, 1);
}

static void a_spotlight_fades_with_distance_and_angle(void **state)
{
    light_with(GL_DIFFUSE, V(1, 1, 1, 1));
    glLightfv(GL_LIGHT0, GL_POSITION, V(0, 0, 4, 2));
    glLightf(GL_LIGHT0, GL_LINEAR_ATTENUATION, 0.5F);
    glLightf(GL_LIGHT0, GL_QUADRATIC_ATTENUATION, 0.5F);
    draw_point_at(0);
    assert_colour(0.25F, 0.25F, 0.25F, 1);

    glLightfv(GL_LIGHT0, GL_SPOT_DIRECTION, V(3, 0, -4));
    glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, 2);
    glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 37);
    draw_point_at(0);
    assert_colour(0.16F, 0.16F, 0.16F, 1);
    glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 36);
    draw_point_at(0);
    assert_colour(0, 0, 0, 1);
}

static void the_colour_stands_for_a_tracked_material(void **state)
{
    glEnable(GL_LIGHTING);
    glEnable(GL_COLOR_MATERIAL);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, V(0.5F, 0.5F, 0.5F, 1));
    glMaterialfv(GL_FRONT, GL_EMISSION, V(0.25F, 0, 2, 1));
    glColor4f(1, 0.5F, 0, 0.25F);
    draw_point_at(0);
    assert_colour(0.75F, 0.25F, 1, 0.25F);
    glClampColor(GL_CLAMP_VERTEX_COLOR, GL_FALSE);
    draw_point_at(0);
    assert_colour(0.75F, 0.25F, 2, 0.25F);
}

static void back_faces_have_their_own_material_and_normal(void **state)
{
    light_with(GL_DIFFUSE, V(1, 0, 0, 1));
    glMaterialfv(GL_BACK, GL_DIFFUSE, V(0, 1, 0, 1));
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    glRectf(-1, -1, 0, 1);
    glNormal3f(0, 0, -1);
    glRectf(1, -1, 0, 1);
    assert_pixel(0, 0, 255, 0, 0, 255);
    assert_pixel(TEST_SIZE - 1, 0, 0, 255, 0, 255);
}

static void flat_shading_takes_the_last_vertex(void **state)
{
    glShadeModel(GL_FLAT);
    glBegin(GL_TRIANGLES);
    glVertex2f(-1, -1);
    glVertex2f(3, -1);
    glColor3f(0, 0, 1);
    glVertex2f(-1, 3);
    glEnd();
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 0, 0, 255, 255);
}

static void enable_texture(GLenum unit, GLint format, GLsizei width, const GLfloat *texels)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, 1, 0, GL_RGBA, GL_FLOAT, texels);
    glEnable(GL_TEXTURE_2D);
}

static void texture_functions_depend_on_the_format(void **state)
{
    /* The fragment is (0.5, 0.5), the texel (0.25, 0.75) and the constant (1, 0), as colour and alpha. */
    static const struct {
        GLint mode, format;
        float colour, alpha;
    } cases[] = {
        {GL_REPLACE, GL_RGBA16, 0.25F, 0.75F},
        {GL_REPLACE, GL_RGB16, 0.25F, 0.5F},
        {GL_REPLACE, GL_ALPHA16, 0.5F, 0.75F},
        {GL_REPLACE, GL_INTENSITY16, 0.25F, 0.25F},
        {GL_MODULATE, GL_LUMINANCE16_ALPHA16, 0.125F, 0.375F},
        {GL_MODULATE, GL_LUMINANCE16, 0.125F, 0.5F},
        {GL_DECAL, GL_RGBA16, 0.3125F, 0.5F},
        {GL_DECAL, GL_RGB16, 0.25F, 0.5F},
        {GL_BLEND, GL_RGBA16, 0.625F, 0.375F},
        {GL_BLEND, GL_INTENSITY16, 0.625F, 0.375F},
        {GL_ADD, GL_RGBA16, 0.75F, 0.375F},
        {GL_ADD, GL_INTENSITY16, 0.75F, 0.75F},
    };
    glColor4f(0.5F, 0.5F, 0.5F, 0.5F);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, V(1, 1, 1, 0));
    for (size_t i = 0; i < COUNT(cases); i++) {
        enable_texture(GL_TEXTURE0, cases[i].format, 1, V(0.25F, 0.25F, 0.25F, 0.75F));
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, cases[i].mode);
        draw_point_at(0);
        assert_colour(cases[i].colour, cases[i].colour, cases[i].colour, cases[i].alpha);
    }
}

static void an_incomplete_texture_turns_its_unit_off(void **state)
{
    enable_texture(GL_TEXTURE0, GL_RGBA16, 2, (const GLfloat[8]){0});
    draw_point_at(0);
    assert_colour(0, 0, 0, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    draw_point_at(0);
    assert_colour(1, 1, 1, 1);
}

static void combiners_read_other_units(void **state)
{
    enable_texture(GL_TEXTURE2, GL_RGBA32F, 1, V(0.75F, 0.5F, 1, 0.25F));
    enable_texture(GL_TEXTURE5, GL_RGBA32F, 1, V(0.5F, 0.75F, 0.625F, 0.5F));
    glColor4f(0, 0, 0, 0);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
    glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB, GL_SUBTRACT);
    glTexEnvi(GL_TEXTURE_ENV, GL_SRC0_RGB, GL_TEXTURE2);
    glTexEnvi(GL_TEXTURE_ENV, GL_SRC1_RGB, GL_TEXTURE);
    glTexEnvi(GL_TEXTURE_ENV, GL_RGB_SCALE, 2);
    glTexEnvi(GL_TEXTURE_ENV, GL_OPERAND1_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
    draw_point_at(0);
    assert_colour(0.5F, 0, 0.75F, 0.5F);
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FIXED_ONLY);
    draw_point_at(0);
    assert_colour(0.5F, -0.5F, 0.75F, 0.5F);
    glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB, GL_DOT3_RGBA);
    draw_point_at(0);
    assert_colour(0.5F, 0.5F, 0.5F, 0.5F);
    glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB, GL_DOT3_RGBA_EXT);
    draw_point_at(0);
    assert_colour(0.25F, 0.25F, 0.25F, 0.25F);
}

/* Makes red the number of the quarter that s is in. */
static void enable_quarters(void)
{
    enable_texture(GL_TEXTURE0, GL_RGBA32F, 4, (const GLfloat[16]){[4] = 1, [8] = 2, [12] = 3});
}

static void coordinates_are_generated_transformed_and_projected(void **state)
{
    enable_quarters();
    glTexCoord4f(1.2F, 0, 0, 2);
    draw_point_at(0);
    assert_colour(2, 0, 0, 0);

    glTexCoord1f(0);
    glTexGenfv(GL_S, GL_EYE_PLANE, V(0, 0, 1, 0));
    glTexGenfv(GL_S, GL_OBJECT_PLANE, V(0, 0, 1, 0));
    glEnable(GL_TEXTURE_GEN_S);
    glTranslatef(0, 0, 0.5F);
    draw_point_at(0.3F);
    assert_colour(3, 0, 0, 0);
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
    draw_point_at(0.3F);
    assert_colour(1, 0, 0, 0);
    glMatrixMode(GL_TEXTURE);
    glScalef(2, 1, 1);
    draw_point_at(0.3F);
    assert_colour(2, 0, 0, 0);
}

static void a_sphere_map_follows_the_reflection(void **state)
{
    enable_quarters();
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
    glEnable(GL_TEXTURE_GEN_S);
    glNormal3f(0.6F, 0, 0.8F);
    draw_point_at(-0.5F);
    assert_colour(3, 0, 0, 0);
    glNormal3f(-0.28F, 0, 0.96F);
    draw_point_at(-0.5F);
    assert_colour(1, 0, 0, 0);
}

static void fog_follows_the_colour_sum(void **state)
{
    glColor4f(0.75F, 0, 0, 0.5F);
    glSecondaryColor3f(0.25F, 0, 0);
    glEnable(GL_COLOR_SUM);
    glEnable(GL_FOG);
    glFogfv(GL_FOG_COLOR, V(0, 1, 0, 1));
    draw_point_at(-0.5F);
    assert_colour(expf(-0.5F), 1 - expf(-0.5F), 0, 0.5F);
    glFogi(GL_FOG_MODE, GL_EXP2);
    draw_point_at(-0.5F);
    assert_colour(expf(-0.25F), 1 - expf(-0.25F), 0, 0.5F);

    glFogi(GL_FOG_MODE, GL_LINEAR);
    glFogi(GL_FOG_COORD_SRC, GL_FOG_COORD);
    glFogf(GL_FOG_END, 8);
    glFogCoordf(2);
    draw_point_at(-0.5F);
    assert_colour(0.75F, 0.25F, 0, 0.5F);
    glFogf(GL_FOG_START, 2.25F);
    glFogf(GL_FOG_END, 2.25F);
    draw_point_at(-0.5F);
    assert_colour(1, 0, 0, 0.5F);
}

static void the_alpha_test_discards(void **state)
{
    glEnable(GL_ALPHA_TEST);
    glColor4f(1, 1, 1, 0.5F);
    glAlphaFunc(GL_GREATER, 0.5F);
    draw_point_at(0);
    assert_colour(-1, -1, -1, -1);
    glAlphaFunc(GL_GREATER, 0.4F);
    draw_point_at(0);
    assert_colour(1, 1, 1, 0.5F);
}

static void clip_planes_stay_in_eye_coordinates(void **state)
{
    glClear(GL_COLOR_BUFFER_BIT);
    glClipPlane(GL_CLIP_PLANE3, (const GLdouble[]){1, 0, 0, 0});
    glEnable(GL_CLIP_PLANE3);
    glTranslatef(5, 0, 0);
    glRectf(-6, -1, -4, 1);
    assert_pixels(0, 0, TEST_SIZE / 2, TEST_SIZE, 0, 0, 0, 0);
    assert_pixels(TEST_SIZE / 2, 0, TEST_SIZE / 2, TEST_SIZE, 255, 255, 255, 255);
}

static void each_stipple_applies_to_its_own_primitives(void **state)
{
    static const GLubyte one_pixel[128] = {[4 * 3] = 0x20};
    glClear(GL_COLOR_BUFFER_BIT);
    glPolygonStipple(one_pixel);
    glEnable(GL_POLYGON_STIPPLE);
    glLineStipple(2, 0x0002);
    glEnable(GL_LINE_STIPPLE);
    glRectf(-1, -1, 1, 1);
    glOrtho(0, TEST_SIZE, 0, TEST_SIZE, -1, 1);
    glBegin(GL_LINES);
    glVertex2f(0.25F, 0.5F);
    glVertex2f(TEST_SIZE, 0.5F);
    glEnd();

    for (int y = 0; y < TEST_SIZE; y++) {
        for (int x = 0; x < TEST_SIZE; x++) {
            int value = (y == 3 && x == 2) || (y == 0 && x / 2 == 1) ? 255 : 0;
            assert_pixel(x, y, value, value, value, value);
        }
    }
}

static void sprites_replace_coordinates_and_shrink_with_distance(void **state)
{
    enable_quarters();
    make_framebuffer(8, 8, GL_RGBA32F, GL_NONE);
    glClearBufferfv(GL_COLOR, 0, V(-1, -1, -1, -1));
    glEnable(GL_POINT_SPRITE);
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
    glPointSize(8);
    glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, V(0, 0, 16));
    glBegin(GL_POINTS);
    glVertex3f(0, 0, -0.5F);
    glEnd();
    assert_pixel_near(1, 4, -1, -1, -1, -1, 0);
    for (int x = 0; x < 4; x++)
        assert_pixel_near(2 + x, 4, x, 0, 0, 0, 0);
}

static void more_states_than_the_cache_holds(void **state)
{
    light_with(GL_AMBIENT, V(1, 1, 1, 1));
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, V(0, 0, 0, 1));
    for (unsigned light = 0; light < 8; light++)
        glLightfv(GL_LIGHT0 + light, GL_AMBIENT, V((float)(1 << light) / 255, 0, 0, 1));
    /* Raster positions derive stages without compiling a kernel for fragments. */
    for (unsigned bits = 0; bits < 1100; bits++) {
        for (unsigned light = 0; light < 8; light++)
            (bits >> light & 1 ? glEnable : glDisable)(GL_LIGHT0 + light);
        (bits >> 8 & 1 ? glEnable : glDisable)(GL_NORMALIZE);
        glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, bits >> 9 & 1);
        (bits >> 10 & 1 ? glEnable : glDisable)(GL_TEXTURE_GEN_S);
        glRasterPos2f(0, 0);
        GLfloat colour[4];
        glGetFloatv(GL_CURRENT_RASTER_COLOR, colour);
        assert_int_equal(lroundf(colour[0] * 255), bits % 256);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEGACY_TEST(diffuse_light_follows_the_normal),
        LEGACY_TEST(highlights_follow_the_half_vector),
        LEGACY_TEST(a_spotlight_fades_with_distance_and_angle),
        LEGACY_TEST(the_colour_stands_for_a_tracked_material),
        LEGACY_TEST(back_faces_have_their_own_material_and_normal),
        LEGACY_TEST(flat_shading_takes_the_last_vertex),
        LEGACY_TEST(texture_functions_depend_on_the_format),
        LEGACY_TEST(an_incomplete_texture_turns_its_unit_off),
        LEGACY_TEST(combiners_read_other_units),
        LEGACY_TEST(coordinates_are_generated_transformed_and_projected),
        LEGACY_TEST(a_sphere_map_follows_the_reflection),
        LEGACY_TEST(fog_follows_the_colour_sum),
        LEGACY_TEST(the_alpha_test_discards),
        LEGACY_TEST(clip_planes_stay_in_eye_coordinates),
        LEGACY_TEST(each_stipple_applies_to_its_own_primitives),
        LEGACY_TEST(sprites_replace_coordinates_and_shrink_with_distance),
        LEGACY_TEST(more_states_than_the_cache_holds),
    };
    return RUN_API_TESTS(tests);
}
