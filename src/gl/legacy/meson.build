sources += files(
  'topics.c',
)
