sources += files(
  'attributes.c',
  'causes.c',
  'description.c',
  'empty_draws.c',
  'report.c',
  'textures.c',
  'watch.c',
)
