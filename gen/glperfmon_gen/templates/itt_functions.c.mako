<%namespace name="common" file="common.mako"/>\
${common.banner()}
#include "inject/itt/itt_functions.h"

% for header in ("control", "counters", "frames", "heap", "marks", "metadata", "sync", "tasks"):
#include "inject/itt/${header}.h"
% endfor

% for function in api.functions:
static ${function.returns}
serve_${function.name}(${function.declare()})
{
   ${"" if function.returns == "void" else "return "}${function.hook.call};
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
