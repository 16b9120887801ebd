project(
  'smalti',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'werror=true', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DSMALTI_VERSION="@0@"'.format(meson.project_version()),
  # Contraction would make pixels depend on the compiler.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fvisibility=hidden',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wvla',
  '-Wno-missing-field-initializers',
  language: 'c',
)

if host_machine.cpu_family() == 'aarch64'
  # One meaning for the source on every CPU.
  add_project_arguments('-fsigned-char', language: 'c')
endif

python = find_program('python3')
maths = cc.find_library('m')
threads = dependency('threads')

subdir('src')

# What users run is defined here, so that it lands at the top of the build folder.
libsmalti = shared_library(
  'smalti',
  link_whole: driver,
  # Workers and compiled code outlive any dlclose. Program binaries know their build by its ID.
  link_args: ['-Wl,-z,nodelete', '-Wl,--build-id'],
  dependencies: [maths, threads],
)
libegl_smalti = shared_library(
  'EGL_smalti',
  'src/egl/library.c',
  include_directories: source_includes,
  link_with: libsmalti,
  soversion: 0,
)
libglx_smalti = shared_library(
  'GLX_smalti',
  'src/glx/library.c',
  include_directories: source_includes,
  link_with: libsmalti,
  soversion: 0,
)
libosmesa = shared_library(
  'OSMesa',
  osmesa_library_sources,
  include_directories: source_includes,
  soversion: 8,
  # It is preloaded into programs that have no sanitizer, and its stubs have nothing to debug.
  override_options: ['debug=false', 'b_sanitize=none'],
)
# `smalti run` preloads these two, under names that no RPATH holds.
osmesa_preloads = [
  custom_target(input: libosmesa, output: 'libOSMesa_smalti.so.8', command: ['ln', '-sf', '@PLAINNAME@', '@OUTPUT@']),
  shared_module(
    'OSMesa_smalti',
    'src/osmesa/alias.c',
    link_with: libosmesa,
    link_args: '-Wl,-soname,libOSMesa.so',
    override_options: ['b_sanitize=none'],
  ),
]
configure_file(input: 'src/egl/vendor.json.in', output: 'smalti_egl.json', configuration: {'library': 'libEGL_smalti.so.0'})

# The rest links with libglvnd and other libraries, which a cross compiler does not come with.
if meson.is_cross_build()
  subdir('tests/arm')
  subdir('tests/pixels')
  subdir_done()
endif

egl = dependency('egl')
opengl = dependency('opengl')
smalti = executable(
  'smalti',
  command_sources,
  include_directories: source_includes,
  link_with: libsmalti,
  link_depends: [libegl_smalti, libglx_smalti, osmesa_preloads],
  dependencies: [egl, opengl],
)

subdir('examples')
subdir('bench')
subdir('tests')
