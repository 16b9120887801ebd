# Tests of the driver's parts, linked with its code.
unit_tests = [
  'copy',
  'glsl_errors',
  'glsl_limits',
  'image',
  'name_table',
  'preprocessor',
  'sampler',
  'shader_types',
  'texel',
]

foreach name : unit_tests
  test(name, executable(name, name + '.c', dependencies: [internals, cmocka]), suite: 'unit')
endforeach

# The compiler's tests share a maker of random programs.
foreach name : ['ir_random']
  program = executable(name, name + '.c', 'random_program.c', dependencies: [internals, cmocka])
  test(name, program, suite: 'unit', timeout: 120)
endforeach
