# Tests that the driver never takes its host down. Those marked true also run on the interpreter.
guest_tests = {
  'endless_shaders': true,
  'long_loops': false,
}

guest_harness = declare_dependency(dependencies: [harness, spirv_files], include_directories: include_directories('../api'))

foreach name, is_interpreted : guest_tests
  program = executable(name, name + '.c', dependencies: guest_harness)
  test(name, smalti, args: ['run', program], suite: 'guest', timeout: 300)
  if is_interpreted
    test(name, smalti, args: ['run', program], env: ['SMALTI_BACKEND=interpreter'], suite: 'interpreter', timeout: 300)
  endif
endforeach
