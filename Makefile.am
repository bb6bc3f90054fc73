# One non-recursive build. Each directory lists its own files in its local.mk.
AM_CPPFLAGS = -D_XOPEN_SOURCE=700 -I$(srcdir)/include -I$(srcdir)/src $(DEPS_CFLAGS) $(LIBEVENT_CFLAGS)
AM_CFLAGS = $(COMMON_CFLAGS) $(STRICT_CFLAGS)
ARFLAGS = cr
LDADD = libgraphwalker.a $(DEPS_LIBS)

# Every layer but the two programs' main files, so that tests link what users run.
noinst_LIBRARIES = libgraphwalker.a
libgraphwalker_a_SOURCES =

bin_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS =
BUILT_SOURCES =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = LICENSE README.md

include src/base/local.mk
include src/script/local.mk
include src/model/local.mk
include src/engine/graph/local.mk
include src/engine/goals/local.mk
include src/engine/search/local.mk
include src/engine/criteria/local.mk
include src/engine/criteria/arguments/local.mk
include src/engine/criteria/faults/local.mk
include src/engine/plan/local.mk
include src/engine/plan/explore/local.mk
include src/engine/plan/suite/local.mk
include src/engine/walk/local.mk
include src/engine/shrink/local.mk
include src/engine/check/local.mk
include sql/local.mk
include src/store/local.mk
include src/store/drafts/local.mk
include src/store/runs/local.mk
include src/store/shrinks/local.mk
include src/report/local.mk
include src/service/local.mk
include src/rest/local.mk
include src/mcp/local.mk
include src/mcp/drafts/local.mk
include src/mcp/runs/local.mk
include src/mcp/failures/local.mk
include src/mcp/reports/local.mk
include src/mcp/suites/local.mk
include src/cli/local.mk
include tests/support/local.mk
include tests/base/local.mk
include tests/script/local.mk
include tests/model/local.mk
include tests/engine/local.mk
include tests/conditions/local.mk
include tests/faults/local.mk
include tests/oracle/local.mk
include tests/drafts/local.mk
include tests/runs/local.mk
include tests/failures/local.mk
include tests/report/local.mk
include tests/mcp/local.mk
include tests/suites/local.mk
include tests/cli/local.mk
include tests/verdicts/local.mk
include tests/verify/local.mk
include tests/data/local.mk
include tests/runner/local.mk
include tests/rest/local.mk
include tests/service/local.mk
include tests/install/local.mk
include tests/fuzz/local.mk
include tests/limits/local.mk
include contrib/bench/local.mk
include man/local.mk
include contrib/install.mk
