sources += files(
  'code.c',
)
