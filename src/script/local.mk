libgraphwalker_a_SOURCES += \
  include/graphwalker/data.h include/graphwalker/script.h \
  src/script/access.h src/script/access.c \
  src/script/callback.c src/script/ceiling.c \
  src/script/chunk.h \
  src/script/collection_methods.c \
  src/script/compiler.h src/script/compiler.c \
  src/script/data.c \
  src/script/data_format.c \
  src/script/data_input.c \
  src/script/data_output.c \
  src/script/distance.c \
  src/script/emit.c \
  src/script/lexer.h src/script/lexer.c \
  src/script/link.c \
  src/script/live_data.h \
  src/script/methods.h src/script/methods.c \
  src/script/number_methods.c \
  src/script/opcodes.h \
  src/script/operators.h src/script/operators.c \
  src/script/parse_control.c \
  src/script/parse_expression.c \
  src/script/parse_statement.c \
  src/script/parser.h src/script/parser.c \
  src/script/print.c \
  src/script/program.h src/script/program.c \
  src/script/rewrite.c \
  src/script/runtime.h src/script/runtime.c \
  src/script/scope.h src/script/scope.c \
  src/script/script_limits.h \
  src/script/source.h src/script/source.c \
  src/script/string_methods.c \
  src/script/summary.c \
  src/script/syntax.h \
  src/script/unicode.h src/script/unicode.c \
  src/script/value.h src/script/value.c \
  src/script/vm.h src/script/vm.c
