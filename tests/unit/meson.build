# Tests of the driver's parts, linked with its code.
unit_tests = [
]

foreach name : unit_tests
  test(name, executable(name, name + '.c', dependencies: [internals, cmocka]), suite: 'unit')
endforeach
