/* The shading language's types: names, flattening and layouts in buffers. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "shader/type.h"

static const BufferLayout std140 = {0}, std430 = {.std430 = true};

static const Type *named(const char *name)
{
    return type_named(name, strlen(name));
}

static void static_types_have_one_address(void **state)
{
    (void)state;
    assert_ptr_equal(named("void"), type_scalar(TYPE_VOID));
    assert_ptr_equal(named("uvec3"), type_vector(TYPE_UINT, 3));
    assert_ptr_equal(named("mat4x2"), type_matrix(TYPE_FLOAT, 4, 2));
    assert_ptr_equal(named("mat3x3"), named("mat3"));
    assert_ptr_equal(named("isampler2DMSArray"), type_sampler(TARGET_2D_MULTISAMPLE_ARRAY, TYPE_INT, false));
    assert_ptr_equal(named("samplerCubeShadow"), type_sampler(TARGET_CUBE, TYPE_FLOAT, true));
    assert_ptr_equal(named("dmat4x4"), type_matrix(TYPE_DOUBLE, 4, 4));
    assert_ptr_equal(named("uimageCubeArray"), type_image(TARGET_CUBE_ARRAY, TYPE_UINT));
    assert_ptr_equal(named("image1D"), type_image(TARGET_1D, TYPE_FLOAT));
    assert_ptr_equal(named("atomic_uint"), type_scalar(TYPE_COUNTER));
    assert_null(named("mat1x1"));
    assert_null(named("vec"));
    assert_null(named("sampler3DShadow"));
    assert_null(type_matrix(TYPE_INT, 2, 2));
}

static void structs_flatten_and_lay_out(void **state)
{
    (void)state;
    Arena arena = {0};
    const Field inner_fields[] = {{"i", named("int")}, {"b", named("bvec2")}};
    const Type *inner = type_struct(&arena, "Inner", inner_fields, COUNT(inner_fields));
    const Field fields[] = {
        {"a", named("float")},
        {"b", named("vec2")},
        {"c", named("vec3")},
        {"d", named("uint")},
        {"e", type_array(&arena, inner, 2)},
        {"f", type_array(&arena, named("float"), 3)},
        {"g", named("mat2x3")},
        {"h", named("mat2x3"), .row_major = true},
        {"k", named("float")},
    };
    static const uint32_t offsets[] = {0, 8, 16, 28, 32, 64, 112, 144, 192};
    static const uint32_t words[] = {0, 1, 3, 6, 7, 13, 16, 22, 28};
    const Type *outer = type_struct(&arena, "Outer", fields, COUNT(fields));
    for (uint32_t i = 0; i < COUNT(fields); i++) {
        assert_int_equal(type_offset(outer, i, std140), offsets[i]);
        assert_int_equal(type_field_word(outer, i), words[i]);
    }
    assert_int_equal(type_size(outer, std140), 208);
    assert_int_equal(type_stride(fields[5].type, std140), 16);
    assert_ptr_equal(type_at_word(outer, 10), named("int"));
    assert_ptr_equal(type_at_word(outer, 12), named("bool"));
    assert_true(type_contains(outer, TYPE_BOOL));
    assert_false(type_contains(outer, TYPE_SAMPLER));
    assert_string_equal(type_spelling(&arena, fields[4].type), "Inner[2]");
    assert_string_equal(type_spelling(&arena, type_array(&arena, inner, 0)), "Inner[]");

    assert_true(type_matches(outer, type_copy(&arena, outer)));
    assert_false(type_matches(inner, type_struct(&arena, "Other", inner_fields, COUNT(inner_fields))));
    assert_int_equal(type_array(&arena, outer, UINT32_MAX / 2)->words, UINT32_MAX);
    arena_free(&arena);
}

static void doubles_and_declared_places_lay_out(void **state)
{
    (void)state;
    Arena arena = {0};
    const Field pair[] = {{"x", named("float")}, {"y", named("vec2")}};
    const Field fields[] = {
        {"a", type_array(&arena, named("float"), 3)},
        {"b", type_struct(&arena, "Pair", pair, COUNT(pair))},
        {"c", named("dvec3")},
        {"d", named("double")},
        {"e", named("mat3x2")},
        {"f", named("dmat2x3"), .row_major = true},
        {"g", named("float"), .has_offset = true, .offset = 260, .alignment = 64},
        {"h", named("float"), .alignment = 8},
        {"i", type_strided_array(&arena, named("mat2"), 2, 100), .matrix_stride = 32},
        {"j", type_array(&arena, named("vec3"), 0)},
    };
    static const uint32_t offsets_140[] = {0, 48, 64, 88, 96, 144, 320, 328, 336, 544};
    static const uint32_t offsets_430[] = {0, 16, 32, 56, 64, 96, 320, 328, 336, 544};
    const Type *block = type_copy(&arena, type_struct(&arena, "Block", fields, COUNT(fields)));
    for (uint32_t i = 0; i < COUNT(fields); i++) {
        assert_int_equal(type_offset(block, i, std140), offsets_140[i]);
        assert_int_equal(type_offset(block, i, std430), offsets_430[i]);
    }
    assert_int_equal(type_alignment(block, std140), 32);
    assert_int_equal(type_stride(named("mat2"), type_field_layout(&fields[8], std430)), 32);
    assert_int_equal(type_stride(fields[9].type, std430), 16);
    assert_ptr_equal(type_at_word(block, 13), named("double"));
    assert_ptr_equal(type_at_word(block, 14), named("float"));
    assert_int_equal(type_locations(named("dmat2x3"), false), 4);
    assert_int_equal(type_locations(named("dmat2x3"), true), 2);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(static_types_have_one_address),
        cmocka_unit_test(structs_flatten_and_lay_out),
        cmocka_unit_test(doubles_and_declared_places_lay_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
