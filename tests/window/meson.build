# Clients of a window system, each with a server of its own. See x_server.h and compositor.h.
x11 = dependency('x11')
x_server = declare_dependency(
  link_with: static_library('x_server', 'x_server.c', dependencies: [harness, x11]),
  dependencies: [harness, x11],
)

glx = dependency('glx')
glx_harness = declare_dependency(
  link_with: static_library('glx_harness', 'glx_harness.c', dependencies: [x_server, glx]),
  dependencies: [x_server, glx],
)

scanner = find_program('wayland-scanner')
shell = dependency('wayland-protocols').get_variable('pkgdatadir') / 'unstable/fullscreen-shell/fullscreen-shell-unstable-v1.xml'
compositor = declare_dependency(
  sources: [
    'compositor.c',
    custom_target(input: shell, output: 'shell.h', command: [scanner, 'client-header', '@INPUT@', '@OUTPUT@']),
    custom_target(input: shell, output: 'shell.c', command: [scanner, 'private-code', '@INPUT@', '@OUTPUT@']),
  ],
  dependencies: [harness, dependency('libpng'), dependency('wayland-client'), dependency('wayland-egl')],
)

# Each test, with what it needs.
window_tests = {
  'glx_configs': glx_harness,
  'glx_contexts': [glx_harness, osmesa],
  'glx_windows': glx_harness,
  'headless': harness,
  'egl_wayland': [compositor],
  'egl_x11': [x_server, dependency('x11-xcb')],
}

foreach name, needs : window_tests
  client = executable(name, name + '.c', dependencies: needs)
  foreach suite, env : {'window': [], 'thin': [own_libraries]}
    test(name, smalti, args: ['run', client], env: env, suite: suite, timeout: 120)
  endforeach
endforeach
