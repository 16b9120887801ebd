/* Takes a linked program on to machine code, and runs it. The contexts last from one input to the next. */
#include "target.h"

enum { UNITS = 8, ATTRIBUTES = 16, SIDE = 4, LAYERS = 6, BUFFER_FLOATS = 1024, NAME_SIZE = 64 };

typedef struct Bench {
    Session session;
    GLuint buffer, feedback_buffer;
    GLuint vertex_program, pipeline; /* for a program that has no vertex shader */
} Bench;

static Bench benches[PROFILE_COUNT], *bench;

static void fill_buffer(void)
{
    static const GLfloat corners[] = {-1, -1, 0, 1, 1, -1, 0.5F, 1, -1, 1, 0, 1, 2, 3, 1, 0.5F};
    static GLfloat floats[BUFFER_FLOATS];
    for (size_t i = 0; i < BUFFER_FLOATS; i++)
        floats[i] = corners[i % COUNT(corners)];
    GL(BufferData)(GL_ARRAY_BUFFER, sizeof floats, floats, GL_DYNAMIC_COPY);
}

static void bind_buffers(void)
{
    GLuint array;
    GL(GenVertexArrays)(1, &array);
    GL(BindVertexArray)(array);
    GL(GenBuffers)(1, &bench->feedback_buffer);
    GL(BindBuffer)(GL_ARRAY_BUFFER, bench->feedback_buffer);
    fill_buffer();
    GL(BindBufferBase)(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bench->feedback_buffer);
    GL(GenBuffers)(1, &bench->buffer);
    GL(BindBuffer)(GL_ARRAY_BUFFER, bench->buffer);
    fill_buffer();
    for (GLuint i = 0; i < ATTRIBUTES; i++) {
        GL(VertexAttribPointer)(i, 4, GL_FLOAT, GL_FALSE, 0, NULL);
        GL(EnableVertexAttribArray)(i);
    }
    for (GLuint i = 0; i < UNITS; i++) {
        GL(BindBufferBase)(GL_UNIFORM_BUFFER, i, bench->buffer);
        GL(BindBufferBase)(GL_SHADER_STORAGE_BUFFER, i, bench->buffer);
        GL(BindBufferBase)(GL_ATOMIC_COUNTER_BUFFER, i, bench->buffer);
    }
}

/* ES refuses the targets that it lacks, which does no harm. */
static void give_storage(GLenum target)
{
    if (target == GL_TEXTURE_BUFFER)
        GL(TexBuffer)(target, GL_RGBA8, bench->buffer);
    else if (target == GL_TEXTURE_2D_MULTISAMPLE)
        GL(TexStorage2DMultisample)(target, 4, GL_RGBA8, SIDE, SIDE, GL_TRUE);
    else if (target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY)
        GL(TexStorage3DMultisample)(target, 4, GL_RGBA8, SIDE, SIDE, LAYERS, GL_TRUE);
    else if (target == GL_TEXTURE_1D)
        GL(TexStorage1D)(target, 2, GL_RGBA16F, SIDE);
    else if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY || target == GL_TEXTURE_CUBE_MAP_ARRAY)
        GL(TexStorage3D)(target, 2, GL_RGBA8, SIDE, SIDE, LAYERS);
    else
        GL(TexStorage2D)(target, target == GL_TEXTURE_RECTANGLE ? 1 : 2, GL_RGBA8, SIDE, SIDE);
}

static void bind_textures(void)
{
    static const GLenum targets[UNITS + 3] = {
        GL_TEXTURE_2D,
        GL_TEXTURE_3D,
        GL_TEXTURE_2D_ARRAY,
        GL_TEXTURE_CUBE_MAP,
        GL_TEXTURE_BUFFER,
        GL_TEXTURE_2D_MULTISAMPLE,
        GL_TEXTURE_1D,
        GL_TEXTURE_CUBE_MAP_ARRAY,
        GL_TEXTURE_1D_ARRAY,
        GL_TEXTURE_RECTANGLE,
        GL_TEXTURE_2D_MULTISAMPLE_ARRAY,
    };
    for (GLuint i = 0; i < COUNT(targets); i++) {
        GLuint texture;
        GL(GenTextures)(1, &texture);
        for (GLenum unit = 0; unit < UNITS; unit++) {
            GL(ActiveTexture)(GL_TEXTURE0 + unit);
            GL(BindTexture)(targets[i], texture);
        }
        give_storage(targets[i]);
        if (i < UNITS)
            GL(BindImageTexture)(i, texture, 0, GL_TRUE, 0, GL_READ_WRITE, i % 2 ? GL_RGBA8 : GL_R32UI);
    }
}

