sources += files('door.c')

command_sources = files(
  'doctor.c',
  'driver.c',
  'info.c',
  'main.c',
  'obstacles.c',
  'probe.c',
  'probe_doors.c',
  'run.c',
)
