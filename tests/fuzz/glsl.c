/* GLSL through to machine code.
 *
 * After the profile's line, a line such as "[vertex]" begins each shader. "[separable]" makes the program so,
 * and
 * "[feedback]" lists the varyings to record, one on each line.
 */
#include <stdlib.h>

#include "target.h"

enum { MOST_VARYINGS = 8 };

typedef struct Section {
    const char *heading;
    GLenum kind;
} Section;

static const Section sections[] = {
    {"[vertex]\n", GL_VERTEX_SHADER},
    {"[control]\n", GL_TESS_CONTROL_SHADER},
    {"[evaluation]\n", GL_TESS_EVALUATION_SHADER},
    {"[geometry]\n", GL_GEOMETRY_SHADER},
    {"[fragment]\n", GL_FRAGMENT_SHADER},
    {"[compute]\n", GL_COMPUTE_SHADER},
    {"[separable]\n", GL_PROGRAM_SEPARABLE},
    {"[feedback]\n", GL_TRANSFORM_FEEDBACK},
};

/* Moves `at` to the next heading, or gives NULL and moves it to the end. */
static const Section *find_section(const char **at, const char *end)
{
    for (; *at < end; ++*at)
        for (const Section *section = sections; **at == '[' && section < sections + COUNT(sections);
             section++)
            if (strncmp(*at, section->heading, MIN(strlen(section->heading), (size_t)(end - *at))) == 0 &&
                strlen(section->heading) <= (size_t)(end - *at))
                return section;
    return NULL;
}

static void record_varyings(GLuint program, const char *text, size_t length)
{
    char *lines = strndup(text, length), *rest = lines;
    const char *names[MOST_VARYINGS];
    GLsizei count = 0;
    while (count < MOST_VARYINGS && rest && *rest)
        names[count++] = strsep(&rest, "\n");
    GL(TransformFeedbackVaryings)(program, count, names, GL_INTERLEAVED_ATTRIBS);
    free(lines);
}

/* The source comes in two strings, so that any token may be cut. */
static void add_shader(GLuint program, GLenum kind, const char *text, GLint length)
{
    GLuint shader = GL(CreateShader)(kind);
    GL(ShaderSource)
    (shader, 2, (const char *[]){text, text + length / 2}, (GLint[]){length / 2, length - length / 2});
    GL(CompileShader)(shader);
    GL(AttachShader)(program, shader);
    GL(DeleteShader)(shader);
}

bool fuzz_run(const uint8_t *data, size_t size)
{
    programs_enter(session_take_profile(&data, &size));
    GLuint program = GL(CreateProgram)();
    const char *at = (const char *)data, *end = at + size;
    for (const Section *section = find_section(&at, end), *next; section; section = next) {
        const char *text = at += strlen(section->heading);
        next = find_section(&at, end);
        if (section->kind == GL_PROGRAM_SEPARABLE)
            GL(ProgramParameteri)(program, GL_PROGRAM_SEPARABLE, GL_TRUE);
        else if (section->kind == GL_TRANSFORM_FEEDBACK)
            record_varyings(program, text, (size_t)(at - text));
        else
            add_shader(program, section->kind, text, (GLint)(at - text));
    }
    GL(LinkProgram)(program);
    bool has_run = programs_run(program);
    programs_leave(program);
    return has_run;
}