static void make_pipeline(Profile profile)
{
    const char *strings[] = {profile == PROFILE_ES ? "#version 310 es\n" : "#version 330\n",
                             "in vec4 position; void main() { gl_Position = position; }"};
    bench->vertex_program = GL(CreateShaderProgramv)(GL_VERTEX_SHADER, COUNT(strings), strings);
    GL(GenProgramPipelines)(1, &bench->pipeline);
}

void programs_enter(Profile profile)
{
    bench = &benches[profile];
    Session *session = &bench->session;
    if (session->ctx) {
        context_make_current(session->ctx, &session->drawable, &session->drawable);
        return;
    }
    session_open(session, profile);
    bind_buffers();
    bind_textures();
    make_pipeline(profile);
}

/* Each resource can be found by the name that it reports, unless that was cut short. */
static void list_resources(GLuint program, GLenum interface)
{
    GLint count = 0;
    GL(GetProgramInterfaceiv)(program, interface, GL_ACTIVE_RESOURCES, &count);
    for (GLuint i = 0; i < (GLuint)MIN(count, UNITS); i++) {
        char name[NAME_SIZE];
        GLsizei length = 0;
        GL(GetProgramResourceName)(program, interface, i, sizeof name, &length, name);
        if (length > 0 && length < NAME_SIZE - 1)
            EXPECT(GL(GetProgramResourceIndex)(program, interface, name) < (GLuint)count);
    }
}

/* Samplers of different types may not share a unit. Uniforms of other types refuse the value or take it. */
static void spread_samplers(GLuint program)
{
    GLint count = 0, location;
    GL(GetProgramInterfaceiv)(program, GL_UNIFORM, GL_ACTIVE_RESOURCES, &count);
    for (GLint i = 0; i < MIN(count, 4 * UNITS); i++) {
        GL(GetProgramResourceiv)
        (program, GL_UNIFORM, (GLuint)i, 1, &(GLenum){GL_LOCATION}, 1, NULL, &location);
        GL(ProgramUniform1i)(program, location, i);
    }
}

static bool succeeded(void)
{
    bool is_clean = true;
    while (GL(GetError)())
        is_clean = false;
    return is_clean;
}

static bool draw(void)
{
    static const GLenum modes[] = {GL_TRIANGLES, GL_PATCHES,         GL_POINTS,
                                   GL_LINES,     GL_LINES_ADJACENCY, GL_TRIANGLES_ADJACENCY};
    for (size_t i = 0; i < COUNT(modes); i++) {
        succeeded();
        GL(DrawArrays)(modes[i], 0, 6);
        GL(Finish)();
        if (succeeded())
            return true;
    }
    return false;
}

static bool draw_with_feedback(void)
{
    bool has_drawn = false;
    GL(BeginTransformFeedback)(GL_TRIANGLES);
    if (succeeded()) {
        has_drawn = draw();
        GL(EndTransformFeedback)();
    }
    return has_drawn || draw();
}

bool programs_run(GLuint program)
{
    static const GLenum interfaces[] = {GL_UNIFORM,        GL_UNIFORM_BLOCK,   GL_PROGRAM_INPUT,
                                        GL_PROGRAM_OUTPUT, GL_BUFFER_VARIABLE, GL_SHADER_STORAGE_BLOCK};
    GLint is_linked = GL_FALSE, is_separable = GL_FALSE;
    GL(GetProgramiv)(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked)
        return false;
    for (size_t i = 0; i < COUNT(interfaces); i++)
        list_resources(program, interfaces[i]);
    spread_samplers(program);

    GL(UseProgram)(program);
    succeeded();
    GL(DispatchCompute)(2, 1, 1);
    if (succeeded())
        return true;
    bool has_drawn = draw_with_feedback();
    GL(GetProgramiv)(program, GL_PROGRAM_SEPARABLE, &is_separable);
    if (is_separable) {
        GL(UseProgram)(0);
        GL(BindProgramPipeline)(bench->pipeline);
        GL(UseProgramStages)(bench->pipeline, GL_ALL_SHADER_BITS, program);
        GL(UseProgramStages)(bench->pipeline, GL_VERTEX_SHADER_BIT, bench->vertex_program);
        has_drawn |= draw();
        GL(UseProgramStages)(bench->pipeline, GL_ALL_SHADER_BITS, 0);
    }
    return has_drawn;
}

void programs_leave(GLuint program)
{
    GL(UseProgram)(0);
    GL(DeleteProgram)(program);
    fill_buffer();
    succeeded();
}
