cmocka = dependency('cmocka')
# Mesa's, so that the tests are programs which were not built for Smalti.
osmesa = dependency('osmesa')

subdir('spirv')
subdir('unit')
subdir('api')
subdir('pixels')
subdir('window')
subdir('command')
subdir('guest')
subdir('fuzz')
