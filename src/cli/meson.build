sources += files('door.c')

command_sources = files(
  'environment.c',
  'info.c',
  'main.c',
  'run.c',
)
