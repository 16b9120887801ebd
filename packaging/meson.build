# What a prefix gets besides the driver's folder. Every path in it is relative, so that it can be moved.
# Gives the way from a folder under the prefix to the driver's.
to_driver = {}
pkgconfig_dir = get_option('libdir') / 'pkgconfig'
vendor_dir = get_option('datadir') / 'glvnd' / 'egl_vendor.d'
foreach folder : [get_option('bindir'), pkgconfig_dir, vendor_dir]
  way = driver_dir
  foreach part : folder.split('/')
    way = '..' / way
  endforeach
  to_driver += {folder: way}
endforeach

install_symlink('smalti', pointing_to: to_driver[get_option('bindir')] / 'smalti', install_dir: get_option('bindir'))
configure_file(
  input: 'smalti.pc.in',
  output: 'smalti.pc',
  configuration: {'driver': to_driver[pkgconfig_dir], 'version': meson.project_version()},
  install_dir: pkgconfig_dir,
)
# libglvnd asks vendors in the order of their files' names: NVIDIA's is 10 and Mesa's 50.
configure_file(
  input: '../src/select/vendor.json.in',
  output: '90_smalti.json',
  configuration: {'library': to_driver[vendor_dir] / 'libEGL_smalti.so.0'},
  install_dir: vendor_dir,
)
install_man('smalti.1')
install_data('../LICENSE', rename: 'copyright', install_dir: get_option('datadir') / 'doc' / 'smalti')
