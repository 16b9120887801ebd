sources += files(
  'accum.c',
  'evaluator_maps.c',
  'fragment_modes.c',
  'lighting.c',
  'matrix.c',
  'setting.c',
  'state.c',
  'state_query.c',
  'texture_units.c',
  'topics.c',
  'transform.c',
)
