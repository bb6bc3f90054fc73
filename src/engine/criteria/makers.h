/* The criteria. Each function gives NULL on failure. */
#ifndef GW_CRITERION_MAKERS_H
#define GW_CRITERION_MAKERS_H
#include "engine/criteria/request.h"

const gw_criterion *gw_sequence_criterion(const gw_criterion_request *request, gw_error *err);
const gw_criterion *gw_argument_criterion(const gw_criterion_request *request, gw_error *err);
const gw_criterion *gw_change_criterion(const gw_criterion_request *request, gw_error *err);
const gw_criterion *gw_names_criterion(const gw_criterion_request *request, gw_error *err);
const gw_criterion *gw_data_criterion(const gw_criterion_request *request, gw_error *err);
#endif
