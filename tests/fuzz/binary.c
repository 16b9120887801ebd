/* Program binaries. After the profile's line, an input is the body of one, and gets a header that is right.
 */
#include <stdlib.h>

#include "base/map.h"
#include "target.h"

typedef struct Binary {
    uint64_t build, hash;
    uint8_t body[];
} Binary;

static Binary *save(GLuint program, GLsizei *size, GLenum *format)
{
    GL(GetProgramiv)(program, GL_PROGRAM_BINARY_LENGTH, size);
    Binary *binary = malloc((size_t)*size);
    EXPECT(binary && (size_t)*size > sizeof *binary);
    GL(GetProgramBinary)(program, *size, NULL, format, binary);
    return binary;
}

/* A real binary shows the format and the identity of this build. */
static uint64_t find_build(GLenum *format)
{
    programs_enter(PROFILE_CORE);
    GLuint program =
        GL(CreateShaderProgramv)(GL_VERTEX_SHADER, 1, &(const char *){"#version 330\nvoid main() {}"});
    Binary *binary = save(program, &(GLsizei){0}, format);
    uint64_t build = binary->build;
    free(binary);
    programs_leave(program);
    return build;
}

static bool load(GLuint program, GLenum format, Binary *binary, GLsizei size)
{
    GLint is_linked = GL_FALSE;
    GL(ProgramBinary)(program, format, binary, size);
    GL(GetProgramiv)(program, GL_LINK_STATUS, &is_linked);
    free(binary);
    return is_linked;
}

bool fuzz_run(const uint8_t *data, size_t size)
{
    static uint64_t build;
    static GLenum format;
    if (!format)
        build = find_build(&format);

    programs_enter(session_take_profile(&data, &size));
    GLsizei length = (GLsizei)(sizeof(Binary) + size);
    Binary *binary = malloc((size_t)length);
    EXPECT(binary);
    *binary = (Binary){build, hash_bytes(data, size)};
    memcpy(binary->body, data, size);

    GLuint program = GL(CreateProgram)();
    if (load(program, format, binary, length)) {
        binary = save(program, &length, &format);
        EXPECT(load(program, format, binary, length));
    }
    bool has_run = programs_run(program);
    programs_leave(program);
    return has_run;
}
