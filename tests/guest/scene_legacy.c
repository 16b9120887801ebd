/* Lit and textured geometry by each of the old ways, pixel rectangles, and selection. */
#include "scenes.h"

static const float corners[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};

static void bind_texture(void)
{
    static const uint8_t texels[4][4][3] = {{{255, 0, 0}, {0, 255, 0}}, {{0, 0, 255}, {255, 255, 0}}};
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 4, 4, 0, GL_RGB, GL_UNSIGNED_BYTE,
                 texels);
}

static void draw_immediately(void)
{
    glBegin(GL_TRIANGLE_FAN);
    for (int i = 0; i < 40; i++) {
        if (i > 2)
            glTexCoord2f((float)i / 9, 0.2F);
        glVertex2f(i ? -1 + (float)i / 40 : -1, i ? 1 : -1);
    }
    glEnd();
}

static void draw_geometry(void)
{
    GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    glLightfv(GL_LIGHT0, GL_AMBIENT, (const float[]){2, 2, 2, 1});
    glPushMatrix();
    glTranslatef(1, 0, 0);
    draw_immediately();
    glPopMatrix();
    glEndList();

    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_TEXTURE_2D);
    glTexCoord2f(0, 0);
    glCallList(list);
    draw_immediately();
    glDeleteLists(list, 1);
    glDisable(GL_LIGHTING);
    glDisable(GL_TEXTURE_2D);

    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(3, GL_FLOAT, 0, corners);
    glDrawElements(GL_LINE_LOOP, 3, GL_UNSIGNED_SHORT, (const uint16_t[]){2, 1, 0});
    glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 3, corners);
    glEnable(GL_MAP1_VERTEX_3);
    glMapGrid1f(8, 0, 1);
    glEvalMesh1(GL_LINE, 0, 8);
}

static void draw_rectangles(void)
{
    static const uint8_t bytes[8 * 8 * 4] = {0xf0, 0x33, 0xcc, 0x55, 0xaa, 0xff, 0x0f, 0x81};
    glRasterPos2f(0.5F, -0.9F);
    glBitmap(8, 2, 0, 0, 8, 0, bytes);
    glDrawPixels(8, 8, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
    glWindowPos2i(2, 2);
    glCopyPixels(40, 12, 8, 8, GL_COLOR);
}

void scene_legacy(SceneResult *result)
{
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
    glLoadIdentity();
    glClear(GL_COLOR_BUFFER_BIT);
    bind_texture();
    draw_geometry();
    draw_rectangles();
    glPixelTransferf(GL_RED_SCALE, 0.5F);
    glReadPixels(0, 0, SCENE_WIDTH, SCENE_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, result->pixels);
    glPixelTransferf(GL_RED_SCALE, 1);

    glSelectBuffer(COUNT(result->words) - 1, result->words + 1);
    glRenderMode(GL_SELECT);
    glPushName(7);
    glRectf(0, 0, 2, 2);
    result->words[0] = (GLuint)glRenderMode(GL_RENDER);
    glPopClientAttrib();
    glPopAttrib();
}
