/* SPDX-License-Identifier: MIT */

/* Which backends there are, and in what order their groups are listed. */
#include "backends/registry.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <glperfmon/frontend.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backends/plugin.h"
#include "util/log.h"
#include "util/seccomp.h"

#define MAX_PLUGINS 64

/* BUILTIN_BACKENDS comes from meson.build. */
#define BACKEND(name) extern const struct glperfmon_backend name##_backend;
BUILTIN_BACKENDS
#undef BACKEND

#define BACKEND(name) &name##_backend,
const struct glperfmon_backend *const builtin_backends[] = {BUILTIN_BACKENDS NULL};

static const struct glperfmon_backend *all_backends[ARRAY_SIZE(builtin_backends) + MAX_PLUGINS];

const struct glperfmon_backend *
glperfmon_builtin_backend(const char *name)
{
   const struct glperfmon_backend *const *backend = builtin_backends;

   while (*backend && strcmp((*backend)->name, name) != 0)
      backend++;
   return *backend;
}

const struct glperfmon_backend *
registry_driver_backend(void)
{
   return glperfmon_builtin_backend("driver");
}

bool
registry_puts_last(const struct glperfmon_backend *plugin)
{
   return plugin->version >= 2 && !plugin->create_batch_query;
}

static void
skip(const char *path, const char *cause)
{
   log_once("skipping the plug-in %s: %s", path, cause);
}

static void
insert(const struct glperfmon_backend *plugin)
{
   const struct glperfmon_backend *next =
      registry_puts_last(plugin) ? NULL : registry_driver_backend();
   size_t place = 0;

   while (all_backends[place] != next)
      place++;
   for (size_t i = ARRAY_SIZE(all_backends) - 1; i > place; i--)
      all_backends[i] = all_backends[i - 1];
   all_backends[place] = plugin;
}

static void
add_file(const char *path)
{
   struct plugin_refusal refusal;

   if (all_backends[ARRAY_SIZE(all_backends) - 2]) {
      log_once("skipping the plug-in %s: the limit is %d plug-ins", path, MAX_PLUGINS);
      return;
   }

   plugin_entry *entry = plugin_open(path, &refusal);
   const struct glperfmon_backend *plugin =
      entry ? plugin_negotiate(entry, all_backends, &refusal) : NULL;
   if (plugin)
      insert(plugin);
   else
      skip(path, refusal.cause);
}

static int
is_library(const struct dirent *file)
{
   return fnmatch("*.so", file->d_name, FNM_PERIOD) == 0;
}

/* Not alphasort(): ids must not depend on the program's locale. */
static int
compare_files(const struct dirent **a, const struct dirent **b)
{
   return strcmp((*a)->d_name, (*b)->d_name);
}

static void
add_file_or_folder(const char *item)
{
   struct dirent **files;

   if (seccomp_is_confined())
      return;

   int count = scandir(item, &files, is_library, compare_files);
   if (count < 0) {
      if (errno == ENOTDIR)
         add_file(item);
      else
         skip(item, strerror(errno));
      return;
   }

   if (count == 0)
      skip(item, "the folder has no file named *.so");
   for (int i = 0; i < count; i++) {
      char path[PATH_MAX + sizeof(files[i]->d_name)];

      snprintf(path, sizeof(path), "%s/%s", item, files[i]->d_name);
      add_file(path);
      free(files[i]);
   }
   free(files);
}

static void
load_plugins(void)
{
   const char *setting = secure_getenv("GLPERFMON_BACKENDS");

   memcpy(all_backends, builtin_backends, sizeof(builtin_backends));
   if (!setting || !setting[0])
      return;

   char *items = strdup(setting), *rest = items;
   if (!items)
      log_once("skipping GLPERFMON_BACKENDS: out of memory");
   for (const char *item; (item = strsep(&rest, ":"));) {
      if (item[0])
         add_file_or_folder(item);
      else
         log_once("skipping an empty item of GLPERFMON_BACKENDS");
   }
   free(items);
}

const struct glperfmon_backend *const *
glperfmon_default_backends(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, load_plugins);
   return all_backends;
}
