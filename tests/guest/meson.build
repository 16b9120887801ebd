# Tests that the driver never takes its host down. Those marked true also run on the interpreter.
guest_tests = {
  'caller_state': true,
  'endless_shaders': true,
  'long_loops': false,
  'long_runs': false,
  'processes': false,
  'small_stack': true,
  'threads': false,
  'wild_values': true,
  'work_in_flight': true,
}
# The thread sanitizer would touch, and shadow, all of their gigabytes.
if get_option('b_sanitize') != 'thread'
  guest_tests += {'large_objects': true, 'large_shaders': true}
endif

# Sanitizers take much stack and address space, and keep freed memory for a while.
is_sanitized = get_option('b_sanitize') != 'none'
guest_harness = declare_dependency(
  dependencies: [harness, spirv_files],
  include_directories: include_directories('../api'),
  compile_args: '-DSANITIZED=@0@'.format(is_sanitized.to_int()),
)
guest_scenes = static_library('guest_scenes', 'scene_core.c', 'scene_legacy.c', dependencies: guest_harness)
guest_environment = ['LOCPATH=' + meson.project_build_root() / 'tests/unit']

foreach name, is_interpreted : guest_tests
  program = executable(name, name + '.c', link_with: guest_scenes, dependencies: guest_harness)
  foreach suite, env : {'guest': [], 'interpreter': ['SMALTI_BACKEND=interpreter']}
    if suite == 'guest' or is_interpreted
      test(name, smalti, args: ['run', program], env: env + guest_environment, depends: comma_locale, suite: suite, timeout: 300)
    endif
  endforeach
endforeach

# A copy of the driver whose allocations can be made to fail.
allocators = ['aligned_alloc', 'calloc', 'malloc', 'mmap64', 'mprotect', 'newlocale', 'pthread_create', 'pthread_setspecific', 'realloc', 'strndup']
wraps = []
foreach name : allocators
  wraps += '-Wl,--wrap=' + name
endforeach
failing_driver = shared_library(
  'failing_driver',
  'allocators.c',
  include_directories: source_includes,
  link_whole: driver,
  link_args: wraps,
  dependencies: [loader, maths, threads],
)
configure_file(input: '../../src/select/vendor.json.in', output: 'failing.json', configuration: {'library': 'libfailing_driver.so'})
test(
  'failed_allocation',
  executable('failed_allocation', 'failed_allocation.c', link_with: [failing_driver, guest_scenes], dependencies: guest_harness),
  env: {'__EGL_VENDOR_LIBRARY_FILENAMES': meson.current_build_dir() / 'failing.json'},
  suite: 'guest',
  timeout: 600,
)

# It loads the driver itself, so that it can unload it.
unloading = executable('unloading', 'unloading.c', dependencies: [cmocka, threads], c_args: '-Wno-unused-parameter')
test('unloading', unloading, env: {'OSMESA': libosmesa.full_path()}, depends: [libosmesa, libsmalti], suite: 'guest')

poor_hosts = executable(
  'poor_hosts',
  'poor_hosts.c',
  '../command/shell.c',
  c_args: ['-Wno-unused-parameter', '-DSANITIZED=@0@'.format(is_sanitized.to_int())],
  include_directories: include_directories('../command'),
  dependencies: cmocka,
)
test('poor_hosts', poor_hosts, env: command_environment, depends: [smalti, scenes], suite: 'guest', timeout: 300)
