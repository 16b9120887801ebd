# Ordinary EGL and OpenGL clients. See harness.h.
api_tests = [
  'attrib_stacks',
  'accum',
  'blits',
  'buffers',
  'builtin_functions',
  'clears',
  'client_arrays',
  'debug_output',
  'display_lists',
  'draws',
  'egl_contexts',
  'egl_displays',
  'egl_sharing',
  'egl_surfaces',
  'evaluators',
  'first_triangle',
  'fixed_function',
  'fixed_state',
  'fragment_operations',
  'framebuffers',
  'geometry_shaders',
  'get_active_attrib',
  'get_vertex_array',
  'glsl_compatibility',
  'glsl_results',
  'immediate_mode',
  'legacy_shaders',
  'legacy_state',
  'legacy_textures',
  'linking',
  'mesh_coverage',
  'multisampling',
  'osmesa',
  'pixel_rectangles',
  'pixel_transfer',
  'profiles',
  'program_objects',
  'program_resources',
  'queries',
  'rasterisation',
  'same_pixels',
  'render_modes',
  'sampling',
  'shader_source',
  'shared_objects',
  'state_queries',
  'texture_formats',
  'texture_functions',
  'texture_images',
  'texture_parameters',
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

foreach name : api_tests
  client = executable(name, name + '.c', dependencies: name in ['accum', 'osmesa'] ? [osmesa, harness] : harness)
  foreach suite, env : {'api': [], 'interpreter': ['SMALTI_BACKEND=interpreter']}
    test(name, smalti, args: ['run', client], env: env, suite: suite, timeout: 300)
  endforeach
endforeach
