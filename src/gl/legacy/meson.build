sources += files(
  'accum.c',
  'topics.c',
)
