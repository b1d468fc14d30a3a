<%namespace name="common" file="common.mako"/>\
<% prefix = c_name(backend.name) %>\
${common.banner()}
#ifndef GLPERFMON_${prefix.upper()}_COUNTERS_H
#define GLPERFMON_${prefix.upper()}_COUNTERS_H

#include <glperfmon/backend.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A missing reader then fails at the link, and not when the plug-in is loaded. */
#pragma GCC visibility push(hidden)

enum {
% for group in backend.groups:
   ${prefix.upper()}_GROUP_${c_name(group.name).upper()},
% endfor
   ${prefix.upper()}_NUM_GROUPS,
};

enum {
% for counter in backend.counters:
   ${prefix.upper()}_QUERY_${c_name(counter.name).upper()},
% endfor
   ${prefix.upper()}_NUM_QUERIES,
};

extern const struct glperfmon_query_group_info ${prefix}_groups[${prefix.upper()}_NUM_GROUPS];
extern const struct glperfmon_query_info ${prefix}_queries[${prefix.upper()}_NUM_QUERIES];

/* The screen's two hooks, over those tables. They ignore `screen`. */
int ${prefix}_get_driver_query_group_info(void *screen, unsigned index,
   struct glperfmon_query_group_info *info);
int ${prefix}_get_driver_query_info(void *screen, unsigned index, struct glperfmon_query_info *info);

% if backend.readers:
/* Whatever the backend gathers for its readers. */
struct ${prefix}_sample;

/* Works out one counter's value, or returns false. `source` is the counter's, from the XML. */
typedef bool ${prefix}_reader(const struct ${prefix}_sample *sample, unsigned source,
   union glperfmon_value *value);

% for reader in backend.readers:
${prefix}_reader ${reader};
% endfor

/* Runs the reader of the query with this index. */
struct glperfmon_result ${prefix}_read(const struct ${prefix}_sample *sample, unsigned index);

% endif
#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
