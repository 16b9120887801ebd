/* The compatibility profile's matrices, lights, materials, fog and texture units: values and errors. */
#include <math.h>

#include "harness.h"

static void check_floats(const GLfloat *actual, const GLfloat *expected, size_t count, int line)
{
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(actual[i] - expected[i]) <= 1e-5F))
            fail_msg("line %d: value %zu is %g, not %g", line, i, actual[i], expected[i]);
}

/* `query` writes to `got`. */
#define assert_floats(query, ...) \
    do { \
        GLfloat got[16] = {0}; \
        const GLfloat expected[] = {__VA_ARGS__}; \
        query; \
        check_floats(got, expected, COUNT(expected), __LINE__); \
    } while (0)
#define assert_state(pname, ...) assert_floats(glGetFloatv(pname, got), __VA_ARGS__)
#define assert_refused(call, error) \
    do { \
        call; \
        assert_gl_error(error); \
    } while (0)

static void initial_values_follow_the_specification(void **state)
{
    assert_state(GL_LIGHT_MODEL_AMBIENT, 0.2F, 0.2F, 0.2F, 1);
    assert_state(GL_SHADE_MODEL, GL_SMOOTH);
    assert_state(GL_FOG_MODE, GL_EXP);
    assert_state(GL_FOG_DENSITY, 1);
    assert_state(GL_ALPHA_TEST_FUNC, GL_ALWAYS);
    assert_state(GL_LINE_STIPPLE_PATTERN, 0xffff);
    assert_state(GL_POINT_DISTANCE_ATTENUATION, 1, 0, 0);
    assert_state(GL_CURRENT_RASTER_TEXTURE_COORDS, 0, 0, 0, 1);
    assert_state(GL_MAP2_GRID_DOMAIN, 0, 1, 0, 1);
    assert_floats(glGetLightfv(GL_LIGHT0, GL_DIFFUSE, got), 1, 1, 1, 1);
    assert_floats(glGetLightfv(GL_LIGHT7, GL_DIFFUSE, got), 0, 0, 0, 1);
    assert_floats(glGetMaterialfv(GL_BACK, GL_DIFFUSE, got), 0.8F, 0.8F, 0.8F, 1);
    assert_floats(glGetTexGenfv(GL_T, GL_EYE_PLANE, got), 0, 1, 0, 0);
    assert_floats(glGetTexEnvfv(GL_TEXTURE_ENV, GL_OPERAND2_RGB, got), GL_SRC_ALPHA);
}

static void matrices_multiply_on_the_right(void **state)
{
    glTranslatef(1, 2, 3);
    glRotatef(90, 0, 0, 5);
    glScaled(2, 3, 4);
    assert_state(GL_MODELVIEW_MATRIX, 0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 1, 2, 3, 1);
    assert_state(GL_TRANSPOSE_MODELVIEW_MATRIX, 0, -3, 0, 1);
    glLoadIdentity();
    glRotated(120 - 720, 1, 1, 1);
    assert_state(GL_MODELVIEW_MATRIX, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0);
    for (int degrees = -400; degrees < 400; degrees += 7) {
        glLoadIdentity();
        glRotatef((float)degrees, 0, 0, 1);
        assert_state(GL_MODELVIEW_MATRIX, cos(degrees * M_PI / 180), sin(degrees * M_PI / 180));
    }

    glMatrixMode(GL_PROJECTION);
    glFrustum(-1, 3, -2, 6, 1, 3);
    assert_state(GL_PROJECTION_MATRIX, 0.5F, 0, 0, 0, 0, 0.25F, 0, 0, 0.5F, 0.5F, -2, -1, 0, 0, -3, 0);
    glLoadIdentity();
    glOrtho(-1, 3, -2, 6, 1, 3);
    assert_state(GL_PROJECTION_MATRIX, 0.5F, 0, 0, 0, 0, 0.25F, 0, 0, 0, 0, -1, 0, -0.5F, -0.5F, -2, 1);
    glLoadTransposeMatrixd((const GLdouble[16]){1, 2, 3, 4, 5});
    assert_state(GL_PROJECTION_MATRIX, 1, 5, 0, 0, 2);
    assert_refused(glFrustum(0, 1, 0, 1, 0, 1), GL_INVALID_VALUE);
    assert_refused(glOrtho(1, 1, 0, 1, 0, 1), GL_INVALID_VALUE);
}

static void each_unit_has_a_matrix_stack(void **state)
{
    glMatrixMode(GL_TEXTURE);
    assert_refused(glPopMatrix(), GL_STACK_UNDERFLOW);
    glActiveTexture(GL_TEXTURE3);
    GLint limit = get_integer(GL_MAX_TEXTURE_STACK_DEPTH);
    for (GLint depth = 1; depth < limit; depth++) {
        glPushMatrix();
        glScalef(2, 1, 1);
    }
    assert_refused(glPushMatrix(), GL_STACK_OVERFLOW);
    while (get_integer(GL_TEXTURE_STACK_DEPTH) > 3)
        glPopMatrix();
    assert_state(GL_TEXTURE_MATRIX, 4);
    glActiveTexture(GL_TEXTURE0);
    assert_state(GL_TEXTURE_MATRIX, 1);
    assert_state(GL_TEXTURE_STACK_DEPTH, 1);
}

