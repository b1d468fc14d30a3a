## What counters.c and backend.c share.
<%def name="helpers()">\
#include <math.h>

__attribute__((unused)) static double
ratio(double dividend, double divisor, double over_zero)
{
   return divisor == 0 ? over_zero : dividend / divisor;
}

/* NaN means "no value", and these two pass it on. */
__attribute__((unused)) static double
lesser(double a, double b)
{
   return a < b || isnan(a) ? a : b;
}

__attribute__((unused)) static double
greater(double a, double b)
{
   return a > b || isnan(a) ? a : b;
}
</%def>

<%def name="define(name, formula)">\
static const char *const inputs_of_${name}[] = {${", ".join(map(c_string, formula.inputs))}, NULL};

static double
formula_of_${name}(const double *inputs)
{
   return ${formula.c_expression};
}
</%def>

<%def name="members(name, formula)">\
      .inputs = inputs_of_${name},
      .formula = formula_of_${name},
      .formula_text = ${c_string(formula.text)},
</%def>

<%def name="group_info(group)">\
   {
      .name = ${c_string(group.name)},
      .description = ${c_string(group.description)},
      .max_active_queries = ${group.max_active},
      .scope = GLPERFMON_SCOPE_${group.scope.upper()},
   },
</%def>

<%def name="query_info(counter, group_id)">\
   {
      .name = ${c_string(counter.name)},
      .unit = ${c_string(counter.unit)},
      .description = ${c_string(counter.description)},
      .min_value = ${counter.type.literal(counter.range[0])},
      .max_value = ${counter.type.literal(counter.range[1])},
      .type = GLPERFMON_TYPE_${counter.type.name.upper()},
      .result_type = GLPERFMON_RESULT_${counter.result.upper()},
      .group_id = ${group_id},
% if counter.formula:
${members(c_name(counter.name), counter.formula)}\
% elif counter.variants:
      .unavailable = ${c_string("it has a formula only for " + ", ".join(counter.gpus))},
% else:
      .source = ${counter.source},
% endif
   },
</%def>
