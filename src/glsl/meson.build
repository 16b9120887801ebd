sources += files(
  'preprocessor/diagnostics.c',
  'preprocessor/dialect.c',
  'preprocessor/directives.c',
  'preprocessor/expansion.c',
  'preprocessor/expression.c',
  'preprocessor/lexer.c',
  'preprocessor/macros.c',
  'preprocessor/numbers.c',
  'preprocessor/tokens.c',
)
