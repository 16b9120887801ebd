# docs/fuzzing.md describes the targets. Each is built with replay.c for the tests, and `./dev fuzz` builds it
# with libFuzzer.
wrapped = []
foreach name : ['aligned_alloc', 'calloc', 'image_layout', 'ir_validate', 'malloc', 'realloc', 'render_dispatch', 'render_draw', 'storage_create']
  wrapped += '-Wl,--wrap=' + name
endforeach

fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
# Only the driver's branches guide libFuzzer.
unguided = fuzzing ? ['-fno-sanitize=fuzzer-no-link'] : []

command_code = custom_target(
  input: ['commands.py', '../../src/dispatch/extensions.txt'],
  output: ['command_table.c', 'interposers.c'],
  command: [python, '-B', '@INPUT0@', registry, '@INPUT1@', '@OUTPUT@'],
  depend_files: generator_modules,
)
# Thousands of small functions, with nothing to optimise or check.
command_table = static_library(
  'command_table',
  command_code[0],
  include_directories: source_includes,
  c_args: unguided,
  pic: true,
  override_options: ['optimization=0', 'debug=false', 'b_sanitize=none'],
)

parts = {}
foreach name, files : {
  'base': ['bounds.c', 'session.c'],
  'libfuzzer': ['libfuzzer.c'],
  'programs': ['programs.c'],
  'replay': ['replay.c'],
  'scripts': ['arguments.c', 'invent.c', 'script.c'],
}
  parts += {name: static_library('fuzz_' + name, files, c_args: unguided, dependencies: [internals, cmocka])}
endforeach
fuzz_base = declare_dependency(
  link_whole: parts['base'],
  link_with: [parts['programs'], parts['scripts'], command_table],
  link_args: wrapped,
  dependencies: [internals, cmocka],
)

# The thread sanitizer has no room for the 16 TiB that the arguments of calls reserve.
tests_calls = get_option('b_sanitize') != 'thread'

fuzz_targets = []
foreach name, mutations : {'binary': [], 'calls': 'script_mutations.c', 'compressed': [], 'glsl': 'glsl_mutations.c', 'spirv': []}
  program = executable(
    name,
    [name + '.c', mutations],
    c_args: unguided,
    link_whole: parts[fuzzing ? 'libfuzzer' : 'replay'],
    link_args: fuzzing ? '-fsanitize=fuzzer' : [],
    dependencies: fuzz_base,
  )
  fuzz_targets += program
  if tests_calls or name != 'calls'
    test('fuzz_' + name, program, args: meson.current_source_dir() / 'inputs' / name, suite: 'fuzz', timeout: 120)
  endif
endforeach

every_command = executable('every_command', 'every_command.c', dependencies: fuzz_base)
if tests_calls
  test('fuzz_every_command', every_command, suite: 'fuzz', timeout: 120)
endif

# These write the seeds.
recorder = shared_module(
  'recorder',
  'recorder.c',
  command_code[1],
  include_directories: source_includes,
  link_with: command_table,
  override_options: ['optimization=0', 'debug=false', 'b_sanitize=none'],
)
foreach name : ['glsl_errors', 'preprocessor']
  executable(
    'record_' + name,
    '../unit' / name + '.c',
    'source_recorder.c',
    link_args: '-Wl,--wrap=preprocessor_create',
    dependencies: [internals, cmocka],
  )
endforeach

# A sanitizer's library must be the first that a program loads.
if get_option('b_sanitize') == 'none'
  test('fuzz_seeds', python, args: ['-B', files('test_seeds.py'), smalti], depends: [recorder, fuzz_targets, api_clients['first_triangle']], suite: 'fuzz')
endif
