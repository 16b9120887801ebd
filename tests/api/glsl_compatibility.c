/* The built-ins that GLSL has in the compatibility profile. */
#include "harness.h"

#define PASS_COLOUR GLSL(110, void main() { gl_FragColor = gl_Color; })

static void attributes_reach_the_fragment_shader(void **state)
{
    build_program(GLSL(120, varying vec4 gl_TexCoord[4]; uniform int unit = 3; void main() {
                      gl_Position = ftransform();
                      gl_FrontSecondaryColor = gl_SecondaryColor;
                      gl_TexCoord[unit] = gl_MultiTexCoord7 * gl_Normal.z;
                      gl_FogFragCoord = gl_FogCoord;
                  }),
                  GLSL(110, void main() {
                      gl_FragColor = vec4(gl_SecondaryColor.r, gl_TexCoord[3].t, gl_FogFragCoord, 1);
                  }));
    glTranslatef(1, 0, 0);
    glSecondaryColor3f(0.2F, 0, 0);
    glNormal3f(0, 0, 2);
    glMultiTexCoord2f(GL_TEXTURE7, 0, 0.2F);
    glFogCoordf(0.6F);
    glClear(GL_COLOR_BUFFER_BIT);
    glRectf(-1, -1, 1, 1);
    assert_pixel(TEST_SIZE / 2 - 1, 0, 0, 0, 0, 0);
    assert_pixel(TEST_SIZE / 2, 0, 51, 102, 153, 255);
}

static void uniforms_show_the_fixed_state(void **state)
{
    build_program(GLSL(330 compatibility, uniform int light = 5; void main() {
                      gl_Position = gl_Vertex;
                      gl_LightSourceParameters source = gl_LightSource[light];
                      gl_FrontColor = vec4(source.quadraticAttenuation, gl_Fog.scale,
                                           gl_TextureMatrixInverse[0][1][1], gl_BackMaterial.shininess / 100);
                  }),
                  PASS_COLOUR);
    glLightf(GL_LIGHT5, GL_QUADRATIC_ATTENUATION, 0.2F);
    glFogf(GL_FOG_END, 2.5F);
    glMatrixMode(GL_TEXTURE);
    glScalef(1, 1.25F, 1);
    glMaterialf(GL_BACK, GL_SHININESS, 60);
    glRectf(-1, -1, 1, 1);
    assert_pixel(3, 3, 51, 102, 204, 153);
}

static void draw_red_to_green(void)
{
    glBegin(GL_TRIANGLES);
    glColor3f(1, 0, 0);
    glVertex2f(-1, -1);
    glVertex2f(-1, 3);
    glColor3f(0, 1, 0);
    glVertex2f(100, -1);
    glEnd();
}

static void a_qualifier_overrides_the_shade_model(void **state)
{
    glShadeModel(GL_FLAT);
    build_program(GLSL(130, void main() {
                      gl_Position = gl_Vertex;
                      gl_FrontColor = gl_Color;
                  }),
                  PASS_COLOUR);
    draw_red_to_green();
    assert_pixel(0, 0, 0, 255, 0, 255);
    build_program(GLSL(130, smooth out vec4 gl_FrontColor; void main() {
                      gl_Position = gl_Vertex;
                      gl_FrontColor = gl_Color;
                  }),
                  GLSL(130, smooth in vec4 gl_Color; void main() { gl_FragColor = gl_Color; }));
    draw_red_to_green();
    assert_pixel(0, 0, 255, 0, 0, 255);
}

static void geometry_shaders_have_the_old_varyings(void **state)
{
    build_geometry_program(GLSL(110, void main() {
                               gl_Position = gl_Vertex;
                               gl_TexCoord[1] = gl_Color;
                           }),
                           GLSL(150 compatibility, layout(triangles) in;
                                layout(triangle_strip, max_vertices = 3) out; void main() {
                                    for (int i = 0; i < 3; i++) {
                                        gl_Position = gl_in[i].gl_Position;
                                        gl_FrontColor = gl_in[2].gl_TexCoord[1].rbga;
                                        EmitVertex();
                                    }
                                }),
                           PASS_COLOUR);
    draw_red_to_green();
    assert_pixel(0, 0, 0, 0, 255, 255);
}

static void the_invariant_pragma_matches_any_input(void **state)
{
    build_program("#version 120\n#pragma STDGL invariant(all)\n"
                  "varying float a, b; void main() { gl_Position = gl_Vertex; a = 0.2; b = 0.4; }",
                  GLSL(120, invariant varying float a; varying float b;
                       void main() { gl_FragColor = vec4(a, b, 0, 1); }));
    glRectf(-1, -1, 1, 1);
    assert_pixel(0, 0, 51, 102, 0, 255);
}

static void a_core_context_has_none_of_them(void **state)
{
    static const char *const source = GLSL(110, void main() { gl_Position = gl_Vertex; });
    GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    GLint is_compiled;
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    assert_false(is_compiled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEGACY_TEST(attributes_reach_the_fragment_shader),
        LEGACY_TEST(uniforms_show_the_fixed_state),
        LEGACY_TEST(a_qualifier_overrides_the_shade_model),
        LEGACY_TEST(geometry_shaders_have_the_old_varyings),
        LEGACY_TEST(the_invariant_pragma_matches_any_input),
        API_TEST(a_core_context_has_none_of_them),
    };
    return RUN_API_TESTS(tests);
}
