# Ordinary EGL and OpenGL clients. See harness.h.
api_tests = [
  'first_triangle',
]

harness = declare_dependency(
  link_with: static_library('harness', 'harness.c', dependencies: [cmocka, egl, opengl]),
  # Most tests have no use for cmocka's state.
  compile_args: '-Wno-unused-parameter',
  dependencies: [cmocka, egl, opengl, maths, threads],
)

foreach name : api_tests
  test(name, executable(name, name + '.c', dependencies: harness), suite: 'api', timeout: 300)
endforeach
