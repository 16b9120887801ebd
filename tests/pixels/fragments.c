/* What happens to a shaded fragment, and to finished pixels: tests, blending, formats and copies. */
#include "studio.h"

#include <string.h>

static void blend_factors(unsigned seed)
{
    static const GLenum factors[] = {GL_ONE,
                                     GL_SRC_ALPHA,
                                     GL_ONE_MINUS_SRC_ALPHA,
                                     GL_DST_COLOR,
                                     GL_ONE_MINUS_SRC_COLOR,
                                     GL_CONSTANT_COLOR,
                                     GL_ONE_MINUS_DST_ALPHA,
                                     GL_SRC_ALPHA_SATURATE};
    static const GLenum equations[] = {
        GL_FUNC_ADD, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_ADD, GL_MAX, GL_FUNC_REVERSE_SUBTRACT, GL_MIN};
    use_colours();
    glEnable(GL_BLEND);
    glBlendColor(0.9F, 0.4F, 0.7F, 0.3F);
    for (unsigned i = 0; i < 16; i++) {
        glBlendEquationSeparate(equations[i % COUNT(equations)], GL_FUNC_ADD);
        glBlendFuncSeparate(factors[i % 8], factors[(i + 1 + i / 8) % 8], factors[(i + 3) % 8],
                            GL_ONE_MINUS_SRC_ALPHA);
        draw_soup(GL_TRIANGLES, 70 + i, 12, 0.9F);
    }
}

static void srgb_blending(unsigned seed)
{
    glEnable(GL_FRAMEBUFFER_SRGB);
    blend_factors(seed);
}

/* The commonest way to blend has paths of its own. */
static void sprites(unsigned seed)
{
    bind_chequer(GL_RGBA8);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    static const char fragment[] =
        GLSL(
        in vec4 colour;
        uniform sampler2D image;
        void main() { result = texture(image, colour.xy); }
    );
    use_stages((Stages){.fragment = fragment});
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    draw_soup(GL_TRIANGLES, 71, 150, 0.7F);
}

static void dual_source_blending(unsigned seed)
{
    static const char fragment[] = GLSL(
        in vec4 colour;
        layout(location = 0, index = 1) out vec4 weight;
        void main() {
            result = colour;
            weight = fract(3 * colour.gbar);
        }
    );
    use_stages((Stages){.fragment = fragment});
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC1_COLOR, GL_ONE_MINUS_SRC1_ALPHA);
    draw_soup(GL_TRIANGLES, 72, 90, 0.8F);
}

static void advanced_blending(unsigned seed)
{
    static const GLenum equations[] = {
        GL_MULTIPLY_KHR,   GL_SCREEN_KHR,    GL_OVERLAY_KHR,        GL_DARKEN_KHR,    GL_LIGHTEN_KHR,
        GL_COLORDODGE_KHR, GL_COLORBURN_KHR, GL_HARDLIGHT_KHR,      GL_SOFTLIGHT_KHR, GL_DIFFERENCE_KHR,
        GL_EXCLUSION_KHR,  GL_HSL_HUE_KHR,   GL_HSL_SATURATION_KHR, GL_HSL_COLOR_KHR, GL_HSL_LUMINOSITY_KHR};
    bind_chequer(GL_RGBA8);
    show_texture();
    use_cover("#version 460\n#extension GL_KHR_blend_equation_advanced : require\n" GLSL(
        in vec2 uv;
        layout(blend_support_all_equations) out;
        out vec4 result;
        void main() { result = vec4(uv, 1 - uv.x, 1) * 0.8; }
    ));
    glEnable(GL_BLEND);
    for (unsigned i = 0; i < COUNT(equations); i++) {
        enter_cell(i, 5, 3);
        glBlendEquation(equations[i]);
        cover();
    }
}

static void logic_operations(unsigned seed)
{
    use_colours();
    glEnable(GL_COLOR_LOGIC_OP);
    for (unsigned i = 0; i < 16; i++) {
        glLogicOp(GL_CLEAR + i);
        glColorMask(i % 5 != 0, GL_TRUE, i % 3 != 0, GL_TRUE);
        draw_soup(GL_TRIANGLES, 80 + i, 9, 0.9F);
    }
}

