backend_sources += {'aarch64': files(
  'emit_flow.c',
  'emit_instruction.c',
  'emit_pair.c',
  'encode.c',
  'ranges.c',
  'select.c',
  'select_double.c',
  'select_general.c',
  'select_mask.c',
  'select_memory.c',
  'select_shuffle.c',
  'select_vector.c',
)}
