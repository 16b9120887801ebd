sources += files(
  'door.c',
  'egl.c',
  'glvnd_bridge.c',
  'glx.c',
)

map_files = []
foreach library : ['EGL', 'EGL_smalti', 'GL', 'GLESv2', 'GLX', 'GLX_smalti', 'OpenGL', 'OSMesa']
  map_files += library + '.map'
endforeach
thin_exports = custom_target(
  input: ['../dispatch/exports.py', '../dispatch/extensions.txt', 'exports.txt'],
  output: ['exports.c', map_files],
  command: [python, '-B', '@INPUT0@', registry, '@INPUT1@', '@INPUT2@', '@OUTDIR@'],
  depend_files: generator_modules,
)
thin_maps = meson.current_build_dir()

# They are loaded into programs that have no sanitizer, and have nothing to debug.
thin_options = ['debug=false', 'b_sanitize=none']
# Each library takes from here the functions that its version script names.
thin_functions = static_library(
  'functions',
  thin_exports[0],
  include_directories: '..',
  c_args: ['-ffunction-sections', '-fdata-sections'],
  override_options: thin_options,
  pic: true,
)
thin_source = files('forward.c')
alias_source = files('alias.c')
