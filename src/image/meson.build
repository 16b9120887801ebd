sources += files(
  'compressed.c',
  'format.c',
  'layout.c',
  'rgtc.c',
  's3tc.c',
)
