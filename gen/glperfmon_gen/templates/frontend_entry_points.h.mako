<%namespace name="common" file="common.mako"/>\
${common.banner()}
#ifndef FRONTEND_ENTRY_POINTS_H
#define FRONTEND_ENTRY_POINTS_H

#include <glperfmon/frontend.h>

% for function in api.functions:
${function.returns} frontend_${function.name}(${function.declare("struct glperfmon_context *ctx")});
% endfor

#endif
