/* A shader gives the same results as GLSL, as SPIR-V and as optimised SPIR-V. */
#include <math.h>

#include <spirv/unified1/spirv.h>

#include "harness.h"
#include "spirv_files.h"

typedef enum Form { FORM_GLSL, FORM_SPIRV, FORM_OPTIMISED, FORM_COUNT } Form;
enum { RESULT_COUNT = 16 * 64 * 4, PICTURE_SIZE = 32, NUMBER_COUNT = 1024 };

static const char *const stage_names[] = {"stages.vert", "stages.tesc", "stages.tese", "stages.geom",
                                          "stages.frag"};
static const GLenum stage_types[] = {GL_VERTEX_SHADER, GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER,
                                     GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER};

static File file;
static float results[FORM_COUNT][RESULT_COUNT];

/* libOpenGL exports the commands up to OpenGL 4.5 only. */
#define glSpecializeShader ((PFNGLSPECIALIZESHADERPROC)eglGetProcAddress("glSpecializeShader"))

static GLuint load_module(GLenum type)
{
    GLuint shader = glCreateShader(type);
    glShaderBinary(1, &shader, GL_SHADER_BINARY_FORMAT_SPIR_V, file.words, (GLsizei)file.size);
    return shader;
}

static GLuint make_shader(GLenum type, const char *name, Form form)
{
    if (form == FORM_GLSL) {
        read_file(&file, SPIRV_SOURCES, name, "");
        return compile_shader(type, (const char *)file.words);
    }
    read_file(&file, SPIRV_MODULES, name, form == FORM_SPIRV ? ".spv" : ".optimised.spv");
    GLuint shader = load_module(type);
    glSpecializeShader(shader, "main", 0, NULL, NULL);
    char log[256] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    assert_string_equal(log, "");
    return shader;
}

static void bind_texture(GLuint unit, GLenum target, GLenum format, const float *numbers)
{
    GLuint texture;
    glCreateTextures(target, 1, &texture);
    glBindTextureUnit(unit, texture);
    if (target == GL_TEXTURE_2D) {
        glTextureStorage2D(texture, 3, format, 4, 4);
        glTextureSubImage2D(texture, 0, 0, 0, 4, 4, GL_RGBA, GL_FLOAT, numbers);
        glGenerateTextureMipmap(texture);
    } else {
        glTextureStorage3D(texture, 1, format, 4, 4, 2);
        glTextureSubImage3D(texture, 0, 0, 0, 0, 4, 4, 2, GL_DEPTH_COMPONENT, GL_FLOAT, numbers);
        glTextureParameteri(texture, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
}

static void bind_buffer(GLenum target, GLuint binding, const void *data, size_t size)
{
    glBindBufferBase(target, binding, make_buffer(target, data, size));
}

/* All that the shaders read is filled with numbers between -1 and 1. The results' buffer stays bound. */
static void bind_resources(void)
{
    static const float zeros[RESULT_COUNT];
    static float numbers[NUMBER_COUNT];
    uint64_t seed = 1;
    for (size_t i = 0; i < NUMBER_COUNT; i++)
        numbers[i] = ((float)random_below(&seed, 1999) - 999.25F) / 1000;
    bind_texture(0, GL_TEXTURE_2D, GL_RGBA32F, numbers);
    bind_texture(1, GL_TEXTURE_2D, GL_RGBA32F, numbers + 64);
    bind_texture(2, GL_TEXTURE_2D_ARRAY, GL_DEPTH_COMPONENT24, numbers);
    GLuint image;
    glCreateTextures(GL_TEXTURE_2D, 1, &image);
    glTextureStorage2D(image, 1, GL_R32UI, 4, 4);
    glBindImageTexture(0, image, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);

    bind_buffer(GL_UNIFORM_BUFFER, 2, numbers, sizeof numbers / 2);
    bind_buffer(GL_UNIFORM_BUFFER, 3, numbers + NUMBER_COUNT / 2, sizeof numbers / 2);
    bind_buffer(GL_ATOMIC_COUNTER_BUFFER, 0, zeros, 4 * sizeof(GLuint));
    bind_buffer(GL_SHADER_STORAGE_BUFFER, 0, numbers, sizeof numbers);
    bind_buffer(GL_SHADER_STORAGE_BUFFER, 1, zeros, sizeof zeros);
}

static void dispatch(GLuint shader, float *into)
{
    GLuint program = glCreateProgram();
    glAttachShader(program, shader);
    link_program(program);
    glUseProgram(program);
    bind_resources();
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof results[0], into);
}

/* The optimiser reorders arithmetic, so the last bits may differ. */
static void assert_forms_agree(unsigned least_written)
{
    unsigned written = 0;
    for (size_t i = 0; i < RESULT_COUNT; i++) {
        float expected = results[FORM_GLSL][i];
        written += expected != 0;
        for (Form form = FORM_SPIRV; form < FORM_COUNT; form++)
            if (!(fabsf(results[form][i] - expected) <= 1e-4F * fmaxf(1, fabsf(expected))))
                fail_msg("form %d gives %g, not %g, in component %zu of vector %zu of row %zu", form,
                         results[form][i], expected, i % 4, i / 4 % 64, i / 256);
    }
    assert_in_range(written, least_written, RESULT_COUNT);
}

static void assert_same_computation(const char *name, unsigned least_written)
{
    for (Form form = 0; form < FORM_COUNT; form++)
        dispatch(make_shader(GL_COMPUTE_SHADER, name, form), results[form]);
    assert_forms_agree(least_written);
}

static void operators_and_functions_agree(void **state)
{
    assert_same_computation("arithmetic.comp", 1800);
}

static void control_flow_agrees(void **state)
{
    assert_same_computation("flow.comp", 190);
}

static void many_exits_and_variables_agree(void **state)
{
    assert_same_computation("exits.comp", 2000);
}

static void blocks_arrays_and_shared_memory_agree(void **state)
{
    assert_same_computation("memory.comp", 300);
}

static void textures_and_images_agree(void **state)
{
    assert_same_computation("textures.comp", 500);
}

static void draw_patch(void)
{
    glPatchParameteri(GL_PATCH_VERTICES, 4);
    glEnable(GL_CLIP_DISTANCE0);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_PATCHES, 0, 4);
}

