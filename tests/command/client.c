/* A program for the command's tests to run. It draws, makes one mistake, and prints GL_RENDERER. */
#include <stdio.h>

#include "kit/client.h"

int main(void)
{
    open_context(PROFILE_CORE);
    make_target(4, 4, 0);
    make_vertex_array();
    load_program(SHADERS, "screen.vert", "depth.frag", "");
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFinish();
    require_no_gl_error();
    glLineWidth(-1);
    puts((const char *)glGetString(GL_RENDERER));
    return 0;
}
