libgraphwalker_a_SOURCES += include/graphwalker/history.h include/graphwalker/report.h
