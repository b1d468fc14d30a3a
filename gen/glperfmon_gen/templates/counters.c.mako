<%namespace name="common" file="common.mako"/>\
<%namespace name="formulas" file="formulas.mako"/>\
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
${formulas.helpers()}
% endif
% for counter in derived:
${formulas.define(c_name(counter.name), counter.formula)}
% endfor
const struct glperfmon_query_group_info ${prefix}_groups[${prefix.upper()}_NUM_GROUPS] = {
% for group in backend.groups:
${formulas.group_info(group)}\
% endfor
};

const struct glperfmon_query_info ${prefix}_queries[${prefix.upper()}_NUM_QUERIES] = {
% for group in backend.groups:
% for counter in group.counters:
${formulas.query_info(counter, f"{prefix}_GROUP_{c_name(group.name)}".upper())}\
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
