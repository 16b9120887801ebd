# What a cross build tests, under the cross file's emulator.
support = static_library('support', 'cmocka_runner.c', '../unit/random_program.c', dependencies: internals)
foreach name : ['ir_builder', 'ir_doubles_and_bits', 'ir_operations', 'ir_random', 'ir_selection', 'copy', 'sampler', 'texel']
  program = executable(name, '../unit' / name + '.c', link_with: support, dependencies: internals)
  test(name, program, timeout: 300)
endforeach
