backend_sources += {'x86_64': files(
  'emit_flow.c',
  'emit_instruction.c',
  'encode.c',
  'select.c',
  'select_double.c',
  'select_general.c',
  'select_mask.c',
  'select_memory.c',
  'select_vector.c',
)}
