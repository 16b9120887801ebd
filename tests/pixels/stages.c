/* The optional stages: geometry shaders, tessellation, transform feedback and compute. */
#include "studio.h"

#define SHOW_SHADE GLSL(in vec4 shade; void main() { result = shade; })

static void geometry_shader(unsigned seed)
{
    static const char geometry[] = GLSL(
        layout(lines, invocations = 2) in;
        layout(triangle_strip, max_vertices = 16) out;
        in vec4 colour[];
        out vec4 shade;
        void main() {
            for (int i = 0; i < 6 + int(colour[0].a * 10); i++) {
                gl_Position = mix(gl_in[0].gl_Position, gl_in[1].gl_Position, i / 15.0);
                gl_Position.y += sin(i * 0.5 + gl_InvocationID * 3) * 0.2 + i % 2 * 0.1;
                gl_ViewportIndex = gl_PrimitiveIDIn % 2;
                shade = colour[gl_InvocationID] * (0.3 + i / 12.0);
                EmitVertex();
            }
        }
    );
    use_stages((Stages){.geometry = geometry, .fragment = SHOW_SHADE});
    glViewportIndexedf(1, 60, 40, 79, 61);
    draw_soup(GL_LINES, 30, 80, 0.8F);
}

static void layers(unsigned seed)
{
    begin_picture(GL_RGBA8);
    GLuint texture = bind_texture(GL_TEXTURE_2D_ARRAY);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_RGBA8, WIDTH, HEIGHT, 3);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    static const char geometry[] = GLSL(
        layout(triangles) in;
        layout(triangle_strip, max_vertices = 3) out;
        in vec4 colour[];
        out vec4 shade;
        void main() {
            for (int i = 0; i < 3; i++) {
                gl_Position = gl_in[i].gl_Position;
                gl_Layer = gl_PrimitiveIDIn % 3;
                shade = colour[i];
                EmitVertex();
            }
        }
    );
    use_stages((Stages){.geometry = geometry, .fragment = SHOW_SHADE});
    draw_soup(GL_TRIANGLES, 31, 180, 0.7F);
    end_picture();
    use_cover(GLSL(
        uniform sampler2DArray image;
        void main() { result = texture(image, vec3(uv, floor(uv.x * 3))); }
    ));
    cover();
}

static void tessellate(const char *evaluation)
{
    static const char control[] = GLSL(
        layout(vertices = 3) out;
        in vec4 colour[];
        out vec4 tint[];
        patch out float bulge;
        void main() {
            gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
            tint[gl_InvocationID] = colour[gl_InvocationID];
            barrier();
            bulge = tint[2].a - tint[0].a;
            gl_TessLevelOuter[gl_InvocationID] = 2 + 7 * colour[gl_InvocationID].r;
            gl_TessLevelOuter[3] = 3.3;
            gl_TessLevelInner[0] = 2 + 6 * colour[0].g;
            gl_TessLevelInner[1] = 2 + 6 * colour[1].g;
        }
    );
    use_stages((Stages){.control = control, .evaluation = evaluation, .fragment = SHOW_SHADE});
    glPolygonMode(GL_BACK, GL_LINE);
    draw_soup(GL_PATCHES, 32, 36, 0.8F);
}

#define EVALUATION(layout) \
    layout GLSL(in vec4 tint[]; patch in float bulge; out vec4 shade; void main() { \
        vec2 at = gl_TessCoord.xy; \
        vec4 corner = gl_in[0].gl_Position; \
        gl_Position = corner + at.x * (gl_in[1].gl_Position - corner) + \
                      at.y * (gl_in[2].gl_Position - corner); \
        gl_Position.xy += bulge * at * (1 - at); \
        shade = mix(tint[gl_PrimitiveID % 3], fract(at.xyxy * vec4(5, 7, 3, 1)), 0.6); \
    })

static void tessellated_triangles(unsigned seed)
{
    tessellate(EVALUATION("layout(triangles, fractional_odd_spacing) in;"));
}

static void tessellated_quads(unsigned seed)
{
    tessellate(EVALUATION("layout(quads, fractional_even_spacing, cw) in;"));
}

static void isolines(unsigned seed)
{
    tessellate(EVALUATION("layout(isolines, equal_spacing) in;"));
}

