/* SPDX-License-Identifier: MIT */
#include "inject/gl/host.h"

#include "inject/capture/spans.h"
#include "inject/capture/tallies.h"
#include "inject/gl/errors.h"
#include "inject/gl/extensions.h"

static glperfmon_proc
get_gl_proc(const struct glperfmon_host *host, const char *name)
{
   return layer_context_get_proc(host->data, name);
}

static bool
has_gl_extension(const struct glperfmon_host *host, const char *name)
{
   return extensions_has(host->data, name);
}

static void
trap_gl_errors(const struct glperfmon_host *host)
{
   errors_trap(host->data);
}

static bool
untrap_gl_errors(const struct glperfmon_host *host)
{
   return errors_untrap(host->data);
}

static int
index_of(const char *name, const char *const *names, int count)
{
   while (--count >= 0 && strcmp(names[count], name) != 0)
      continue;
   return count;
}

static bool
hook_gl_call(const struct glperfmon_host *host, const char *name, glperfmon_proc hook, void *data)
{
   struct layer_context *ctx = host->data;
   int index = index_of(name, intercept_names, INTERCEPT_COUNT);

   if (index < 0 || ctx->intercepts[index].hook)
      return false;

   ctx->intercepts[index] = (struct intercept){hook, data};
   return true;
}

static const uint64_t *
find_tally(const struct glperfmon_host *host, const char *name)
{
   const struct layer_context *ctx = host->data;

   return tallies_find(ctx->tallies, name);
}

struct glperfmon_host
layer_host(struct layer_context *ctx)
{
   return (struct glperfmon_host){
      .size = sizeof(struct glperfmon_host),
      .data = ctx,
      .get_gl_proc = get_gl_proc,
      .gl_info = &ctx->info,
      .has_gl_extension = has_gl_extension,
      .trap_gl_errors = trap_gl_errors,
      .untrap_gl_errors = untrap_gl_errors,
      .hook_gl_call = hook_gl_call,
      .find_tally = find_tally,
      .tally_watchers = &ctx->watchers,
      .spans = spans_sink(),
      .has_collectors = true,
   };
}
