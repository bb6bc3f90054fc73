libgraphwalker_a_SOURCES += \
  src/engine/plan/beam.h src/engine/plan/beam.c \
  src/engine/plan/distances.h src/engine/plan/distances.c \
  src/engine/plan/enablers.h src/engine/plan/enablers.c \
  src/engine/plan/endurance.h src/engine/plan/endurance.c \
  src/engine/plan/greedy.h src/engine/plan/greedy.c \
  src/engine/plan/guide.h src/engine/plan/guide.c \
  src/engine/plan/legs.h src/engine/plan/legs.c \
  src/engine/plan/mark_sets.h src/engine/plan/mark_sets.c \
  src/engine/plan/network.h src/engine/plan/network.c \
  src/engine/plan/planner.h src/engine/plan/planner.c \
  src/engine/plan/problem.h src/engine/plan/problem.c \
  src/engine/plan/route.h src/engine/plan/route.c \
  src/engine/plan/router.h src/engine/plan/router.c \
  src/engine/plan/shorten.h src/engine/plan/shorten.c \
  src/engine/plan/strategies.h src/engine/plan/strategies.c \
  src/engine/plan/tour.h src/engine/plan/tour.c \
  src/engine/plan/variables.h src/engine/plan/variables.c
