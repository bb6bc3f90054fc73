libgraphwalker_a_SOURCES += include/graphwalker/runs.h
