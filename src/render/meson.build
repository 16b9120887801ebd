sources += files(
  'copy.c',
  'copy_resample.c',
  'copy_rows.c',
  'storage.c',
)
