# Stand-ins for libglvnd, from src/thin. They are defined here to get a folder of their own.
thin = {}
thin_libraries = []
foreach name, version : {'EGL': 1, 'GL': 1, 'GLESv2': 2, 'GLX': 0, 'OpenGL': 0}
  library = shared_library(
    name,
    thin_source,
    name_suffix: 'so.@0@'.format(version),
    c_args: '-DDRIVER_PATH="../libsmalti.so"',
    link_args: ['-Wl,--gc-sections', '-Wl,--version-script=' + thin_maps / name + '.map'],
    install_dir: driver_dir / 'thin',
    kwargs: thin_settings,
  )
  thin += {name: library}
  thin_libraries += library
  thin_libraries += shared_module(
    'lib' + name,
    alias_source,
    c_args: '-DANY_EXPORT=' + {'EGL': 'eglGetError', 'GLX': 'glXWaitGL'}.get(name, 'glFlush'),
    link_with: library,
    link_args: '-Wl,-soname,lib@0@.so'.format(name),
    install_dir: driver_dir / 'thin',
    kwargs: alias_settings,
  )
endforeach
