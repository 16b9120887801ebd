# Tests that run the built command from a shell.
client = executable('client', 'client.c', c_args: bench_shaders, dependencies: kit)
# Linked as conda links: against Mesa's library, with its folder in the RPATH.
osmesa_client = executable(
  'osmesa_client',
  'osmesa_client.c',
  link_args: '-Wl,--disable-new-dtags',
  build_rpath: osmesa.get_variable('libdir'),
  dependencies: osmesa,
)
command_environment = {
  'BUILD': meson.project_build_root(),
  'SMALTI_BACKEND': '',
  'SMALTI_DEBUG': '',
  'SMALTI_EXPLAIN': '',
  'SMALTI_THREADS': '',
}

foreach name : ['command', 'settings']
  program = executable(name, name + '.c', 'shell.c', c_args: '-Wno-unused-parameter', dependencies: cmocka)
  test(name, program, env: command_environment, depends: [smalti, client, osmesa_client], suite: 'command', timeout: 120)
endforeach
