/* Pixels in client memory and pixel buffers: formats, types, storage parameters and glReadPixels. */
#include "images.h"

typedef struct ClientFormat {
    GLenum name, integer_name;
    int count;
    int channels[4];
} ClientFormat;

static const ClientFormat formats[] = {
    {GL_RED, GL_RED_INTEGER, 1, {0}},
    {GL_GREEN, GL_GREEN_INTEGER, 1, {1}},
    {GL_BLUE, GL_BLUE_INTEGER, 1, {2}},
    {GL_RG, GL_RG_INTEGER, 2, {0, 1}},
    {GL_RGB, GL_RGB_INTEGER, 3, {0, 1, 2}},
    {GL_BGR, GL_BGR_INTEGER, 3, {2, 1, 0}},
    {GL_RGBA, GL_RGBA_INTEGER, 4, {0, 1, 2, 3}},
    {GL_BGRA, GL_BGRA_INTEGER, 4, {2, 1, 0, 3}},
};

/* A packed type lists its components' bits, which begin at the top of the word unless it is reversed. */
typedef struct ClientType {
    GLenum name;
    int bytes;
    bool is_signed, reversed;
    int bits[4];
} ClientType;

static const ClientType types[] = {
    {GL_UNSIGNED_BYTE, 1},
    {GL_BYTE, 1, true},
    {GL_UNSIGNED_SHORT, 2},
    {GL_SHORT, 2, true},
    {GL_UNSIGNED_INT, 4},
    {GL_INT, 4, true},
    {GL_UNSIGNED_BYTE_3_3_2, 1, .bits = {3, 3, 2}},
    {GL_UNSIGNED_BYTE_2_3_3_REV, 1, .reversed = true, {3, 3, 2}},
    {GL_UNSIGNED_SHORT_5_6_5, 2, .bits = {5, 6, 5}},
    {GL_UNSIGNED_SHORT_5_6_5_REV, 2, .reversed = true, {5, 6, 5}},
    {GL_UNSIGNED_SHORT_4_4_4_4, 2, .bits = {4, 4, 4, 4}},
    {GL_UNSIGNED_SHORT_4_4_4_4_REV, 2, .reversed = true, {4, 4, 4, 4}},
    {GL_UNSIGNED_SHORT_5_5_5_1, 2, .bits = {5, 5, 5, 1}},
    {GL_UNSIGNED_SHORT_1_5_5_5_REV, 2, .reversed = true, {5, 5, 5, 1}},
    {GL_UNSIGNED_INT_8_8_8_8, 4, .bits = {8, 8, 8, 8}},
    {GL_UNSIGNED_INT_8_8_8_8_REV, 4, .reversed = true, {8, 8, 8, 8}},
    {GL_UNSIGNED_INT_10_10_10_2, 4, .bits = {10, 10, 10, 2}},
    {GL_UNSIGNED_INT_2_10_10_10_REV, 4, .reversed = true, {10, 10, 10, 2}},
};

static bool suits(const ClientFormat *format, const ClientType *type)
{
    return !type->bits[0] || (type->bits[3] ? format->count == 4 : format->name == GL_RGB);
}

typedef struct Pixel {
    uint8_t bytes[16];
    size_t size;
    float normalised[4];
    int32_t integers[4];
} Pixel;

/* Each component gets a different value, with few enough bits that a float holds it. */
static Pixel make_pixel(const ClientFormat *format, const ClientType *type)
{
    Pixel pixel = {
        .size = type->bytes * (type->bits[0] ? 1 : format->count), .normalised[3] = 1, .integers[3] = 1};
    uint32_t word = 0;
    for (int i = 0, used = 0; i < format->count; i++) {
        int bits = type->bits[0] ? type->bits[i] : type->bytes * 8;
        int64_t most = (INT64_C(1) << (bits - type->is_signed)) - 1, value = (most + 1) * (i + 1) / 16 * 2;
        if (bits < 4)
            value = (i + 1) % 2 + (bits == 3) * 2;
        if (type->is_signed && i % 2 == 0)
            value = -value;
        pixel.integers[format->channels[i]] = (int32_t)value;
        pixel.normalised[format->channels[i]] = (float)((double)value / (double)most);
        if (type->bits[0])
            word |= (uint32_t)value << (type->reversed ? used : type->bytes * 8 - used - bits);
        else
            memcpy(pixel.bytes + (ptrdiff_t)i * type->bytes, &value, type->bytes);
        used += bits;
    }
    if (type->bits[0])
        memcpy(pixel.bytes, &word, type->bytes);
    return pixel;
}

