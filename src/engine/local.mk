libgraphwalker_a_SOURCES += \
  include/graphwalker/graph.h include/graphwalker/validate.h include/graphwalker/walk.h \
  src/engine/analyse.c \
  src/engine/choose.c \
  src/engine/components.h src/engine/components.c \
  src/engine/explain.h src/engine/explain.c \
  src/engine/findings.h src/engine/findings.c \
  src/engine/flood.h src/engine/flood.c \
  src/engine/goals.h src/engine/goals.c \
  src/engine/graph.c \
  src/engine/groups.h src/engine/groups.c \
  src/engine/impasse.h src/engine/impasse.c \
  src/engine/moves.h src/engine/moves.c \
  src/engine/path.h src/engine/path.c \
  src/engine/plan/climb.h src/engine/plan/climb.c \
  src/engine/plan/contest.h src/engine/plan/contest.c \
  src/engine/plan/descent.h src/engine/plan/descent.c \
  src/engine/plan/diagnosis.h src/engine/plan/diagnosis.c \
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
  src/engine/plan/watch.h src/engine/plan/watch.c \
  src/engine/progress.h src/engine/progress.c \
  src/engine/route.c \
  src/engine/search/effort.h src/engine/search/effort.c \
  src/engine/search/heap.h src/engine/search/heap.c \
  src/engine/search/search.h src/engine/search/search.c \
  src/engine/search/space.h src/engine/search/space.c \
  src/engine/search/probe.h src/engine/search/probe.c \
  src/engine/search/survey.h src/engine/search/survey.c \
  src/engine/search/tuples.h src/engine/search/tuples.c \
  src/engine/steering.h src/engine/steering.c \
  src/engine/terrain.h src/engine/terrain.c \
  src/engine/validate.c \
  src/engine/walk.c \
  src/engine/walk_save.c \
  src/engine/walk_start.c \
  src/engine/walk_state.h \
  src/engine/weights.h
