/* Old OpenGL: fixed-function lighting and texturing, fed by display lists or a call for each vertex. */
#include "scene.h"

enum { LIST_COLUMNS = 30, LIST_ROWS = 20, SHAPES = 3, SLICES = 20, STACKS = 12, TEXTURE_SIZE = 128 };
enum { SHEET_COLUMNS = 250, SHEET_ROWS = 200 };

static GLuint first_list;
static Vector colours[LIST_ROWS][LIST_COLUMNS];

static void set_up_lights(Target target)
{
    static const GLfloat lights[][2][4] = {
        {{-0.48F, 0.64F, 0.6F, 0}, {0.85F, 0.8F, 0.7F, 1}},
        {{6, -1, -3, 1}, {0.3F, 0.35F, 0.5F, 1}},
    };
    for (GLenum i = 0; i < COUNT(lights); i++) {
        glEnable(GL_LIGHT0 + i);
        glLightfv(GL_LIGHT0 + i, GL_POSITION, lights[i][0]);
        glLightfv(GL_LIGHT0 + i, GL_DIFFUSE, lights[i][1]);
        glLightfv(GL_LIGHT0 + i, GL_SPECULAR, lights[i][1]);
    }
    glMaterialfv(GL_FRONT, GL_SPECULAR, (const GLfloat[]){0.5F, 0.5F, 0.5F, 1});
    glMaterialf(GL_FRONT, GL_SHININESS, 40);
    glEnable(GL_LIGHTING);
    glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_NORMALIZE);
    enable_solids();

    double half_height = 0.41, half_width = half_height * target.width / target.height;
    glMatrixMode(GL_PROJECTION);
    glFrustum(-half_width, half_width, -half_height, half_height, 1, 60);
    glMatrixMode(GL_MODELVIEW);
}

static void compile_shape(GLuint list, Shape *shape)
{
    Geometry geometry = geometry_of_shape(shape, SLICES, STACKS);
    glNewList(list, GL_COMPILE);
    for (int stack = 0; stack < STACKS; stack++) {
        glBegin(GL_QUAD_STRIP);
        for (int i = 0; i < 2 * (SLICES + 1); i++) {
            const Vertex *vertex = &geometry.vertices[(stack + 1 - i % 2) * (SLICES + 1) + i / 2];
            glTexCoord2f(4 * vertex->u, 2 * vertex->v);
            glNormal3fv(&vertex->normal.x);
            glVertex3fv(&vertex->position.x);
        }
        glEnd();
    }
    glEndList();
    free(geometry.vertices);
    free(geometry.indices);
}

static void set_up_lists(Target target)
{
    set_up_lights(target);
    make_chequer_texture(TEXTURE_SIZE);
    glEnable(GL_TEXTURE_2D);
    Shape *const shapes[SHAPES] = {shape_sphere, shape_torus, shape_rounded_box};
    first_list = glGenLists(SHAPES);
    for (GLuint i = 0; i < SHAPES; i++)
        compile_shape(first_list + i, shapes[i]);
    for (int row = 0; row < LIST_ROWS; row++)
        for (int column = 0; column < LIST_COLUMNS; column++)
            colours[row][column] = random_colour();
}

static void draw_lists(Target target, float time)
{
    (void)target;
    clear_frame();
    glLoadIdentity();
    glTranslatef(0, 0, -10);
    for (int row = 0; row < LIST_ROWS; row++) {
        for (int column = 0; column < LIST_COLUMNS; column++) {
            float x = 0.48F * ((float)column - 14.5F), y = 0.41F * ((float)row - 9.5F),
                  phase = time + x + 2 * y;
            glPushMatrix();
            glTranslatef(x, y, 0.5F * sinf(phase));
            glRotatef(60 * phase, 0.6F, 0.8F, 0);
            glScalef(0.28F, 0.28F, 0.28F);
            glColor3fv(&colours[row][column].x);
            glCallList(first_list + (GLuint)(row + column) % SHAPES);
            glPopMatrix();
        }
    }
}

/* A height field that is the product of a wave along each axis. */
typedef struct Wave {
    float position, height, slope;
} Wave;

static void make_waves(Wave *waves, int cells, float length, float phase)
{
    for (int i = 0; i <= cells; i++) {
        float position = length * ((float)i / (float)cells - 0.5F);
        waves[i] =
            (Wave){position, 0.7F * sinf(1.5F * position + phase), 1.05F * cosf(1.5F * position + phase)};
    }
}

static void sheet_vertex(Wave x, Wave y)
{
    float height = x.height * y.height;
    glColor3f(0.5F + height, 0.55F, 0.5F - height);
    glNormal3f(-x.slope * y.height, -y.slope * x.height, 1);
    glVertex3f(x.position, y.position, height);
}

static void draw_immediate(Target target, float time)
{
    (void)target;
    Wave across[SHEET_COLUMNS + 1], along[SHEET_ROWS + 1];
    make_waves(across, SHEET_COLUMNS, 15, time);
    make_waves(along, SHEET_ROWS, 10, 2 * time);
    clear_frame();
    glLoadIdentity();
    glTranslatef(0, 0.6F, -11);
    glRotatef(-30, 1, 0, 0);
    for (int row = 0; row < SHEET_ROWS; row++) {
        glBegin(GL_QUADS);
        for (int column = 0; column < SHEET_COLUMNS; column++) {
            sheet_vertex(across[column], along[row]);
            sheet_vertex(across[column + 1], along[row]);
            sheet_vertex(across[column + 1], along[row + 1]);
            sheet_vertex(across[column], along[row + 1]);
        }
        glEnd();
    }
}

const Scene scene_lists = {
    "lists",    "600 lit, textured display lists",
    1280,       720,
    NULL,       set_up_lists,
    draw_lists, PROFILE_COMPATIBILITY,
};
const Scene scene_immediate = {
    "immediate",           "200,000 immediate-mode vertices", 1280, 720, NULL, set_up_lights, draw_immediate,
    PROFILE_COMPATIBILITY,
};
