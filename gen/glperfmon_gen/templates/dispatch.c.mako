<%namespace name="common" file="common.mako"/>\
${common.banner()}
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

/* Before our own header, which would define a misspelt one. */
% for enum in api.enums:
_Static_assert(GL_${enum.name} == ${enum.value},
               "the XML and the system's header disagree on GL_${enum.name}");
% endfor

#include "frontend/context.h"
#include "frontend_entry_points.h"
#include "util/proc_table.h"

% for function in api.functions:
${common.check_prototype(function)}

static ${function.returns}
stub_${function.name}(${function.declare()})
{
   struct glperfmon_context *ctx = frontend_current;

% if function.returns == "void":
   if (likely(ctx))
      frontend_${function.name}(${function.arguments("ctx")});
% else:
   return likely(ctx) ? frontend_${function.name}(${function.arguments("ctx")}) : 0;
% endif
}

% endfor
const struct glperfmon_dispatch *
glperfmon_get_dispatch(void)
{
   static const struct glperfmon_dispatch dispatch = {
% for function in api.functions:
      .${function.name} = stub_${function.name},
% endfor
   };

   return &dispatch;
}

glperfmon_proc
glperfmon_get_proc_address(const char *name)
{
   static const struct named_proc stubs[] = {
% for function in api.sorted_functions:
      {"${function.symbol}", (glperfmon_proc)stub_${function.name}},
% endfor
   };
   const struct named_proc *found = proc_table_find(stubs, ARRAY_SIZE(stubs), name);

   return found ? found->proc : NULL;
}
