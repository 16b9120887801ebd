/* Views of a texture's levels, layers and bits, and the cube map arrays and stencil that they often show. */
#include "images.h"

enum { SIZE = 4, LEVELS = 3, LAYERS = 12 };

static uint32_t mark(unsigned level, unsigned layer)
{
    return BLACK | level << 8 | layer;
}

/* Every texel says which level and layer it is in. */
static GLuint make_marked(GLenum target)
{
    GLuint texture = make_texture(target);
    glTexStorage3D(target, LEVELS, GL_RGBA8, SIZE, SIZE, LAYERS);
    for (int level = 0; level < LEVELS; level++)
        for (int layer = 0; layer < LAYERS; layer++)
            glClearTexSubImage(texture, level, 0, 0, layer, SIZE >> level, SIZE >> level, 1, GL_RGBA,
                               GL_UNSIGNED_BYTE, &(uint32_t){mark(level, layer)});
    return texture;
}

static GLuint make_view(GLenum target, GLuint original, GLenum format, GLuint level, GLuint layer,
                        GLuint layers)
{
    GLuint view;
    glGenTextures(1, &view);
    glTextureView(view, target, original, format, level, 100, layer, layers);
    glBindTexture(target, view);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return view;
}

static GLint parameter(GLuint texture, GLenum pname)
{
    GLint value = -1;
    glGetTextureParameteriv(texture, pname, &value);
    return value;
}

static void a_cube_map_array_has_six_faces_a_layer(void **state)
{
    make_marked(GL_TEXTURE_CUBE_MAP_ARRAY);
    assert_int_equal(sampled("samplerCubeArray", "texture(t, vec4(0, -1, 0, 1))"), mark(0, 9));
    assert_int_equal(sampled("samplerCubeArray", "textureSize(t, 1), 0) / vec4(255"), 0x020202);

    make_texture(GL_TEXTURE_CUBE_MAP_ARRAY);
    assert_refused(GL_INVALID_VALUE, glTexStorage3D(GL_TEXTURE_CUBE_MAP_ARRAY, 1, GL_R8, 4, 4, 7));
    assert_refused(GL_INVALID_VALUE, glTexStorage3D(GL_TEXTURE_CUBE_MAP_ARRAY, 1, GL_R8, 4, 2, 6));
    assert_refused(GL_INVALID_OPERATION, glGenerateMipmap(GL_TEXTURE_CUBE_MAP_ARRAY));
}

static void each_target_sees_its_layers_in_every_level(void **state)
{
    GLuint original = make_marked(GL_TEXTURE_2D_ARRAY);
    make_view(GL_TEXTURE_2D, original, GL_RGBA8, 1, 5, 1);
    assert_int_equal(sampled("sampler2D", "textureLod(t, uv, 0)"), mark(1, 5));
    assert_int_equal(sampled("sampler2D", "textureLod(t, uv, 9)"), mark(2, 5));
    make_view(GL_TEXTURE_2D_ARRAY, original, GL_RGBA8, 0, 3, 2);
    assert_int_equal(sampled("sampler2DArray", "textureLod(t, vec3(uv, 9), 1)"), mark(1, 4));
    make_view(GL_TEXTURE_CUBE_MAP, original, GL_RGBA8, 0, 2, 6);
    assert_int_equal(sampled("samplerCube", "textureLod(t, vec3(0, 0, 1), 2)"), mark(2, 6));
}

static void a_view_of_a_view_adds_their_ranges_and_outlives_both(void **state)
{
    GLuint textures[2] = {make_marked(GL_TEXTURE_2D_ARRAY)};
    textures[1] = make_view(GL_TEXTURE_CUBE_MAP, textures[0], GL_RGBA8, 1, 2, 6);
    GLuint view = make_view(GL_TEXTURE_2D_ARRAY, textures[1], GL_RGBA8, 1, 3, 100);
    glDeleteTextures(2, textures);

    glTextureParameteri(view, GL_TEXTURE_MAX_LEVEL, 2);
    assert_int_equal(parameter(view, GL_TEXTURE_MAX_LEVEL), 0);
    assert_int_equal(parameter(view, GL_TEXTURE_IMMUTABLE_LEVELS), LEVELS);
    assert_int_equal(parameter(view, GL_TEXTURE_VIEW_MIN_LEVEL), 2);
    assert_int_equal(parameter(view, GL_TEXTURE_VIEW_NUM_LEVELS), 1);
    assert_int_equal(parameter(view, GL_TEXTURE_VIEW_MIN_LAYER), 5);
    assert_int_equal(parameter(view, GL_TEXTURE_VIEW_NUM_LAYERS), 3);
    uint32_t back[3];
    glGetTextureImage(view, 0, GL_RGBA, GL_UNSIGNED_BYTE, sizeof back, back);
    assert_memory_equal(back, ((uint32_t[]){mark(2, 5), mark(2, 6), mark(2, 7)}), sizeof back);
}

static void drawing_to_a_view_changes_the_originals_bits(void **state)
{
    GLuint original = make_marked(GL_TEXTURE_2D_ARRAY);
    GLuint view = make_view(GL_TEXTURE_2D, original, GL_R32UI, 2, 7, 1);
    make_empty_framebuffer();
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, view, 0);
    glClearBufferuiv(GL_COLOR, 0, (GLuint[4]){GREEN});

    uint32_t back[3];
    glGetTextureSubImage(original, 2, 0, 0, 6, 1, 1, 3, GL_RGBA, GL_UNSIGNED_BYTE, sizeof back, back);
    assert_memory_equal(back, ((uint32_t[]){mark(2, 6), GREEN, mark(2, 8)}), sizeof back);
}

