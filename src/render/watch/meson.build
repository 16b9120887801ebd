sources += files(
  'probe.c',
  'profile.c',
  'snapshot.c',
)
