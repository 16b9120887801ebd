project(
  'smalti',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'werror=true', 'buildtype=debugoptimized', 'b_lundef=false'],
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

python = find_program('python3')
maths = cc.find_library('m')
threads = dependency('threads')
egl = dependency('egl')
opengl = dependency('opengl')

subdir('src')
subdir('tests')
