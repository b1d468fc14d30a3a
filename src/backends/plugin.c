/* SPDX-License-Identifier: MIT */
#include "backends/plugin.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/source.h"
#include "util/macros.h"

#define NATIVE_CLASS (sizeof(void *) == 8 ? ELFCLASS64 : ELFCLASS32)

PRINTFLIKE(2, 3)
static void *
refuse(struct plugin_refusal *refusal, const char *format, ...)
{
   va_list arguments;

   va_start(arguments, format);
   vsnprintf(refusal->cause, sizeof(refusal->cause), format, arguments);
   va_end(arguments);
   return NULL;
}

static bool
read_item(int fd, uint64_t table, unsigned index, void *item, size_t size)
{
   return pread(fd, item, size, (off_t)(table + index * size)) == (ssize_t)size;
}

static bool
is_whole(int fd, const ElfW(Ehdr) * header, uint64_t size)
{
   ElfW(Phdr) segment;
   ElfW(Shdr) last;

   for (unsigned i = 0; i < header->e_phnum; i++) {
      if (!read_item(fd, header->e_phoff, i, &segment, sizeof(segment)))
         return false;
      if (segment.p_type == PT_LOAD &&
          (segment.p_offset > size || segment.p_filesz > size - segment.p_offset))
         return false;
   }

   /* The table of sections ends the file, so it is blank in a copy that stopped halfway. */
   return header->e_shnum < 2 ||
          (read_item(fd, header->e_shoff, header->e_shnum - 1, &last, sizeof(last)) &&
           last.sh_type != SHT_NULL);
}

/* dlopen() trusts its file: it waits for ever on a FIFO, and crashes on half a library. */
static const char *
find_damage(int fd)
{
   struct stat status;
   ElfW(Ehdr) header;

   if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
      return "it is not a regular file";
   if (!read_item(fd, 0, 0, &header, sizeof(header)) ||
       memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_type != ET_DYN)
      return "it is not a shared library";
   if (header.e_ident[EI_CLASS] != NATIVE_CLASS)
      return "it is built for another word size";
   return is_whole(fd, &header, status.st_size) ? NULL : "it is truncated";
}

plugin_entry *
plugin_open(const char *path, struct plugin_refusal *refusal)
{
   /* Given a bare name, dlopen() would search the library path. */
   char absolute[PATH_MAX];
   int fd = realpath(path, absolute) ? open(absolute, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;

   if (fd < 0)
      return refuse(refusal, "%m");

   const char *damage = find_damage(fd);
   close(fd);
   if (damage)
      return refuse(refusal, "%s", damage);

   /* Bound lazily, an undefined symbol would end the program at its first use. */
   void *library = dlopen(absolute, RTLD_NOW | RTLD_LOCAL);
   if (!library)
      return refuse(refusal, "%s", dlerror());

   void *entry = dlsym(library, "glperfmon_backend_entry");
   if (!entry) {
      dlerror(); /* or the program would take the error for its own */
      return refuse(refusal, "it does not export glperfmon_backend_entry");
   }
   return (plugin_entry *)entry;
}

const struct glperfmon_backend *
plugin_negotiate(plugin_entry *entry, const struct glperfmon_backend *const *others,
                 struct plugin_refusal *refusal)
{
   const struct glperfmon_backend *backend = entry(GLPERFMON_BACKEND_VERSION);

   if (!backend)
      return refuse(refusal, "it declines version %d of the interface", GLPERFMON_BACKEND_VERSION);
   if (backend->version > GLPERFMON_BACKEND_VERSION) {
      return refuse(refusal, "it is too new: its interface is version %u, and ours is %d",
                    backend->version, GLPERFMON_BACKEND_VERSION);
   }

   const char *missing = backend->version ? backend_missing_member(backend) : "version";
   if (missing)
      return refuse(refusal, "it is incomplete: it has no %s", missing);

   for (; *others; others++) {
      if (*others == backend)
         return refuse(refusal, "it is already loaded");
      if (strcmp((*others)->name, backend->name) == 0)
         return refuse(refusal, "there is already a backend named %s", backend->name);
   }
   return backend;
}