static void five_stages_draw_the_same_picture(void **state)
{
    make_framebuffer(PICTURE_SIZE, PICTURE_SIZE, GL_RGBA32F, GL_NONE);
    bind_resources();
    for (Form form = 0; form < FORM_COUNT; form++) {
        GLuint program = glCreateProgram();
        for (size_t i = 0; i < COUNT(stage_names); i++)
            glAttachShader(program, make_shader(stage_types[i], stage_names[i], form));
        link_program(program);
        glUseProgram(program);
        draw_patch();
        glReadPixels(0, 0, PICTURE_SIZE, PICTURE_SIZE, GL_RGBA, GL_FLOAT, results[form]);
    }
    assert_forms_agree(2000);
}

static void constants_are_specialised(void **state)
{
    dispatch(make_shader(GL_COMPUTE_SHADER, "specialised.comp", FORM_SPIRV), results[0]);
    assert_memory_equal(results[0], ((float[]){7.5F, 107.5F, 0, 0}), 4 * sizeof(float));

    enum { TWO_AS_FLOAT = 0x40000000 };
    GLuint shader = load_module(GL_COMPUTE_SHADER);
    glSpecializeShader(shader, "main", 1, (GLuint[]){3}, (GLuint[]){1});
    assert_gl_error(GL_INVALID_VALUE);
    glSpecializeShader(shader, "main", 4, (GLuint[]){30, 1, 2, 7}, (GLuint[]){5, 9, TWO_AS_FLOAT, 3});
    dispatch(shader, results[0]);
    assert_memory_equal(results[0], ((float[]){0, 100, 200, 0}), 4 * sizeof(float));
}

static void instructions_without_a_form_in_glsl_work(void **state)
{
    static const float expected[] = {2, 1, -1, 2, -1.5F, 1, 2, 1, -7.5F, 2};
    read_file(&file, SPIRV_MODULES, "unusual", ".spv");
    GLuint shader = load_module(GL_COMPUTE_SHADER);
    glSpecializeShader(shader, "compute", 0, NULL, NULL);
    dispatch(shader, results[0]);
    assert_memory_equal(results[0], expected, sizeof expected);
}

/* Links a damaged copy of a shader with what the program has, and leaves it in use if that works. */
static bool use_mutant(GLuint program, GLenum type, const char *name, uint64_t *seed)
{
    read_file(&file, SPIRV_MODULES, name, random_below(seed, 2) ? ".spv" : ".optimised.spv");
    mutate(&file, seed);
    GLuint shader = load_module(type);
    glSpecializeShader(shader, "main", 0, NULL, NULL);
    GLint is_good;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_good);
    if (is_good) {
        glAttachShader(program, shader);
        glLinkProgram(program);
        glDetachShader(program, shader);
        glGetProgramiv(program, GL_LINK_STATUS, &is_good);
    }
    glDeleteShader(shader);
    glUseProgram(is_good ? program : 0);
    return is_good;
}

