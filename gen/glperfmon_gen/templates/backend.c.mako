<%namespace name="common" file="common.mako"/>\
<%namespace name="formulas" file="formulas.mako"/>\
<%
   variants = [(index, f"{c_name(counter.name)}__{number}", variant)
               for index, counter in enumerate(backend.counters)
               for number, variant in enumerate(counter.variants)]
%>\
${common.banner()}
#include <ctype.h>
#include <glperfmon/backend.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
${formulas.helpers()}
% for counter in backend.counters:
% if counter.formula:
${formulas.define(c_name(counter.name), counter.formula)}
% endif
% endfor
% for _, name, variant in variants:
% if variant.formula:
${formulas.define(name, variant.formula)}
% endif
% endfor
static const struct glperfmon_query_group_info groups[] = {
% for group in backend.groups:
${formulas.group_info(group)}\
% endfor
};

static const struct glperfmon_query_info queries[] = {
% for group_id, group in enumerate(backend.groups):
% for counter in group.counters:
${formulas.query_info(counter, group_id)}\
% endfor
% endfor
};

% if variants:
static const struct variant {
   unsigned query;
   const char *const *chips;
   unsigned before_mesa; /* 100 * major + minor, or 0 for any driver */
   const char *unavailable;
   const char *const *inputs;
   double (*formula)(const double *inputs);
   const char *formula_text;
} variants[] = {
% for index, name, variant in variants:
   {
      .query = ${index},
      .chips = (const char *const[]){${", ".join(map(c_string, variant.chips))}, NULL},
% if variant.before_mesa:
      .before_mesa = ${100 * variant.before_mesa[0] + variant.before_mesa[1]},
% endif
% if variant.formula:
${formulas.members(name, variant.formula)}\
% else:
      .unavailable = ${c_string(variant.unavailable)},
% endif
   },
% endfor
};

static const char *
gl_string(const struct glperfmon_host *host, unsigned name)
{
   glperfmon_proc get = host->get_gl_proc ? host->get_gl_proc(host, "glGetString") : NULL;
   const unsigned char *text = get ? ((const unsigned char *(*)(unsigned))get)(name) : NULL;

   return text ? (const char *)text : "";
}

static bool
has_any_word(const char *text, const char *const *words)
{
   for (size_t length = 0; *text; text += length ? length : 1) {
      for (length = 0; isalnum((unsigned char)text[length]) || text[length] == '_';)
         length++;
      for (const char *const *word = words; *word; word++) {
         if (strlen(*word) == length && strncasecmp(text, *word, length) == 0)
            return true;
      }
   }
   return false;
}

/* The screen is a copy of `queries` in which each has the first variant that applies. */
static void *
create_screen(const struct glperfmon_host *host)
{
   const char *renderer = gl_string(host, 0x1F01 /* GL_RENDERER */);
   const char *mesa = strstr(gl_string(host, 0x1F02 /* GL_VERSION */), "Mesa ");
   struct glperfmon_query_info *screen = malloc(sizeof(queries));
   unsigned major = 0, minor = 0;

   if (!screen)
      return NULL;
   if (mesa)
      sscanf(mesa, "Mesa %3u.%2u", &major, &minor);

   memcpy(screen, queries, sizeof(queries));
   for (size_t i = ${len(variants)}; i--;) {
      const struct variant *variant = &variants[i];
      struct glperfmon_query_info *query = &screen[variant->query];

      if (has_any_word(renderer, variant->chips) &&
          (!variant->before_mesa || 100 * major + minor < variant->before_mesa)) {
         query->unavailable = variant->unavailable;
         query->inputs = variant->inputs;
         query->formula = variant->formula;
         query->formula_text = variant->formula_text;
      }
   }
   return screen;
}

% endif
% for info, table, count in (("query_group_info", "groups", len(backend.groups)), ("query_info", "((const struct glperfmon_query_info *)screen)" if variants else "queries", len(backend.counters))):
static int
get_${info}(void *screen, unsigned index, struct glperfmon_${info} *info)
{
   (void)screen;
   if (!info)
      return ${count};
   if (index >= ${count})
      return 0;
   *info = ${table}[index];
   return 1;
}

% endfor
const struct glperfmon_backend ${c_name(backend.name)}_backend = {
   .version = GLPERFMON_BACKEND_VERSION,
   .name = ${c_string(backend.name)},
% if variants:
   .screen_create = create_screen,
   .screen_destroy = free,
% endif
   .get_driver_query_group_info = get_query_group_info,
   .get_driver_query_info = get_query_info,
};

#ifndef GLPERFMON_BUILTIN
const struct glperfmon_backend *
glperfmon_backend_entry(unsigned host_version)
{
   return host_version >= GLPERFMON_BACKEND_VERSION ? &${c_name(backend.name)}_backend : NULL;
}
#endif
