/* The versions and extensions of the shading language, and what decides whether a shader has a feature. */
#pragma once

#include "kernel/stage.h"

/* The extensions that #extension knows, as X(name without "GL_"). */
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
    X(EXT_texture_array)

#define GLSL_ENUMERATE(name) GLSL_##name,
typedef enum GlslExtension { GLSL_EXTENSIONS(GLSL_ENUMERATE) GLSL_EXTENSION_COUNT } GlslExtension;
#define EXTENSION(name) (UINT64_C(1) << GLSL_##name)

_Static_assert(GLSL_EXTENSION_COUNT <= 64, "a set of extensions is one word");

/* The version of what only an extension has. */
enum { NO_VERSION = UINT16_MAX };

/* The language that a shader has asked for. ARB_compatibility stands for the compatibility profile. */
typedef struct Dialect {
    StageKind stage;
    unsigned version;    /* such as 330; for GLSL ES, the version that it is nearest to: 120, 330 or 430 */
    unsigned es_version; /* 100, 300 or 310 for GLSL ES, and otherwise 0 */
    uint64_t extensions; /* a bit for each GlslExtension that is enabled */
    bool invariant_all;  /* #pragma STDGL invariant(all) */
} Dialect;

/* Where something exists: from a version on, and wherever one of some extensions is enabled. */
typedef struct Availability {
    unsigned version;
    uint64_t extensions;
    unsigned stages;     /* a bit for each that has it, or 0 for all */
    unsigned es_version; /* if not 0, this decides for GLSL ES in place of `version` */
} Availability;

static inline bool dialect_has(const Dialect *dialect, Availability availability)
{
    bool by_version = dialect->es_version && availability.es_version
                          ? dialect->es_version >= availability.es_version
                          : dialect->version >= availability.version;
    return (!availability.stages || availability.stages >> dialect->stage & 1) &&
           (by_version || dialect->extensions & availability.extensions);
}
