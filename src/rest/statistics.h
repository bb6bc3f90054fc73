/* The reply to getStatistics, in the fields of GraphWalker for Java. O(size of the graph). */
#ifndef GW_REST_STATISTICS_H
#define GW_REST_STATISTICS_H
#include "service/online.h"

void gw_add_java_statistics(const gw_online_view *view, cJSON *reply);
#endif
