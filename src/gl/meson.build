generator = [
  python,
  '-B',
  files('../dispatch/generate.py'),
  '--registry=/usr/share/khronos-api/gl.xml',
  '--extensions',
  files('../dispatch/extensions.txt'),
  '--version=3.3',
  '--profile=core',
  '@OUTPUT@',
]
generator_modules = files('../dispatch/registry.py')
sources += custom_target(output: ['commands.h', 'names.c'], command: generator, depend_files: generator_modules)

sources += files(
  'call.c',
  'enum_name.c',
  'object.c',
  'program.c',
  'program_link.c',
  'resource.c',
  'resource_views.c',
  'shader.c',
  'uniform.c',
)
