# What the demo and the benchmark share.
kit_library = static_library(
  'kit',
  files('kit/client.c', 'kit/matrix.c', 'kit/mesh.c', 'kit/noise.c'),
  # A package may need no libpng.
  '../src/image/png.c',
  include_directories: source_includes,
)

shaders = []
foreach shader : ['depth.frag', 'glass.frag', 'piece.vert']
  shaders += import('fs').copyfile('demo' / shader, install: true, install_dir: driver_dir / 'examples')
endforeach

# `smalti demo` runs it, on hosts that may have no other libEGL.
demo = executable(
  'mosaic',
  files('demo/main.c', 'demo/mosaic.c', 'demo/still_life.c'),
  link_with: [kit_library, thin['EGL'], thin['OpenGL']],
  link_depends: shaders,
  dependencies: maths,
  install: true,
  install_dir: driver_dir / 'examples',
  install_rpath: '$ORIGIN/../thin',
)