static void move_location(uint32_t from, uint32_t to)
{
    for (uint32_t *word = file.words; word + 3 < file.words + file.size / sizeof *word; word++)
        if (word[0] == (4 << SpvWordCountShift | SpvOpDecorate) && word[2] == SpvDecorationLocation &&
            word[3] == from)
            word[3] = to;
}

/* The fragment shader reads a vec4 at location 0, an int at 1, and a vec2 at each of 2 and 3. */
static void overlapping_locations_do_not_link(void **state)
{
    static const struct {
        const char *name;
        GLenum type;
        uint32_t from, to;
        bool links;
    } cases[] = {
        {"stages.frag", GL_FRAGMENT_SHADER, 1, 4, true},  {"stages.frag", GL_FRAGMENT_SHADER, 1, 0, false},
        {"stages.frag", GL_FRAGMENT_SHADER, 1, 3, false}, {"stages.geom", GL_GEOMETRY_SHADER, 2, 5, true},
        {"stages.geom", GL_GEOMETRY_SHADER, 2, 1, false},
    };
    if (!running_on_smalti())
        skip();
    for (size_t i = 0; i < COUNT(cases); i++) {
        read_file(&file, SPIRV_MODULES, cases[i].name, ".spv");
        move_location(cases[i].from, cases[i].to);
        GLuint shader = load_module(cases[i].type), program = glCreateProgram();
        glSpecializeShader(shader, "main", 0, NULL, NULL);
        glAttachShader(program, shader);
        glProgramParameteri(program, GL_PROGRAM_SEPARABLE, GL_TRUE);
        glLinkProgram(program);
        char log[256] = "";
        GLint is_linked;
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
        assert_int_equal(is_linked, cases[i].links);
        assert_true(is_linked || strstr(log, "overlaps"));
    }
}

/* A change could make a loop endless, so a module with one is only linked. */
static bool may_loop(void)
{
    for (size_t i = 0; i < file.size / sizeof *file.words; i++)
        if (file.words[i] >> SpvWordCountShift && (file.words[i] & SpvOpCodeMask) == SpvOpLoopMerge)
            return true;
    return false;
}

static void damaged_modules_link_and_run_safely(void **state)
{
    enum { MUTANTS = 150 };
    static const char *const computations[] = {"arithmetic.comp", "memory.comp", "textures.comp"};
    if (!running_on_smalti())
        skip();
    bind_resources();
    uint64_t seed = 1;
    unsigned runs = 0;
    for (size_t victim = 0; victim < COUNT(stage_names) + COUNT(computations); victim++) {
        bool draws = victim < COUNT(stage_names);
        GLuint program = glCreateProgram();
        for (size_t i = 0; draws && i < COUNT(stage_names); i++)
            if (i != victim)
                glAttachShader(program, make_shader(stage_types[i], stage_names[i], FORM_SPIRV));
        for (unsigned mutant = 0; mutant < MUTANTS; mutant++) {
            if (!use_mutant(program, draws ? stage_types[victim] : GL_COMPUTE_SHADER,
                            draws ? stage_names[victim] : computations[victim - COUNT(stage_names)], &seed) ||
                may_loop())
                continue;
            if (draws)
                draw_patch();
            else
                glDispatchCompute(1, 1, 1);
            runs++;
        }
    }
    glFinish();
    assert_in_range(runs, MUTANTS / 4, 5 * MUTANTS);
    while (glGetError() != GL_NO_ERROR)
        continue;
    instructions_without_a_form_in_glsl_work(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(operators_and_functions_agree),     API_TEST(control_flow_agrees),
        API_TEST(many_exits_and_variables_agree),    API_TEST(blocks_arrays_and_shared_memory_agree),
        API_TEST(textures_and_images_agree),         API_TEST(five_stages_draw_the_same_picture),
        API_TEST(constants_are_specialised),         API_TEST(instructions_without_a_form_in_glsl_work),
        API_TEST(overlapping_locations_do_not_link), API_TEST(damaged_modules_link_and_run_safely),
    };
    return RUN_API_TESTS(tests);
}
