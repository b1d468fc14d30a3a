/* SPDX-License-Identifier: MIT */
#include "backends/driver/screen.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "util/macros.h"

#define MAX_NAME_SIZE 256

static bool
driver_has_extension(const struct glperfmon_host *host)
{
   /* Mesa can be told to claim it for a driver without it, and crashes when it is then used. */
   const char *override = getenv("MESA_EXTENSION_OVERRIDE");

   return host->has_gl_extension && host->trap_gl_errors &&
          host->has_gl_extension(host, GLPERFMON_EXTENSION_NAME) &&
          !(override && strstr(override, GLPERFMON_EXTENSION_NAME));
}

static bool
load_functions(struct driver_screen *screen)
{
#define LOAD(name)                                                                                 \
   (screen->gl.name =                                                                              \
       (__typeof__(screen->gl.name))screen->host->get_gl_proc(screen->host, "gl" #name))

   return LOAD(GetPerfMonitorGroupsAMD) && LOAD(GetPerfMonitorCountersAMD) &&
          LOAD(GetPerfMonitorGroupStringAMD) && LOAD(GetPerfMonitorCounterStringAMD) &&
          LOAD(GetPerfMonitorCounterInfoAMD) && LOAD(GenPerfMonitorsAMD) &&
          LOAD(DeletePerfMonitorsAMD) && LOAD(SelectPerfMonitorCountersAMD) &&
          LOAD(BeginPerfMonitorAMD) && LOAD(EndPerfMonitorAMD) &&
          LOAD(GetPerfMonitorCounterDataAMD);
#undef LOAD
}

/* Returns room at the end of `names` for the driver to write into, or NULL. */
static char *
start_name(struct driver_screen *screen)
{
   if (!array_reserve(&screen->names, MAX_NAME_SIZE))
      return NULL;

   char *name = &screen->names.items[screen->names.count];
   name[0] = name[MAX_NAME_SIZE - 1] = '\0';
   return name;
}

static uint32_t
keep_name(struct driver_screen *screen)
{
   uint32_t offset = screen->names.count;

   screen->names.count += strlen(&screen->names.items[offset]) + 1;
   return offset;
}

static enum glperfmon_query_type
type_of(GLenum gl_type)
{
   switch (gl_type) {
   case GL_UNSIGNED_INT64_AMD:
      return GLPERFMON_TYPE_UINT64;
   case GL_UNSIGNED_INT:
      return GLPERFMON_TYPE_UINT;
   case GL_FLOAT:
      return GLPERFMON_TYPE_FLOAT;
   case GL_PERCENTAGE_AMD:
      return GLPERFMON_TYPE_PERCENTAGE;
   default:
      return GLPERFMON_TYPE_COUNT;
   }
}

static bool
read_counter(struct driver_screen *screen, uint32_t group_index, GLuint id)
{
   GLuint group = screen->groups.items[group_index].id;
   char *name = start_name(screen);
   GLenum type = GL_NONE;

   if (!name)
      return false;

   screen->gl.GetPerfMonitorCounterStringAMD(group, id, MAX_NAME_SIZE - 1, NULL, name);
   screen->gl.GetPerfMonitorCounterInfoAMD(group, id, GL_COUNTER_TYPE_AMD, &type);
   if (!name[0] || type_of(type) == GLPERFMON_TYPE_COUNT)
      return true;
   return array_push(&screen->counters,
                     (struct driver_counter){id, group_index, keep_name(screen), type_of(type)});
}

static bool
read_group(struct driver_screen *screen, GLuint id)
{
   struct driver_group group = {.id = id};
   char *name = start_name(screen);
   GLint count = 0;

   if (!name)
      return false;

   screen->gl.GetPerfMonitorGroupStringAMD(id, MAX_NAME_SIZE - 1, NULL, name);
   screen->gl.GetPerfMonitorCountersAMD(id, &count, &group.max_active, 0, NULL);
   if (!name[0] || count <= 0 || group.max_active <= 0)
      return true;

   group.name = keep_name(screen);
   GLuint *ids = calloc(count, sizeof(*ids));
   bool ok = ids && array_push(&screen->groups, group);

   if (ok)
      screen->gl.GetPerfMonitorCountersAMD(id, NULL, NULL, count, ids);
   for (GLint i = 0; ok && i < count; i++)
      ok = read_counter(screen, screen->groups.count - 1, ids[i]);
   free(ids);
   return ok;
}

static bool
read_groups(struct driver_screen *screen)
{
   GLint count = 0;

   screen->gl.GetPerfMonitorGroupsAMD(&count, 0, NULL);

   GLuint *ids = calloc(MAX2(count, 1), sizeof(*ids));
   bool ok = ids != NULL;

   if (ok)
      screen->gl.GetPerfMonitorGroupsAMD(NULL, count, ids);
   for (GLint i = 0; ok && i < count; i++)
      ok = read_group(screen, ids[i]);
   free(ids);
   return ok;
}

void *
driver_screen_create(const struct glperfmon_host *host)
{
   struct driver_screen *screen = calloc(1, sizeof(*screen));

   if (!screen)
      return NULL;

   screen->host = host;
   if (driver_has_extension(host) && load_functions(screen) && !read_groups(screen)) {
      driver_screen_destroy(screen);
      return NULL;
   }
   return screen;
}

void
driver_screen_destroy(void *handle)
{
   struct driver_screen *screen = handle;

   free(screen->groups.items);
   free(screen->counters.items);
   free(screen->names.items);
   free(screen);
}

/* AMD's SQ block counts all shader stages, or the one that a group's name ends with. */
static unsigned
stage_mode(const char *group)
{
   static const char *const stages[] = {"_ES", "_GS", "_VS", "_PS", "_LS", "_HS", "_CS"};
   unsigned index = 0;

   if (strncmp(group, "SQ", 2) != 0)
      return 0;
   while (index < ARRAY_SIZE(stages) && !strstr(group, stages[index]))
      index++;
   return index + 1;
}

int
driver_describe_group(void *handle, unsigned index, struct glperfmon_query_group_info *info)
{
   const struct driver_screen *screen = handle;

   if (!info)
      return screen->groups.count;
   if (index >= screen->groups.count)
      return 0;

   info->name = &screen->names.items[screen->groups.items[index].name];
   info->description = "One of the driver's own groups.";
   info->max_active_queries = screen->groups.items[index].max_active;
   info->mode = stage_mode(info->name);
   return 1;
}

/* Core refuses values outside a range, and drivers' ranges are only hints for drawing graphs. So
 * each counter has the whole range of its type. */
static void
set_full_range(struct glperfmon_query_info *info)
{
   if (info->type == GLPERFMON_TYPE_UINT64) {
      info->max_value.u64 = UINT64_MAX;
   } else if (info->type == GLPERFMON_TYPE_UINT) {
      info->max_value.u32 = UINT32_MAX;
   } else if (info->type == GLPERFMON_TYPE_PERCENTAGE) {
      info->max_value.f = 100;
   } else {
      info->min_value.f = -FLT_MAX;
      info->max_value.f = FLT_MAX;
   }
}

int
driver_describe_query(void *handle, unsigned index, struct glperfmon_query_info *info)
{
   const struct driver_screen *screen = handle;

   if (!info)
      return screen->counters.count;
   if (index >= screen->counters.count)
      return 0;

   const struct driver_counter *counter = &screen->counters.items[index];
   bool is_integer = counter->type == GLPERFMON_TYPE_UINT64 || counter->type == GLPERFMON_TYPE_UINT;

   info->name = &screen->names.items[counter->name];
   info->description = "One of the driver's own counters.";
   info->type = counter->type;
   info->unit = counter->type == GLPERFMON_TYPE_PERCENTAGE ? "%" : "";
   info->result_type = is_integer ? GLPERFMON_RESULT_CUMULATIVE : GLPERFMON_RESULT_AVERAGE;
   info->group_id = counter->group;
   set_full_range(info);
   return 1;
}
