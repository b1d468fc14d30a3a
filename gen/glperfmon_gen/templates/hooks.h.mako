<%namespace name="common" file="common.mako"/>\
${common.banner()}
#ifndef HOOKS_H
#define HOOKS_H

#include <glperfmon/backend.h>

#include "util/proc_table.h"

/* How many vendors GLX can have, and EGL. Each needs its own copy of the window system's hooks,
 * because nothing in a call says which vendor it is for. */
#define MAX_VENDORS 4

enum tally {
% for name in sorted(gl.tallies.union(*(api.tallies for api in window_systems))):
   TALLY_${c_name(name).upper()},
% endfor
   TALLY_COUNT,
};

extern const char *const tally_names[TALLY_COUNT];

enum {
% for name in sorted({function.intercept for function in gl.functions} - {""}):
   INTERCEPT_${name},
% endfor
   INTERCEPT_COUNT,
};

extern const char *const intercept_names[INTERCEPT_COUNT];

% for api in (gl, *window_systems):
enum {
% for function in api.sorted_functions:
   HOOK_${function.symbol},
% endfor
   ${api.prefix.upper()}_HOOK_COUNT,
};

% endfor
extern const struct named_proc gl_hooks[GL_HOOK_COUNT];
% for api in window_systems:
extern const struct named_proc ${api.prefix.lower()}_hooks[MAX_VENDORS][${api.prefix.upper()}_HOOK_COUNT];
% endfor

/* What stands in for the driver's function of a hook that is useful without one, or NULL. */
glperfmon_proc gl_hook_stand_in(unsigned hook);

/* The extension's entry point of this name as the layer serves it, or NULL. */
const struct named_proc *find_extension_hook(const char *name);

#endif
