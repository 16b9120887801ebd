sources += files(
  'frame.c',
  'library.c',
  'swap_chain.c',
  'x11.c',
  'x11_presenter.c',
)