static void signed_and_unsigned_views_share_their_blocks(void **state)
{
    GLuint original = make_texture(GL_TEXTURE_CUBE_MAP);
    glTexStorage2D(GL_TEXTURE_CUBE_MAP, 1, GL_COMPRESSED_RED_RGTC1, 4, 4);
    uint8_t block[8] = {127}, back[8];
    glCompressedTextureSubImage3D(original, 0, 0, 0, 2, 4, 4, 1, GL_COMPRESSED_RED_RGTC1, 8, block);
    GLuint view = make_view(GL_TEXTURE_2D, original, GL_COMPRESSED_SIGNED_RED_RGTC1, 0, 2, 1);
    assert_int_equal(sampled("sampler2D", "texture(t, uv)"), RED);

    block[0] = 0x81;
    glCompressedTextureSubImage3D(original, 0, 0, 0, 2, 4, 4, 1, GL_COMPRESSED_RED_RGTC1, 8, block);
    assert_int_equal(sampled("sampler2D", "-texture(t, uv).r, 0, 0, 1"), RED);

    block[0] = 51;
    glCompressedTextureSubImage2D(view, 0, 0, 0, 4, 4, GL_COMPRESSED_SIGNED_RED_RGTC1, 8, block);
    assert_int_equal(sampled("samplerCube", "texture(t, vec3(0, 1, 0))"), BLACK | 51);
    glGetCompressedTexImage(GL_TEXTURE_CUBE_MAP_POSITIVE_Y, 0, back);
    assert_memory_equal(back, block, sizeof block);
}

static void a_view_reads_the_stencil_beside_the_depth(void **state)
{
    GLuint original = make_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH24_STENCIL8, 1, 1);
    glClearTexImage(original, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &(uint32_t){0xFFFFFF07});
    make_view(GL_TEXTURE_2D, original, GL_DEPTH24_STENCIL8, 0, 0, 1);
    assert_int_equal(sampled("sampler2D", "texture(t, uv)"), RED);
    glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
    assert_int_equal(sampled("usampler2D", "texture(t, uv).r / 255.0, 0, 0, 1"), BLACK | 7);
    /* Stencil cannot be filtered, so this leaves the texture incomplete. */
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    assert_int_equal(sampled("usampler2D", "texture(t, uv).r / 255.0, 0, 0, 1"), BLACK);

    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_STENCIL_INDEX8, 1, 1, 0, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, "\x09");
    assert_int_equal(sampled("usampler2D", "texture(t, uv).r / 255.0, 0, 0, 1"), BLACK | 9);
}

static void bad_views_are_refused(void **state)
{
    GLuint original = make_marked(GL_TEXTURE_2D_ARRAY), mutable = make_texture(GL_TEXTURE_2D), view;
    glGenTextures(1, &view);
    const struct {
        GLenum error;
        GLuint view;
        GLenum target;
        GLuint original;
        GLenum format;
        GLuint level, levels, layer, layers;
    } cases[] = {
        {GL_INVALID_VALUE, 0, GL_TEXTURE_2D, original, GL_RGBA8, 0, 1, 0, 1},
        {GL_INVALID_OPERATION, mutable, GL_TEXTURE_2D, original, GL_RGBA8, 0, 1, 0, 1},
        {GL_INVALID_VALUE, view, GL_TEXTURE_2D, 99, GL_RGBA8, 0, 1, 0, 1},
        {GL_INVALID_OPERATION, view, GL_TEXTURE_2D, mutable, GL_RGBA8, 0, 1, 0, 1},
        {GL_INVALID_OPERATION, view, GL_TEXTURE_3D, original, GL_RGBA8, 0, 1, 0, 1},
        {GL_INVALID_OPERATION, view, GL_TEXTURE_2D, original, GL_RGB8, 0, 1, 0, 1},
        {GL_INVALID_VALUE, view, GL_TEXTURE_2D, original, GL_RGBA8, LEVELS, 1, 0, 1},
        {GL_INVALID_VALUE, view, GL_TEXTURE_2D, original, GL_RGBA8, 0, 1, LAYERS, 1},
        {GL_INVALID_VALUE, view, GL_TEXTURE_2D, original, GL_RGBA8, 0, 1, 0, 2},
        {GL_INVALID_VALUE, view, GL_TEXTURE_CUBE_MAP, original, GL_RGBA8, 0, 1, 7, 6},
        {GL_INVALID_VALUE, view, GL_TEXTURE_CUBE_MAP_ARRAY, original, GL_RGBA8, 0, 1, 0, 7},
        {GL_INVALID_OPERATION, view, GL_TEXTURE_2D, original, GL_RGBA8, 0, 0, 0, 1},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(cases[i].error,
                       glTextureView(cases[i].view, cases[i].target, cases[i].original, cases[i].format,
                                     cases[i].level, cases[i].levels, cases[i].layer, cases[i].layers));
    assert_false(glIsTexture(view));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_cube_map_array_has_six_faces_a_layer),
        API_TEST(each_target_sees_its_layers_in_every_level),
        API_TEST(a_view_of_a_view_adds_their_ranges_and_outlives_both),
        API_TEST(drawing_to_a_view_changes_the_originals_bits),
        API_TEST(signed_and_unsigned_views_share_their_blocks),
        API_TEST(a_view_reads_the_stencil_beside_the_depth),
        API_TEST(bad_views_are_refused),
    };
    return RUN_API_TESTS(tests);
}
