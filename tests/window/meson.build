# Clients of a window system, each with a server of its own. See x_server.h.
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

# Each test, with what it needs.
window_tests = {
  'glx_configs': glx_harness,
  'glx_contexts': [glx_harness, osmesa],
  'glx_windows': glx_harness,
  'headless': harness,
}

foreach name, needs : window_tests
  test(name, smalti, args: ['run', executable(name, name + '.c', dependencies: needs)], suite: 'window', timeout: 120)
endforeach
