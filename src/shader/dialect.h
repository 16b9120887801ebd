/* The versions and extensions of the shading language, and what decides whether a shader has a feature.
 *
 * GLSL and GLSL ES are two families, each with its own versions and its own extensions. Whatever either may
 * lack has an Availability in some table, with a part for each family.
 */
#pragma once

#include "kernel/stage.h"

/* The extensions of GLSL, as X(name without "GL_"). */
#define GLSL_EXTENSIONS(X) \
    X(AMD_conservative_depth) \
    X(AMD_vertex_shader_layer) \
    X(AMD_vertex_shader_viewport_index) \
    X(ARB_ES3_1_compatibility) \
    X(ARB_arrays_of_arrays) \
    X(ARB_compatibility) \
    X(ARB_compute_shader) \
    X(ARB_conservative_depth) \
    X(ARB_cull_distance) \
    X(ARB_derivative_control) \
    X(ARB_draw_buffers) \
    X(ARB_draw_instanced) \
    X(ARB_enhanced_layouts) \
    X(ARB_explicit_attrib_location) \
    X(ARB_explicit_uniform_location) \
    X(ARB_fragment_coord_conventions) \
    X(ARB_fragment_layer_viewport) \
    X(ARB_gpu_shader5) \
    X(ARB_gpu_shader_fp64) \
    X(ARB_sample_shading) \
    X(ARB_separate_shader_objects) \
    X(ARB_shader_atomic_counter_ops) \
    X(ARB_shader_atomic_counters) \
    X(ARB_shader_bit_encoding) \
    X(ARB_shader_draw_parameters) \
    X(ARB_shader_group_vote) \
    X(ARB_shader_image_load_store) \
    X(ARB_shader_image_size) \
    X(ARB_shader_precision) \
    X(ARB_shader_storage_buffer_object) \
    X(ARB_shader_subroutine) \
    X(ARB_shader_texture_image_samples) \
    X(ARB_shader_texture_lod) \
    X(ARB_shader_viewport_layer_array) \
    X(ARB_shading_language_420pack) \
    X(ARB_shading_language_packing) \
    X(ARB_tessellation_shader) \
    X(ARB_texture_cube_map_array) \
    X(ARB_texture_gather) \
    X(ARB_texture_multisample) \
    X(ARB_texture_query_levels) \
    X(ARB_texture_query_lod) \
    X(ARB_texture_rectangle) \
    X(ARB_uniform_buffer_object) \
    X(ARB_vertex_attrib_64bit) \
    X(ARB_viewport_array) \
    X(EXT_shader_integer_mix) \
    X(EXT_texture_array) \
    X(KHR_blend_equation_advanced)

/* Those of GLSL ES, as X(name, the first version that may enable it). */
/* clang-format off */
#define GLSL_ES_PAIR(X, name) X(OES_##name, 310) X(EXT_##name, 310)
#define GLSL_ES_EXTENSIONS(X) \
    X(EXT_blend_func_extended, 100) \
    X(EXT_clip_cull_distance, 300) \
    X(EXT_conservative_depth, 300) \
    X(EXT_draw_buffers, 100) \
    X(EXT_draw_instanced, 100) \
    X(EXT_frag_depth, 100) \
    X(EXT_separate_shader_objects, 100) \
    X(EXT_shader_group_vote, 300) \
    X(EXT_shader_integer_mix, 300) \
    X(EXT_shader_texture_lod, 100) \
    X(EXT_shadow_samplers, 100) \
    X(EXT_texture_query_lod, 300) \
    X(KHR_blend_equation_advanced, 100) \
    X(NV_image_formats, 310) \
    X(NV_shader_noperspective_interpolation, 300) \
    X(OES_sample_variables, 300) \
    X(OES_shader_image_atomic, 310) \
    X(OES_shader_multisample_interpolation, 300) \
    X(OES_standard_derivatives, 100) \
    X(OES_texture_3D, 100) \
    X(OES_texture_storage_multisample_2d_array, 310) \
    X(OES_viewport_array, 310) \
    GLSL_ES_PAIR(X, geometry_point_size) \
    GLSL_ES_PAIR(X, geometry_shader) \
    GLSL_ES_PAIR(X, gpu_shader5) \
    GLSL_ES_PAIR(X, primitive_bounding_box) \
    GLSL_ES_PAIR(X, shader_io_blocks) \
    GLSL_ES_PAIR(X, tessellation_point_size) \
    GLSL_ES_PAIR(X, tessellation_shader) \
    GLSL_ES_PAIR(X, texture_buffer) \
    GLSL_ES_PAIR(X, texture_cube_map_array)
