sources += files(
  'buffer.c',
  'context.c',
)

osmesa_library_sources = [
  files('library.c'),
  custom_target(
    input: ['../dispatch/exports.py', '../dispatch/extensions.txt'],
    output: 'exports.c',
    command: [python, '-B', '@INPUT0@', '/usr/share/khronos-api/gl.xml', '@INPUT1@', '@OUTPUT@'],
    depend_files: generator_modules,
  ),
]
