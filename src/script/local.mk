libgraphwalker_a_SOURCES += \
  include/graphwalker/data.h include/graphwalker/script.h \
  src/script/compile/callback.c \
  src/script/compile/compiler.h src/script/compile/compiler.c \
  src/script/compile/emit.c \
  src/script/compile/lexer.h src/script/compile/lexer.c \
  src/script/compile/parse_control.c \
  src/script/compile/parse_expression.c \
  src/script/compile/parse_statement.c \
  src/script/compile/parser.h src/script/compile/parser.c \
  src/script/compile/rewrite.c \
  src/script/compile/scope.h src/script/compile/scope.c \
  src/script/compile/spellings.c \
  src/script/compile/syntax.h \
  src/script/data.c \
  src/script/data_format.c \
  src/script/data_input.c \
  src/script/data_output.c \
  src/script/evaluate.c \
  src/script/facts/ceiling.c \
  src/script/facts/distance.c \
  src/script/facts/link.c \
  src/script/facts/program.h \
  src/script/facts/summary.c \
  src/script/library/library.h src/script/library/library.c \
  src/script/library/rhai_collections.c \
  src/script/library/rhai_numbers.c \
  src/script/library/rhai_strings.c \
  src/script/live_data.h \
  src/script/program.c \
  src/script/run/access.h src/script/run/access.c \
  src/script/run/chunk.h \
  src/script/run/limits.h \
  src/script/run/method.h src/script/run/method.c \
  src/script/run/opcodes.h \
  src/script/run/operators.h src/script/run/operators.c \
  src/script/run/print.h src/script/run/print.c \
  src/script/run/runtime.h src/script/run/runtime.c \
  src/script/run/source.h src/script/run/source.c \
  src/script/run/unicode.h src/script/run/unicode.c \
  src/script/run/value.h src/script/run/value.c \
  src/script/run/value_json.c \
  src/script/run/vm.h src/script/run/vm.c
