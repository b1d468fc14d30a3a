/* SPDX-License-Identifier: MIT */
#include "command/launch/environment.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/subcommand.h"
#include "util/libraries.h"
#include "util/log.h"
#include "util/macros.h"

/* Relative to the command, so that the build folder and a moved installation both work. */
static void
find_library(const char *library, char path[PATH_MAX])
{
   static const char *const folders[] = {".", LIBRARY_FOLDER_FROM_BIN};
   char command[PATH_MAX], guess[2 * PATH_MAX];

   if (!realpath("/proc/self/exe", command))
      fail("cannot find my own file through /proc/self/exe: %m");
   *strrchr(command, '/') = '\0';

   for (size_t i = 0; i < ARRAY_SIZE(folders); i++) {
      snprintf(guess, sizeof(guess), "%s/%s/%s", command, folders[i], library);
      if (realpath(guess, path))
         return;
   }
   fail("cannot find %s: %m", guess);
}

/* The dynamic loader reads $LIB as each program's own library folder, so that one of another
 * architecture finds its own build of the library, if that is installed in the same way. */
static void
widen_to_every_architecture(char path[PATH_MAX])
{
   const char *folder = strstr(path, "/" LIBRARY_FOLDER "/glperfmon/");
   char general[PATH_MAX];

   if (!folder)
      return;

   snprintf(general, sizeof(general), "%.*s/$LIB%s", (int)(folder - path), path,
            folder + strlen("/" LIBRARY_FOLDER));
   void *library = dlopen(general, RTLD_LAZY);
   if (library) {
      dlclose(library);
      memcpy(path, general, sizeof(general));
   }
}

/* A library of ours that the program loads because a variable names it. */
struct entry_library {
   const char *file;
   const char *variable;
   size_t max_path; /* that its loader takes */
   bool is_list;    /* with colons between; otherwise the user's own library stays */
   const char *setting, *default_value; /* optional: another variable that it needs */
   bool goes_last;                      /* in the list */
};

static const struct entry_library entry_libraries[] = {
   /* The dynamic loader silently ignores a longer path. Ours goes first: in a look-up by name,
    * glibc stops at an auditor that does not watch it. */
   {AUDIT_LIBRARY, "LD_AUDIT", 254, true},
#ifdef WITH_ITT
   /* A static part of 2010 binds only the groups that are named. */
   {ITT_LIBRARY, ITT_VARIABLE, PATH_MAX, false, "INTEL_ITTNOTIFY_GROUPS", "all"},
#endif
#ifdef WITH_OPENCL
   /* ocl-icd cuts the variable at its first colon as it reads it, so a child inherits one layer.
    * That must be the one of a plain run. */
   {OPENCL_LIBRARY, "OPENCL_LAYERS", PATH_MAX, true, .goes_last = true},
#endif
};

static void
name_in_environment(const struct entry_library *library)
{
   const char *others = getenv(library->variable);
   bool has_others = others && others[0];
   char path[PATH_MAX], *value;

   find_library(library->file, path);
   if (strcmp(library->file, AUDIT_LIBRARY) == 0)
      widen_to_every_architecture(path);
   if ((library->is_list && strchr(path, ':')) || strlen(path) > library->max_path)
      fail("%s cannot name %s: it takes no colon and at most %zu bytes", library->variable, path,
           library->max_path);
   if (has_others && strstr(others, library->file))
      return;
   if (has_others && !library->is_list) {
      log_line("leaving %s to %s: its calls are not counted", library->variable, others);
      return;
   }

   const char *before = has_others && library->goes_last ? others : "";
   const char *after = has_others && !library->goes_last ? others : "";
   if (asprintf(&value, "%s%s%s%s%s", before, *before ? ":" : "", path, *after ? ":" : "", after) <
          0 ||
       setenv(library->variable, value, true) != 0)
      fail("cannot set %s: %m", library->variable);
   free(value);
   if (library->setting && setenv(library->setting, library->default_value, false) != 0)
      fail("cannot set %s: %m", library->setting);
}

/* Gives the program's libraries room for their static thread-local storage, which they lose to any
 * audit library: see inject/audit/static_tls.h. glibc reserves 288 bytes for each of the namespaces
 * that it expects, by default 4. Unlike optional_static_tls, that room goes only to real needs. */
static void
add_static_tls_margin(void)
{
   const char *others = getenv("GLIBC_TUNABLES");
   char *value;

   others = others ? others : "";
   if (strstr(others, "glibc.rtld.nns=") || strstr(others, ADDED_TLS_TUNABLE))
      return;
   if (asprintf(&value, "%s%sglibc.rtld.nns=9:" ADDED_TLS_TUNABLE "%d", others, *others ? ":" : "",
                (9 - 4) * 288) < 0 ||
       setenv("GLIBC_TUNABLES", value, true) != 0)
      fail("cannot set GLIBC_TUNABLES: %m");
   free(value);
}

void
environment_name_libraries(void)
{
   add_static_tls_margin();
   for (size_t i = 0; i < ARRAY_SIZE(entry_libraries); i++)
      name_in_environment(&entry_libraries[i]);
}
