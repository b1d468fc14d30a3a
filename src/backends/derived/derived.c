/* SPDX-License-Identifier: MIT */

/* The formulas of xml/counters/derived.xml. Core measures their inputs and works them out. */
#include "derived_counters.h"

const struct glperfmon_backend derived_backend = {
   .version = GLPERFMON_BACKEND_VERSION,
   .name = "derived",
   .get_driver_query_group_info = derived_get_driver_query_group_info,
   .get_driver_query_info = derived_get_driver_query_info,
};
