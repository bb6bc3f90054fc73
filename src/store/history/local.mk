libgraphwalker_a_SOURCES += include/graphwalker/history.h src/store/history/history.c \
  src/store/history/past_steps.c src/store/history/past_steps.h
libgraphwalker_a_SOURCES += include/graphwalker/item_results.h src/store/history/item_results.c
