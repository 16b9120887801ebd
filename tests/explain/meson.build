# What `smalti run --explain`, `--frames` and `--profile` give.
gallery = executable(
  'gallery',
  files('../command/shell.c', 'gallery.c', 'innocents.c', 'resource_mistakes.c', 'state_mistakes.c'),
  dependencies: harness,
)
test('gallery', gallery, env: command_environment, depends: [smalti, comma_locale], suite: 'explain', timeout: 300)

saved_frames = executable('saved_frames', 'saved_frames.c', dependencies: [glx_harness, osmesa, dependency('libpng')])
test('saved_frames', smalti, args: ['run', saved_frames], suite: 'explain', timeout: 120)

traced = executable('traced', 'traced.c', dependencies: harness)
test('options', python, args: files('options.py'), env: command_environment, depends: [smalti, traced], suite: 'explain', timeout: 300)
