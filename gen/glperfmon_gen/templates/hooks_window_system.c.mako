<%namespace name="common" file="common.mako"/>\
<% system = api.prefix.lower() %>\
${common.banner()}
#include "inject/gl/${system}.h"
#include "inject/gl/frames.h"
#include "inject/gl/tracking.h"

${common.check_prototypes(api.functions)}
% for function in api.functions:
${common.hook(function, f"vendor->window_system[HOOK_{function.symbol}]", ("struct vendor *vendor",), ("vendor",))}
% endfor
#define DEFINE_HOOKS(slot) ${"\\"}
% for function in api.functions:
   static ${function.returns} ${function.symbol}_##slot(${function.declare()}) ${"\\"}
   { ${"\\"}
      ${"" if function.returns == "void" else "return "}hook_${function.symbol}(${function.arguments(f"&{system}_vendors[slot]")}); ${"\\"}
   } ${"\\"}
% endfor

#define LIST_HOOKS(slot) ${"\\"}
   { ${"\\"}
% for function in api.sorted_functions:
      {"${function.symbol}", (glperfmon_proc)${function.symbol}_##slot}, ${"\\"}
% endfor
   },

FOR_EACH_VENDOR_SLOT(DEFINE_HOOKS)

const struct named_proc ${system}_hooks[MAX_VENDORS][${system.upper()}_HOOK_COUNT] = {
   FOR_EACH_VENDOR_SLOT(LIST_HOOKS)
};