static void stencil(unsigned seed)
{
    static const GLenum operations[] = {GL_INCR,      GL_REPLACE, GL_DECR_WRAP, GL_INVERT,
                                        GL_INCR_WRAP, GL_ZERO,    GL_DECR,      GL_KEEP};
    use_colours();
    glEnable(GL_STENCIL_TEST);
    glEnable(GL_DEPTH_TEST);
    for (unsigned i = 0; i < 16; i++) {
        glStencilFunc(GL_NEVER + (i + 3) % 8, (GLint)i % 3, 0x37);
        glStencilOpSeparate(GL_FRONT, operations[i % 8], operations[(i + 1) % 8], operations[(i + 2) % 8]);
        glStencilOpSeparate(GL_BACK, operations[(i + 3) % 8], operations[(i + 5) % 8], GL_INCR);
        glStencilMask(~(1U << i));
        draw_soup(GL_TRIANGLES, 90 + i, 24, 0.9F);
    }
}

static void target_formats(unsigned seed)
{
    static const GLenum formats[] = {GL_RG8,    GL_RGB565,      GL_RGBA4, GL_RGB5_A1,       GL_RGB10_A2,
                                     GL_RGBA16, GL_RGBA8_SNORM, GL_RG16F, GL_R11F_G11F_B10F};
    GLuint colours = use_colours();
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (unsigned i = 0; i < COUNT(formats); i++) {
        begin_picture(formats[i]);
        glUseProgram(colours);
        glEnable(GL_BLEND);
        draw_soup(GL_TRIANGLES, 110, 45, 0.9F);
        glDisable(GL_BLEND);
        end_picture();
        enter_cell(i, 3, 3);
        show_texture();
    }
}

static void several_targets(unsigned seed)
{
    begin_picture(GL_RGBA16F);
    glActiveTexture(GL_TEXTURE1);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, bind_texture(GL_TEXTURE_2D), 0);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RG16I, WIDTH, HEIGHT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glClearBufferiv(GL_COLOR, 1, (const GLint[]){-7, 9, 0, 0});
    static const char fragment[] = GLSL(
        in vec4 colour;
        layout(location = 1) out ivec2 label;
        void main() {
            result = colour;
            label = ivec2(gl_PrimitiveID, colour.a * 80000 - 40000);
        }
    );
    use_stages((Stages){.fragment = fragment});
    draw_soup(GL_TRIANGLES, 111, 90, 0.8F);
    end_picture();
    use_cover(GLSL(
        uniform sampler2D colours;
        layout(binding = 1) uniform isampler2D labels;
        void main() { result = vec4(texture(colours, uv).rg, texture(labels, uv).xy / 30.0); }
    ));
    cover();
}

static void blits(unsigned seed)
{
    GLint source = 0;
    begin_picture(GL_RGB10_A2);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &source);
    sprites(seed);
    end_picture();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)source);
    glBlitFramebuffer(20, 20, 50, 43, 0, 0, WIDTH, 50, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 60, HEIGHT, 0, 50, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBlitFramebuffer(31, 7, 72, 40, 60, 50, 150, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static void reading_back(unsigned seed)
{
    static const GLenum types[] = {GL_BYTE,
                                   GL_UNSIGNED_SHORT,
                                   GL_INT,
                                   GL_UNSIGNED_INT,
                                   GL_HALF_FLOAT,
                                   GL_UNSIGNED_SHORT_4_4_4_4,
                                   GL_UNSIGNED_SHORT_1_5_5_5_REV,
                                   GL_UNSIGNED_INT_10_10_10_2};
    use_cover(
        GLSL(void main() { result = vec4(uv * 2.4 - 1.1, sin(40 * uv.x * uv.y), exp2(uv.x * 40 - 26)); }));
    cover();
    for (unsigned i = 0; i < COUNT(types); i++) {
        static uint32_t pixels[HEIGHT][WIDTH][4];
        /* What a narrow type leaves alone is hashed too. */
        memset(pixels, 0, sizeof pixels);
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_BGRA, types[i], pixels);
        record(pixels, sizeof pixels);
    }
}

const Scene fragment_scenes[] = {
    SCENE(blend_factors),
    {"float_blending", blend_factors, GL_RGBA16F},
    SCENE(srgb_blending, GL_SRGB8_ALPHA8, 4),
    SCENE(sprites),
    SCENE(dual_source_blending),
    SCENE(advanced_blending, GL_RGBA32F),
    SCENE(logic_operations),
    SCENE(stencil),
    SCENE(target_formats, GL_RGBA32F),
    SCENE(several_targets, GL_RGBA32F),
    SCENE(blits, GL_RGBA32F),
    SCENE(reading_back, GL_RGBA32F),
    {0},
};
