libgraphwalker_a_SOURCES += include/graphwalker/runs.h src/store/runs/attempt.c \
  src/store/runs/batch.c src/store/runs/cache.c src/store/runs/catalog.c src/store/runs/execution.c \
  include/graphwalker/fingerprint.h src/store/runs/fingerprint.c \
  src/store/runs/live.h src/store/runs/models.c src/store/runs/options.c \
  src/store/runs/packing.h src/store/runs/results.c src/store/runs/route.c \
  src/store/runs/failure.c src/store/runs/receipts.c src/store/runs/retention.c \
  src/store/runs/rewind.c \
  src/store/runs/snapshot.c src/store/runs/step.c src/store/runs/trace.c src/store/runs/upgrade.c \
  src/store/runs/upgrade.h
libgraphwalker_a_SOURCES += src/store/runs/items.h src/store/runs/items.c
