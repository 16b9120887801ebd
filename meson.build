project(
  'smalti',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'werror=true', 'buildtype=debugoptimized', 'libdir=lib'],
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
loader = dependency('dl')

subdir('src')

# The driver's folder has the same layout wherever it is installed as it has at the top of the build folder.
if get_option('wheel')
  python_installation = import('python').find_installation(pure: false)
  driver_dir = python_installation.get_install_dir() / 'smalti' / 'driver'
else
  driver_dir = get_option('libdir') / 'smalti'
endif

libsmalti = shared_library(
  'smalti',
  link_whole: driver,
  # Workers and compiled code outlive any dlclose. Program binaries know their build by its ID.
  link_args: ['-Wl,-z,nodelete', '-Wl,--build-id'],
  dependencies: [loader, maths, threads],
  install: true,
  install_dir: driver_dir,
)

thin_settings = {
  'include_directories': source_includes,
  'link_whole': thin_functions,
  'dependencies': [loader, threads],
  'override_options': thin_options,
  'install': true,
}
alias_settings = {'name_prefix': '', 'override_options': thin_options, 'install_rpath': '$ORIGIN', 'install': true}

# `smalti run` preloads those with _smalti in their file's name, which no RPATH holds.
doors = {}
foreach file, door : {
  'EGL_smalti': {'exports': 'EGL_smalti', 'version': '0'},
  'GLX_smalti': {'exports': 'GLX_smalti', 'version': '0'},
  'OSMesa': {'exports': 'OSMesa', 'version': '8'},
  'OSMesa_smalti': {'exports': 'OSMesa', 'version': '8'},
}
  library = shared_library(
    file,
    thin_source,
    name_suffix: 'so.' + door['version'],
    c_args: '-DDRIVER_PATH="libsmalti.so"',
    link_args: [
      '-Wl,--gc-sections',
      '-Wl,--version-script=' + thin_maps / door['exports'] + '.map',
      '-Wl,-soname,lib@0@.so.@1@'.format(door['exports'], door['version']),
    ],
    install_dir: driver_dir,
    kwargs: thin_settings,
  )
  doors += {file: library}
endforeach
libosmesa = doors['OSMesa']
driver_files = [libsmalti, doors['EGL_smalti'], doors['GLX_smalti'], doors['OSMesa_smalti']]
driver_files += shared_module(
  'libOSMesa_smalti',
  alias_source,
  c_args: '-DANY_EXPORT=glFlush',
  link_with: libosmesa,
  link_args: '-Wl,-soname,libOSMesa.so',
  install_dir: driver_dir,
  kwargs: alias_settings,
)
configure_file(
  input: 'src/select/vendor.json.in',
  output: 'smalti_egl.json',
  configuration: {'library': 'libEGL_smalti.so.0'},
  install_dir: driver_dir,
)

# The rest needs headers and libraries that a cross compiler does not come with.
if meson.is_cross_build()
  subdir('tests/arm')
  subdir('tests/pixels')
  subdir_done()
endif

subdir('thin')
smalti = executable(
  'smalti',
  [command_sources, select_sources],
  include_directories: source_includes,
  link_depends: [driver_files, thin_libraries],
  dependencies: loader,
  install: true,
  install_dir: driver_dir,
)
subdir('examples')
subdir('python')
if not get_option('wheel')
  subdir('packaging')
endif

if get_option('development')
  egl = dependency('egl')
  opengl = dependency('opengl')
  kit_dependencies = [egl, opengl, maths]
  kit = declare_dependency(link_with: kit_library, include_directories: 'examples', dependencies: kit_dependencies)
  subdir('bench')
  subdir('tests')
endif
