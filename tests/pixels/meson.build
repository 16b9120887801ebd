# The same pixels everywhere. It needs only libOSMesa, so that it can be cross-compiled. See docs/same-pixels.md.
same_pixels = executable(
  'same_pixels',
  ['fragments.c', 'geometry.c', 'legacy.c', 'main.c', 'random.c', 'shaders.c', 'stages.c', 'studio.c', 'textures.c'],
  # Most scenes have no use for a seed.
  c_args: '-Wno-unused-parameter',
  link_with: libosmesa,
  link_depends: libsmalti,
)

# No name means the best that the CPU has, which is AVX-512 or NEON where there is one.
backends = {'best': '', 'interpreter': 'interpreter'}
if host_machine.cpu_family() == 'x86_64'
  backends += {'avx2': 'avx2'}
endif
ways = {'in_order': ['SMALTI_THREADS=1', 'SMALTI_DEBUG=in-order']}
foreach name, backend : backends
  foreach thread_count : ['1', '2', '7']
    ways += {name + '_on_' + thread_count: ['SMALTI_BACKEND=' + backend, 'SMALTI_THREADS=' + thread_count]}
  endforeach
endforeach
if meson.is_cross_build()
  # Emulation is slow, so only one test interprets. QEMU can pretend to have Arm's largest pages.
  ways = {'interpreter_on_2': ways['interpreter_on_2']}
  foreach thread_count, page_size : {'1': '4096', '2': '16384', '7': '65536'}
    settings = ['SMALTI_BACKEND=neon', 'SMALTI_THREADS=' + thread_count, 'QEMU_PAGESIZE=' + page_size]
    ways += {'neon_on_' + thread_count: settings}
  endforeach
endif
foreach name, env : ways
  test(name, same_pixels, args: files('hashes.txt'), env: env, suite: 'pixels', timeout: 600)
endforeach
