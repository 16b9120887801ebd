/* glBegin and glEnd, and current values. Merging neighbouring pairs must change no result. */
#include "old_vertices.h"

static void current_values_start_as_specified(void **state)
{
    assert_floats(GL_CURRENT_COLOR, 1, 1, 1, 1);
    assert_floats(GL_CURRENT_SECONDARY_COLOR, 0, 0, 0, 1);
    assert_floats(GL_CURRENT_NORMAL, 0, 0, 1);
    assert_floats(GL_CURRENT_TEXTURE_COORDS, 0, 0, 0, 1);
    assert_floats(GL_CURRENT_FOG_COORD, 0);
    assert_floats(GL_CURRENT_INDEX, 1);
    assert_int_equal(get_integer(GL_EDGE_FLAG), GL_TRUE);
}

static void variants_convert_and_fill_in(void **state)
{
    glColor4ub(255, 0, 51, 0);
    assert_floats(GL_CURRENT_COLOR, 1, 0, 0.2F, 0);
    glColor3dv((GLdouble[]){2, 0.5, -1});
    assert_floats(GL_CURRENT_COLOR, 2, 0.5F, -1, 1);
    glNormal3s(INT16_MAX, 0, INT16_MIN);
    assert_floats(GL_CURRENT_NORMAL, 1, 0, -1);
    glTexCoord2i(7, -8);
    glMultiTexCoordP3ui(GL_TEXTURE1, GL_UNSIGNED_INT_2_10_10_10_REV, 1 | 2 << 10 | 3 << 20);
    assert_floats(GL_CURRENT_TEXTURE_COORDS, 7, -8, 0, 1);
    glActiveTexture(GL_TEXTURE1);
    assert_floats(GL_CURRENT_TEXTURE_COORDS, 1, 2, 3, 1);
    glIndexs(9);
    assert_floats(GL_CURRENT_INDEX, 9);
    glEdgeFlagv((GLboolean[]){GL_FALSE});
    assert_int_equal(get_integer(GL_EDGE_FLAG), GL_FALSE);
}

static void earlier_vertices_keep_the_value_that_they_had(void **state)
{
    record_red_and_x();
    glColor3f(1, 0, 0);
    begin_recording(GL_POINTS);
    give_vertices(GL_POINTS, 0, 2);
    glColor3f(2, 0, 0);
    glBegin(GL_POINTS);
    glVertex3f(2, 0, 0);
    glColor4f(3, 0, 0, 0);
    glVertex4f(3, 0, 0, 1);
    glVertexAttrib1f(0, 4);
    glColor3f(4, 0, 0);
    glEnd();
    assert_recorded(end_recording(), 100, 101, 202, 303, 304);
    assert_floats(GL_CURRENT_COLOR, 4, 0, 0, 1);
}

static void a_shorter_value_leaves_earlier_vertices_whole(void **state)
{
    record_result_of(
        GLSL(150 compatibility, flat out int result; void main() { result = int(gl_Vertex.x + dot(gl_MultiTexCoord0, vec4(1000, 100, 10, 1)));
    }));
    glTexCoord4f(1, 2, 3, 4);
    assert_gives(GL_POINTS, (give_vertices(GL_POINTS, 0, 1), glTexCoord1f(5), give_vertices(GL_POINTS, 0, 1)),
                 1234, 5001);
}

static void neighbours_share_no_vertices(void **state)
{
    record_red_and_x();
    assert_gives(GL_TRIANGLES, (give_vertices(GL_TRIANGLES, 0, 5), give_vertices(GL_TRIANGLES, 10, 3)), 0, 1,
                 2, 10, 11, 12);
    assert_gives(GL_TRIANGLES,
                 (give_vertices(GL_TRIANGLE_STRIP, 0, 4), give_vertices(GL_TRIANGLE_FAN, 10, 2),
                  give_vertices(GL_TRIANGLE_FAN, 20, 4)),
                 0, 1, 2, 2, 1, 3, 20, 21, 22, 20, 22, 23);
    assert_gives(GL_LINES, (give_vertices(GL_LINE_LOOP, 0, 3), give_vertices(GL_LINE_STRIP, 10, 3)), 0, 1, 1,
                 2, 2, 0, 10, 11, 11, 12);
}

static void primitive_ids_start_again_at_each_pair(void **state)
{
    build_program(
        GLSL(150 compatibility, void main() { gl_Position = ftransform(); }),
             GLSL(150 compatibility, void main() { gl_FragColor = vec4(gl_PrimitiveID + 1) / 255.0; }));
    use_pixel_coordinates();
    for (int y = 0; y < 2; y++) {
        glBegin(GL_POINTS);
        glVertex2d(0.5, y + 0.5);
        glVertex2d(1.5, y + 0.5);
        glEnd();
    }
    assert_pixels(0, 0, 1, 2, 1, 1, 1, 1);
    assert_pixels(1, 0, 1, 2, 2, 2, 2, 2);
}

