if get_option('wheel')
  python_installation.install_sources('smalti/__init__.py', 'smalti/__main__.py', 'smalti/py.typed', subdir: 'smalti')
endif

shared_module(
  'smalti_select',
  [activate_source, select_sources],
  include_directories: source_includes,
  dependencies: loader,
  install: get_option('wheel'),
  install_dir: driver_dir,
)
