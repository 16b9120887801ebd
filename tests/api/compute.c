/* Compute shaders: their numbering, shared memory, barriers, atomics and images. */
#include "stages.h"

static void use_compute(const char *source)
{
    build_stages((Stages){.compute = source});
}

static void every_invocation_runs_once_with_its_own_numbers(void **state)
{
    enum { WIDTH = 3 * 5, HEIGHT = 2 * 3, DEPTH = 2 * 2 };
    use_compute("#version 430\nlayout(local_size_x = 5, local_size_y = 3, local_size_z = 2) in;\n"
                "layout(std430) buffer Seen { uvec4 seen[]; };\n"
                "void main() {\n"
                "    uvec3 at = gl_GlobalInvocationID, size = gl_NumWorkGroups * gl_WorkGroupSize;\n"
                "    seen[(at.z * size.y + at.y) * size.x + at.x] += uvec4(gl_WorkGroupID, "
                "gl_LocalInvocationIndex + 1);\n"
                "}");
    GLint seen[DEPTH * HEIGHT * WIDTH][4];
    GLuint buffer = make_indexed_buffer(GL_SHADER_STORAGE_BUFFER, 0, sizeof seen);
    make_buffer(GL_DISPATCH_INDIRECT_BUFFER, (GLuint[]){0, 3, 2, 2}, sizeof(GLuint[4]));
    glDispatchComputeIndirect(sizeof(GLuint));
    glDispatchCompute(3, 0, 2);
    read_buffer(buffer, seen, sizeof seen);
    for (int i = 0; i < (int)COUNT(seen); i++) {
        int x = i % WIDTH, y = i / WIDTH % HEIGHT, z = i / WIDTH / HEIGHT;
        assert_ints(seen[i], x / 5, y / 3, z / 2, (z % 2 * 3 + y % 3) * 5 + x % 5 + 1);
    }
}

static void barriers_in_a_loop_order_a_prefix_sum_and_keep_private_arrays(void **state)
{
    enum { SIZE = 1000, GROUPS = 5 };
    use_compute("#version 430\nlayout(local_size_x = 1000) in; shared uint sums[1000];\n"
                "layout(std430) buffer Seen { uvec2 seen[]; };\n"
                "void main() {\n"
                "    uint i = gl_LocalInvocationIndex, kept[3] = uint[](0, 0, 0);\n"
                "    kept[i % 3] = sums[i] = i + gl_WorkGroupID.x;\n"
                "    for (uint step = 1; step < 1000; step *= 2) {\n"
                "        barrier();\n"
                "        uint before = i >= step ? sums[i - step] : 0;\n"
                "        barrier();\n"
                "        sums[i] += before;\n"
                "    }\n"
                "    seen[gl_GlobalInvocationID.x] = uvec2(sums[i], kept[(i + 3) % 3]);\n"
                "}");
    static GLint seen[GROUPS * SIZE][2];
    GLuint buffer = make_indexed_buffer(GL_SHADER_STORAGE_BUFFER, 0, sizeof seen);
    glDispatchCompute(GROUPS, 1, 1);
    read_buffer(buffer, seen, sizeof seen);
    for (int i = 0; i < GROUPS * SIZE; i++) {
        int local = i % SIZE, group = i / SIZE;
        assert_ints(seen[i], local * (local + 1) / 2 + group * (local + 1), local + group);
    }
}

