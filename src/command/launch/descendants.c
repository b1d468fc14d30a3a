/* SPDX-License-Identifier: MIT */
#include "command/launch/descendants.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "command/support/fail.h"
#include "util/clock.h"
#include "util/libraries.h"

FILE *
process_open(const struct process *process, const char *name)
{
   char path[64];

   snprintf(path, sizeof(path), "/proc/%d/%s", process->pid, name);
   return fopen(path, "re");
}

void
process_read_state(struct process *process)
{
   FILE *file = process_open(process, "stat");
   unsigned long long user, system;
   char text[1024] = "", state;
   int num_threads;

   if (file) {
      text[fread(text, 1, sizeof(text) - 1, file)] = '\0';
      fclose(file);
   }

   /* The name may itself contain parentheses. */
   const char *start = strchr(text, '('), *end = strrchr(text, ')');
   process->has_exited =
      !start || !end ||
      sscanf(end, ") %c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %llu %llu %*s %*s %*s %*s %d",
             &state, &process->parent, &user, &system, &num_threads) != 5;
   if (process->has_exited)
      return;

   snprintf(process->name, sizeof(process->name), "%.*s", (int)(end - start - 1), start + 1);
   process->cpu_time = (user + system) * (NS_PER_S / sysconf(_SC_CLK_TCK));

   /* A process whose first thread has ended also looks like a zombie. */
   process->has_exited = state == 'Z' && num_threads <= 1;
}

static struct process *
find(const struct descendants *descendants, pid_t pid)
{
   struct process *process;

   HASH_FIND(hh, descendants->all, &pid, sizeof(pid), process);
   return process;
}

struct process *
descendants_find(const struct descendants *descendants, pid_t pid)
{
   struct process *process = find(descendants, pid);

   return process && process->is_descendant ? process : NULL;
}

static void
insert(struct descendants *descendants, struct process *process)
{
   process->is_listed = false;
   HASH_ADD(hh, descendants->all, pid, sizeof(process->pid), process);
   must_succeed(hash_added(process));
}

static struct process *
add(struct descendants *descendants, pid_t pid)
{
   struct process *process = must_allocate(calloc(1, sizeof(*process)));

   process->pid = pid;
   insert(descendants, process);
   return process;
}

static void
forget_unlisted(struct descendants *descendants)
{
   struct process *process = descendants->all, *next;

   HASH_CLEAR(hh, descendants->all);
   for (; process; process = next) {
      next = process->hh.next;
      if (process->is_listed)
         insert(descendants, process);
      else
         free(process);
   }
}

static void
list_processes(struct descendants *descendants, bool reads_new_ones)
{
   DIR *folder = opendir("/proc");

   if (!folder)
      return;

   for (const struct dirent *entry; (entry = readdir(folder));) {
      pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
      if (pid <= 0)
         continue;

      struct process *process = find(descendants, pid);
      bool should_read = process ? process->is_descendant : reads_new_ones;

      process = process ? process : add(descendants, pid);
      process->is_listed = true;
      if (should_read)
         process_read_state(process);
   }
   closedir(folder);
   forget_unlisted(descendants);
}

void
descendants_init(struct descendants *descendants)
{
   *descendants = (struct descendants){0};
   prctl(PR_SET_CHILD_SUBREAPER, 1);
   list_processes(descendants, false);
}

void
descendants_finish(struct descendants *descendants)
{
   forget_unlisted(descendants);
}

void
descendants_exclude(struct descendants *descendants, pid_t pid)
{
   add(descendants, pid);
}

void
descendants_update(struct descendants *descendants)
{
   pid_t self = getpid();

   list_processes(descendants, true);

   /* A child comes before its parent once pids have wrapped around. */
   for (bool has_grown = true; has_grown;) {
      has_grown = false;
      for (struct process *process = descendants->all; process; process = process->hh.next) {
         if (!process->is_descendant &&
             (process->parent == self || descendants_find(descendants, process->parent)))
            has_grown = process->is_descendant = true;
      }
   }
}

unsigned
process_read_libraries(const struct process *process)
{
   static const struct {
      const char *prefix;
      unsigned library;
   } known[] = {
      {"libGL.so", LIBRARY_GL},         {"libEGL.so", LIBRARY_GL},
      {"libGLX.so", LIBRARY_GL},        {"libGLdispatch.so", LIBRARY_GLVND},
      {"libOSMesa.so", LIBRARY_OSMESA}, {"libvulkan.so", LIBRARY_VULKAN},
      {AUDIT_LIBRARY, LIBRARY_AUDIT},   {LAYER_LIBRARY, LIBRARY_LAYER},
   };
   FILE *maps = process_open(process, "maps");
   unsigned libraries = 0;
   char line[4096];

   if (!maps)
      return 0;

   while (fgets(line, sizeof(line), maps)) {
      const char *slash = strrchr(line, '/');

      libraries |= LIBRARY_ANY;
      for (size_t i = 0; slash && i < ARRAY_SIZE(known); i++) {
         if (strncmp(slash + 1, known[i].prefix, strlen(known[i].prefix)) == 0)
            libraries |= known[i].library;
      }
   }
   fclose(maps);
   return libraries;
}
