# Ordinary EGL and OpenGL clients. See harness.h.
api_tests = [
  'accum',
  'attrib_stacks',
  'blits',
  'buffer_storage',
  'buffers',
  'builtin_bits',
  'builtin_functions',
  'builtin_memory',
  'clears',
  'client_arrays',
  'compressed_blocks',
  'compute',
  'debug_output',
  'display_lists',
  'double_attributes',
  'draws',
  'egl_contexts',
  'egl_displays',
  'egl_sharing',
  'egl_surfaces',
  'evaluators',
  'explicit_layouts',
  'first_triangle',
  'fixed_function',
  'fixed_state',
  'format_queries',
  'fragment_operations',
  'framebuffers',
  'geometry_routing',
  'geometry_shaders',
  'get_active_attrib',
  'get_vertex_array',
  'glsl_4_results',
  'glsl_compatibility',
  'glsl_results',
  'image_units',
  'immediate_mode',
  'indirect_draws',
  'legacy_shaders',
  'legacy_state',
  'legacy_textures',
  'linking',
  'mesh_coverage',
  'multisampling',
  'object_tables',
  'osmesa',
  'pixel_rectangles',
  'pixel_transfer',
  'profiles',
  'program_binaries',
  'program_objects',
  'program_pipelines',
  'program_resources',
  'queries',
  'rasterisation',
  'render_modes',
  'same_pixels',
  'sample_shading',
  'sampling',
  'shader_source',
  'shared_objects',
  'spirv_results',
  'state_queries',
  'state_tables',
  'tessellation',
  'subroutines',
  'texture_formats',
  'texture_functions',
  'texture_images',
  'texture_parameters',
  'texture_regions',
  'texture_views',
  'transform_feedback',
  'uniform_blocks',
  'uniforms',
  'varyings',
  'vertex_formats',
]

harness = declare_dependency(
  link_with: static_library('harness', 'harness.c', dependencies: [cmocka, egl, opengl]),
  # Most tests have no use for cmocka's state.
  compile_args: '-Wno-unused-parameter',
  dependencies: [cmocka, egl, opengl, maths, threads],
)

extras = {'accum': osmesa, 'get_active_attrib': spirv_files, 'osmesa': osmesa, 'spirv_results': spirv_files}

foreach name : api_tests
  client = executable(name, name + '.c', dependencies: [extras.get(name, []), harness])
  foreach suite, env : {'api': [], 'interpreter': ['SMALTI_BACKEND=interpreter']}
    # That test chooses its own back ends.
    if suite == 'api' or name != 'same_pixels'
      test(name, smalti, args: ['run', client], env: env, suite: suite, timeout: 300)
    endif
  endforeach
endforeach
