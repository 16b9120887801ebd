/* Random blocks reach every mode of BPTC, ETC2 and EAC, whose decoding is specified to the bit. The sums are
 * those of another driver. */
#include "harness.h"

enum { SIDE = 256, MOST_BLOCK_BYTES = SIDE * SIDE };

static void random_blocks_decode_exactly(void **state)
{
    static const struct {
        GLenum compressed;
        GLsizei block_bytes;
        GLenum format, type;
        uint32_t sum;
    } cases[] = {
        {GL_COMPRESSED_RGBA_BPTC_UNORM, 16, GL_RGBA, GL_UNSIGNED_BYTE, 0xb8016227},
        {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, 16, GL_RGB, GL_HALF_FLOAT, 0xf293784d},
        {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, 16, GL_RGB, GL_HALF_FLOAT, 0xd88203ec},
        {GL_COMPRESSED_RGB8_ETC2, 8, GL_RGBA, GL_UNSIGNED_BYTE, 0xb257b524},
        {GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, 8, GL_RGBA, GL_UNSIGNED_BYTE, 0xd16d7050},
        {GL_COMPRESSED_RGBA8_ETC2_EAC, 16, GL_RGBA, GL_UNSIGNED_BYTE, 0xe4ec0753},
        {GL_COMPRESSED_R11_EAC, 8, GL_RED, GL_UNSIGNED_SHORT, 0xb72edacc},
        {GL_COMPRESSED_SIGNED_RG11_EAC, 16, GL_RG, GL_SHORT, 0xcb0bb053},
    };
    static uint8_t blocks[MOST_BLOCK_BYTES], texels[SIDE * SIDE * 6];
    unsigned short seed[3] = {7, 8, 9};
    for (size_t i = 0; i < sizeof blocks; i++)
        blocks[i] = (uint8_t)(nrand48(seed) >> 16);
    for (size_t i = 0; i < COUNT(cases); i++) {
        memset(texels, 0, sizeof texels);
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, cases[i].compressed, SIDE, SIDE, 0,
                               SIDE * SIDE / 16 * cases[i].block_bytes, blocks);
        glGetTexImage(GL_TEXTURE_2D, 0, cases[i].format, cases[i].type, texels);
        uint32_t sum = 0;
        for (size_t j = 0; j < sizeof texels; j++)
            sum = 31 * sum + texels[j];
        assert_int_equal(sum, cases[i].sum);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(random_blocks_decode_exactly),
    };
    return RUN_API_TESTS(tests);
}
