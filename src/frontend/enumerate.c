/* SPDX-License-Identifier: MIT */

/* The entry points that describe groups and counters. */
#include <string.h>

#include "frontend/context.h"
#include "frontend_entry_points.h"

/* Programs that were written for a driver with the extension expect its groups in their usual
 * places, so those come first. The catalog has them last, so that recording need not list them. */
static bool
assign_group_ids(struct glperfmon_context *ctx)
{
   if (unlikely(!ctx->has_group_ids))
      ctx->has_group_ids = catalog_lead_with(ctx->catalog, glperfmon_builtin_backend("driver"));
   return ctx->has_group_ids;
}

bool
frontend_require_group(struct glperfmon_context *ctx, const char *caller, GLuint group,
                       uint32_t *id)
{
   if (assign_group_ids(ctx)) {
      *id = catalog_group_from_public(ctx->catalog, group);
      if (catalog_group(ctx->catalog, *id))
         return true;
   }

   frontend_report(ctx, GL_INVALID_VALUE, "%s(there is no group %u)", caller, group);
   return false;
}

bool
frontend_require_counter(struct glperfmon_context *ctx, const char *caller, GLuint group,
                         GLuint counter, struct counter_id *id)
{
   id->counter = counter;
   if (!frontend_require_group(ctx, caller, group, &id->group))
      return false;
   if (likely(counter < catalog_group(ctx->catalog, id->group)->counters.count) ||
       counter < catalog_updated_group(ctx->catalog, id->group)->counters.count)
      return true;

   frontend_report(ctx, GL_INVALID_VALUE, "%s(group %u has no counter %u)", caller, group, counter);
   return false;
}

static void
write_ids(uint32_t count, GLint *count_out, GLsizei room, GLuint *ids)
{
   if (count_out)
      *count_out = (GLint)count;
   for (GLsizei id = 0; ids && id < MIN2(room, (GLsizei)count); id++)
      ids[id] = id;
}

static void
write_name(const char *name, GLsizei room, GLsizei *length_out, GLchar *out)
{
   size_t length = strlen(name);

   if (out && room > 0) {
      /* apitrace passes the name's length as the size and needs every letter, so an exact fit
       * goes without its terminator. */
      if (length > (size_t)room)
         length = room - 1;
      memcpy(out, name, length);
      if (length < (size_t)room)
         out[length] = '\0';
   }
   if (length_out)
      *length_out = (GLsizei)length;
}

static GLenum
gl_type_of(enum glperfmon_query_type type)
{
   static const GLenum by_format[] = {
      [VALUE_U64] = GL_UNSIGNED_INT64_AMD,
      [VALUE_U32] = GL_UNSIGNED_INT,
      [VALUE_FLOAT] = GL_FLOAT,
   };

   return type == GLPERFMON_TYPE_PERCENTAGE ? GL_PERCENTAGE_AMD : by_format[value_format_of(type)];
}

void
frontend_GetPerfMonitorGroupsAMD(struct glperfmon_context *ctx, GLint *numGroups,
                                 GLsizei groupsSize, GLuint *groups)
{
   catalog_update(ctx->catalog);
   write_ids(assign_group_ids(ctx) ? ctx->catalog->groups.count : 0, numGroups, groupsSize, groups);
}

void
frontend_GetPerfMonitorCountersAMD(struct glperfmon_context *ctx, GLuint group, GLint *numCounters,
                                   GLint *maxActiveCounters, GLsizei countersSize, GLuint *counters)
{
   uint32_t id;

   if (!frontend_require_group(ctx, "glGetPerfMonitorCountersAMD", group, &id))
      return;

   const struct group *found = catalog_updated_group(ctx->catalog, id);
   if (maxActiveCounters)
      *maxActiveCounters = (GLint)group_max_active(found);
   write_ids(found->counters.count, numCounters, countersSize, counters);
}

void
frontend_GetPerfMonitorGroupStringAMD(struct glperfmon_context *ctx, GLuint group, GLsizei bufSize,
                                      GLsizei *length, GLchar *groupString)
{
   uint32_t id;

   if (frontend_require_group(ctx, "glGetPerfMonitorGroupStringAMD", group, &id))
      write_name(catalog_group(ctx->catalog, id)->info.name, bufSize, length, groupString);
}

void
frontend_GetPerfMonitorCounterStringAMD(struct glperfmon_context *ctx, GLuint group, GLuint counter,
                                        GLsizei bufSize, GLsizei *length, GLchar *counterString)
{
   struct counter_id id;

   if (frontend_require_counter(ctx, "glGetPerfMonitorCounterStringAMD", group, counter, &id))
      write_name(catalog_counter(ctx->catalog, id)->name, bufSize, length, counterString);
}

void
frontend_GetPerfMonitorCounterInfoAMD(struct glperfmon_context *ctx, GLuint group, GLuint counter,
                                      GLenum pname, GLvoid *data)
{
   static const char caller[] = "glGetPerfMonitorCounterInfoAMD";
   struct counter_id id;
   struct glperfmon_query_info info;

   if (!frontend_require_counter(ctx, caller, group, counter, &id))
      return;
   if (pname != GL_COUNTER_TYPE_AMD && pname != GL_COUNTER_RANGE_AMD) {
      frontend_report(ctx, GL_INVALID_ENUM, "%s(pname is 0x%x)", caller, pname);
      return;
   }
   if (!data)
      return;

   catalog_describe(ctx->catalog, id, &info);
   if (pname == GL_COUNTER_TYPE_AMD) {
      GLenum type = gl_type_of(info.type);

      memcpy(data, &type, sizeof(type));
   } else {
      unsigned size = value_size(value_format_of(info.type));

      memcpy(data, &info.min_value, size);
      memcpy((char *)data + size, &info.max_value, size);
   }
}
