sources += files(
  'components.c',
  'geometric.c',
  'noise.c',
  'overloads.c',
  'stages.c',
  'textures.c',
)