static void atomics_lose_nothing_across_groups(void **state)
{
    enum { GROUPS = 300, ALL = GROUPS * 50 };
    use_compute(
        "#version 430\nlayout(local_size_x = 50) in; shared int odd;\n"
        "layout(binding = 0) uniform atomic_uint tickets;\n"
        "layout(std430) buffer Seen { int odds, lowest, swapped; uint sum; };\n"
        "void main() {\n"
        "    if (gl_LocalInvocationIndex == 0) odd = 0;\n"
        "    barrier();\n"
        "    if (gl_LocalInvocationIndex % 2 == 1) atomicAdd(odd, 1);\n"
        "    barrier();\n"
        "    if (gl_LocalInvocationIndex == 7) atomicAdd(odds, odd);\n"
        "    atomicMin(lowest, -int(gl_GlobalInvocationID.x));\n"
        "    for (int old = 0, now; (now = atomicCompSwap(swapped, old, old + 1)) != old;) old = now;\n"
        "    atomicAdd(sum, atomicCounterIncrement(tickets));\n"
        "}");
    GLint seen[4];
    GLuint buffer = make_indexed_buffer(GL_SHADER_STORAGE_BUFFER, 0, sizeof seen);
    make_indexed_buffer(GL_ATOMIC_COUNTER_BUFFER, 0, sizeof(GLuint));
    glDispatchCompute(GROUPS, 1, 1);
    read_buffer(buffer, seen, sizeof seen);
    assert_ints(seen, ALL / 2, 1 - ALL, ALL, ALL * (ALL - 1) / 2);
}

static GLuint make_storage(GLenum target, GLenum format, GLsizei side, GLsizei depth)
{
    GLuint texture;
    glCreateTextures(target, 1, &texture);
    glTextureStorage3D(texture, 2, format, 2 * side, 2 * side, target == GL_TEXTURE_3D ? 2 * depth : depth);
    glClearTexImage(texture, 1, GL_RED, GL_FLOAT, NULL);
    return texture;
}

static void stores_convert_to_the_format_and_stay_inside_the_image(void **state)
{
    use_compute("#version 430\nlayout(local_size_x = 5, local_size_y = 5) in;\n"
                "layout(binding = 1) writeonly uniform image2D picture;\n"
                "void main() {\n"
                "    ivec2 at = ivec2(gl_LocalInvocationID.xy) - 1;\n"
                "    imageStore(picture, at, vec4(at, -1, imageSize(picture).x) / 5);\n"
                "}");
    GLuint texture = make_storage(GL_TEXTURE_2D_ARRAY, GL_RGBA8, 2, 3);
    glBindImageTexture(1, texture, 1, GL_FALSE, 1, GL_WRITE_ONLY, GL_RGBA8);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    uint8_t texels[3][4][4];
    const uint8_t expected[3][4][4] = {
        [1] = {{0, 0, 0, 102}, {51, 0, 0, 102}, {0, 51, 0, 102}, {51, 51, 0, 102}}};
    glGetTextureImage(texture, 1, GL_RGBA, GL_UNSIGNED_BYTE, sizeof texels, texels);
    assert_memory_equal(texels, expected, sizeof texels);
}

static void a_layered_image_is_seen_in_the_format_of_its_unit(void **state)
{
    use_compute("#version 430\nlayout(local_size_x = 12) in; layout(std430) buffer Seen { ivec4 seen[]; };\n"
                "layout(r32ui, binding = 0) coherent uniform uimageCubeArray words;\n"
                "layout(rg16i, binding = 1) coherent uniform iimageCubeArray halves;\n"
                "layout(r32i, binding = 2) uniform iimage2D unbound;\n"
                "void main() {\n"
                "    int i = int(gl_LocalInvocationIndex);\n"
                "    imageAtomicAdd(words, ivec3(1, 0, 7), 0xffff0002u);\n"
                "    memoryBarrier();\n"
                "    barrier();\n"
                "    seen[i] = ivec4(imageLoad(halves, ivec3(1, 0, i)).rg, imageSize(words).z, "
                "imageAtomicAdd(unbound, ivec2(0), 1));\n"
                "}");
    GLuint texture = make_storage(GL_TEXTURE_CUBE_MAP_ARRAY, GL_R32F, 2, 12);
    glBindImageTexture(0, texture, 1, GL_TRUE, 0, GL_READ_WRITE, GL_R32UI);
    glBindImageTexture(1, texture, 1, GL_TRUE, 0, GL_READ_ONLY, GL_RG16I);
    GLint seen[12][4];
    GLuint buffer = make_indexed_buffer(GL_SHADER_STORAGE_BUFFER, 0, sizeof seen);
    glDispatchCompute(1, 1, 1);
    read_buffer(buffer, seen, sizeof seen);
    for (int i = 0; i < 12; i++)
        assert_ints(seen[i], i == 7 ? 24 : 0, i == 7 ? -12 : 0, 2, 0);
}

