# Each folder adds its files to `sources`, from the lowest layer up.
sources = []
subdir('base')
subdir('image')
subdir('ir')
subdir('jit')
subdir('kernel')
subdir('render')
subdir('shader')
subdir('builtin')
subdir('glsl')
subdir('spirv')
subdir('gl')
subdir('dispatch')
subdir('present')
subdir('egl')
subdir('glx')
subdir('osmesa')
subdir('thin')
subdir('select')
subdir('cli')

source_includes = include_directories('.')
driver = static_library('driver', sources, include_directories: source_includes, dependencies: [maths, threads], pic: true)

# For tests that reach inside the driver.
internals = declare_dependency(link_with: driver, include_directories: source_includes, dependencies: [maths, threads])
