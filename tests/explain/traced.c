/* A program for options.py to profile. Its argument says how it ends: exit, _exit, kill, fork or endless. */
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../api/harness.h"

static GLuint cheap, costly, compute;

static void set_up(void)
{
    harness_set_up(NULL);
    glObjectLabel(GL_FRAMEBUFFER, make_framebuffer(256, 256, GL_RGBA8, GL_NONE), -1, "canvas");
    cheap = build_program(NULL, GLSL(330, out vec4 colour; void main() { colour = vec4(1); }));
    costly = build_program(NULL, GLSL(330, in vec2 uv; uniform sampler2D map; out vec4 colour; void main() {
                               colour = texture(map, uv);
                               for (int i = 0; i < 100; i++)
                                   colour = sin(colour + uv.xyxy);
                           }));
    glObjectLabel(GL_PROGRAM, costly, -1, "a\"b\\c\n\x1b[0m \xc3\xa9 \xff\xed\xa0\x80 \xe2\x80\xae\xc3");
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glObjectLabel(GL_TEXTURE, texture, -1, "\",\"args\":{\"draws\":9");
    compute = glCreateProgram();
    glAttachShader(compute,
                   compile_shader(GL_COMPUTE_SHADER, GLSL(430, layout(local_size_x = 1) in; void main(){})));
    link_program(compute);
}

static void draw_frame(void)
{
    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(cheap);
    for (int i = 0; i < 10; i++)
        draw_full_screen();
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "scene");
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "\"sky\"");
    glUseProgram(costly);
    draw_full_screen();
    glPopDebugGroup();
    glPopDebugGroup();
    glUseProgram(compute);
    glDispatchCompute(4, 1, 1);
    uint32_t pixel;
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
}

int main(int argc, char **argv)
{
    const char *ending = argv[argc - 1];
    set_up();
    draw_frame();
    if (chdir("/proc") != 0)
        return 1;
    pid_t child = strcmp(ending, "fork") == 0 ? fork() : -1;
    draw_frame();
    draw_frame();
    if (child > 0)
        waitpid(child, NULL, 0);
    if (strcmp(ending, "_exit") == 0 || child == 0)
        _exit(3);
    if (strcmp(ending, "kill") == 0)
        raise(SIGKILL);
    if (strcmp(ending, "endless") == 0 && puts("drawing") >= 0 && fflush(stdout) == 0)
        for (;;)
            draw_frame();
    return 0;
}
