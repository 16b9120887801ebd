sources += files(
  'arena.c',
  'array.c',
  'cpus.c',
  'fork.c',
  'log.c',
  'map.c',
  'pool.c',
  'settings.c',
  'text.c',
)
