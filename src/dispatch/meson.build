sources += custom_target(output: 'entry_points.c', command: generator, depend_files: generator_modules)
sources += files('dispatch.c')
