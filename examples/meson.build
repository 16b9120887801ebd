# What the demo and the benchmark share.
kit_dependencies = [dependency('libpng'), egl, opengl, maths]
kit_sources = files(
  'kit/client.c',
  'kit/matrix.c',
  'kit/mesh.c',
  'kit/noise.c',
)
kit = declare_dependency(
  link_with: static_library('kit', kit_sources, dependencies: kit_dependencies),
  include_directories: '.',
  dependencies: kit_dependencies,
)

executable(
  'mosaic',
  files('demo/main.c', 'demo/mosaic.c', 'demo/still_life.c'),
  c_args: '-DSHADERS="@0@"'.format(meson.current_source_dir() / 'demo'),
  dependencies: kit,
)
