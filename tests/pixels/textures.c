/* Sampling, and the formats of textures. */
#include "studio.h"

#define SHOW_GROUND GLSL(uniform sampler2D image; void main() { result = texture(image, ground); })

static void filters(unsigned seed)
{
    static const GLint minifying[] = {GL_NEAREST,
                                      GL_LINEAR,
                                      GL_NEAREST_MIPMAP_NEAREST,
                                      GL_LINEAR_MIPMAP_NEAREST,
                                      GL_NEAREST_MIPMAP_LINEAR,
                                      GL_LINEAR_MIPMAP_LINEAR};
    bind_chequer(GL_RGBA8);
    use_cover(SHOW_GROUND);
    for (unsigned i = 0; i < COUNT(minifying); i++) {
        enter_cell(i, 3, 2);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minifying[i]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, minifying[i % 2]);
        cover();
    }
}

static void anisotropy(unsigned seed)
{
    bind_chequer(GL_SRGB8_ALPHA8);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY, 8);
    use_cover(SHOW_GROUND);
    cover();
}

static void wrapping(unsigned seed)
{
    static const GLint modes[] = {GL_REPEAT,          GL_MIRRORED_REPEAT,      GL_CLAMP_TO_EDGE,
                                  GL_CLAMP_TO_BORDER, GL_MIRROR_CLAMP_TO_EDGE, GL_CLAMP};
    bind_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 5, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise_bytes(40));
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, (const float[]){0.9F, 0.5F, 0.1F, 1});
    use_cover(GLSL(uniform sampler2D image; void main() { result = texture(image, uv * 3.4 - 1.2); }));
    for (unsigned i = 0; i < COUNT(modes); i++) {
        enter_cell(i, 3, 2);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, modes[i]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, modes[(i + 1) % COUNT(modes)]);
        cover();
    }
}

static void bind_noise_volume(GLenum target)
{
    bind_texture(target);
    glTexImage3D(target, 0, GL_RGBA8, 8, 8, 12, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise_bytes(41));
    glGenerateMipmap(target);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

static void volumes(unsigned seed)
{
    bind_noise_volume(GL_TEXTURE_3D);
    use_cover(
        GLSL(uniform sampler3D volume; void main() { result = texture(volume, vec3(ground, uv.x * uv.y)); }));
    cover();
}

static void cube_maps(unsigned seed)
{
    bind_noise_volume(GL_TEXTURE_CUBE_MAP_ARRAY);
    use_cover(GLSL(
        uniform samplerCubeArray cubes;
        void main() {
            vec2 angle = uv * vec2(6.2832, 3.1416);
            result = texture(
                cubes, vec4(sin(angle.x) * sin(angle.y), cos(angle.y), cos(angle.x) * sin(angle.y), uv.x),
                1.5 * uv.y);
        }
    ));
    for (unsigned i = 0; i < 2; i++) {
        enter_cell(i, 1, 2);
        cover();
        glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    }
}

static void shadow_maps(unsigned seed)
{
    static const GLenum formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F,
                                     GL_DEPTH32F_STENCIL8};
    GLuint caster = use_colours(), receiver = use_cover(GLSL(
        uniform sampler2DShadow map;
        void main() {
            vec3 at = vec3(uv * 0.4 + 0.3, 0.5 - 0.3 * uv.x);
            result =
                vec4(texture(map, at), dot(textureGather(map, at.xy, 0.3), vec4(0.1, 0.2, 0.3, 0.4)), uv);
        }
    ));
    glEnable(GL_DEPTH_TEST);
    for (unsigned i = 0; i < COUNT(formats); i++) {
        begin_picture(formats[i]);
        glUseProgram(caster);
        draw_soup(GL_TRIANGLES, 42 + i, 180, 0.9F);
        static float depths[HEIGHT][WIDTH];
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
        record(depths, sizeof depths);
        end_picture();
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        enter_cell(i, 2, 2);
        glUseProgram(receiver);
        cover();
    }
}

static void texture_functions(unsigned seed)
{
    bind_chequer(GL_RGBA16F);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_B, GL_ALPHA);
    use_cover(GLSL(
        uniform sampler2D image;
        void main() {
            vec4 ways[6] = vec4[](
                textureGatherOffset(image, uv * 2, ivec2(3, -2), 1), texelFetch(image, ivec2(uv * 20), 1),
                textureGrad(image, uv * 3, uv * 0.1, vec2(0, 0.02)),
                textureProjOffset(image, vec3(uv, 1.2 - uv.y), ivec2(1, 5)),
                textureLod(image, uv * 2, uv.x * 4), fract(textureQueryLod(image, ground).xyxy));
            result = ways[int(uv.x * 6)];
        }
    ));
    cover();
}

