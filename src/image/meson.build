sources += files(
  'astc.c',
  'astc_values.c',
  'blocks.c',
  'bptc.c',
  'bptc_float.c',
  'compressed.c',
  'etc.c',
  'format.c',
  'layout.c',
  'png.c',
  'rgtc.c',
  's3tc.c',
)
