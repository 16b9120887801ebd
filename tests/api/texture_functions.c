/* Every GLSL texture function on every target that has it. Each texel holds its own place, so a result shows
 * which texel and level the function's operands chose. */
#include <stdio.h>

#include "harness.h"

enum { SIZE = 16, LEVELS = 5, LAYERS = 3, LAYER = 2, FACES = 6 };

typedef struct Target {
    const char *suffix;
    char letter; /* names it in the table of functions */
    GLenum target;
    int dimensions;
    bool has_layers;
} Target;

static const Target targets[] = {
    {"1D", '1', GL_TEXTURE_1D, 1},
    {"2D", '2', GL_TEXTURE_2D, 2},
    {"3D", '3', GL_TEXTURE_3D, 3},
    {"Cube", 'C', GL_TEXTURE_CUBE_MAP, 2},
    {"2DRect", 'R', GL_TEXTURE_RECTANGLE, 2},
    {"1DArray", 'a', GL_TEXTURE_1D_ARRAY, 1, true},
    {"2DArray", 'A', GL_TEXTURE_2D_ARRAY, 2, true},
};

enum { PROJ = 1, PROJ4 = 2, LOD = 4, GRAD = 8, OFFSET = 16, BIAS = 32, FETCH = 64 };

typedef struct Function {
    const char *name;
    unsigned form;
    const char *targets, *shadow_targets;
} Function;

static const Function functions[] = {
    {"texture", 0, "123CRaA", "12CRaA"},
    {"textureOffset", OFFSET, "123RaA", "12Ra"},
    {"textureProj", PROJ, "123R", "12R"},
    {"textureProjOffset", PROJ | OFFSET, "123R", "12R"},
    {"textureLod", LOD, "123CaA", "12a"},
    {"textureLodOffset", LOD | OFFSET, "123aA", "12a"},
    {"textureProjLod", PROJ | LOD, "123", "12"},
    {"textureProjLodOffset", PROJ | LOD | OFFSET, "123", "12"},
    {"textureGrad", GRAD, "123CRaA", "12CRaA"},
    {"textureGradOffset", GRAD | OFFSET, "123RaA", "12RaA"},
    {"textureProjGrad", PROJ | GRAD, "123R", "12R"},
    {"textureProjGradOffset", PROJ | GRAD | OFFSET, "123R", "12R"},
    {"texelFetch", FETCH, "123RaA", ""},
    {"texelFetchOffset", FETCH | OFFSET, "123RaA", ""},
};

/* The names of GLSL 1.10, as endings for texture2D, shadow2D and so on. */
static const Function old_functions[] = {
    {"", 0, "123CR", "12R"},
    {"Proj", PROJ, "123R", "12R"},
    {"Lod", LOD, "123C", "12"},
    {"ProjLod", PROJ | LOD, "123", "12"},
};

/* The texel that is looked up, in level 0, and the offset. */
static const int point[3] = {6, 10, 2}, offset[3] = {1, -2, 3};

/* A different depth for each texel. */
static float depth_of(const float place[4])
{
    return (1 + place[0] + SIZE * (place[1] + SIZE * (place[2] + SIZE * place[3]))) / 32768;
}

static void upload_level(const Target *target, int level, bool is_depth)
{
    static float texels[SIZE * SIZE * SIZE * 4];
    int size[3] = {1, 1, 1};
    for (int i = 0; i < target->dimensions; i++)
        size[i] = SIZE >> level;
    if (target->has_layers)
        size[target->dimensions] = LAYERS;
    for (int i = 0; i < size[0] * size[1] * size[2]; i++) {
        int x = i % size[0], y = i / size[0] % size[1], z = i / size[0] / size[1];
        float place[4] = {(float)x, (float)y, (float)z, (float)level};
        if (is_depth)
            texels[i] = depth_of(place);
        else
            memcpy(&texels[(size_t)i * 4], place, sizeof place);
    }

    GLint internal = is_depth ? GL_DEPTH_COMPONENT32F : GL_RGBA32F;
    GLenum format = is_depth ? GL_DEPTH_COMPONENT : GL_RGBA;
    int dimensions = target->dimensions + target->has_layers;
    bool is_cube = target->letter == 'C';
    if (dimensions == 1)
        glTexImage1D(target->target, level, internal, size[0], 0, format, GL_FLOAT, texels);
    if (dimensions == 3)
        glTexImage3D(target->target, level, internal, size[0], size[1], size[2], 0, format, GL_FLOAT, texels);
    for (int face = 0; dimensions == 2 && face < (is_cube ? FACES : 1); face++)
        glTexImage2D(is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face : target->target, level,
                     internal, size[0], size[1], 0, format, GL_FLOAT, texels);
}

