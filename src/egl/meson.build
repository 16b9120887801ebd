sources += files(
  'config.c',
  'context.c',
  'current.c',
  'device.c',
  'display.c',
  'error.c',
  'image.c',
  'resource.c',
  'surface.c',
  'sync.c',
  'vendor.c',
)
