sources += files(
  'storage.c',
)
