select_sources = files(
  'environment.c',
  'libraries.c',
)
activate_source = files('activate.c')
