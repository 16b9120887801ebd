#include "image/format.h"

/* clang-format off */
#define AT(type, bits, shift) {CHANNEL_##type, bits, shift}
#define R(type, n) {(n) / 8, false, {AT(type, n, 0)}}
#define RG(type, n) {(n) / 4, false, {AT(type, n, 0), AT(type, n, n)}}
#define RGB(type, n) {(n) / 2, false, {AT(type, n, 0), AT(type, n, n), AT(type, n, 2 * (n))}}
#define RGBA(type, n) {(n) / 2, false, {AT(type, n, 0), AT(type, n, n), AT(type, n, 2 * (n)), AT(type, n, 3 * (n))}}
#define A(type, n) {(n) / 8, false, {AT(type, 0, 0), [3] = AT(type, n, 0)}}
#define L(type, n) {(n) / 8, false, {AT(type, n, 0), AT(type, n, 0), AT(type, n, 0)}}
#define LA(type, n) {(n) / 4, false, {AT(type, n, 0), AT(type, n, 0), AT(type, n, 0), AT(type, n, n)}}
#define I(type, n) {(n) / 8, false, {AT(type, n, 0), AT(type, n, 0), AT(type, n, 0), AT(type, n, 0)}}
/* The formats whose channels are all alike. */
#define FAMILY(name, type, n) \
    [FORMAT_R##name] = R(type, n), [FORMAT_RG##name] = RG(type, n), \
    [FORMAT_RGB##name] = RGB(type, n), [FORMAT_RGBA##name] = RGBA(type, n), \
    [FORMAT_A##name] = A(type, n), [FORMAT_L##name] = L(type, n), \
    [FORMAT_LA##name] = LA(type, n), [FORMAT_I##name] = I(type, n)

static const PixelLayout layouts[FORMAT_COUNT] = {
    FAMILY(8, UNORM, 8),
    FAMILY(8_SNORM, SNORM, 8),
    FAMILY(16, UNORM, 16),
    FAMILY(16_SNORM, SNORM, 16),
    FAMILY(16F, FLOAT, 16),
    FAMILY(32F, FLOAT, 32),
    FAMILY(8I, SINT, 8),
    FAMILY(8UI, UINT, 8),
    FAMILY(16I, SINT, 16),
    FAMILY(16UI, UINT, 16),
    FAMILY(32I, SINT, 32),
    FAMILY(32UI, UINT, 32),
    [FORMAT_SRGB8] = RGB(SRGB, 8),
    [FORMAT_SRGB8_ALPHA8] = {4, false, {AT(SRGB, 8, 0), AT(SRGB, 8, 8), AT(SRGB, 8, 16), AT(UNORM, 8, 24)}},
    [FORMAT_SL8] = L(SRGB, 8),
    [FORMAT_SL8_A8] = {2, false, {AT(SRGB, 8, 0), AT(SRGB, 8, 0), AT(SRGB, 8, 0), AT(UNORM, 8, 8)}},
    [FORMAT_RGB565] = {2, false, {AT(UNORM, 5, 11), AT(UNORM, 6, 5), AT(UNORM, 5, 0)}},
    [FORMAT_RGBA4] = {2, false, {AT(UNORM, 4, 12), AT(UNORM, 4, 8), AT(UNORM, 4, 4), AT(UNORM, 4, 0)}},
    [FORMAT_RGB5_A1] = {2, false, {AT(UNORM, 5, 11), AT(UNORM, 5, 6), AT(UNORM, 5, 1), AT(UNORM, 1, 0)}},
    [FORMAT_RGB10] = {4, false, {AT(UNORM, 10, 0), AT(UNORM, 10, 10), AT(UNORM, 10, 20)}},
    [FORMAT_RGB10_A2] = {4, false, {AT(UNORM, 10, 0), AT(UNORM, 10, 10), AT(UNORM, 10, 20), AT(UNORM, 2, 30)}},
    [FORMAT_RGB10_A2UI] = {4, false, {AT(UINT, 10, 0), AT(UINT, 10, 10), AT(UINT, 10, 20), AT(UINT, 2, 30)}},
    [FORMAT_R11F_G11F_B10F] = {4, false, {AT(FLOAT, 11, 0), AT(FLOAT, 11, 11), AT(FLOAT, 10, 22)}},
    [FORMAT_RGB9_E5] = {4, false, {AT(SHARED_EXPONENT, 9, 0), AT(SHARED_EXPONENT, 9, 9), AT(SHARED_EXPONENT, 9, 18)}},
    [FORMAT_DEPTH16] = {2, true, {AT(UNORM, 16, 0)}},
    [FORMAT_DEPTH24] = {4, true, {AT(UNORM, 24, 8)}},
    [FORMAT_DEPTH32F] = {4, true, {AT(FLOAT, 32, 0)}},
    [FORMAT_STENCIL8] = {1, true, {[CHANNEL_STENCIL] = AT(UINT, 8, 0)}},
    [FORMAT_DEPTH24_STENCIL8] = {4, true, {AT(UNORM, 24, 8), AT(UINT, 8, 0)}},
    [FORMAT_DEPTH32F_STENCIL8] = {8, true, {AT(FLOAT, 32, 0), AT(UINT, 8, 32)}},
};
/* clang-format on */

const PixelLayout *format_layout(Format format)
{
    return &layouts[format];
}

Format format_linear(Format format)
{
    static const uint8_t twins[FORMAT_COUNT] = {
        [FORMAT_SRGB8] = FORMAT_RGB8,
        [FORMAT_SRGB8_ALPHA8] = FORMAT_RGBA8,
        [FORMAT_SL8] = FORMAT_L8,
        [FORMAT_SL8_A8] = FORMAT_LA8,
    };
    return twins[format] ? twins[format] : format;
}

unsigned layout_own_channels(const PixelLayout *layout)
{
    unsigned mask = layout_channels(layout);
    for (unsigned i = 1; i < 4 && (mask & 1); i++)
        if (layout->channels[i].shift == layout->channels[0].shift)
            mask &= ~(1U << i);
    return mask;
}
