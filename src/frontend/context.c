/* SPDX-License-Identifier: MIT */
#include "frontend/context.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

FAST_THREAD_LOCAL struct glperfmon_context *frontend_current;

/* A context that is made through the public interface comes with a catalog of its own. */
struct embedded_context {
   struct glperfmon_context base;
   struct catalog catalog;
};

struct glperfmon_context *
glperfmon_context_create(const struct glperfmon_context_info *info)
{
   if (!info || info->size < sizeof(*info) || !info->backends) {
      errno = EINVAL;
      return NULL;
   }

   struct embedded_context *ctx = malloc(sizeof(*ctx));
   if (!ctx || !catalog_init(&ctx->catalog, info->backends, info->host)) {
      free(ctx);
      return NULL;
   }

   ctx->base = (struct glperfmon_context){
      .catalog = &ctx->catalog, .report = info->report, .data = info->data};
   return &ctx->base;
}

void
frontend_finish(struct glperfmon_context *ctx)
{
   array_foreach (named, &ctx->monitors)
      monitor_finish(&named->monitor);
   free(ctx->monitors.items);
}

void
glperfmon_context_destroy(struct glperfmon_context *ctx)
{
   if (!ctx)
      return;
   if (frontend_current == ctx)
      frontend_current = NULL;

   catalog_lose(ctx->catalog);
   frontend_finish(ctx);
   catalog_finish(ctx->catalog);
   free(ctx);
}

void
glperfmon_make_current(struct glperfmon_context *ctx)
{
   if (ctx == frontend_current)
      return;

   if (frontend_current)
      catalog_unbind(frontend_current->catalog);
   frontend_current = ctx;
   if (ctx)
      catalog_bind(ctx->catalog);
}

void
frontend_report(struct glperfmon_context *ctx, GLenum error, const char *format, ...)
{
   char message[256];
   va_list arguments;

   if (!ctx->report)
      return;

   va_start(arguments, format);
   vsnprintf(message, sizeof(message), format, arguments);
   va_end(arguments);
   ctx->report(ctx->data, error, message);
}
