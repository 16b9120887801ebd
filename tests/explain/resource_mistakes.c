/* Mistakes in textures and vertex arrays. */
#include "gallery.h"

static const float ones[64] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

#define SAMPLES(type, coordinates) \
    GLSL(330, uniform type picture; out vec4 colour; void main() { colour = vec4(texture(picture, coordinates)); })

static void make_texture(GLenum target)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
}

static void make_white_texture(void)
{
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_FLOAT, ones);
}

static void no_mipmaps(bool is_mended)
{
    set_scene(NULL, SAMPLES(sampler2D, vec2(0.5)));
    make_white_texture();
    if (is_mended)
        glGenerateMipmap(GL_TEXTURE_2D);
    draw_triangle();
}

static void no_mipmaps_for_fixed_function(bool is_mended)
{
    make_white_texture();
    if (is_mended)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glEnable(GL_TEXTURE_2D);
    glRectf(-1, -1, 1, 1);
}

static void integers_filtered(bool is_mended)
{
    set_scene(NULL, SAMPLES(usampler2D, vec2(0.5)));
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8UI, 1, 1, 0, GL_RED_INTEGER, GL_UNSIGNED_BYTE, ones);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_mended ? GL_NEAREST : GL_LINEAR);
    draw_triangle();
}

static void cube_lacks_a_face(bool is_mended)
{
    set_scene(NULL, SAMPLES(samplerCube, vec3(1)));
    make_texture(GL_TEXTURE_CUBE_MAP);
    for (GLenum face = 0; face < (is_mended ? 6 : 5); face++)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_FLOAT, ones);
    draw_triangle();
}

static void sampler_names_another_unit(bool is_mended)
{
    GLuint program = set_scene(NULL, SAMPLES(sampler2D, vec2(0.5)));
    glActiveTexture(GL_TEXTURE1);
    make_white_texture();
    glGenerateMipmap(GL_TEXTURE_2D);
    if (is_mended)
        glUniform1i(glGetUniformLocation(program, "picture"), 1);
    draw_triangle();
}

/* The scene's second input, `extra`, is at location 1, and a buffer of ones is bound for it. */
#define SET_SCENE_WITH(type, value) \
    set_scene_with(GLSL(330, layout(location = 0) in vec4 position; layout(location = 1) in type extra; \
                        flat out vec4 shade; void main() { \
                            gl_Position = position; \
                            shade = value; \
                        }))

static void set_scene_with(const char *vertex)
{
    set_scene(vertex, GLSL(330, flat in vec4 shade; out vec4 colour; void main() { colour = shade; }));
    make_buffer(GL_ARRAY_BUFFER, ones, sizeof ones);
}

static void feed(GLuint location, GLsizei stride)
{
    glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, stride, NULL);
    glEnableVertexAttribArray(location);
}

static void array_never_enabled(bool is_mended)
{
    SET_SCENE_WITH(vec4, extra);
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    if (is_mended)
        glEnableVertexAttribArray(1);
    draw_triangle();
}

static void array_at_another_location(bool is_mended)
{
    SET_SCENE_WITH(vec4, extra);
    feed(is_mended ? 1 : 2, 0);
    draw_triangle();
}

static void another_vertex_array_bound(bool is_mended)
{
    GLuint empty;
    set_scene(NULL, NULL);
    glGenVertexArrays(1, &empty);
    if (!is_mended)
        glBindVertexArray(empty);
    draw_triangle();
}

static void integers_fed_floats(bool is_mended)
{
    SET_SCENE_WITH(ivec4, vec4(extra));
    glVertexAttribPointer(1, 4, GL_INT, GL_FALSE, 0, NULL);
    if (is_mended)
        glVertexAttribIPointer(1, 4, GL_INT, 0, NULL);
    glEnableVertexAttribArray(1);
    draw_triangle();
}

static void floats_fed_integers(bool is_mended)
{
    SET_SCENE_WITH(vec4, extra);
    feed(1, 0);
    if (!is_mended)
        glVertexAttribIPointer(1, 4, GL_INT, 0, NULL);
    draw_triangle();
}

static void matrix_lacks_columns(bool is_mended)
{
    SET_SCENE_WITH(mat4, extra * vec4(1));
    for (GLuint column = 0; column < (is_mended ? 4 : 1); column++)
        feed(1 + column, 0);
    draw_triangle();
}

static void matrix_has_one_divisor(bool is_mended)
{
    SET_SCENE_WITH(mat2x4, extra * vec2(1));
    feed(1, 0);
    feed(2, 0);
    glVertexAttribDivisor(1, 1);
    glVertexAttribDivisor(2, is_mended);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 2);
}

static void stride_in_floats(bool is_mended)
{
    SET_SCENE_WITH(vec4, extra);
    feed(1, is_mended ? 16 : 4);
    draw_triangle();
}

static void floats_counted_for_vertices(bool is_mended)
{
    set_scene(NULL, NULL);
    glDrawArrays(GL_TRIANGLES, 0, is_mended ? 3 : 6);
}

static void too_many_instances(bool is_mended)
{
    SET_SCENE_WITH(vec4, extra);
    feed(1, 0);
    glVertexAttribDivisor(1, 1);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, is_mended ? 16 : 17);
}

static void draw_indexed(GLushort first, GLsizei count, size_t offset)
{
    const GLushort indices[] = {first, first + 1, first + 2};
    set_scene(NULL, NULL);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices);
    glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT, (const void *)offset);
}

static void indices_count_from_one(bool is_mended)
{
    draw_indexed(!is_mended, 3, 0);
}

static void bytes_counted_for_indices(bool is_mended)
{
    draw_indexed(0, is_mended ? 3 : 6, 0);
}

static void pointer_given_for_an_offset(bool is_mended)
{
    draw_indexed(0, 3, is_mended ? 0 : 1 << 20);
}

const Exhibit resource_exhibits[] = {
    EXHIBIT(no_mipmaps,
            "sampler2D picture. It names unit 0, where GL_TEXTURE_2D is texture 1, which is incomplete: "
            "GL_TEXTURE_MIN_FILTER is GL_NEAREST_MIPMAP_LINEAR, but mipmap level 1 is missing"),
    EXHIBIT(no_mipmaps_for_fixed_function, "is not textured by unit 0", harness_set_up_legacy),
    EXHIBIT(integers_filtered, "GL_R8UI, cannot be filtered"),
    EXHIBIT(cube_lacks_a_face, "six faces"),
    EXHIBIT(sampler_names_another_unit, "unit 0, where no texture is bound to GL_TEXTURE_2D"),
    EXHIBIT(array_never_enabled, "set up but disabled"),
    EXHIBIT(array_at_another_location, "!        1  vec4 extra"),
    EXHIBIT(another_vertex_array_bound, "!        0  vec2 position"),
    EXHIBIT(integers_fed_floats, "an integer input is fed floats"),
    EXHIBIT(floats_fed_integers, "a float input is fed integers"),
    EXHIBIT(matrix_lacks_columns, "!        4  mat4 extra, column 3"),
    EXHIBIT(matrix_has_one_divisor, "different divisors"),
    EXHIBIT(stride_in_floats, "it counts bytes"),
    EXHIBIT(floats_counted_for_vertices, "past the end of the buffer: the draw needs 48 bytes"),
    EXHIBIT(too_many_instances, "the draw needs 272 bytes"),
    EXHIBIT(indices_count_from_one, "which reach vertex 3"),
    EXHIBIT(bytes_counted_for_indices, "!           element buffer"),
    EXHIBIT(pointer_given_for_an_offset, "from offset 1048576"),
    {0},
};