static void check_normalised(const ClientFormat *format, const ClientType *type)
{
    Pixel pixel = make_pixel(format, type);
    float stored[4];
    uint8_t back[16];
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 1, 1, 0, format->name, type->name, pixel.bytes);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, stored);
    for (int i = 0; i < 4; i++)
        assert_float_equal(stored[i], pixel.normalised[i], 1e-6F);

    /* A float cannot give back all 32 bits, so that round trip is judged by its value. */
    glGetTexImage(GL_TEXTURE_2D, 0, format->name, type->name, back);
    if (type->bytes < 4 || type->bits[0])
        assert_memory_equal(back, pixel.bytes, pixel.size);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 1, 1, 0, format->name, type->name, back);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, stored);
    for (int i = 0; i < 4; i++)
        assert_float_equal(stored[i], pixel.normalised[i], 1e-6F);
}

static void check_integer(const ClientFormat *format, const ClientType *type)
{
    Pixel pixel = make_pixel(format, type);
    int32_t stored[4];
    uint8_t back[16];
    glTexImage2D(GL_TEXTURE_2D, 0, type->is_signed ? GL_RGBA32I : GL_RGBA32UI, 1, 1, 0, format->integer_name,
                 type->name, pixel.bytes);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA_INTEGER, type->is_signed ? GL_INT : GL_UNSIGNED_INT, stored);
    assert_memory_equal(stored, pixel.integers, sizeof stored);
    glGetTexImage(GL_TEXTURE_2D, 0, format->integer_name, type->name, back);
    assert_memory_equal(back, pixel.bytes, pixel.size);
}

static void every_format_and_type_converts_both_ways(void **state)
{
    make_texture(GL_TEXTURE_2D);
    for (const ClientFormat *format = formats; format < formats + COUNT(formats); format++) {
        for (const ClientType *type = types; type < types + COUNT(types); type++) {
            if (suits(format, type)) {
                check_normalised(format, type);
                check_integer(format, type);
            } else {
                assert_refused(GL_INVALID_OPERATION, glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0,
                                                                  format->name, type->name, NULL));
            }
        }
    }
}

static void small_float_types_convert_both_ways(void **state)
{
    /* Each is (1, 2, 0.5). */
    static const struct {
        GLenum type;
        size_t size;
        uint32_t words[2];
    } pixels[] = {
        {GL_HALF_FLOAT, 6, {0x40003C00, 0x3800}},
        {GL_UNSIGNED_INT_10F_11F_11F_REV, 4, {15U << 6 | 16U << 17 | 14U << 27}},
        {GL_UNSIGNED_INT_5_9_9_9_REV, 4, {128U | 256U << 9 | 64U << 18 | 17U << 27}},
    };
    make_texture(GL_TEXTURE_2D);
    for (size_t i = 0; i < COUNT(pixels); i++) {
        float stored[3];
        uint32_t back[2];
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB32F, 1, 1, 0, GL_RGB, pixels[i].type, pixels[i].words);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_FLOAT, stored);
        assert_memory_equal(stored, ((float[]){1, 2, 0.5F}), sizeof stored);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, pixels[i].type, back);
        assert_memory_equal(back, pixels[i].words, pixels[i].size);
    }
}

static void integers_are_clamped_to_their_destination(void **state)
{
    int32_t back[4];
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8UI, 1, 1, 0, GL_RGBA_INTEGER, GL_INT,
                 (int32_t[]){-4, 300, 255, 7});
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA_INTEGER, GL_INT, back);
    assert_memory_equal(back, ((int32_t[]){0, 255, 255, 7}), sizeof back);
}

