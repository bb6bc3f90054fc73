libgraphwalker_a_SOURCES += include/graphwalker/drafts.h \
  src/store/drafts/deletion.h src/store/drafts/deletion.c \
  src/store/drafts/edit.c src/store/drafts/lifetime.c src/store/drafts/listing.c \
  src/store/drafts/evidence.h src/store/drafts/evidence.c \
  src/store/drafts/parts.h src/store/drafts/parts.c src/store/drafts/reading.c \
  src/store/drafts/slots.h src/store/drafts/slots.c \
  src/store/drafts/writing.h src/store/drafts/writing.c
