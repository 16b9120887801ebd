/* ASTC textures, by their pixels. */
#include "astc_blocks.h"
#include "images.h"

#define MAGENTA 0xFFFF00FFU

static const int footprints[][2] = {{4, 4}, {5, 4},  {5, 5},  {6, 5},  {6, 6},   {8, 5},   {8, 6},
                                    {8, 8}, {10, 5}, {10, 6}, {10, 8}, {10, 10}, {12, 10}, {12, 12}};

enum { ACROSS = 16, BLOCKS = ACROSS * ACROSS, MOST_TEXELS = BLOCKS * 12 * 12 };

/* ACROSS blocks each way, the last of which hang over the edges. */
typedef struct Picture {
    GLenum format;
    int width, height;
    uint8_t blocks[BLOCKS][16];
    uint32_t texels[MOST_TEXELS];
} Picture;

static Picture picture;
static uint32_t seen[MOST_TEXELS];

static GLenum format_of(size_t footprint, bool is_srgb)
{
    return (is_srgb ? GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR : GL_COMPRESSED_RGBA_ASTC_4x4_KHR) + footprint;
}

static void make_picture(size_t footprint, bool is_srgb)
{
    int width = footprints[footprint][0], height = footprints[footprint][1];
    picture.format = format_of(footprint, is_srgb);
    picture.width = ACROSS * width - 1;
    picture.height = ACROSS * height - 2;
    for (int i = 0; i < BLOCKS; i++) {
        TestBlock block = random_block(width, height, is_srgb);
        memcpy(picture.blocks[i], block.bytes, sizeof block.bytes);
        for (int j = 0; j < width * height; j++) {
            int x = i % ACROSS * width + j % width, y = i / ACROSS * height + j / width;
            if (x < picture.width && y < picture.height)
                memcpy(&picture.texels[y * picture.width + x], block.texels[j / width][j % width], 4);
        }
    }
}

static void assert_picture_seen(void)
{
    for (int i = 0; i < picture.width * picture.height; i++)
        if (seen[i] != picture.texels[i])
            fail_msg("format 0x%x has %08x at (%d, %d), not %08x", picture.format, seen[i], i % picture.width,
                     i / picture.width, picture.texels[i]);
}

static void every_block_size_is_sampled_as_its_blocks_say(void **state)
{
    (void)state;
    build_program(NULL, GLSL(320 es, precision highp float; uniform highp sampler2D t; out vec4 c;
                             void main() { c = texelFetch(t, ivec2(gl_FragCoord.xy), 0); }));
    for (size_t i = 0; i < 2 * COUNT(footprints); i++) {
        bool is_srgb = i % 2;
        make_picture(i / 2, is_srgb);
        make_framebuffer(picture.width, picture.height, is_srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, GL_NONE);
        make_texture(GL_TEXTURE_2D);
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, picture.format, picture.width, picture.height, 0,
                               sizeof picture.blocks, picture.blocks);
        draw_full_screen();
        glReadPixels(0, 0, picture.width, picture.height, GL_RGBA, GL_UNSIGNED_BYTE, seen);
        assert_picture_seen();
    }
}

static void arrays_and_volumes_take_parts_and_give_back_both_blocks_and_texels(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(footprints); i++) {
        GLenum target = i % 2 ? GL_TEXTURE_3D : GL_TEXTURE_2D_ARRAY;
        make_picture(i, false);
        GLuint texture = make_texture(target);
        int width = picture.width, height = picture.height, row = footprints[i][1];
        glTexStorage3D(target, 1, picture.format, width, height, 2);
        glCompressedTexSubImage3D(target, 0, 0, 0, 1, width, row, 1, picture.format, ACROSS * 16,
                                  picture.blocks);
        glCompressedTexSubImage3D(target, 0, 0, row, 1, width, height - row, 1, picture.format,
                                  (BLOCKS - ACROSS) * 16, picture.blocks[ACROSS]);
        assert_refused(GL_INVALID_OPERATION,
                       glCompressedTexSubImage3D(target, 0, 0, row - 1, 1, width, row, 1, picture.format,
                                                 ACROSS * 16, picture.blocks));
        glGetTextureSubImage(texture, 0, 0, 0, 1, width, height, 1, GL_RGBA, GL_UNSIGNED_BYTE, sizeof seen,
                             seen);
        assert_picture_seen();
        glGetCompressedTextureSubImage(texture, 0, 0, 0, 1, width, height, 1, sizeof seen, seen);
        assert_memory_equal(seen, picture.blocks, sizeof picture.blocks);
    }
}

static void blocks_copied_from_texels_are_decoded_by_each_view(void **state)
{
    (void)state;
    enum { SIZE_10X6 = 9 };
    make_picture(SIZE_10X6, true);
    GLuint plain = make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, ACROSS, ACROSS, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                 picture.blocks);
    GLuint linear = make_texture(GL_TEXTURE_2D), view;
    glTexStorage2D(GL_TEXTURE_2D, 1, format_of(SIZE_10X6, false), picture.width, picture.height);
    glGenTextures(1, &view);
    assert_refused(GL_INVALID_OPERATION,
                   glTextureView(view, GL_TEXTURE_2D, linear, format_of(0, true), 0, 1, 0, 1));
    glTextureView(view, GL_TEXTURE_2D, linear, picture.format, 0, 1, 0, 1);
    glCopyImageSubData(plain, GL_TEXTURE_2D, 0, 0, 0, 0, linear, GL_TEXTURE_2D, 0, 0, 0, 0, ACROSS, ACROSS,
                       1);
    glGetTextureImage(view, 0, GL_RGBA, GL_UNSIGNED_BYTE, sizeof seen, seen);
    assert_picture_seen();
}