static void unfilled_neighbours_show_no_diagonals(void **state)
{
    use_pixel_coordinates();
    glPolygonMode(GL_FRONT, GL_LINE);
    glRectf(0.5F, 0.5F, 6.5F, 6.5F);
    glRectf(8.5F, 0.5F, 14.5F, 6.5F);
    glRecti(0, 16, 16, 8); /* faces back */
    assert_pixels(1, 0, 5, 1, 255, 255, 255, 255);
    assert_pixels(1, 1, 5, 5, 0, 0, 0, 0);
    assert_pixels(9, 1, 5, 5, 0, 0, 0, 0);
    assert_pixels(0, 8, 16, 8, 255, 255, 255, 255);
}

static void state_changes_come_after_earlier_vertices(void **state)
{
    use_pixel_coordinates();
    glColor3ub(255, 0, 0);
    glRecti(0, 0, 4, 4);
    glTranslatef(4, 0, 0);
    glColor3ub(0, 255, 0);
    glRecti(0, 0, 4, 4);
    glColorMask(0, 0, 0, 0);
    assert_pixels(0, 0, 4, 4, 255, 0, 0, 255);
    assert_pixels(4, 0, 4, 4, 0, 255, 0, 255);
}

static void materials_change_from_vertex_to_vertex(void **state)
{
    use_pixel_coordinates();
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, (GLfloat[]){0, 0, 0, 1});
    glMaterialfv(GL_FRONT, GL_EMISSION, (GLfloat[]){1, 0, 0, 1});
    glEnable(GL_LIGHTING);
    glBegin(GL_POINTS);
    glVertex2f(0.5F, 0.5F);
    glMaterialfv(GL_FRONT, GL_EMISSION, (GLfloat[]){0, 1, 0, 1});
    glVertex2f(1.5F, 0.5F);
    glMaterialfv(GL_FRONT, GL_EMISSION, (GLfloat[]){0, 0, 1, 1});
    glEnd();
    assert_pixel(0, 0, 255, 0, 0, 255);
    assert_pixel(1, 0, 0, 255, 0, 255);
    glRecti(2, 0, 3, 1);
    assert_pixel(2, 0, 0, 0, 255, 255);
}

static void shaders_see_no_later_material(void **state)
{
    record_result_of(GLSL(150 compatibility, flat out int result; void main() { result = int(gl_FrontMaterial.shininess); }));
    begin_recording(GL_POINTS);
    give_vertices(GL_POINTS, 0, 1);
    glBegin(GL_POINTS);
    glMaterialf(GL_FRONT, GL_SHININESS, 7);
    glEnd();
    give_vertices(GL_POINTS, 0, 1);
    assert_recorded(end_recording(), 0, 7);
}

static void many_vertices_all_arrive(void **state)
{
    enum { PAIRS = 30000, IN_ONE_PAIR = 300000 };
    GLuint query, generated;
    glGenQueries(1, &query);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginQuery(GL_PRIMITIVES_GENERATED, query);
    for (int i = 0; i < PAIRS; i++)
        give_vertices(GL_TRIANGLE_STRIP, 0, 5);
    give_vertices(GL_TRIANGLES, 0, IN_ONE_PAIR);
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &generated);
    assert_int_equal(generated, 3 * PAIRS + IN_ONE_PAIR / 3);
}

static void commands_out_of_place_are_refused(void **state)
{
    glEnd();
    assert_gl_error(GL_INVALID_OPERATION);
    glBegin(GL_PATCHES + 1);
    assert_gl_error(GL_INVALID_ENUM);

    glBegin(GL_POINTS);
    glEnable(GL_BLEND);
    glEnd();
    assert_gl_error(GL_INVALID_OPERATION);
    assert_false(glIsEnabled(GL_BLEND));

    glBegin(GL_POINTS);
    glRecti(0, 0, 1, 1);
    glBegin(GL_LINES);
    glEnd();
    assert_gl_error(GL_INVALID_OPERATION);

    glBindFramebuffer(GL_FRAMEBUFFER, make_framebuffer(1, 1, GL_RGBA8, GL_NONE));
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 0);
    glBegin(GL_POINTS);
    assert_gl_error(GL_INVALID_FRAMEBUFFER_OPERATION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEGACY_TEST(current_values_start_as_specified),
        LEGACY_TEST(variants_convert_and_fill_in),
        LEGACY_TEST(earlier_vertices_keep_the_value_that_they_had),
        LEGACY_TEST(a_shorter_value_leaves_earlier_vertices_whole),
        LEGACY_TEST(neighbours_share_no_vertices),
        LEGACY_TEST(primitive_ids_start_again_at_each_pair),
        LEGACY_TEST(unfilled_neighbours_show_no_diagonals),
        LEGACY_TEST(state_changes_come_after_earlier_vertices),
        LEGACY_TEST(materials_change_from_vertex_to_vertex),
        LEGACY_TEST(shaders_see_no_later_material),
        LEGACY_TEST(many_vertices_all_arrive),
        LEGACY_TEST(commands_out_of_place_are_refused),
    };
    return RUN_API_TESTS(tests);
}
