<%namespace name="common" file="common.mako"/>\
${common.banner()}
#ifndef ITT_FUNCTIONS_H
#define ITT_FUNCTIONS_H

#include "inject/itt/abi.h"
#include "util/proc_table.h"

struct itt_clock;

/* What __itt_api_init() hands out, sorted by name. */
#define ITT_FUNCTION_COUNT ${len(served)}
extern const struct named_proc itt_functions[ITT_FUNCTION_COUNT];

/* What the entry library's stubs call, through `itt_layer`. */
struct itt_exports {
% for name, function in exported.items():
   ${function.returns} (*${name})(${function.declare()});
% endfor
};

extern const struct itt_exports itt_exports, *itt_layer;

#endif
