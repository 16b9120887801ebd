# How programs find the driver. The packages have a test of their own, which `./dev package --test` runs.
mixed_client = executable('mixed_client', 'mixed_client.c', dependencies: [loader, threads])
crashing_driver = shared_module('crashing_driver', 'crashing_driver.c', override_options: 'b_sanitize=none')

install_environment = command_environment + {'HOST_LIBRARIES': egl.get_variable('libdir')}
foreach name : ['doctor', 'thin_libraries']
  program = executable(name, name + '.c', '../command/shell.c', dependencies: x_server)
  test(
    name,
    program,
    env: install_environment,
    depends: [smalti, mixed_client, crashing_driver],
    suite: 'install',
    timeout: 120,
  )
endforeach
