libgraphwalker_a_SOURCES += src/service/service.h \
  src/service/admission.h src/service/admission.c \
  src/service/drafts.h src/service/drafts.c \
  src/service/executions.h src/service/executions.c \
  src/service/model_file.h src/service/model_file.c \
  src/service/names.h src/service/names.c \
  src/service/online.h src/service/online.c \
  src/service/output.h src/service/output.c \
  src/service/pruning.h src/service/pruning.c \
  src/service/reports.h src/service/reports.c \
  src/service/root.h src/service/root.c \
  src/service/shrinking.h src/service/shrinking.c \
  src/service/source.h src/service/source.c \
  src/service/status.h src/service/status.c \
  src/service/steps.h src/service/steps.c \
  src/service/suites.h src/service/suites.c \
  src/service/validation.h src/service/validation.c \
  src/service/verification.h src/service/verification.c \
  src/service/walker.h src/service/walker.c

libgraphwalker_a_SOURCES += \
  src/service/runner/agenda.h src/service/runner/agenda.c \
  src/service/runner/case_files.h src/service/runner/case_files.c \
  src/service/runner/failures.h src/service/runner/failures.c \
  src/service/runner/job.h src/service/runner/job.c \
  src/service/runner/runner.h src/service/runner/runner.c \
  src/service/runner/test_program.h src/service/runner/test_program.c
