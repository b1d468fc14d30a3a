/* SPDX-License-Identifier: MIT */
#include "command/stacks/debug_file.h"

#include <elfutils/libdwelf.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "command/stacks/module.h"
#include "command/support/fail.h"

#define DEBUG_FOLDER "/usr/lib/debug"

struct search {
   char *build_id;
   GElf_Word crc;
   int fd; /* -1 until it is found */
   char path[PATH_MAX];
};

char *
build_id_text(Elf *elf)
{
   const void *bytes;
   ssize_t size = dwelf_elf_gnu_build_id(elf, &bytes);
   char *text = must_allocate(calloc(MAX2(size, 0) + 1, 2));

   for (ssize_t i = 0; i < size; i++)
      sprintf(text + 2 * i, "%02x", ((const uint8_t *)bytes)[i]);
   return text;
}

/* A debug file that is left over from another build would give wrong names. */
static bool
belongs(const struct search *search, Elf *elf)
{
   size_t size;

   if (!search->build_id[0]) {
      const void *bytes = elf_rawfile(elf, &size);

      return bytes && crc32_z(0, bytes, size) == search->crc;
   }

   char *build_id = build_id_text(elf);
   bool is_same = strcmp(build_id, search->build_id) == 0;
   free(build_id);
   return is_same;
}

static void PRINTFLIKE(2, 3) try_path(struct search *search, const char *format, ...)
{
   va_list arguments;

   if (search->fd >= 0)
      return;

   va_start(arguments, format);
   vsnprintf(search->path, sizeof(search->path), format, arguments);
   va_end(arguments);
   if ((search->fd = open_regular_file(search->path)) < 0)
      return;

   Elf *elf = elf_begin(search->fd, ELF_C_READ_MMAP, NULL);
   bool is_wanted = elf && belongs(search, elf);
   elf_end(elf);
   if (!is_wanted) {
      close(search->fd);
      search->fd = -1;
   }
}

/* The last is where `debuginfod-find debuginfo` leaves what the user has asked it to download. */
static void
try_build_id(struct search *search)
{
   const char *id = search->build_id;
   const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");

   try_path(search, DEBUG_FOLDER "/.build-id/%.2s/%s.debug", id, id + 2);
   if (cache || home)
      try_path(search, "%s%s/debuginfod_client/%s/debuginfo", cache ? cache : home,
               cache ? "" : "/.cache", id);
}

static void
try_link(struct search *search, const char *module_path, const char *link)
{
   const char *slash = strrchr(module_path, '/');
   int folder = slash ? slash + 1 - module_path : 0;

   try_path(search, "%.*s.debug/%s", folder, module_path, link);
   try_path(search, DEBUG_FOLDER "%.*s%s", folder, module_path, link);
   try_path(search, "%.*s%s", folder, module_path, link);
}

int
debug_file_find(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                const char *path, const char *link, GElf_Word link_crc, char **found_path)
{
   Dwarf_Addr bias, debug_bias;

   /* Once it has the debug information, libdw asks for the file that dwz made several share. It
    * finds that one itself when it is needed. */
   dwfl_module_info(module, NULL, NULL, NULL, &debug_bias, NULL, NULL, NULL);
   if (debug_bias != (Dwarf_Addr)-1)
      return -1;

   struct search search = {build_id_text(dwfl_module_getelf(module, &bias)), link_crc, -1};
   if (search.build_id[0])
      try_build_id(&search);
   if (link)
      try_link(&search, path, link);
   free(search.build_id);

   *found_path = search.fd >= 0 ? strdup(search.path) : NULL;
   return search.fd;
}
