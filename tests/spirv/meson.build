# Modules for the tests of SPIR-V. A shader gives NAME.spv, and NAME.optimised.spv with phis and no calls.
glslang = find_program('glslangValidator')
spirv_as = find_program('spirv-as')
spirv_opt = find_program('spirv-opt')

spirv_modules = [
  custom_target(input: 'unusual.spvasm', output: 'unusual.spv', command: [spirv_as, '--target-env', 'spv1.0', '@INPUT@', '-o', '@OUTPUT@']),
]
foreach name : [
  'arithmetic.comp',
  'attributes.vert',
  'endless.comp',
  'exits.comp',
  'flow.comp',
  'memory.comp',
  'specialised.comp',
  'stages.frag',
  'stages.geom',
  'stages.tesc',
  'stages.tese',
  'stages.vert',
  'textures.comp',
]
  plain = custom_target(input: name, output: name + '.spv', command: [glslang, '--quiet', '-G', '@INPUT@', '-o', '@OUTPUT@'])
  # The validator does not know that OpenGL has uniforms of type bool.
  optimised = custom_target(input: plain, output: name + '.optimised.spv', command: [spirv_opt, '--skip-validation', '-O', '@INPUT@', '-o', '@OUTPUT@'])
  spirv_modules += [plain, optimised]
endforeach

spirv_files = declare_dependency(
  sources: spirv_modules,
  include_directories: include_directories('.'),
  compile_args: ['-DSPIRV_SOURCES="@0@"'.format(meson.current_source_dir()), '-DSPIRV_MODULES="@0@"'.format(meson.current_build_dir())],
)
