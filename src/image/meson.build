sources += files(
  'compressed.c',
  'format.c',
  'layout.c',
)
