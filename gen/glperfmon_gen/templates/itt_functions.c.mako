<%namespace name="common" file="common.mako"/>\
${common.banner()}
#include "inject/itt/itt_functions.h"

% for header in ("control", "counters", "frames", "heap", "marks", "metadata", "sync", "tasks"):
#include "inject/itt/${header}.h"
% endfor

## With the work in a function of its own, a call that `unless` turns away needs no frame.
% for function in api.functions:
% if function.hook.unless:
NOINLINE static void
work_of_${function.name}(${function.declare()})
{
   ${function.hook.call};
}

% endif
static ${function.returns}
serve_${function.name}(${function.declare()})
{
% if function.hook.unless:
   if (!(${function.hook.unless}))
      work_of_${function.name}(${function.arguments()});
% else:
   ${"" if function.returns == "void" else "return "}${function.hook.call};
% endif
}

% endfor
const struct named_proc itt_functions[ITT_FUNCTION_COUNT] = {
% for function in served:
   {"${function.symbol}", (glperfmon_proc)serve_${function.name}},
% endfor
};

const struct itt_exports itt_exports = {
% for name, function in exported.items():
   .${name} = serve_${function.name},
% endfor
};
