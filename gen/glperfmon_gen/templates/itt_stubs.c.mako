<%namespace name="common" file="common.mako"/>\
${common.banner()}
#include "inject/itt/itt_functions.h"
#include "inject/entry.h"

% for name, function in exported.items():
LAYER_EXPORT ${function.returns} ${api.prefix}${name}(${function.declare()});

${function.returns}
${api.prefix}${name}(${function.declare()})
{
   ${"" if function.returns == "void" else "return "}itt_layer->${name}(${function.arguments()});
}

% endfor
