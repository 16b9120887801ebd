sources += files(
  'cache.c',
  'compare.c',
  'srgb.c',
  'stage.c',
  'state.c',
  'texel.c',
)
