sources += files(
  'arena.c',
  'array.c',
  'log.c',
  'map.c',
  'text.c',
)
