libgraphwalker_a_SOURCES += include/graphwalker/drafts.h