static void places_are_kept_in_eye_coordinates(void **state)
{
    const GLfloat matrix[16] = {2, 1, 0, 1, 0, 1, 3, 0, 1, 0, 1, 2, 4, 5, 6, 1};
    glLoadMatrixf(matrix);
    glLightfv(GL_LIGHT1, GL_POSITION, (const GLfloat[]){1, 0, 0, 1});
    glLightiv(GL_LIGHT1, GL_SPOT_DIRECTION, (const GLint[]){0, 2, 0});
    /* The plane (1, 2, 3, 4) times the matrix. */
    const GLdouble plane[4] = {8, 11, 12, 36};
    glClipPlane(GL_CLIP_PLANE2, plane);
    glTexGendv(GL_R, GL_EYE_PLANE, plane);
    glTexGendv(GL_R, GL_OBJECT_PLANE, plane);
    glLoadIdentity();

    assert_floats(glGetLightfv(GL_LIGHT1, GL_POSITION, got), 6, 6, 6, 2);
    assert_floats(glGetLightfv(GL_LIGHT1, GL_SPOT_DIRECTION, got), 0, 2, 6);
    assert_floats(glGetTexGenfv(GL_R, GL_EYE_PLANE, got), 1, 2, 3, 4);
    assert_floats(glGetTexGenfv(GL_R, GL_OBJECT_PLANE, got), 8, 11, 12, 36);
    GLdouble eye[4];
    glGetClipPlane(GL_CLIP_PLANE2, eye);
    for (int i = 0; i < 4; i++)
        assert_float_equal(eye[i], i + 1, 1e-5);
}

static void a_tracked_material_keeps_the_last_colour(void **state)
{
    glColorMaterial(GL_FRONT, GL_DIFFUSE);
    glEnable(GL_COLOR_MATERIAL);
    glColor4f(0.5F, 0.25F, 0, 1);
    glMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT_AND_DIFFUSE, (const GLfloat[]){0, 0, 1, 1});
    glDisable(GL_COLOR_MATERIAL);
    glColor4f(1, 1, 1, 1);
    assert_floats(glGetMaterialfv(GL_FRONT, GL_DIFFUSE, got), 0.5F, 0.25F, 0, 1);
    assert_floats(glGetMaterialfv(GL_FRONT, GL_AMBIENT, got), 0, 0, 1, 1);
    assert_floats(glGetMaterialfv(GL_BACK, GL_DIFFUSE, got), 0, 0, 1, 1);
}

static void colours_convert_and_clamp(void **state)
{
    glLightiv(GL_LIGHT0, GL_AMBIENT, (const GLint[]){INT32_MAX, INT32_MAX / 2, 0, -INT32_MAX});
    assert_floats(glGetLightfv(GL_LIGHT0, GL_AMBIENT, got), 1, 0.5F, 0, -1);
    glFogfv(GL_FOG_COLOR, (const GLfloat[]){2, -1, 0.5F, 1});
    assert_state(GL_FOG_COLOR, 1, 0, 0.5F, 1);
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);
    assert_state(GL_FOG_COLOR, 2, -1, 0.5F, 1);
}

static void the_polygon_stipple_follows_the_pixel_store(void **state)
{
    GLubyte mask[128] = {0x80, [127] = 0x03}, copy[128];
    glPolygonStipple(mask);
    glPixelStorei(GL_PACK_LSB_FIRST, GL_TRUE);
    glGetPolygonStipple(copy);
    assert_memory_equal(copy, ((const GLubyte[128]){0x01, [127] = 0xc0}), sizeof copy);
}

static void bad_parameters_change_nothing(void **state)
{
    assert_refused(glLightf(GL_LIGHT0 + 100, GL_SPOT_EXPONENT, 1), GL_INVALID_ENUM);
    assert_refused(glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 91), GL_INVALID_VALUE);
    assert_refused(glLightf(GL_LIGHT0, GL_LINEAR_ATTENUATION, -1), GL_INVALID_VALUE);
    assert_refused(glMaterialf(GL_FRONT, GL_SHININESS, 129), GL_INVALID_VALUE);
    assert_refused(glColorMaterial(GL_FRONT, GL_SHININESS), GL_INVALID_ENUM);
    assert_refused(glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_FLAT), GL_INVALID_ENUM);
    assert_refused(glFogi(GL_FOG_MODE, GL_FLAT), GL_INVALID_ENUM);
    assert_refused(glFogf(GL_FOG_DENSITY, -1), GL_INVALID_VALUE);
    assert_refused(glTexGeni(GL_R, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP), GL_INVALID_ENUM);
    assert_refused(glTexEnvi(GL_TEXTURE_ENV, GL_RGB_SCALE, 3), GL_INVALID_VALUE);
    assert_refused(glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_ALPHA, GL_DOT3_RGB), GL_INVALID_ENUM);
    assert_refused(glPointParameterf(GL_POINT_SIZE_MIN, -1), GL_INVALID_VALUE);
    assert_floats(glGetLightfv(GL_LIGHT0, GL_SPOT_CUTOFF, got), 180);
    assert_floats(glGetTexEnvfv(GL_TEXTURE_ENV, GL_RGB_SCALE, got), 1);
    initial_values_follow_the_specification(state);

    glActiveTexture(GL_TEXTURE0 + (GLenum)get_integer(GL_MAX_TEXTURE_COORDS));
    assert_refused(glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP), GL_INVALID_OPERATION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEGACY_TEST(initial_values_follow_the_specification),
        LEGACY_TEST(matrices_multiply_on_the_right),
        LEGACY_TEST(each_unit_has_a_matrix_stack),
        LEGACY_TEST(places_are_kept_in_eye_coordinates),
        LEGACY_TEST(a_tracked_material_keeps_the_last_colour),
        LEGACY_TEST(colours_convert_and_clamp),
        LEGACY_TEST(the_polygon_stipple_follows_the_pixel_store),
        LEGACY_TEST(bad_parameters_change_nothing),
    };
    return RUN_API_TESTS(tests);
}
