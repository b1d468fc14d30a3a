<%namespace name="common" file="common.mako"/>\
${common.banner()}
#include "inject/opencl/enqueue.h"
#include "inject/opencl/events.h"
#include "inject/opencl/layer.h"
#include "inject/opencl/queues.h"
#include "util/clock.h"
#include "util/macros.h"

% for enqueue in layer.enqueues:
<% function = enqueue.function %>\
${common.check_prototype(function)}
_Static_assert(${enqueue.command_type}, "");

NOINLINE static ${function.returns}
measured_${function.symbol}(${function.declare()})
{
   static struct enqueue_function function = {"${function.symbol}", "${enqueue.command_type}"};
% if enqueue.has("event"):
   cl_event own_event = NULL;
% if not enqueue.needs_event:

   if (!event)
      event = &own_event;
% endif
% endif
% if enqueue.has("errcode_ret"):
   cl_int own_error;

   if (!errcode_ret)
      errcode_ret = &own_error;
% endif

   uint64_t called = clock_now_ns();
   ${function.returns} result = below.${function.symbol}(${function.arguments()});
   uint64_t returned = clock_now_ns();

   if (${"*errcode_ret" if enqueue.has("errcode_ret") else "result"} == CL_SUCCESS) {
      enqueue_follow(&(struct enqueue){
         &function, called, returned, queue,
% if enqueue.has("event"):
         .event = event ? *event : NULL,
         .is_programs_event = event && event != &own_event,
% endif
% for member, expression in enqueue.members.items():
         .${member} = ${expression},
% endfor
      });
   }
   return result;
}

static ${function.returns}
hook_${function.symbol}(${function.declare()})
{
   return (layer_is_measuring() ? measured_${function.symbol} : below.${function.symbol})(
      ${function.arguments()});
}

% endfor
const cl_icd_dispatch opencl_hooks = {
% for symbol, replacement in layer.replacements.items():
   .${symbol} = ${replacement},
% endfor
% for enqueue in layer.enqueues:
   .${enqueue.function.symbol} = hook_${enqueue.function.symbol},
% endfor
};
