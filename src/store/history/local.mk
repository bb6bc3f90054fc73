libgraphwalker_a_SOURCES += include/graphwalker/history.h src/store/history/history.c
libgraphwalker_a_SOURCES += include/graphwalker/item_results.h src/store/history/item_results.c
