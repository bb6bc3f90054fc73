/* What is wrong with a model, and what looks wrong. */
#ifndef GW_SERVICE_VALIDATION_H
#define GW_SERVICE_VALIDATION_H
#include "service/source.h"

typedef struct {
  bool valid;
  const gw_graph *graph;
  uint64_t revision;   /* Of a draft. */
  gw_strings issues;   /* What stops the model from running comes first. */
  gw_strings warnings; /* All of them, so they are not among the service's. */
} gw_validation;

/* Only a draft must have generators: any other model may get them when it is run. */
bool gw_service_validate(const gw_service *service, gw_model_source source,
                         gw_validation *validation, gw_error *err);
/* Borrows `issue`, and makes the model not valid. */
void gw_validation_add_issue(gw_arena *arena, gw_validation *validation, const char *issue);
#endif