static void make_texture(const Target *target, bool is_depth)
{
    bool has_levels = target->letter != 'R';
    for (int level = 0; level < (has_levels ? LEVELS : 1); level++)
        upload_level(target, level, is_depth);
    glTexParameteri(target->target, GL_TEXTURE_MIN_FILTER,
                    has_levels ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
    glTexParameteri(target->target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(target->target, GL_TEXTURE_COMPARE_MODE, is_depth ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
}

static void check_in_version(int version, const char *sampler, const char *definitions,
                             const char *expression, const float expected[4])
{
    char source[1024];
    snprintf(source, sizeof source,
             "#version %d\nuniform %s s; out vec4 result;\n%s\nvoid main() { result = vec4(%s); }", version,
             sampler, definitions, expression);
    if (!get_integer(GL_DRAW_FRAMEBUFFER_BINDING))
        make_framebuffer(2, 2, GL_RGBA32F, GL_NONE);
    GLuint program = build_program(NULL, source);
    draw_full_screen();
    glDeleteProgram(program);
    float result[4];
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, result);
    for (int i = 0; i < 4; i++)
        if (result[i] != expected[i])
            fail_msg("component %d is %g, not %g, in\n%s", i, result[i], expected[i], source);
}

static void check_expression(const char *sampler, const char *definitions, const char *expression,
                             const float expected[4])
{
    check_in_version(330, sampler, definitions, expression, expected);
}

typedef struct Call {
    char text[512];
} Call;

#define APPEND(call, ...) \
    snprintf((call)->text + strlen((call)->text), sizeof(call)->text - strlen((call)->text), __VA_ARGS__)

static const char *const float_types[] = {"", "float", "vec2", "vec3", "vec4"};
static const char *const int_types[] = {"", "int", "ivec2", "ivec3"};

/* The coordinates move one texel from pixel to pixel, which chooses level 0. A reference is written R. */
static void append_coordinates(Call *call, const Target *target, unsigned form, bool is_shadow)
{
    int count = target->letter == 'C' ? 3 : target->dimensions + target->has_layers;
    int total = (is_shadow ? (count < 2 ? 3 : count + 1) : count) + !!(form & PROJ);
    total = form & PROJ4 ? 4 : total;
    APPEND(call, ", %s * %s(", form & PROJ ? "4.0" : "1.0", float_types[total]);
    if (target->letter == 'C')
        APPEND(call, "1, 1.0 - %d.5 / 8.0, 1.0 - (%d.0 + gl_FragCoord.x) / 8.0", point[1], point[0]);
    for (int i = target->letter == 'C' ? 3 : 0; i < total; i++) {
        APPEND(call, "%s", i ? ", " : "");
        if (i < target->dimensions)
            APPEND(call, "(%d.0 + %s) / %d.0", point[i], i ? "0.5" : "gl_FragCoord.x",
                   target->letter == 'R' ? 1 : SIZE);
        else if (i < count)
            APPEND(call, "%d", LAYER);
        else if (form & PROJ && i == total - 1)
            APPEND(call, "1");
        else
            APPEND(call, "%s", is_shadow && i >= 2 ? "R" : "99");
    }
    APPEND(call, ")");
}

/* One gradient is of two texels, and the other is zero. */
static void append_gradients(Call *call, const Target *target, bool along_x)
{
    for (int i = 0; i < 2; i++) {
        int length = i == !along_x;
        if (target->letter == 'C')
            APPEND(call, ", vec3(0, 0, %d) / 4.0", length);
        else
            APPEND(call, ", %s(vec3(0, 0, %d).%.*s) / 8.0", float_types[target->dimensions], length,
                   target->dimensions, &"xyz"[3 - target->dimensions]);
    }
}

static void check_call(const char *name, const Target *target, unsigned form, bool is_shadow)
{
    int level = form & (LOD | GRAD | BIAS | FETCH) && target->letter != 'R';
    int texel[3] = {0};
    for (int i = 0; i < target->dimensions; i++)
        texel[i] = point[i] >> level;
    if (target->has_layers)
        texel[target->dimensions] = LAYER;

    Call call = {""};
    APPEND(&call, "#define CALL(R) %s(s", name);
    if (form & FETCH)
        APPEND(&call, ", %s(ivec3(%d, %d, %d))%s", int_types[target->dimensions + target->has_layers],
               texel[0], texel[1], texel[2], level ? ", 1" : "");
    else
        append_coordinates(&call, target, form, is_shadow);
    if (form & GRAD)
        append_gradients(&call, target, form & OFFSET);
    APPEND(&call, "%s", form & LOD ? ", 1.0" : "");
    if (form & OFFSET)
        APPEND(&call, ", %s(ivec3(%d, %d, %d))", int_types[target->dimensions], offset[0], offset[1],
               offset[2]);
    APPEND(&call, "%s)", form & BIAS ? ", 1.0" : "");

    for (int i = 0; form & OFFSET && i < target->dimensions; i++)
        texel[i] += offset[i];
    const float place[4] = {(float)texel[0], (float)texel[1], (float)texel[2], (float)level};
    char sampler[32];
    snprintf(sampler, sizeof sampler, "sampler%s%s", target->suffix, is_shadow ? "Shadow" : "");
    /* Two comparisons close in on a depth. */
    APPEND(&call, "\n#define DEPTH %.9f", depth_of(place));
    if (is_shadow)
        check_expression(sampler, call.text, "float(CALL(DEPTH - 1e-5)), float(CALL(DEPTH + 1e-5)), 0, 0",
                         (const float[]){1, 0, 0, 0});
    else
        check_expression(sampler, call.text, "CALL(0)", place);
}

static void check_overloads(const char *name, const Function *function, const Target *target, bool is_shadow)
{
    if (!strchr(is_shadow ? function->shadow_targets : function->targets, target->letter))
        return;
    unsigned form = function->form;
    check_call(name, target, form, is_shadow);
    if (form & PROJ && !is_shadow && target->dimensions < 3)
        check_call(name, target, form | PROJ4, is_shadow);
    if (!(form & (LOD | GRAD | FETCH)) && target->letter != 'R' && !(is_shadow && target->letter == 'A'))
        check_call(name, target, form | BIAS, is_shadow);
}

static void check_functions(bool is_shadow)
{
    for (const Target *target = targets; target < targets + COUNT(targets); target++) {
        if (is_shadow && target->letter == '3')
            continue;
        make_texture(target, is_shadow);
        for (size_t i = 0; i < COUNT(functions); i++)
            check_overloads(functions[i].name, &functions[i], target, is_shadow);
        for (size_t i = 0; i < COUNT(old_functions); i++) {
            char name[32];
            snprintf(name, sizeof name, "%s%s%s", is_shadow ? "shadow" : "texture", target->suffix,
                     old_functions[i].name);
            check_overloads(name, &old_functions[i], target, is_shadow);
        }
    }
}

static void lookups_read_the_right_texel(void **state)
{
    check_functions(false);
}

static void comparisons_read_the_right_texel(void **state)
{
    check_functions(true);
}

static void sizes_have_a_component_for_each_dimension(void **state)
{
    static const struct {
        const char *expression;
        float expected[4];
    } sizes[] = {
        {"textureSize(s, 1), 0, 0, 0", {8}},      {"textureSize(s, 2), 0, 0", {4, 4}},
        {"textureSize(s, 3), 0", {2, 2, 2}},      {"textureSize(s, 1), 0, 0", {8, 8}},
        {"textureSize(s), 0, 0", {SIZE, SIZE}},   {"textureSize(s, 1), 0, 0", {8, LAYERS}},
        {"textureSize(s, 2), 0", {4, 4, LAYERS}},
    };
    for (size_t i = 0; i < COUNT(targets); i++) {
        char sampler[32];
        snprintf(sampler, sizeof sampler, "sampler%s", targets[i].suffix);
        make_texture(&targets[i], false);
        check_expression(sampler, "", sizes[i].expression, sizes[i].expected);
    }
}

static void buffers_give_integers(void **state)
{
    static const int32_t texels[] = {1, 2, -3, 4, 5, 6};
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RG32I, make_buffer(GL_TEXTURE_BUFFER, texels, sizeof texels));
    check_expression("isamplerBuffer", "", "texelFetch(s, 1).xyw, textureSize(s)",
                     (const float[]){-3, 4, 1, 3});
}

static void the_last_operand_chooses_a_sample(void **state)
{
    GLuint texture, framebuffer;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, texture);
    glTexImage3DMultisample(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, 4, GL_RGBA8, 4, 2, LAYERS, GL_TRUE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, LAYER);
    glClear(GL_COLOR_BUFFER_BIT);
    build_program(NULL, GLSL(330, out vec4 colour; void main() { colour = vec4(1); }));
    glEnable(GL_SAMPLE_MASK);
    glSampleMaski(0, 1 << 3);
    draw_full_screen();
    glDisable(GL_SAMPLE_MASK);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);

    check_expression("sampler2DMSArray", "#define AT(i) texelFetch(s, ivec3(3, 1, 2), i).r",
                     "AT(0), AT(1), AT(2), AT(3)", (const float[]){0, 0, 0, 1});
    check_expression("sampler2DMSArray", "", "textureSize(s), 0", (const float[]){4, 2, LAYERS, 0});
}

