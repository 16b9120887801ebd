sources += files(
  'choose.c',
  'config.c',
  'context.c',
  'current.c',
  'display.c',
  'drawable.c',
  'font.c',
  'queries.c',
  'resource.c',
  'swap.c',
  'vendor.c',
  'xlib.c',
)
