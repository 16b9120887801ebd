/* Evaluators, by the attributes that reach a shader and by the pixels of their meshes. */
#include "harness.h"

/* By u, then v: the whole viewport. */
static const GLfloat square[] = {-1, -1, 0, -1, 1, 0, 1, -1, 0, 1, 1, 0};

/* Every vertex lands on one float pixel, which shows an attribute. */
#define SHOW(attribute) \
    (make_framebuffer(1, 1, GL_RGBA32F, GL_NONE), \
     build_program(GLSL(120, varying vec4 shown; void main() { shown = attribute; gl_Position = vec4(0, 0, 0, 1); }), \
                   GLSL(120, varying vec4 shown; void main() { gl_FragColor = shown; })))

static void draw_point(GLfloat u, GLfloat v, bool is_surface)
{
    glBegin(GL_POINTS);
    if (is_surface)
        glEvalCoord2f(u, v);
    else
        glEvalCoord1f(u);
    glEnd();
}

static void a_curve_is_a_bezier_polynomial(void **state)
{
    SHOW(gl_Vertex);
    const GLdouble padded[] = {0, 8, 1, 9, 8, 0, 1, 9, 16, 0, 1, 9, 24, 64, 1, 9};
    glMap1d(GL_MAP1_VERTEX_3, 2, 6, 4, 4, padded);
    glEnable(GL_MAP1_VERTEX_3);
    draw_point(3, 0, false);
    assert_pixel_near(0, 0, 6, 4.375F, 1, 1, 1e-5F);

    glMapGrid1f(4, 2, 6);
    glEvalMesh1(GL_POINT, 0, 4);
    assert_pixel_near(0, 0, 24, 64, 1, 1, 1e-5F);
    glEnable(GL_MAP1_VERTEX_4);
    draw_point(3, 0, false);
    assert_pixel_near(0, 0, 0, 0, 0, 1, 0);
}

static void the_largest_texture_map_counts(void **state)
{
    SHOW(gl_MultiTexCoord0);
    glMap2f(GL_MAP2_TEXTURE_COORD_3, 0, 1, 6, 2, 0, 2, 3, 2, square);
    glEnable(GL_MAP2_TEXTURE_COORD_1);
    glEnable(GL_MAP2_TEXTURE_COORD_3);
    glEnable(GL_MAP2_VERTEX_3);
    draw_point(0.25F, 2, true);
    assert_pixel_near(0, 0, -0.5F, 1, 0, 1, 1e-6F);
}

static void normals_come_from_the_projected_surface(void **state)
{
    SHOW(vec4(gl_Normal, 0));
    /* The plane z = 3x / 4, with different weights at its corners. */
    const GLfloat points[] = {0, 0, 0, 1, 0, 2, 0, 2, 12, 0, 9, 3, 4, 1, 3, 1};
    glMap2f(GL_MAP2_VERTEX_4, 0, 1, 8, 2, 0, 1, 4, 2, points);
    glEnable(GL_MAP2_VERTEX_4);
    glEnable(GL_AUTO_NORMAL);
    draw_point(0.3F, 0.6F, true);
    assert_pixel_near(0, 0, -0.6F, 0, 0.8F, 0, 1e-5F);
}

static void a_mesh_leaves_current_values_alone(void **state)
{
    glMap2f(GL_MAP2_VERTEX_3, 0, 1, 6, 2, 0, 1, 3, 2, square);
    glMap2f(GL_MAP2_COLOR_4, 0, 1, 4, 1, 0, 1, 4, 1, (const GLfloat[]){0, 1, 0, 1});
    glEnable(GL_MAP2_VERTEX_3);
    glEnable(GL_MAP2_COLOR_4);
    glMapGrid2f(4, 0, 1, 4, 0, 1);
    glColor3f(1, 0, 0);
    glRectf(-1, -1, 1, 1);
    glEvalMesh2(GL_FILL, 0, 2, 1, 4);
    assert_pixels(0, 4, 8, 12, 0, 255, 0, 255);
    assert_pixels(8, 0, 8, TEST_SIZE, 255, 0, 0, 255);
    assert_pixels(0, 0, 8, 4, 255, 0, 0, 255);
    glRectf(-1, -1, 1, 1);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 255, 0, 0, 255);
}

static void maps_are_checked_and_read_back(void **state)
{
    glMap2f(GL_MAP2_TEXTURE_COORD_1, 1, 2, 1, 2, 3, 4, 2, 3, (const GLfloat[]){1, 2, 3, 4, 5, 6});
    glMap2f(GL_MAP2_TEXTURE_COORD_1, 1, 1, 1, 1, 0, 1, 1, 1, square);
    assert_gl_error(GL_INVALID_VALUE);
    glMap1f(GL_MAP1_NORMAL, 0, 1, 2, 1, square);
    assert_gl_error(GL_INVALID_VALUE);
    glMap1f(GL_MAP2_NORMAL, 0, 1, 3, 1, square);
    assert_true(glGetError() == GL_INVALID_ENUM || !running_on_smalti());
    glMapGrid1f(0, 0, 1);
    assert_gl_error(GL_INVALID_VALUE);

    GLint got[6];
    glGetMapiv(GL_MAP2_TEXTURE_COORD_1, GL_COEFF, got);
    assert_memory_equal(got, ((const GLint[]){1, 3, 5, 2, 4, 6}), sizeof got);
    glGetMapiv(GL_MAP2_TEXTURE_COORD_1, GL_DOMAIN, got);
    glGetMapiv(GL_MAP2_TEXTURE_COORD_1, GL_ORDER, got + 4);
    assert_memory_equal(got, ((const GLint[]){1, 2, 3, 4, 2, 3}), sizeof got);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEGACY_TEST(a_curve_is_a_bezier_polynomial),          LEGACY_TEST(the_largest_texture_map_counts),
        LEGACY_TEST(normals_come_from_the_projected_surface), LEGACY_TEST(a_mesh_leaves_current_values_alone),
        LEGACY_TEST(maps_are_checked_and_read_back),
    };
    return RUN_API_TESTS(tests);
}
