/* Prints the renderer, and then the processor's milliseconds and the KiB of peak memory that a program takes
 * from its source to its first pixels. compiling.py writes the shaders. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "kit/client.h"

static void draw_with(const char *folder, const char *fragment)
{
    uint8_t pixel[4];
    load_program(folder, "screen.vert", fragment, "");
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    require_no_gl_error();
}

int main(int argc, char **argv)
{
    if (argc != 2)
        errx(EXIT_FAILURE, "give a folder with screen.vert, short.frag and long.frag");
    open_context(PROFILE_CORE);
    use_target(make_texture_target(1, 1, GL_RGBA8));
    make_vertex_array();
    make_mipmapped_texture(GL_RGBA8, 2, (const uint8_t[16]){1, 2, 3, 4});
    draw_with(argv[1], "short.frag");

    long kib = peak_resident_kib();
    clock_t start = clock();
    draw_with(argv[1], "long.frag");
    double taken = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("%s\n%.3f %ld\n", glGetString(GL_RENDERER), taken, peak_resident_kib() - kib);
    return EXIT_SUCCESS;
}
