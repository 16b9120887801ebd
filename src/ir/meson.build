sources += files(
  'maths.c',
)
