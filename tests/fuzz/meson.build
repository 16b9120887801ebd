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

fuzz_targets = {
  'calls': ['calls.c', 'arguments.c', 'invent.c', 'script_mutations.c', 'script.c'],
  'binary': ['binary.c', 'programs.c'],
  'compressed': ['compressed.c'],
  'glsl': ['glsl.c', 'glsl_mutations.c', 'programs.c'],
  'spirv': ['spirv.c', 'programs.c'],
}

# The thread sanitizer has no room for the 16 TiB that the arguments of calls reserve.
tests_calls = get_option('b_sanitize') != 'thread'

foreach name, files : fuzz_targets
  program = executable(
    name,
    files,
    'bounds.c',
    'session.c',
    fuzzing ? 'libfuzzer.c' : 'replay.c',
    c_args: unguided,
    link_with: command_table,
    link_args: [wrapped, fuzzing ? '-fsanitize=fuzzer' : []],
    dependencies: [internals, fuzzing ? [] : cmocka],
  )
  if tests_calls or name != 'calls'
    test('fuzz_' + name, program, args: meson.current_source_dir() / 'inputs' / name, suite: 'fuzz', timeout: 120)
  endif
endforeach

every_command = executable(
  'every_command',
  ['every_command.c', 'arguments.c', 'bounds.c', 'invent.c', 'script.c', 'session.c'],
  link_with: command_table,
  link_args: wrapped,
  dependencies: [internals, cmocka],
)
if tests_calls
  test('fuzz_every_command', every_command, suite: 'fuzz', timeout: 120)
endif

# These write the seeds.
recorders = [
  shared_module(
    'recorder',
    'recorder.c',
    command_code[1],
    include_directories: source_includes,
    link_with: command_table,
    override_options: ['optimization=0', 'debug=false', 'b_sanitize=none'],
    build_by_default: not fuzzing,
  ),
]
foreach name : ['glsl_errors', 'preprocessor']
  recorders += executable(
    'record_' + name,
    '../unit' / name + '.c',
    'source_recorder.c',
    link_args: '-Wl,--wrap=preprocessor_create',
    dependencies: [internals, cmocka],
  )
endforeach
