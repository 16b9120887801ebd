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

subdir(host_machine.cpu_family())
