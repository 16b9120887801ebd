/* From vertices to fragments: fetching, clipping, rasterising, interpolating and multisampling. */
#include "studio.h"

#define SHOW_COLOUR GLSL(in vec4 colour; void main() { result = colour; })
#define SOUP_INPUTS GLSL(layout(location = 0) in vec4 position; layout(location = 1) in vec4 tint;)

static void triangles(unsigned seed)
{
    use_colours();
    glEnable(GL_DEPTH_TEST);
    draw_soup(GL_TRIANGLES, 1, 120, 0.7F);
}

/* Enough work that every thread takes some. */
static void tiny_triangles(unsigned seed)
{
    use_colours();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    draw_soup(GL_TRIANGLES, 2, 90000, 0.015F);
}

static void strips_and_fans(unsigned seed)
{
    static const GLenum modes[] = {GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN, GL_QUADS,
                                   GL_QUAD_STRIP,     GL_POLYGON,      GL_TRIANGLE_STRIP_ADJACENCY};
    static const char fragment[] =
        GLSL(
        in vec4 colour;
        void main() { result = gl_FrontFacing ? colour : colour * 0.4; }
    );
    use_stages((Stages){.fragment = fragment});
    for (unsigned i = 0; i < COUNT(modes); i++) {
        enter_cell(i, 3, 2);
        draw_soup(modes[i], i, 16, 0.8F);
    }
}

static void instances_and_indices(unsigned seed)
{
    static const uint16_t indices[] = {0, 1, 2, 3, UINT16_MAX, 4, 6, 5, 7};
    static const GLuint commands[2][5] = {{9, 40, 0, 0, 0}, {4, 30, 5, 3, 40}};
    static const char vertex[] = GLSL(
        layout(location = 1) in vec4 place;
        out vec4 colour;
        void main() {
            float angle = gl_VertexID * 0.9 + gl_InstanceID;
            gl_Position = vec4(place.xy * 2 - 1 + 0.2 * vec2(cos(angle), sin(angle)), 0, 1);
            colour = vec4(place.zw, gl_VertexID / 8.0, gl_DrawID);
        }
    );
    use_stages((Stages){.vertex = vertex, .fragment = SHOW_COLOUR});
    bind_buffer(GL_ARRAY_BUFFER, noise_bytes(3), 512);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, NULL);
    glVertexAttribDivisor(1, 1);
    glEnableVertexAttribArray(1);
    bind_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices);
    bind_buffer(GL_DRAW_INDIRECT_BUFFER, commands, sizeof commands);
    glEnable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    glMultiDrawElementsIndirect(GL_TRIANGLE_STRIP, GL_UNSIGNED_SHORT, NULL, 2, 0);
}

static void vertex_formats(unsigned seed)
{
    static const GLenum types[] = {GL_BYTE,
                                   GL_UNSIGNED_BYTE,
                                   GL_SHORT,
                                   GL_UNSIGNED_SHORT,
                                   GL_INT,
                                   GL_UNSIGNED_INT,
                                   GL_FIXED,
                                   GL_HALF_FLOAT,
                                   GL_FLOAT,
                                   GL_DOUBLE,
                                   GL_INT_2_10_10_10_REV,
                                   GL_UNSIGNED_INT_10F_11F_11F_REV};
    /* The mantissa keeps every bit, whatever the range of the type. */
    static const char vertex[] = GLSL(
        layout(location = 1) in vec4 value;
        out vec4 colour;
        void main() {
            ivec4 exponent;
            colour = abs(frexp(mix(value, vec4(0), isnan(value - value)), exponent)) * 2 - 1;
            gl_Position = vec4(gl_VertexID / 2 * 0.2 - 1, gl_VertexID % 2 * 2 - 1, 0, 1);
        }
    );
    use_stages((Stages){.vertex = vertex, .fragment = SHOW_COLOUR});
    bind_buffer(GL_ARRAY_BUFFER, noise_bytes(4), 1024);
    glEnableVertexAttribArray(1);
    for (unsigned i = 0; i < COUNT(types); i++) {
        enter_cell(i, 3, 4);
        glVertexAttribPointer(1, types[i] == GL_UNSIGNED_INT_10F_11F_11F_REV ? 3 : 4, types[i], GL_TRUE, 0,
                              NULL);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 22);
    }
}

/* Vertices behind the eye, and far outside any guard band. */
static void frustum_clipping(unsigned seed)
{
    static const char vertex[] = SOUP_INPUTS GLSL(
        out vec4 colour;
        void main() {
            colour = tint;
            gl_Position = position * vec4(1, 1, 2, 1);
            if (gl_VertexID % 9 == 0)
                gl_Position.w -= 1.4;
            if (gl_VertexID % 9 == 4)
                gl_Position.xy *= 9000;
        }
    );
    use_stages((Stages){.vertex = vertex, .fragment = SHOW_COLOUR});
    glEnable(GL_DEPTH_TEST);
    draw_soup(GL_TRIANGLES, 5, 90, 0.6F);
    draw_soup(GL_LINES, 6, 90, 0.6F);
}

