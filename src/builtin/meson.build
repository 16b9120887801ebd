sources += files(
  'components.c',
  'geometric.c',
  'images.c',
  'integers.c',
  'memory.c',
  'noise.c',
  'overloads.c',
  'packing.c',
  'stages.c',
  'textures.c',
)
