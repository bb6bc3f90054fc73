libgraphwalker_a_SOURCES += \
  include/graphwalker/data.h include/graphwalker/differences.h include/graphwalker/script.h \
  include/graphwalker/ranges.h \
  src/script/compile/compiler.h src/script/compile/compiler.c \
  src/script/compile/emit.c \
  src/script/compile/fields.h src/script/compile/fields.c \
  src/script/compile/lexer.h src/script/compile/lexer.c \
  src/script/compile/parse_binding.c \
  src/script/compile/parse_call.c \
  src/script/compile/parse_collection.c \
  src/script/compile/parse_control.c \
  src/script/compile/parse_expression.c \
  src/script/compile/parse_function.c \
  src/script/compile/parse_statement.c \
  src/script/compile/parser.h src/script/compile/parser.c \
  src/script/compile/scope.h src/script/compile/scope.c \
  src/script/compile/spellings.c \
  src/script/compile/syntax.h \
  src/script/compile/templates.c \
  src/script/data.c \
  src/script/data_format.c \
  src/script/data_input.c \
  src/script/data_output.c \
  src/script/differences.c \
  src/script/evaluate.c \
  src/script/facts/aliases.h src/script/facts/aliases.c \
  src/script/facts/ceiling.c \
  src/script/facts/copies.c \
  src/script/facts/dependences.c \
  src/script/facts/distance.c \
  src/script/facts/link.c \
  src/script/facts/splitting.c \
  src/script/facts/mutants.c \
  src/script/facts/program.h \
  src/script/facts/ranges/loops.h src/script/facts/ranges/loops.c \
  src/script/facts/ranges/methods.h src/script/facts/ranges/methods.c \
  src/script/facts/ranges/operators.h src/script/facts/ranges/operators.c \
  src/script/facts/ranges/path.h src/script/facts/ranges/path.c \
  src/script/facts/ranges/range.h src/script/facts/ranges/range.c \
  src/script/facts/ranges/step.c \
  src/script/facts/summary.c \
  src/script/library/decimals.h src/script/library/decimals.c \
  src/script/library/js_arrays.c \
  src/script/library/js_iteration.h src/script/library/js_iteration.c \
  src/script/library/js_json.h src/script/library/js_json.c \
  src/script/library/js_keyed.c \
  src/script/library/js_numbers.c \
  src/script/library/js_strings.h src/script/library/js_strings.c \
  src/script/library/library.h src/script/library/library.c \
  src/script/library/rhai_collections.c \
  src/script/library/rhai_numbers.c \
  src/script/library/rhai_strings.h src/script/library/rhai_strings.c \
  src/script/live_data.h \
  src/script/program.c \
  src/script/run/access.h src/script/run/access.c \
  src/script/run/chunk.h \
  src/script/run/js_access.h src/script/run/js_access.c \
  src/script/run/js_convert.h src/script/run/js_convert.c \
  src/script/run/js_operators.h src/script/run/js_operators.c \
  src/script/run/limits.h \
  src/script/run/method.h src/script/run/method.c \
  src/script/run/opcodes.h \
  src/script/run/operators.h src/script/run/operators.c \
  src/script/run/print.h src/script/run/print.c \
  src/script/run/quick.h \
  src/script/run/references.h src/script/run/references.c \
  src/script/run/runtime.h src/script/run/runtime.c \
  src/script/run/shortcut.h src/script/run/shortcut.c \
  src/script/run/slots.h src/script/run/slots.c \
  src/script/run/source.h src/script/run/source.c \
  src/script/run/unicode.h src/script/run/unicode.c \
  src/script/run/value.h src/script/run/value.c \
  src/script/run/value_json.c \
  src/script/run/vm.h src/script/run/vm.c
