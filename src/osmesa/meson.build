sources += files(
  'buffer.c',
  'context.c',
)
