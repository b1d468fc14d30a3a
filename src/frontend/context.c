/* SPDX-License-Identifier: MIT */
#include "frontend/context.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

FAST_THREAD_LOCAL struct glperfmon_context *frontend_current;

struct glperfmon_context *
glperfmon_context_create(const struct glperfmon_context_info *info)
{
   if (!info || info->size < sizeof(*info) || !info->backends) {
      errno = EINVAL;
      return NULL;
   }

   struct glperfmon_context *ctx = calloc(1, sizeof(*ctx));
   if (!ctx || !catalog_init(&ctx->catalog, info->backends, info->host)) {
      free(ctx);
      return NULL;
   }

   ctx->report = info->report;
   ctx->data = info->data;
   return ctx;
}

void
glperfmon_context_destroy(struct glperfmon_context *ctx)
{
   if (!ctx)
      return;
   if (frontend_current == ctx)
      frontend_current = NULL;

   catalog_lose(&ctx->catalog);
   array_foreach (named, &ctx->monitors)
      monitor_finish(&named->monitor);
   catalog_finish(&ctx->catalog);
   free(ctx->monitors.items);
   free(ctx);
}

void
glperfmon_make_current(struct glperfmon_context *ctx)
{
   if (ctx == frontend_current)
      return;

   if (frontend_current)
      catalog_unbind(&frontend_current->catalog);
   frontend_current = ctx;
   if (ctx)
      catalog_bind(&ctx->catalog);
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
