sources += files('door.c')

command_sources = files(
  '../base/trace_file.c',
  'doctor.c',
  'driver.c',
  'info.c',
  'main.c',
  'obstacles.c',
  'probe.c',
  'probe_doors.c',
  'profile.c',
  'run.c',
)
