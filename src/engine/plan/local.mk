libgraphwalker_a_SOURCES += \
  src/engine/plan/climb.h src/engine/plan/climb.c \
  src/engine/plan/contest.h src/engine/plan/contest.c \
  src/engine/plan/descent.h src/engine/plan/descent.c \
  src/engine/plan/endurance.h src/engine/plan/endurance.c \
  src/engine/plan/exact.h src/engine/plan/exact.c \
  src/engine/plan/finder.h src/engine/plan/finder.c \
  src/engine/plan/gates.h src/engine/plan/gates.c \
  src/engine/plan/guide.h src/engine/plan/guide.c \
  src/engine/plan/legs.h src/engine/plan/legs.c \
  src/engine/plan/planner.h src/engine/plan/planner.c \
  src/engine/plan/runner.h src/engine/plan/runner.c \
  src/engine/plan/tour.h src/engine/plan/tour.c \
  src/engine/plan/trial.h src/engine/plan/trial.c \
  src/engine/plan/watch.h src/engine/plan/watch.c
