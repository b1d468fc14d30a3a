/* SPDX-License-Identifier: MIT */
#include "command/launch/reasons.h"

#include <elf.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/entrance.h"
#include "util/libraries.h"
#include "util/log.h"

/* A process is looked at every time while it is young, and then only now and then. */
#define YOUNG_LOOKS 32
#define LOOK_PERIOD 8

struct variables {
   bool names_audit, has_session, has_our_session;
};

static struct variables
read_variables(const struct process *process)
{
   FILE *file = process_open(process, "environ");
   const char *session = getenv(SESSION_VARIABLE);
   struct variables found = {0};
   char *entry = NULL;
   size_t size;

   while (file && getdelim(&entry, &size, '\0', file) > 0) {
      const char *value = strchr(entry, '=');

      if (strncmp(entry, "LD_AUDIT=", strlen("LD_AUDIT=")) == 0)
         found.names_audit = strstr(value, AUDIT_LIBRARY);
      if (strncmp(entry, SESSION_VARIABLE "=", sizeof(SESSION_VARIABLE)) == 0) {
         found.has_session = true;
         found.has_our_session = session && strcmp(value + 1, session) == 0;
      }
   }
   free(entry);
   if (file)
      fclose(file);
   return found;
}

static bool
is_32_bit(const struct process *process)
{
   FILE *file = process_open(process, "exe");
   unsigned char header[EI_NIDENT];

   if (!file)
      return false;

   bool is_read = fread(header, sizeof(header), 1, file);
   fclose(file);
   return is_read && header[EI_CLASS] == ELFCLASS32;
}

static bool
is_closed_to_us(const struct process *process)
{
   FILE *file = process_open(process, "maps");

   if (file)
      fclose(file);
   return !file && errno == EACCES;
}

static enum reason
judge(struct process *process, bool has_socket)
{
   struct variables variables = read_variables(process);
   unsigned before = process->libraries, now = process_read_libraries(process);

   process->libraries = now;
   if (!now)
      return is_closed_to_us(process) ? REASON_PRIVILEGED : REASON_UNKNOWN;

   /* Some programs overwrite their variables with a title, so LD_AUDIT must still be there. */
   if (now & LIBRARY_LAYER && variables.names_audit && !variables.has_our_session)
      return variables.has_session ? REASON_OTHER_SESSION : REASON_NO_SESSION;
   if (now & LIBRARY_LAYER && !has_socket)
      return REASON_NETWORK;
   if (now & LIBRARY_OSMESA && !(now & LIBRARY_LAYER))
      return REASON_OSMESA;
   if (now & LIBRARY_GLVND && !(now & LIBRARY_AUDIT)) {
      if (!variables.names_audit)
         return REASON_NO_AUDIT;
      return sizeof(void *) > 4 && is_32_bit(process) ? REASON_32_BIT : REASON_HIDDEN;
   }
   if (now & LIBRARY_VULKAN && !(now & LIBRARY_LAYER))
      return REASON_VULKAN;
   if (now & LIBRARY_GLVND)
      return REASON_NO_CONTEXT;

   /* A single look may fall between the loading of libGL and of what it needs. */
   return now & before & LIBRARY_GL && !(before & LIBRARY_GLVND) ? REASON_NO_GLVND : REASON_UNKNOWN;
}

void
explanation_look_at(struct explanation *explanation, struct process *process, bool has_socket)
{
   if (process->is_recorded ||
       (++process->num_looks > YOUNG_LOOKS &&
        (process->libraries & LIBRARY_LAYER || process->num_looks % LOOK_PERIOD)))
      return;

   enum reason reason = judge(process, has_socket);
   if (reason <= explanation->reason)
      return;

   /* A process may exit or exec while we read. Then libraries and variables seem to be missing, or
    * its name is the last program's. So we take the name anew, and confirm with a second look. */
   process_read_state(process);
   if (judge(process, has_socket) == reason) {
      explanation->reason = reason;
      memcpy(explanation->name, process->name, sizeof(explanation->name));
   }
}

static void
print_recipe(const struct explanation *explanation, const char *lead)
{
   const char *list = getenv("LD_AUDIT"), *end = list ? strstr(list, "/" AUDIT_LIBRARY) : NULL;
   const char *path = end;

   if (!end)
      return;
   while (path > list && path[-1] != ':')
      path--;

   /* A folder with $LIB in its name stands for several, so share the one above them. */
   const char *variable_part = strstr(path, "/$LIB/");
   int length = (int)((variable_part && variable_part < end ? variable_part : end) - path);

   if (strncmp(path, "/usr/", strlen("/usr/")) == 0 && explanation->reason == REASON_HIDDEN) {
      log_line("%s: %s cannot load our libraries, as its container has a /usr of its own: install "
               "glperfmon elsewhere, as with --prefix ~/.local",
               lead, explanation->name);
   } else if (explanation->reason == REASON_HIDDEN) {
      log_line("%s: %s cannot load our libraries: share %.*s with its container (bwrap --ro-bind, "
               "flatpak run --filesystem, or Steam's PRESSURE_VESSEL_FILESYSTEMS_RO)",
               lead, explanation->name, length, path);
   } else {
      log_line("%s: %s was started without LD_AUDIT: pass on LD_AUDIT='%s' and " SESSION_VARIABLE
               " (flatpak run takes --env)",
               lead, explanation->name, list);
   }
}

void
explanation_print(const struct explanation *explanation, const char *lead, const char *program)
{
   static const char *const texts[] = {
      [REASON_UNKNOWN] = "was not seen to use GL",
      [REASON_PRIVILEGED] = "is setuid, or otherwise closed to us",
      [REASON_NO_CONTEXT] = "loaded GL, but made no context current",
      [REASON_VULKAN] = "loaded Vulkan, and no GL driver",
      [REASON_NO_GLVND] = "uses a GL library that is not libglvnd's",
      [REASON_OSMESA] = "uses OSMesa, which does not go through libglvnd",
      [REASON_OTHER_SESSION] = "ran under another glperfmon, which counted it",
      [REASON_NO_SESSION] = ("was started without " SESSION_VARIABLE ": pass that variable on"),
      [REASON_NETWORK] = "is in a network namespace that we may not enter: share ours with it",
      [REASON_32_BIT] = "is a 32-bit program: install glperfmon's 32-bit libraries",
      [REASON_OTHER_USER] = "used GL as another user: run glperfmon as that user",
   };

   if (texts[explanation->reason])
      log_line("%s: %s %s", lead, explanation->name[0] ? explanation->name : program,
               texts[explanation->reason]);
   else
      print_recipe(explanation, lead);
}