static void a_draw_samples_what_a_dispatch_stored(void **state)
{
    GLuint texture = make_storage(GL_TEXTURE_3D, GL_R16F, 1, 2);
    glBindImageTexture(0, texture, 1, GL_TRUE, 0, GL_WRITE_ONLY, GL_R16F);
    use_compute("#version 430\nlayout(local_size_x = 1) in; writeonly uniform image3D volume;\n"
                "void main() { imageStore(volume, ivec3(0, 0, 1), vec4(.4)); }");
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    glBindTextureUnit(0, texture);
    build_program(NULL, "#version 330\nuniform sampler3D s; out vec4 colour; void main() { colour = "
                        "texelFetch(s, ivec3(0, 0, 1), 1); }");
    draw_full_screen();
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 102, 0, 0, 255);
}

static void a_dispatch_sees_the_built_in_uniforms(void **state)
{
    use_compute(
        "#version 430\nlayout(local_size_x = 1) in; layout(std430) buffer Seen { ivec3 seen; };\n"
        "void main() { seen = ivec3(8 * gl_DepthRange.near, 8 * gl_DepthRange.far, gl_NumSamples); }");
    GLint seen[4];
    GLuint buffer = make_indexed_buffer(GL_SHADER_STORAGE_BUFFER, 0, sizeof seen);
    glDepthRange(0.25, 0.75);
    glDispatchCompute(1, 1, 1);
    read_buffer(buffer, seen, sizeof seen);
    assert_ints(seen, 2, 6, 1);
}

static void feedback_waits_for_an_earlier_shader_that_stores_to_its_buffer(void **state)
{
    if (!running_on_smalti()) /* other drivers may want a barrier */
        skip();
    GLint words[2];
    GLuint buffer = make_indexed_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof words);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    GLuint recording = build_stages((Stages){"#version 430\nout int word; void main() { word = 7; }",
                                             .recorded = (const char *[]){"word", NULL}});
    build_program(NULL, "#version 430\nlayout(std430) buffer Words { int words[]; };\n"
                        "void main() { words[1] = words[0] + 1; }");
    draw_full_screen();
    glUseProgram(recording);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, 1);
    glEndTransformFeedback();
    read_buffer(buffer, words, sizeof words);
    assert_ints(words, 7, 1);
}

static void a_storage_block_without_a_layout_is_tight(void **state)
{
    use_compute("#version 430\nlayout(local_size_x = 1) in; buffer Seen { int seen[]; };\n"
                "void main() { seen[0] = 5; seen[1] = seen.length(); }");
    GLint seen[8];
    GLuint buffer = make_indexed_buffer(GL_SHADER_STORAGE_BUFFER, 0, sizeof seen);
    glDispatchCompute(1, 1, 1);
    read_buffer(buffer, seen, sizeof seen);
    assert_ints(seen, 5, COUNT(seen));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(every_invocation_runs_once_with_its_own_numbers),
        API_TEST(barriers_in_a_loop_order_a_prefix_sum_and_keep_private_arrays),
        API_TEST(atomics_lose_nothing_across_groups),
        API_TEST(stores_convert_to_the_format_and_stay_inside_the_image),
        API_TEST(a_layered_image_is_seen_in_the_format_of_its_unit),
        API_TEST(a_draw_samples_what_a_dispatch_stored),
        API_TEST(a_dispatch_sees_the_built_in_uniforms),
        API_TEST(feedback_waits_for_an_earlier_shader_that_stores_to_its_buffer),
        API_TEST(a_storage_block_without_a_layout_is_tight),
    };
    return RUN_API_TESTS(tests);
}
