# Tests that run the built command from a shell.
client = executable('client', 'client.c', c_args: bench_shaders, dependencies: kit)
command_environment = {
  'BUILD': meson.project_build_root(),
  'SMALTI_BACKEND': '',
  'SMALTI_DEBUG': '',
  'SMALTI_THREADS': '',
}

foreach name : ['command', 'settings']
  program = executable(name, name + '.c', 'shell.c', c_args: '-Wno-unused-parameter', dependencies: cmocka)
  test(name, program, env: command_environment, depends: [smalti, client], suite: 'command', timeout: 120)
endforeach
