/* A tessellated and instanced mesh, textured by a compute shader, multisampled and recorded. */
#include "scenes.h"

/* clang-format off */
static const char painter[] = GLSL(450,
    layout(local_size_x = 8, local_size_y = 8) in;
    layout(rgba8, binding = 0) writeonly uniform image2D picture;
    void main() { imageStore(picture, ivec2(gl_LocalInvocationID.xy), vec4(gl_LocalInvocationID.xyy / 7.0, 1)); });
static const char vertex[] = GLSL(450,
    in vec2 corner;
    layout(std140, binding = 0) uniform Placing { vec2 step; };
    out vec2 place;
    void main() { place = corner + step * gl_InstanceID; });
static const char evaluation[] = GLSL(450,
    layout(triangles) in;
    in vec2 place[];
    out vec2 point;
    void main() { point = mat3x2(place[0], place[1], place[2]) * gl_TessCoord; });
static const char geometry[] = GLSL(450,
    layout(triangles) in;
    layout(triangle_strip, max_vertices = 3) out;
    in vec2 point[];
    out vec2 uv;
    void main() { for (int i = 0; i < 3; i++) { uv = point[i]; gl_Position = vec4(uv, 0, 1); EmitVertex(); } });
static const char fragment[] = "#version 450\n#define TINT(c) (c * tint)\n"
    "in vec2 uv; out vec4 colour;\n"
    "layout(binding = 0) uniform sampler2D picture; uniform float tint = 0.5;\n"
    "void main() { colour = TINT(texture(picture, uv)); }";
/* clang-format on */

static void attach(GLuint program, GLenum type, const char *source)
{
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* The program has been through a binary. */
static GLuint make_program(void)
{
    static char binary[1 << 16];
    GLuint program = glCreateProgram(), loaded = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex);
    attach(program, GL_TESS_EVALUATION_SHADER, evaluation);
    attach(program, GL_GEOMETRY_SHADER, geometry);
    attach(program, GL_FRAGMENT_SHADER, fragment);
    glBindAttribLocation(program, 2, "corner");
    glTransformFeedbackVaryings(program, 1, (const char *[]){"uv"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    GLsizei size = 0;
    GLenum format = 0;
    glGetProgramBinary(program, sizeof binary, &size, &format, binary);
    glProgramBinary(loaded, format, binary, size);
    glDeleteProgram(program);
    return loaded;
}

static void paint_texture(void)
{
    GLuint texture = 0, sampler = 0, pipeline = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 4, GL_RGBA8, 8, 8);
    glObjectLabel(GL_TEXTURE, texture, -1, "picture");
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    glCreateProgramPipelines(1, &pipeline);
    glUseProgramStages(pipeline, GL_COMPUTE_SHADER_BIT,
                       glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, (const char *[]){painter}));
    glUseProgram(0);
    glBindProgramPipeline(pipeline);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glTextureSubImage2D(texture, 0, 2, 2, 1, 1, GL_RGB, GL_FLOAT, (const float[]){1, 0, 1});
    glGenerateTextureMipmap(texture);
    glCreateSamplers(1, &sampler);
    glBindSampler(0, sampler);
    glBindTextureUnit(0, texture);
}

static GLuint bind_buffer(GLenum target, const void *data, GLsizeiptr size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, size, data, GL_DYNAMIC_DRAW);
    return buffer;
}

static void bind_mesh(void)
{
    static const float corners[] = {-2, -1, 0, -1, -1, 1}, step[4] = {0.6F};
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    bind_buffer(GL_ARRAY_BUFFER, corners, sizeof corners);
    glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(2);
    bind_buffer(GL_ELEMENT_ARRAY_BUFFER, (const uint8_t[]){0, 1, 2}, 3);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, bind_buffer(GL_UNIFORM_BUFFER, step, sizeof step));
}

static void bind_target(void)
{
    GLuint framebuffer = 0, images[2] = {0};
    glCreateFramebuffers(1, &framebuffer);
    glCreateRenderbuffers(2, images);
    for (int i = 0; i < 2; i++) {
        glNamedRenderbufferStorageMultisample(images[i], 4, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, SCENE_WIDTH,
                                              SCENE_HEIGHT);
        glNamedFramebufferRenderbuffer(framebuffer, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                       GL_RENDERBUFFER, images[i]);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClearColor(0.1F, 0.2F, 0.3F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_mesh(SceneResult *result)
{
    GLuint query = 0, feedback = 0, recorded = bind_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, NULL, 256);
    glGenTransformFeedbacks(1, &feedback);
    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, feedback);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, recorded);
    glGenQueries(1, &query);
    glEnable(GL_DEPTH_TEST);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    glBeginTransformFeedback(GL_TRIANGLES);
    glDrawElementsInstanced(GL_PATCHES, 3, GL_UNSIGNED_BYTE, NULL, 2);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof(float), &(const float){1.7F});
    glDrawArraysInstanced(GL_PATCHES, 0, 3, 2);
    glEndTransformFeedback();
    glEndQuery(GL_SAMPLES_PASSED);
    glDeleteSync(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));

    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &result->words[0]);
    const void *words = glMapNamedBuffer(recorded, GL_READ_ONLY);
    if (words)
        memcpy(&result->words[1], words, 24 * sizeof(GLuint));
    glUnmapNamedBuffer(recorded);
}

void scene_core(SceneResult *result)
{
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 1, -1, "scene");
    paint_texture();
    glUseProgram(make_program());
    bind_mesh();
    bind_target();
    draw_mesh(result);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, SCENE_WIDTH, SCENE_HEIGHT, 0, 0, SCENE_WIDTH, SCENE_HEIGHT, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glReadPixels(0, 0, SCENE_WIDTH, SCENE_HEIGHT, GL_BGRA, GL_UNSIGNED_BYTE, result->pixels);
    glPopDebugGroup();
}
