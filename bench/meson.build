scene_sources = files(
  'blur.c',
  'crowd.c',
  'draws.c',
  'growth.c',
  'indirect.c',
  'legacy.c',
  'lines.c',
  'main.c',
  'mesh.c',
  'product.c',
  'raymarch.c',
  'sprites.c',
  'table.c',
  'terrain.c',
  'volume.c',
)

bench_shaders = '-DSHADERS="@0@"'.format(meson.current_source_dir() / 'shaders')
scenes = executable('scenes', scene_sources, c_args: bench_shaders, dependencies: kit)
executable('first_draw', 'first_draw.c', dependencies: kit)
