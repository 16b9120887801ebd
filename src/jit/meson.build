sources += files(
  'allocate.c',
  'code.c',
  'emit.c',
  'emit_stretch.c',
  'executable.c',
  'graph.c',
  'joins.c',
  'lifetimes.c',
  'schedule.c',
  'stretches.c',
)

backend_sources = {}
subdir('aarch64')
subdir('x86_64')
sources += backend_sources[host_machine.cpu_family()]