static void texture_formats(unsigned seed)
{
    static const GLenum formats[] = {
        GL_R8,         GL_RG16,           GL_RGB565,      GL_RGBA4,        GL_RGB5_A1,
        GL_RGB10_A2,   GL_R3_G3_B2,       GL_RGBA8_SNORM, GL_RGBA16_SNORM, GL_RG16F,
        GL_RGB32F,     GL_R11F_G11F_B10F, GL_RGB9_E5,     GL_SRGB8,        GL_LUMINANCE8_ALPHA8,
        GL_INTENSITY16};
    use_cover(SHOW_GROUND);
    for (unsigned i = 0; i < COUNT(formats); i++) {
        enter_cell(i, 4, 4);
        bind_chequer(formats[i]);
        cover();
    }
}

/* The driver's encoders choose the blocks. */
static void compressing(unsigned seed)
{
    static const GLenum formats[] = {GL_COMPRESSED_RGB_S3TC_DXT1_EXT,  GL_COMPRESSED_RGBA_S3TC_DXT3_EXT,
                                     GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_COMPRESSED_RG_RGTC2,
                                     GL_COMPRESSED_RGBA_BPTC_UNORM,    GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT};
    use_cover(SHOW_GROUND);
    for (unsigned i = 0; i < COUNT(formats); i++) {
        enter_cell(i, 3, 2);
        bind_chequer(formats[i]);
        cover();
    }
}

static void show_blocks(GLenum format, GLsizei block_size, GLsizei block_bytes, const void *blocks)
{
    bind_texture(GL_TEXTURE_2D);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 8 * block_size, 8 * block_size, 0, 64 * block_bytes,
                           blocks);
    show_texture();
}

/* Random blocks reach modes that no encoder would choose. */
static void decompressing(unsigned seed)
{
    static const struct {
        GLenum format;
        GLsizei block_bytes;
    } formats[] = {
        {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, 8},
        {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 16},
        {GL_COMPRESSED_SIGNED_RG_RGTC2, 16},
        {GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, 16},
        {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, 16},
        {GL_COMPRESSED_RGB8_ETC2, 8},
        {GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, 8},
        {GL_COMPRESSED_RGBA8_ETC2_EAC, 16},
        {GL_COMPRESSED_SIGNED_RG11_EAC, 16},
    };
    for (unsigned i = 0; i < COUNT(formats); i++) {
        enter_cell(i, 3, 3);
        show_blocks(formats[i].format, 4, formats[i].block_bytes, noise_bytes(50 + i));
    }
}

static void astc(unsigned seed)
{
    static const struct {
        GLenum format;
        GLsizei size;
    } formats[] = {{GL_COMPRESSED_RGBA_ASTC_4x4_KHR, 4},
                   {GL_COMPRESSED_SRGB8_ALPHA8_ASTC_6x6_KHR, 6},
                   {GL_COMPRESSED_RGBA_ASTC_8x8_KHR, 8},
                   {GL_COMPRESSED_RGBA_ASTC_12x12_KHR, 12}};
    /* Few random blocks are legal. These have 4×4 weights, and RGBA in one partition or RGB in two. */
    static const uint32_t headers[2][2] = {{0x42 | 12 << 13, 0x1ffff},
                                           {0x42 | 1 << 11 | 8 << 25, 0x1f801fff}};
    for (unsigned i = 0; i < COUNT(formats); i++) {
        uint32_t blocks[64][4];
        for (unsigned k = 0; k < 4 * COUNT(blocks); k++)
            blocks[k / 4][k % 4] = noise(60 + i, k);
        for (unsigned k = 0; k < COUNT(blocks); k++)
            blocks[k][0] = (blocks[k][0] & ~headers[k % 2][1]) | headers[k % 2][0];
        enter_cell(i, 2, 2);
        show_blocks(formats[i].format, formats[i].size, 16, blocks);
    }
}

const Scene texture_scenes[] = {
    SCENE(filters, GL_RGBA32F),
    SCENE(anisotropy, GL_RGBA32F),
    SCENE(wrapping, GL_RGBA32F),
    SCENE(volumes, GL_RGBA32F),
    SCENE(cube_maps, GL_RGBA32F),
    SCENE(shadow_maps, GL_RGBA32F),
    SCENE(texture_functions, GL_RGBA32F),
    SCENE(texture_formats, GL_RGBA32F),
    SCENE(compressing, GL_RGBA32F),
    SCENE(decompressing, GL_RGBA32F),
    SCENE(astc, GL_RGBA32F),
    {"filters_in_bytes", filters},
    {0},
};