/* clang-format on */

#define GLSL_ENUMERATE(name) GLSL_##name,
#define GLSL_ES_ENUMERATE(name, version) GLSL_ES_##name,
enum { GLSL_EXTENSIONS(GLSL_ENUMERATE) GLSL_EXTENSION_COUNT };
enum { GLSL_ES_EXTENSIONS(GLSL_ES_ENUMERATE) GLSL_ES_EXTENSION_COUNT };
_Static_assert(GLSL_EXTENSION_COUNT <= 64 && GLSL_ES_EXTENSION_COUNT <= 64,
               "a family's extensions are one word");

#define EXTENSION(name) (UINT64_C(1) << GLSL_##name)
#define ES_EXTENSION(name) (UINT64_C(1) << GLSL_ES_##name)
#define OES_OR_EXT(name) (ES_EXTENSION(OES_##name) | ES_EXTENSION(EXT_##name))

/* The version of what only an extension has, or nothing has. */
enum { NO_VERSION = UINT16_MAX };

/* The language that a shader has asked for. ARB_compatibility stands for the compatibility profile. */
typedef struct Dialect {
    StageKind stage;
    unsigned version; /* such as 330 */
    bool is_es;
    uint64_t extensions; /* a bit for each extension of its family that is enabled */
    bool invariant_all;  /* #pragma STDGL invariant(all) */
} Dialect;

/* Where something exists: from a version on, and wherever one of some extensions is enabled. Without a part
 * of its own, GLSL ES has only what needs no version of GLSL. */
typedef struct Availability {
    unsigned version;
    uint64_t extensions;
    unsigned stages; /* a bit for each that has it, or 0 for all */
    struct {
        unsigned version;
        uint64_t extensions;
        unsigned last_version; /* of what later ones lack, even with the extensions; or 0 */
    } es;
} Availability;

/* The parts for GLSL ES that several tables name. */
/* clang-format off */
#define ES(...) .es = {__VA_ARGS__}
#define ES_100_ONLY ES(100, .last_version = 100)
#define ES_WITH(extension) ES(NO_VERSION, ES_EXTENSION(extension))
#define ES_100_WITH(extension) ES(NO_VERSION, ES_EXTENSION(extension), 100)
#define ES_GEOMETRY ES(320, OES_OR_EXT(geometry_shader))
#define ES_TESSELLATION ES(320, OES_OR_EXT(tessellation_shader))
#define ES_SHADER5 ES(320, OES_OR_EXT(gpu_shader5))
#define ES_SAMPLE_VARIABLES ES(320, ES_EXTENSION(OES_sample_variables))
#define ES_SAMPLE_INTERPOLATION ES(320, ES_EXTENSION(OES_shader_multisample_interpolation))
/* clang-format on */

/* The first version, and the extensions, that give something to the dialect's family. */
static inline unsigned dialect_first_version(const Dialect *dialect, Availability availability)
{
    if (!dialect->is_es)
        return availability.version;
    return availability.es.version || !availability.version ? availability.es.version : NO_VERSION;
}

static inline uint64_t dialect_extensions_giving(const Dialect *dialect, Availability availability)
{
    return dialect->is_es ? availability.es.extensions : availability.extensions;
}

static inline bool dialect_has(const Dialect *dialect, Availability availability)
{
    if (dialect->is_es && availability.es.last_version && dialect->version > availability.es.last_version)
        return false;
    return (!availability.stages || availability.stages >> dialect->stage & 1) &&
           (dialect->version >= dialect_first_version(dialect, availability) ||
            dialect->extensions & dialect_extensions_giving(dialect, availability));
}