/* The footprint of P is the texels 6 and 7 across, and 10 and 11 up. */
static void gathers_and_queries_take_their_operands(void **state)
{
    static const char definitions[] =
        "#define P vec2(7, 11) / 16.0\n"
        "const ivec2 O[4] = ivec2[](ivec2(1, 2), ivec2(-3, 0), ivec2(0, 4), ivec2(5, -6));";
    static const struct {
        const char *sampler, *expression;
        float expected[4];
    } rows[] = {
        {"sampler2D", "textureGather(s, P)", {6, 7, 7, 6}},
        {"sampler2D", "textureGatherOffset(s, P, ivec2(gl_FragCoord.x, -2), 1)", {9, 9, 8, 8}},
        {"sampler2D", "textureGatherOffsets(s, P, O)", {7, 3, 6, 11}},
        {"sampler2D", "textureGatherOffsets(s, P, O, 1)", {12, 10, 14, 4}},
        {"sampler2DArray", "textureGather(s, vec3(P, 2), 2)", {2, 2, 2, 2}},
        {"sampler2DArray",
         "round(textureQueryLod(s, gl_FragCoord.xy / 4.0)), textureQueryLevels(s), 0",
         {2, 2, LEVELS, 0}},
        {"sampler1DShadow",
         "round(textureQueryLod(s, gl_FragCoord.x / 2.0)), textureQueryLevels(s), 0",
         {3, 3, LEVELS, 0}},
        {"sampler2DRectShadow", "textureGather(s, vec2(7, 11), 175.5 / 32768.0)", {1, 1, 0, 0}},
        {"sampler2DRectShadow",
         "textureGatherOffset(s, vec2(7, 11), 175.5 / 32768.0, ivec2(0, 1))",
         {1, 1, 1, 1}},
    };
    make_texture(&targets[0], true);
    make_texture(&targets[1], false);
    make_texture(&targets[4], true);
    make_texture(&targets[6], false);
    for (size_t i = 0; i < COUNT(rows); i++)
        check_in_version(430, rows[i].sampler, definitions, rows[i].expression, rows[i].expected);
}

static void a_vertex_shader_reads_level_0(void **state)
{
    make_texture(&targets[1], false);
    make_framebuffer(2, 2, GL_RGBA32F, GL_NONE);
    build_program(GLSL(
                      330, uniform sampler2D s; flat out vec4 texel; void main() {
                          gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
                          texel = texture(s, vec2(6.5, 10.5) / 16.0 + float(gl_VertexID));
                      }),
                  GLSL(330, flat in vec4 texel; out vec4 result; void main() { result = texel; }));
    draw_full_screen();
    assert_pixel_near(0, 0, 6, 10, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(lookups_read_the_right_texel),
        API_TEST(comparisons_read_the_right_texel),
        API_TEST(sizes_have_a_component_for_each_dimension),
        API_TEST(buffers_give_integers),
        API_TEST(the_last_operand_chooses_a_sample),
        API_TEST(gathers_and_queries_take_their_operands),
        API_TEST(a_vertex_shader_reads_level_0),
    };
    return RUN_API_TESTS(tests);
}
