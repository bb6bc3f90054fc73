libgraphwalker_a_SOURCES += include/graphwalker/coverage.h \
  include/graphwalker/changes.h src/engine/criteria/changes.c \
  src/engine/criteria/script_text.h src/engine/criteria/script_text.c \
  src/engine/criteria/makers.h src/engine/criteria/data.c src/engine/criteria/elements.c \
  src/engine/criteria/sequences.c \
  src/engine/criteria/sequence_proofs.h src/engine/criteria/sequence_proofs.c \
  src/engine/criteria/sequence_tree.h src/engine/criteria/sequence_tree.c \
  src/engine/criteria/survey.h src/engine/criteria/survey.c \
  src/engine/criteria/criteria.h src/engine/criteria/criteria.c \
  src/engine/criteria/request.h src/engine/criteria/request.c