static void assert_flat(size_t footprint, uint64_t low, uint64_t high, uint32_t colour)
{
    int width = footprints[footprint][0], height = footprints[footprint][1];
    for (int is_srgb = 0; is_srgb < 2; is_srgb++) {
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, format_of(footprint, is_srgb), width, height, 0, 16,
                               (uint64_t[]){low, high});
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, seen);
        for (int i = 0; i < width * height; i++)
            assert_int_equal(seen[i], colour);
    }
}

static uint64_t void_extent(uint64_t s0, uint64_t s1, uint64_t t0, uint64_t t1)
{
    return 0xdfc | s0 << 12 | s1 << 25 | t0 << 38 | t1 << 51;
}

static void a_void_extent_is_one_colour_if_it_is_well_formed(void **state)
{
    (void)state;
    const uint64_t colour = 0x8000c0ff40802001, whole = void_extent(0x1fff, 0x1fff, 0x1fff, 0x1fff);
    make_texture(GL_TEXTURE_2D);
    for (size_t i = 0; i < COUNT(footprints); i++) {
        assert_flat(i, whole, colour, 0x80c04020);
        assert_flat(i, void_extent(1, 2, 0, 0x1fff), colour, 0x80c04020);
        assert_flat(i, void_extent(2, 2, 0, 1), colour, MAGENTA);
        assert_flat(i, void_extent(0, 1, 0x1fff, 0x1fff), colour, MAGENTA);
        assert_flat(i, whole | 1 << 9, colour, MAGENTA);
        assert_flat(i, whole ^ 1 << 10, colour, MAGENTA);
        assert_flat(i, whole ^ 1 << 11, colour, MAGENTA);
    }
}

static void illegal_blocks_are_magenta(void **state)
{
    (void)state;
    enum { GRID_4X4 = 0x42, TWO_PLANES = 1 << 10, SIZE_12X12 = 13 }; /* with two bits for a weight */
    const uint64_t illegal[] = {
        0,                               /* a reserved mode */
        0x1c4,                           /* the other */
        0x41,                            /* 16 bits of weights */
        0x253 | TWO_PLANES,              /* 160 bits of weights */
        0x764,                           /* 81 weights */
        GRID_4X4 | TWO_PLANES | 3 << 11, /* four partitions and two planes */
        GRID_4X4 | 2 << 11 | 12 << 25,   /* 24 colour values */
        0x53 | TWO_PLANES | 12 << 13,    /* 13 bits for 8 colour values */
        GRID_4X4 | 2 << 13,              /* high dynamic range */
    };
    make_texture(GL_TEXTURE_2D);
    assert_flat(0, GRID_4X4, 0, BLACK);
    for (size_t i = 0; i < COUNT(illegal); i++)
        assert_flat(SIZE_12X12, illegal[i], 0, MAGENTA);
    assert_flat(1, GRID_4X4 | 1 << 7, 0, BLACK);
    assert_flat(0, GRID_4X4 | 1 << 7, 0, MAGENTA); /* a grid wider than the block */
}

static void any_bytes_decode_to_the_same_texels_wherever_they_lie(void **state)
{
    (void)state;
    static uint8_t blocks[2][2048][16];
    static uint32_t texels[2 * 2048 * 12 * 12];
    make_texture(GL_TEXTURE_2D);
    for (size_t i = 0; i < COUNT(footprints); i++) {
        for (size_t j = 0; j < sizeof blocks[0]; j++)
            blocks[0][j / 16][j % 16] = blocks[1][2047 - j / 16][j % 16] =
                j % 16 ? random_below(256) : (int)(j / 16);
        size_t size = (size_t)footprints[i][0] * footprints[i][1];
        for (size_t half = 0; half < 4; half++) {
            glCompressedTexImage2D(GL_TEXTURE_2D, 0, format_of(i, false), footprints[i][0],
                                   1024 * footprints[i][1], 0, 1024 * 16, blocks[half / 2][half % 2 * 1024]);
            glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels + half * 1024 * size);
        }
        for (size_t j = 0; j < 2048; j++)
            assert_memory_equal(texels + j * size, texels + (4095 - j) * size, 4 * size);
    }
}

static void nothing_is_encoded(void **state)
{
    (void)state;
    GLenum format = format_of(0, false);
    make_texture(GL_TEXTURE_2D);
    assert_refused(GL_INVALID_OPERATION,
                   glTexImage2D(GL_TEXTURE_2D, 0, format, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, seen));
    assert_refused(GL_INVALID_OPERATION, glCopyTexImage2D(GL_TEXTURE_2D, 0, format, 0, 0, 4, 4, 0));
    assert_refused(GL_INVALID_VALUE, glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 5, 4, 0, 16, seen));
    glTexStorage2D(GL_TEXTURE_2D, 2, format, 4, 4);
    assert_refused(GL_INVALID_OPERATION,
                   glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 4, 4, GL_RGBA, GL_UNSIGNED_BYTE, seen));
    assert_refused(GL_INVALID_OPERATION, glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 4, 4));
    assert_refused(GL_INVALID_OPERATION, glGenerateMipmap(GL_TEXTURE_2D));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ES_TEST(every_block_size_is_sampled_as_its_blocks_say),
        API_TEST(arrays_and_volumes_take_parts_and_give_back_both_blocks_and_texels),
        API_TEST(blocks_copied_from_texels_are_decoded_by_each_view),
        API_TEST(a_void_extent_is_one_colour_if_it_is_well_formed),
        API_TEST(illegal_blocks_are_magenta),
        API_TEST(any_bytes_decode_to_the_same_texels_wherever_they_lie),
        API_TEST(nothing_is_encoded),
    };
    return RUN_API_TESTS(tests);
}
