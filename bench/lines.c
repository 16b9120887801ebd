/* A flow as a scientist views it: streamlines through a cloud of particles, coloured by position. */
#include "scene.h"

enum { STREAMLINES = 2500, SEGMENTS = 200, LINES = STREAMLINES * SEGMENTS, POINTS = 500000 };
enum { LINE_VERTICES = STREAMLINES * (SEGMENTS + 1) };

typedef struct FlowVertex {
    Vector position, colour;
} FlowVertex;

static GLuint program;

/* The Arnold-Beltrami-Childress flow. */
static Vector velocity(Vector point)
{
    return vector(sinf(point.z) + 0.6F * cosf(point.y), 0.8F * sinf(point.x) + cosf(point.z),
                  0.6F * sinf(point.y) + 0.8F * cosf(point.x));
}

static FlowVertex flow_vertex(Vector position)
{
    return (FlowVertex){position, add(vector(0.5F, 0.5F, 0.55F), scale(velocity(position), 0.25F))};
}

static Vector seed_point(void)
{
    Vector point = random_point();
    return vector(7 * point.x, 3.8F * point.y, 2.5F * point.z);
}

static void set_up(Target target)
{
    (void)target;
    FlowVertex *vertices = allocate(LINE_VERTICES + POINTS, sizeof *vertices);
    uint32_t(*ends)[2] = allocate(LINES, sizeof *ends);
    for (uint32_t i = 0, line = 0; i < LINE_VERTICES + POINTS; i++) {
        if (i >= LINE_VERTICES || i % (SEGMENTS + 1) == 0) {
            vertices[i] = flow_vertex(seed_point());
            continue;
        }
        Vector last = vertices[i - 1].position;
        vertices[i] = flow_vertex(add(last, scale(velocity(last), 0.035F)));
        ends[line][0] = i - 1;
        ends[line++][1] = i;
    }
    make_vertex_array();
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, ends, LINES * sizeof *ends);
    make_buffer(GL_ARRAY_BUFFER, vertices, (LINE_VERTICES + POINTS) * sizeof *vertices);
    set_attribute(0, 3, sizeof(FlowVertex), offsetof(FlowVertex, position));
    set_attribute(1, 3, sizeof(FlowVertex), offsetof(FlowVertex, colour));
    free(vertices);
    free(ends);

    program = load_program(SHADERS, "flow.vert", "flow.frag", "");
    glEnable(GL_DEPTH_TEST);
    glPointSize(2);
}

static void draw(Target target, float time)
{
    clear_frame();
    set_camera(program, target, orbit(0.3F * sinf(time), 12, 1), vector(0, 0, 0));
    glDrawElements(GL_LINES, 2 * LINES, GL_UNSIGNED_INT, NULL);
    glDrawArrays(GL_POINTS, LINE_VERTICES, POINTS);
}

const Scene scene_lines = {"lines", "half a million lines, and as many points", 1920, 1080, NULL, set_up,
                           draw};
