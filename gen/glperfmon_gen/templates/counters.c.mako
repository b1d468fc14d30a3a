<%namespace name="common" file="common.mako"/>\
<%
   prefix = c_name(backend.name)
   derived = [counter for counter in backend.counters if counter.formula]
%>\
${common.banner()}
#include "${prefix}_counters.h"
% if backend.include:

#include "${backend.include}"
% endif

% if derived:
__attribute__((unused)) static double
ratio(double dividend, double divisor)
{
   return divisor == 0 ? 0 : dividend / divisor;
}

__attribute__((unused)) static double
lesser(double a, double b)
{
   return a < b ? a : b;
}

__attribute__((unused)) static double
greater(double a, double b)
{
   return a > b ? a : b;
}

% endif
% for counter in derived:
static const char *const inputs_of_${c_name(counter.name)}[] = {${", ".join(map(c_string, counter.formula.inputs))}, NULL};

static double
formula_of_${c_name(counter.name)}(const double *inputs)
{
   return ${counter.formula.c_expression};
}

% endfor
const struct glperfmon_query_group_info ${prefix}_groups[${prefix.upper()}_NUM_GROUPS] = {
% for group in backend.groups:
   {
      .name = ${c_string(group.name)},
      .description = ${c_string(group.description)},
      .max_active_queries = ${group.max_active},
      .scope = GLPERFMON_SCOPE_${group.scope.upper()},
   },
% endfor
};

const struct glperfmon_query_info ${prefix}_queries[${prefix.upper()}_NUM_QUERIES] = {
% for group in backend.groups:
% for counter in group.counters:
   {
      .name = ${c_string(counter.name)},
      .unit = ${c_string(counter.unit)},
      .description = ${c_string(counter.description)},
      .min_value = ${counter.type.literal(counter.range[0])},
      .max_value = ${counter.type.literal(counter.range[1])},
      .type = GLPERFMON_TYPE_${counter.type.name.upper()},
      .result_type = GLPERFMON_RESULT_${counter.result.upper()},
      .group_id = ${prefix.upper()}_GROUP_${c_name(group.name).upper()},
% if counter.formula:
      .inputs = inputs_of_${c_name(counter.name)},
      .formula = formula_of_${c_name(counter.name)},
% else:
      .source = ${counter.source},
% endif
   },
% endfor
% endfor
};

% for info, table in (("query_group_info", "groups"), ("query_info", "queries")):
int
${prefix}_get_driver_${info}(void *screen, unsigned index, struct glperfmon_${info} *info)
{
   (void)screen;
   if (!info)
      return ${prefix.upper()}_NUM_${table.upper()};
   if (index >= ${prefix.upper()}_NUM_${table.upper()})
      return 0;
   *info = ${prefix}_${table}[index];
   return 1;
}

% endfor
% if backend.readers:
struct glperfmon_result
${prefix}_read(const struct ${prefix}_sample *sample, unsigned index)
{
   static ${prefix}_reader *const readers[] = {
% for counter in backend.counters:
      ${counter.reader or "NULL"},
% endfor
   };
   union glperfmon_value value = {0};
   bool valid = readers[index] && readers[index](sample, ${prefix}_queries[index].source, &value);

   return (struct glperfmon_result){value, valid};
}
% endif
