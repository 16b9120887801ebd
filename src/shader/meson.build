sources += files(
  'blocks.c',
  'feedback.c',
  'leaves.c',
  'link.c',
  'liveness.c',
  'locations.c',
  'module.c',
  'resource.c',
  'rewrite.c',
  'type.c',
  'uniforms.c',
  'varyings.c',
)
