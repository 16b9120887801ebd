sources += files(
  'library.c',
)
