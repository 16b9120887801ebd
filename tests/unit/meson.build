# Tests of the driver's parts, linked with its code.
unit_tests = [
  'copy',
  'cpu_quota',
  'fork_locks',
  'glsl_errors',
  'glsl_limits',
  'image',
  'name_table',
  'preprocessor',
  'sampler',
  'shader_types',
  'texel',
]

# Few machines have a locale with a decimal comma installed.
comma_locale = custom_target(output: 'de_DE.UTF-8', command: ['localedef', '-i', 'de_DE', '-f', 'UTF-8', '@OUTPUT@'])

foreach name : unit_tests
  program = executable(name, name + '.c', dependencies: [internals, cmocka])
  test(name, program, env: {'LOCPATH': meson.current_build_dir()}, depends: comma_locale, suite: 'unit')
endforeach

# The compiler's tests share a maker of random programs.
random_program = static_library('random_program', 'random_program.c', dependencies: internals)
foreach name : ['ir_builder', 'ir_doubles_and_bits', 'ir_operations', 'ir_random', 'ir_selection']
  program = executable(name, name + '.c', link_with: random_program, dependencies: [internals, cmocka])
  test(name, program, suite: 'unit', timeout: 120)
endforeach

# Every build compiles both back ends, and checks their encoders against a disassembler.
foreach name, parts : {'x86_encoding': ['x86_64', 'Zydis'], 'neon_encoding': ['aarch64', 'capstone']}
  backend = static_library(parts[0], backend_sources[parts[0]], include_directories: source_includes)
  program = executable(name, name + '.c', link_with: backend, dependencies: [internals, cmocka, cc.find_library(parts[1])])
  test(name, program, suite: 'unit', timeout: 120)
endforeach
# Only a cross build uses it. This tells the linter how to compile it.
static_library('cmocka_runner', '../arm/cmocka_runner.c', dependencies: cmocka, build_by_default: false)

command_names = custom_target(
  output: 'command_names.inc',
  command: [python, files('command_names.py'), registry, files('../../src/dispatch/extensions.txt')],
  capture: true,
)
test('commands', executable('commands', 'commands.c', command_names, dependencies: [internals, cmocka]), suite: 'unit')
test('spirv_errors', executable('spirv_errors', 'spirv_errors.c', dependencies: [internals, cmocka, spirv_files]), suite: 'unit', timeout: 120)
test('layers', python, args: files('layers.py'), suite: 'unit')
