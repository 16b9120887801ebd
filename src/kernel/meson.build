sources += files(
  'srgb.c',
  'texel.c',
)
