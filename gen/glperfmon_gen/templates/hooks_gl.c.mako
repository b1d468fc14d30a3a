<%namespace name="common" file="common.mako"/>\
${common.banner()}
#include "frontend_entry_points.h"
#include "inject/gl/commands.h"
#include "inject/gl/context.h"
#include "inject/gl/errors.h"
#include "inject/gl/extensions.h"
#include "inject/gl/frames.h"
#include "inject/gl/mappings.h"
#include "inject/gl/program_names.h"
#include "inject/gl/programs.h"
#include "inject/gl/slow_calls.h"
#include "inject/gl/targets.h"
#include "inject/gl/transfers.h"

const char *const tally_names[TALLY_COUNT] = {
% for name in sorted(api.tallies.union(*(other.tallies for other in window_systems))):
   "${name}",
% endfor
};

const char *const intercept_names[INTERCEPT_COUNT] = {
% for name in sorted({function.intercept for function in api.functions} - {""}):
   "${api.prefix}${name}",
% endfor
};

% for function in api.functions:
${common.hook(function, f"ctx->driver[HOOK_{function.symbol}]", is_in_gl=True)}
% endfor
const struct named_proc gl_hooks[GL_HOOK_COUNT] = {
% for function in api.sorted_functions:
   {"${function.symbol}", (glperfmon_proc)hook_${function.symbol}},
% endfor
};

% for function in api.functions:
% if function.optional:
static void
ignore_${function.symbol}(${function.declare()})
{
}

% endif
% endfor
glperfmon_proc
gl_hook_stand_in(unsigned hook)
{
% for function in api.functions:
% if function.optional:
   if (hook == HOOK_${function.symbol})
      return (glperfmon_proc)ignore_${function.symbol};
% endif
% endfor
   return NULL;
}

% for function in extension.functions:
COLD static void
checked_${function.symbol}(${function.declare()})
{
   if (layer_context_admits_call(layer_current))
      frontend_${function.name}(${function.arguments("&layer_current->frontend")});
}

static void
hook_${function.symbol}(${function.declare()})
{
   struct glperfmon_context *frontend = layer_current->open_frontend;

   if (likely(frontend))
      frontend_${function.name}(${function.arguments("frontend")});
   else
      checked_${function.symbol}(${function.arguments()});
}

% endfor
const struct named_proc *
find_extension_hook(const char *name)
{
   static const struct named_proc hooks[] = {
% for function in extension.sorted_functions:
      {"${function.symbol}", (glperfmon_proc)hook_${function.symbol}},
% endfor
   };

   return proc_table_find(hooks, ARRAY_SIZE(hooks), name);
}
