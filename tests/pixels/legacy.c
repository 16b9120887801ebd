/* The compatibility profile. */
#include "studio.h"

#define VECTOR(...) ((const GLfloat[]){__VA_ARGS__})

static void switch_lights_on(void)
{
    glEnable(GL_LIGHTING);
    glEnable(GL_NORMALIZE);
    glEnable(GL_LIGHT0);
    glLightfv(GL_LIGHT0, GL_POSITION, VECTOR(-1, 2, 1, 0));
    glEnable(GL_LIGHT1);
    glLightfv(GL_LIGHT1, GL_POSITION, VECTOR(1, -0.5F, 0, 1));
    glLightfv(GL_LIGHT1, GL_DIFFUSE, VECTOR(2, 0.7F, 0.2F, 1));
    glLightf(GL_LIGHT1, GL_SPOT_CUTOFF, 19);
    glLightf(GL_LIGHT1, GL_SPOT_EXPONENT, 7.5F);
    glLightf(GL_LIGHT1, GL_QUADRATIC_ATTENUATION, 0.05F);
    glMaterialfv(GL_FRONT, GL_DIFFUSE, VECTOR(0.4F, 0.7F, 0.8F, 1));
    glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, VECTOR(1, 1, 0.8F, 1));
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 23);
}

static void lighting(unsigned seed)
{
    switch_lights_on();
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, GL_TRUE);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    glClipPlane(GL_CLIP_PLANE0, (const GLdouble[]){1, 0.7, 0, 0.9});
    glEnable(GL_CLIP_PLANE0);
    draw_torus(24);
}

static void texture_combiners(unsigned seed)
{
    switch_lights_on();
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR);
    bind_chequer(GL_RGBA8);
    glEnable(GL_TEXTURE_2D);
    glActiveTexture(GL_TEXTURE1);
    bind_chequer(GL_RGB8);
    glEnable(GL_TEXTURE_2D);
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
    glTexGeni(GL_T, GL_TEXTURE_GEN_MODE, GL_REFLECTION_MAP);
    glEnable(GL_TEXTURE_GEN_S);
    glEnable(GL_TEXTURE_GEN_T);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
    glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB, GL_INTERPOLATE);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, VECTOR(0, 0, 0, 0.35F));
    draw_torus(16);
}

static void fog_and_alpha_test(unsigned seed)
{
    static const GLint modes[] = {GL_LINEAR, GL_EXP, GL_EXP2};
    bind_chequer(GL_RGBA8);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_GREATER, 0.45F);
    glEnable(GL_FOG);
    glFogfv(GL_FOG_COLOR, VECTOR(0.8F, 0.9F, 0.6F, 1));
    glFogf(GL_FOG_DENSITY, 0.27F);
    glFogf(GL_FOG_END, 6);
    GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    draw_torus(12);
    glEndList();
    for (unsigned i = 0; i < 4; i++) {
        enter_cell(i, 2, 2);
        glCallList(list);
        glFogi(GL_FOG_MODE, modes[i % COUNT(modes)]);
    }
}

static void stipples(unsigned seed)
{
    switch_lights_on();
    glShadeModel(GL_FLAT);
    glEnable(GL_POLYGON_STIPPLE);
    glPolygonStipple(noise_bytes(120));
    draw_torus(14);
    glDisable(GL_DEPTH_TEST);
    use_colours();
    glEnable(GL_LINE_STIPPLE);
    glLineStipple(2, 0x3f27);
    draw_soup(GL_LINE_STRIP, 121, 24, 0.9F);
}

static void pixel_rectangles(unsigned seed)
{
    glPixelZoom(5.3F, 3.7F);
    glPixelTransferf(GL_RED_SCALE, 0.7F);
    glPixelTransferf(GL_BLUE_BIAS, 0.2F);
    glWindowPos2f(2.4F, 3.6F);
    glDrawPixels(16, 16, GL_RGBA, GL_UNSIGNED_SHORT, noise_bytes(122));
    glColor3f(1, 0.8F, 0.1F);
    glWindowPos2i(100, 10);
    glBitmap(32, 40, 0.5F, 0.5F, -80, 85, noise_bytes(123));
    glPixelMapfv(GL_PIXEL_MAP_G_TO_G, 4, VECTOR(1, 0.2F, 0.7F, 0));
    glPixelMapfv(GL_PIXEL_MAP_R_TO_R, 4, VECTOR(0, 0.4F, 0.9F, 1));
    glPixelTransferi(GL_MAP_COLOR, GL_TRUE);
    glPixelZoom(0.9F, -0.6F);
    glCopyPixels(0, 0, WIDTH, 50, GL_COLOR);
}

static void accumulation(unsigned seed)
{
    switch_lights_on();
    for (unsigned i = 0; i < 3; i++) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glRotatef(5.5F, 0.3F, 1, 0);
        draw_torus(12);
        glAccum(i ? GL_ACCUM : GL_LOAD, 0.3F);
    }
    glAccum(GL_RETURN, 1.2F);
}

static void evaluators_and_feedback(unsigned seed)
{
    GLfloat points[4][4][3];
    for (unsigned v = 0; v < 4; v++)
        for (unsigned u = 0; u < 4; u++)
            for (unsigned k = 0; k < 3; k++)
                points[v][u][k] = (k < 2 ? (float)(k ? v : u) * 0.6F - 0.9F : 0) +
                                  noise_between(124 + k, 4 * v + u, -0.3F, 0.3F) * (k < 2 ? 1 : 3);
    switch_lights_on();
    glMap2f(GL_MAP2_VERTEX_3, 0, 1, 3, 4, 0, 1, 12, 4, points[0][0]);
    glEnable(GL_MAP2_VERTEX_3);
    glEnable(GL_AUTO_NORMAL);
    glMapGrid2f(14, 0, 1, 14, 0, 1);
    glEvalMesh2(GL_FILL, 0, 14, 0, 14);

    static GLfloat tokens[1 << 14];
    glFeedbackBuffer(COUNT(tokens), GL_3D_COLOR, tokens);
    glRenderMode(GL_FEEDBACK);
    glEvalMesh2(GL_FILL, 0, 14, 0, 14);
    GLint count = glRenderMode(GL_RENDER);
    record(tokens, count < 0 ? sizeof tokens : (size_t)count * sizeof *tokens);
}

const Scene legacy_scenes[] = {
    SCENE(lighting, GL_RGBA32F),
    SCENE(texture_combiners, GL_RGBA32F),
    SCENE(fog_and_alpha_test, GL_RGBA32F),
    SCENE(stipples),
    SCENE(pixel_rectangles, GL_RGBA32F),
    SCENE(accumulation),
    SCENE(evaluators_and_feedback, GL_RGBA32F),
    {0},
};