static void storage_parameters_select_a_box(void **state)
{
    uint8_t source[4][5][8], back[4][5][8];
    for (size_t i = 0; i < sizeof source; i++)
        ((uint8_t *)source)[i] = (uint8_t)i;
    static const GLenum names[][2] = {
        {GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH},     {GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT},
        {GL_UNPACK_IMAGE_HEIGHT, GL_PACK_IMAGE_HEIGHT}, {GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_PIXELS},
        {GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_ROWS},       {GL_UNPACK_SKIP_IMAGES, GL_PACK_SKIP_IMAGES},
    };
    static const GLint values[] = {7, 8, 5, 3, 2, 1};
    for (size_t i = 0; i < COUNT(values); i++)
        glPixelStorei(names[i][0], values[i]);
    make_texture(GL_TEXTURE_3D);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_R8, 4, 2, 2, 0, GL_RED, GL_UNSIGNED_BYTE, source);
    glGetTexImage(GL_TEXTURE_3D, 0, GL_RED, GL_UNSIGNED_BYTE, back);
    for (int i = 0; i < 16; i++)
        assert_int_equal(((uint8_t *)back)[i], source[1 + i / 8][2 + i / 4 % 2][3 + i % 4]);

    for (size_t i = 0; i < COUNT(values); i++) {
        glPixelStoref(names[i][1], (float)values[i]);
        assert_int_equal(get_integer(names[i][1]), values[i]);
    }
    memset(back, 0xFF, sizeof back);
    glGetTexImage(GL_TEXTURE_3D, 0, GL_RED, GL_UNSIGNED_BYTE, back);
    for (int i = 0; i < (int)sizeof back; i++) {
        int x = i % 8, y = i / 8 % 5, z = i / 40;
        assert_int_equal(back[z][y][x], x >= 3 && x < 7 && y >= 2 && y < 4 && z >= 1 && z < 3 ? i : 0xFF);
    }

    /* Images are skipped in three dimensions only. */
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, 1, 1, 0, GL_RED, GL_UNSIGNED_BYTE, source);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_UNSIGNED_BYTE, memset(back, 0, sizeof back));
    assert_int_equal(back[0][2][3], source[0][2][3]);
}

static void bytes_are_swapped_within_the_type(void **state)
{
    uint16_t shorts[2];
    uint32_t word;
    make_texture(GL_TEXTURE_2D);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG16, 1, 1, 0, GL_RG, GL_UNSIGNED_SHORT, (uint16_t[]){0x1234, 0x5678});
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RG, GL_UNSIGNED_SHORT, shorts);
    assert_memory_equal(shorts, ((uint16_t[]){0x3412, 0x7856}), sizeof shorts);

    clear_to(0x44332211);
    glPixelStorei(GL_PACK_SWAP_BYTES, GL_TRUE);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV, &word);
    assert_int_equal(word, 0x11223344);
    assert_int_equal(pixel_at(0, 0), 0x44332211);
}

static void pixel_buffers_carry_pixels_within_their_bounds(void **state)
{
    uint32_t words[4] = {0};
    GLuint buffer = make_buffer(GL_PIXEL_PACK_BUFFER, words, sizeof words);
    clear_to(GREEN);
    glReadPixels(0, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, (void *)8);
    assert_refused(GL_INVALID_OPERATION, glReadPixels(0, 0, 3, 1, GL_RGBA, GL_UNSIGNED_BYTE, (void *)8));
    assert_refused(GL_INVALID_OPERATION, glReadPixels(0, 0, 1, 1, GL_RED, GL_FLOAT, (void *)2));
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, sizeof words, words);
    assert_memory_equal(words, ((uint32_t[]){0, 0, GREEN, GREEN}), sizeof words);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);

    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, (void *)4);
    assert_refused(GL_INVALID_OPERATION,
                   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, (void *)4));
    glMapBuffer(GL_PIXEL_UNPACK_BUFFER, GL_READ_ONLY);
    assert_refused(GL_INVALID_OPERATION,
                   glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, NULL));
    glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, INT32_MAX);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, INT32_MAX);
    assert_refused(GL_INVALID_OPERATION,
                   glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_FLOAT, NULL));
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, words);
    assert_memory_equal(words, ((uint32_t[]){0, GREEN}), 8);
}