static void transform_feedback(unsigned seed)
{
    static float captured[1500][4];
    static const char vertex[] = GLSL(
        out vec4 place;
        void main() {
            float angle = gl_VertexID * 2.39996, radius = sqrt(gl_VertexID / 1500.0);
            place = vec4(radius * cos(angle), radius * sin(angle), fract(angle), 1);
        }
    );
    use_stages((Stages){.vertex = vertex, .captured = "place"});
    GLuint buffer = bind_buffer(GL_ARRAY_BUFFER, NULL, sizeof captured);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, COUNT(captured));
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof captured, captured);
    record(captured, sizeof captured);

    use_colours();
    for (GLuint i = 0; i < 2; i++) {
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, 0, NULL);
        glEnableVertexAttribArray(i);
    }
    glPointSize(2);
    glDrawTransformFeedback(GL_POINTS, 0);
}

static void compute_with_barriers(unsigned seed)
{
    GLuint texture = bind_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA16F, 96, 64);
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA16F);
    static const char compute[] = GLSL(
        layout(local_size_x = 12, local_size_y = 8) in;
        layout(rgba16f) writeonly uniform image2D image;
        shared vec4 cells[96];
        void main() {
            uint own = gl_LocalInvocationIndex;
            cells[own] =
                fract(vec4(gl_GlobalInvocationID.xy, gl_WorkGroupID.xy) * vec4(0.031, 0.047, 0.3, 0.2));
            for (uint reach = 1; reach < 20; reach *= 3) {
                barrier();
                vec4 other = cells[(own + reach) % 96];
                barrier();
                cells[own] = mix(cells[own], other, 0.3);
            }
            imageStore(image, ivec2(gl_GlobalInvocationID.xy), cells[own]);
        }
    );
    use_stages((Stages){.compute = compute});
    glDispatchCompute(8, 8, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    show_texture();
}

/* These operations commute, so their order does not show. */
static void atomics(unsigned seed)
{
    static const GLuint zeros[32 * 32][2];
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, bind_buffer(GL_SHADER_STORAGE_BUFFER, zeros, sizeof zeros));
    GLuint texture = bind_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32UI, 32, 32, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, zeros);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
#define BINS GLSL(layout(std430) buffer Bins { uvec2 bins[32][32]; }; layout(r32ui) uniform uimage2D image;)
    static const char fragment[] = BINS GLSL(
        in vec4 colour;
        void main() {
            ivec2 bin = ivec2(colour.rg * 31.9);
            atomicAdd(bins[bin.y][bin.x].x, 1u);
            atomicXor(bins[bin.y][bin.x].y, uint(gl_FragCoord.x));
            imageAtomicMax(image, bin, uint(colour.b * 255));
            result = colour;
        }
    );
    use_stages((Stages){.fragment = fragment});
    draw_soup(GL_TRIANGLES, 33, 180, 0.6F);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    use_cover(BINS GLSL(
        void main() {
            ivec2 bin = ivec2(uv * 32);
            result = vec4(bins[bin.y][bin.x], imageLoad(image, bin).xw) / vec4(90, 255, 255, 1);
        }
    ));
    cover();
}

static void conditional_rendering(unsigned seed)
{
    use_colours();
    glEnable(GL_DEPTH_TEST);
    for (unsigned i = 0; i < 40; i++) {
        GLuint query = 0, samples = 0;
        glGenQueries(1, &query);
        glBeginQuery(GL_SAMPLES_PASSED, query);
        draw_soup(GL_TRIANGLES, 100 + i, 3, 0.8F);
        glEndQuery(GL_SAMPLES_PASSED);
        glBeginConditionalRender(query, GL_QUERY_WAIT);
        draw_soup(GL_LINE_LOOP, 200 + i, 3, 0.8F);
        glEndConditionalRender();
        glGetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
        record(&samples, sizeof samples);
    }
}

const Scene stage_scenes[] = {
    SCENE(geometry_shader, GL_RGBA32F),
    SCENE(layers, GL_RGBA32F),
    SCENE(tessellated_triangles, GL_RGBA32F),
    SCENE(tessellated_quads, GL_RGBA32F),
    SCENE(isolines, GL_RGBA32F),
    SCENE(transform_feedback, GL_RGBA32F),
    SCENE(compute_with_barriers, GL_RGBA32F),
    SCENE(atomics, GL_RGBA32F),
    SCENE(conditional_rendering, GL_RGBA32F),
    {0},
};