static void clip_and_cull_distances(unsigned seed)
{
    static const char vertex[] = SOUP_INPUTS GLSL(
        out vec4 colour;
        out float gl_ClipDistance[2];
        out float gl_CullDistance[1];
        void main() {
            colour = tint;
            gl_Position = position;
            gl_ClipDistance[0] = position.x + position.y + 0.8;
            gl_ClipDistance[1] = tint.g - 0.3;
            gl_CullDistance[0] = tint.r - 0.5;
        }
    );
    use_stages((Stages){.vertex = vertex, .fragment = SHOW_COLOUR});
    glEnable(GL_CLIP_DISTANCE0);
    glEnable(GL_CLIP_DISTANCE1);
    draw_soup(GL_TRIANGLES, 7, 120, 0.7F);
}

static void depth_clamp_and_clip_control(unsigned seed)
{
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glDepthRange(0.8, 0.1);
    glEnable(GL_DEPTH_CLAMP);
    glViewportIndexedf(0, 3.3F, -2.7F, 130.4F, 99.9F);
    triangles(seed);
}

static void lines(unsigned seed)
{
    use_colours();
    draw_soup(GL_LINE_LOOP, 8, 60, 0.7F);
    glLineWidth(3.4F);
    draw_soup(GL_LINES, 9, 40, 0.5F);
}

static void smooth_primitives(unsigned seed)
{
    use_colours();
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_POLYGON_SMOOTH);
    glEnable(GL_LINE_SMOOTH);
    glEnable(GL_POINT_SMOOTH);
    glLineWidth(1.7F);
    glPointSize(8.5F);
    draw_soup(GL_TRIANGLES, 10, 30, 0.6F);
    draw_soup(GL_LINES, 11, 60, 0.7F);
    draw_soup(GL_POINTS, 12, 40, 0.7F);
}

static void point_sprites(unsigned seed)
{
    static const char vertex[] = SOUP_INPUTS GLSL(
        out vec4 colour;
        void main() {
            colour = tint;
            gl_Position = position;
            gl_PointSize = 1 + 18 * tint.a * tint.a;
        }
    );
    static const char fragment[] =
        GLSL(
        in vec4 colour;
        void main() { result = vec4(gl_PointCoord, colour.ba); }
    );
    use_stages((Stages){.vertex = vertex, .fragment = fragment});
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_POINT_SPRITE);
    draw_soup(GL_POINTS, 13, 200, 0.5F);
}

static void polygon_modes_and_offset(unsigned seed)
{
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 20);
    triangles(seed);
    use_stages((Stages) { .fragment = GLSL(in vec4 colour; void main() { result = 1 - colour * 0.3; }) });
    glPolygonMode(GL_FRONT, GL_LINE);
    glPolygonMode(GL_BACK, GL_POINT);
    glPointSize(4);
    draw_soup(GL_TRIANGLES, 1, 120, 0.7F);
}

static void interpolation(unsigned seed)
{
    static const char vertex[] = SOUP_INPUTS GLSL(
        flat out float level;
        noperspective out float linear;
        centroid out vec2 inside;
        void main() {
            gl_Position = position;
            level = tint.r;
            linear = tint.g;
            inside = tint.ba;
        }
    );
    static const char fragment[] = GLSL(
        flat in float level;
        noperspective in float linear;
        centroid in vec2 inside;
        void main() {
            result = vec4(level, fract(4 * linear), inside.x,
                          interpolateAtOffset(linear, vec2(0.3, -0.2)) + gl_FragCoord.w);
        }
    );
    use_stages((Stages){.vertex = vertex, .fragment = fragment});
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    draw_soup(GL_TRIANGLES, 14, 120, 0.7F);
}

static void multisampling(unsigned seed)
{
    triangles(seed);
    glDisable(GL_DEPTH_TEST);
    glPointSize(3.3F);
    draw_soup(GL_LINES, 15, 40, 0.7F);
    draw_soup(GL_POINTS, 16, 40, 0.7F);
}

static void sample_shading(unsigned seed)
{
    static const char fragment[] = GLSL(
        in vec4 colour;
        void main() {
            result = vec4(step(0.5, fract(9 * interpolateAtSample(colour, gl_SampleID).rg)),
                          colour.b * gl_SamplePosition.x, bitCount(gl_SampleMaskIn[0]));
            gl_SampleMask[0] = int(colour.a * 16) | 3;
        }
    );
    use_stages((Stages){.fragment = fragment});
    draw_soup(GL_TRIANGLES, 17, 60, 0.8F);
}

static void alpha_to_coverage(unsigned seed)
{
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glEnable(GL_SAMPLE_COVERAGE);
    glSampleCoverage(0.9F, GL_FALSE);
    triangles(seed);
}

const Scene geometry_scenes[] = {
    SCENE(triangles),
    SCENE(tiny_triangles, .scale = MAX_SCALE),
    SCENE(strips_and_fans),
    SCENE(instances_and_indices),
    SCENE(vertex_formats, GL_RGBA32F),
    SCENE(frustum_clipping, GL_RGBA32F),
    SCENE(clip_and_cull_distances, GL_RGBA32F),
    SCENE(depth_clamp_and_clip_control),
    SCENE(lines, GL_RGBA32F),
    SCENE(smooth_primitives, GL_RGBA32F),
    SCENE(point_sprites, GL_RGBA32F),
    SCENE(polygon_modes_and_offset),
    SCENE(interpolation, GL_RGBA32F, 4),
    {"multisampling_4", multisampling, GL_RGBA8, 4},
    {"multisampling_8", multisampling, GL_RGBA16F, 8},
    SCENE(sample_shading, GL_RGBA8, 4),
    SCENE(alpha_to_coverage, GL_RGBA8, 8),
    {0},
};
