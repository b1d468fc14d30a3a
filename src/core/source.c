/* SPDX-License-Identifier: MIT */
#include "core/source.h"

#include <dlfcn.h>
#include <stdio.h>

#include "core/value.h"
#include "util/macros.h"

const char *
backend_missing_member(const struct glperfmon_backend *backend)
{
#define REQUIRE(member)                                                                            \
   if (!backend->member)                                                                           \
   return #member

   REQUIRE(name);
   REQUIRE(get_driver_query_group_info);
   REQUIRE(get_driver_query_info);
   if (!backend->create_batch_query && !backend->destroy_query && !backend->begin_query &&
       !backend->end_query && !backend->get_query_result)
      return NULL;

   REQUIRE(create_batch_query);
   REQUIRE(destroy_query);
   REQUIRE(begin_query);
   REQUIRE(end_query);
   REQUIRE(get_query_result);
   return NULL;
#undef REQUIRE
}

bool
source_open(struct source *source, const struct glperfmon_host *host)
{
   const struct glperfmon_backend *backend = source->backend;
   Dl_info file = {.dli_fname = "memory"};
   char message[1024];

   if (source->context || source->failed)
      return !source->failed;

   void (*log)(const struct glperfmon_host *, const char *) = host->log;
   source->screen = backend->screen_create ? backend->screen_create(host) : (void *)host;
   if (source->screen) {
      source->context =
         backend->context_create ? backend->context_create(source->screen) : source->screen;
   }
   if (source->context)
      return true;

   source_close(source);
   source->failed = true;
   dladdr(backend, &file);
   snprintf(message, sizeof(message), "skipping the backend %s of %s: it failed to start",
            backend->name, file.dli_fname);
   log(host, message);
   return false;
}

void
source_close(struct source *source)
{
   if (source->context && source->backend->context_destroy)
      source->backend->context_destroy(source->context);
   if (source->screen && source->backend->screen_destroy)
      source->backend->screen_destroy(source->screen);
   source->context = source->screen = NULL;
}

unsigned
source_num_groups(const struct source *source)
{
   int count = source->backend->get_driver_query_group_info(source->screen, 0, NULL);

   return MAX2(count, 0);
}

unsigned
source_num_queries(const struct source *source)
{
   int count = source->backend->get_driver_query_info(source->screen, 0, NULL);

   return MAX2(count, 0);
}

const char *
source_describe_group(const struct source *source, unsigned index,
                      struct glperfmon_query_group_info *info)
{
   *info = (struct glperfmon_query_group_info){0};
   if (!source->backend->get_driver_query_group_info(source->screen, index, info))
      return "its group is not described";
   if (!info->name || !info->name[0])
      return "its group has no name";
   return NULL;
}

const char *
source_describe_query(const struct source *source, unsigned index,
                      struct glperfmon_query_info *info)
{
   static const struct glperfmon_query_info blank;

   *info = blank;
   if (!source->backend->get_driver_query_info(source->screen, index, info))
      return "it is not described";
   if (!info->name || !info->name[0])
      return "it has no name";
   if ((unsigned)info->type >= GLPERFMON_TYPE_COUNT)
      return "its type is unknown";
   if ((unsigned)info->result_type > GLPERFMON_RESULT_LEVEL)
      return "its result type is unknown";
   if (!info->inputs != !info->formula)
      return "it has a formula or inputs, but not both";
   if (!info->formula && !info->unavailable && !source->backend->create_batch_query)
      return "its backend has no hooks to measure it with";

   enum value_format format = value_format_of(info->type);
   if (!value_is_below(format, info->min_value, info->max_value))
      return "its minimum is not below its maximum";
   if (info->type == GLPERFMON_TYPE_PERCENTAGE &&
       (info->min_value.f != 0 || info->max_value.f != 100))
      return "the range of a percentage is 0 to 100";
   return NULL;
}
