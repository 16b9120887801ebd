# Clients of a window system, each with a server of its own. See x_server.h.
x11 = dependency('x11')
x_server = declare_dependency(
  link_with: static_library('x_server', 'x_server.c', dependencies: [harness, x11]),
  dependencies: [harness, x11],
)

# Each test, with what it needs.
window_tests = {
}

foreach name, needs : window_tests
  test(name, smalti, args: ['run', executable(name, name + '.c', dependencies: needs)], suite: 'window', timeout: 120)
endforeach
