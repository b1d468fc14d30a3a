<%namespace name="common" file="common.mako"/>\
${common.banner()}
#ifndef GLPERFMON_DISPATCH_H
#define GLPERFMON_DISPATCH_H

#include <GL/gl.h>
#include <GL/glext.h>

#define GLPERFMON_EXTENSION_NAME "${api.categories[0]}"

% for enum in api.enums:
#ifndef GL_${enum.name}
#define GL_${enum.name} ${enum.value}
#endif
% endfor

struct glperfmon_dispatch {
% for function in api.functions:
   ${function.returns} (*${function.name})(${function.declare()});
% endfor
};

#endif