static void reading_leaves_pixels_outside_the_framebuffer_alone(void **state)
{
    uint32_t pixels[4] = {1, 2, 3, 4};
    clear_to(RED);
    glReadPixels(-1, TEST_SIZE - 1, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glReadPixels(INT32_MAX - 2, INT32_MIN, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    assert_memory_equal(pixels, ((uint32_t[]){1, RED, 3, 4}), sizeof pixels);
}

static void reading_clamps_as_asked(void **state)
{
    make_framebuffer(1, 1, GL_RGBA32F, GL_NONE);
    glClearBufferfv(GL_COLOR, 0, (float[]){-1, 2, 0.5F, 3});
    assert_int_equal(get_integer(GL_CLAMP_READ_COLOR), GL_FIXED_ONLY);
    assert_pixel_near(0, 0, -1, 2, 0.5F, 3, 0);
    glClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
    assert_pixel_near(0, 0, 0, 1, 0.5F, 1, 0);
    assert_refused(GL_INVALID_ENUM, glClampColor(GL_CLAMP_READ_COLOR, GL_RED));
}

static void depth_and_stencil_are_read_in_every_type(void **state)
{
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 100);
    static const struct {
        GLenum type;
        uint32_t depth, stencil;
    } expected[] = {
        {GL_UNSIGNED_BYTE, 0xFF, 100},      {GL_BYTE, 0x7F, 100},
        {GL_UNSIGNED_SHORT, 0xFFFF, 100},   {GL_SHORT, 0x7FFF, 100},
        {GL_UNSIGNED_INT, 0xFFFFFFFF, 100}, {GL_INT, 0x7FFFFFFF, 100},
        {GL_HALF_FLOAT, 0x3C00, 0x5640},    {GL_FLOAT, 0x3F800000, 0x42C80000},
    };
    for (size_t i = 0; i < COUNT(expected); i++) {
        uint32_t depth = 0, stencil = 0;
        glReadPixels(1, 1, 1, 1, GL_DEPTH_COMPONENT, expected[i].type, &depth);
        glReadPixels(1, 1, 1, 1, GL_STENCIL_INDEX, expected[i].type, &stencil);
        assert_int_equal(depth, expected[i].depth);
        assert_int_equal(stencil, expected[i].stencil);
    }
}

static void bad_transfers_are_refused(void **state)
{
    uint32_t pixel[4] = {0};
    assert_refused(GL_INVALID_ENUM, glPixelStorei(GL_RED, 1));
    assert_refused(GL_INVALID_VALUE, glPixelStorei(GL_PACK_ALIGNMENT, 3));
    assert_refused(GL_INVALID_VALUE, glPixelStorei(GL_UNPACK_SKIP_ROWS, -1));
    assert_refused(GL_INVALID_VALUE, glReadPixels(0, 0, -1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel));
    assert_refused(GL_INVALID_ENUM, glReadPixels(0, 0, 1, 1, GL_RGBA8, GL_UNSIGNED_BYTE, pixel));
    assert_refused(GL_INVALID_ENUM, glReadPixels(0, 0, 1, 1, GL_RGBA, GL_DOUBLE, pixel));
    assert_refused(GL_INVALID_ENUM, glReadPixels(0, 0, 1, 1, GL_DEPTH_STENCIL, GL_FLOAT, pixel));
    assert_refused(GL_INVALID_OPERATION, glReadPixels(0, 0, 1, 1, GL_RGBA_INTEGER, GL_INT, pixel));
    make_framebuffer(1, 1, GL_RGBA8, GL_NONE);
    assert_refused(GL_INVALID_OPERATION, glReadPixels(0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, pixel));
    glReadBuffer(GL_NONE);
    assert_refused(GL_INVALID_OPERATION, pixel_at(0, 0));
    make_multisample_framebuffer(1, 1, 4, GL_RGBA8, GL_NONE);
    assert_refused(GL_INVALID_OPERATION, pixel_at(0, 0));
    make_empty_framebuffer();
    assert_refused(GL_INVALID_FRAMEBUFFER_OPERATION, pixel_at(0, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(every_format_and_type_converts_both_ways),
        API_TEST(small_float_types_convert_both_ways),
        API_TEST(integers_are_clamped_to_their_destination),
        API_TEST(storage_parameters_select_a_box),
        API_TEST(bytes_are_swapped_within_the_type),
        API_TEST(pixel_buffers_carry_pixels_within_their_bounds),
        API_TEST(reading_leaves_pixels_outside_the_framebuffer_alone),
        API_TEST(reading_clamps_as_asked),
        API_TEST(depth_and_stencil_are_read_in_every_type),
        API_TEST(bad_transfers_are_refused),
    };
    return RUN_API_TESTS(tests);
}
