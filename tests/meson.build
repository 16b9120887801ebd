cmocka = dependency('cmocka')

subdir('unit')
subdir('api')
subdir('command')
