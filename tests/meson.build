cmocka = dependency('cmocka')

subdir('unit')
subdir('api')
