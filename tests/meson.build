cmocka = dependency('cmocka')
# Mesa's, so that the tests are programs which were not built for Smalti.
osmesa = dependency('osmesa')
# With this, `smalti run` finds no libglvnd.
own_libraries = 'LD_LIBRARY_PATH=' + meson.project_build_root() / 'thin'

subdir('spirv')
subdir('unit')
subdir('api')
subdir('pixels')
subdir('window')
subdir('command')
subdir('install')
subdir('guest')
subdir('fuzz')
subdir('explain')
