sources += files(
  'frame.c',
  'library.c',
  'swap_chain.c',
  'wayland.c',
  'x11.c',
  'x11_presenter.c',
)
