sources += files(
  'arena.c',
  'array.c',
  'backend.c',
  'cpus.c',
  'fork.c',
  'log.c',
  'map.c',
  'pool.c',
  'settings.c',
  'text.c',
)
