/* SPDX-License-Identifier: MIT */
#include "command/stacks/module.h"

#include <dwarf.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/support/fail.h"
#include "protocol/fingerprint.h"

int
open_regular_file(const char *path)
{
   struct stat status;

   return stat(path, &status) == 0 && S_ISREG(status.st_mode)
             ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
             : -1;
}

bool
module_is_intact(const struct module *module)
{
   char head[MODULE_HEAD_SIZE] = {0};

   return module->fd >= 0 && pread(module->fd, head, sizeof(head), 0) > 0 &&
          module_fingerprint(head) == module->fingerprint;
}

static bool
try_file(struct module *module, int fd)
{
   module->fd = fd;
   if (fd >= 0 && !module_is_intact(module)) {
      close(fd);
      module->fd = -1;
   }
   return module->fd >= 0;
}

/* The kernel's library has no file, but ours is the same as the program's. */
static int
copy_vdso(void)
{
   const Elf64_Ehdr *header = (const Elf64_Ehdr *)getauxval(AT_SYSINFO_EHDR);
   int fd = header ? memfd_create("vdso", MFD_CLOEXEC) : -1;

   if (fd >= 0 && write(fd, header, header->e_shoff + header->e_shnum * sizeof(Elf64_Shdr)) < 0) {
      close(fd);
      return -1;
   }
   return fd;
}

/* The process may have another root or working folder, may have ended, and its executable may have
 * been deleted. */
static void
find_file(struct module *module, pid_t pid)
{
   char inside[PATH_MAX + 32], executable[32];

   snprintf(inside, sizeof(inside), "/proc/%d/%s/%s", pid, module->path[0] == '/' ? "root" : "cwd",
            module->path);
   snprintf(executable, sizeof(executable), "/proc/%d/exe", pid);

   if (!try_file(module, open_regular_file(inside)) &&
       !try_file(module, open_regular_file(module->path)) &&
       !try_file(module, open_regular_file(executable)))
      try_file(module, copy_vdso());
}

struct module *
modules_get(struct modules *modules, uint64_t fingerprint, pid_t pid, const char *path)
{
   struct module *module = NULL;

   pthread_mutex_lock(&modules->lock);
   array_foreach (known, &modules->list) {
      if ((*known)->fingerprint == fingerprint && (*known)->fd >= 0)
         module = *known;
   }
   if (!module) {
      module = must_allocate(malloc(sizeof(*module)));
      *module = (struct module){fingerprint, must_allocate(strdup(path))};
      find_file(module, pid);
      must_succeed(array_push(&modules->list, module));
   }
   pthread_mutex_unlock(&modules->lock);
   return module;
}

void
modules_finish(struct modules *modules)
{
   array_foreach (entry, &modules->list) {
      struct module *module = *entry;

      dwarf_cfi_end(module->cfi);
      elf_end(module->elf);
      if (module->fd >= 0)
         close(module->fd);
      free(module->path);
      free(module);
   }
   free(modules->list.items);
}

Dwarf_Frame *
module_find_frame(struct module *module, uint64_t address)
{
   Dwarf_Frame *frame;

   /* A mapped file would give us SIGBUS if somebody rewrote it, so this one is read. */
   if (!module->elf && module->fd >= 0) {
      elf_version(EV_CURRENT);
      module->elf = elf_begin(module->fd, ELF_C_READ, NULL);
      if (module->elf && gelf_getclass(module->elf) == ELFCLASS64)
         module->cfi = dwarf_getcfi_elf(module->elf);
   }
   return module->cfi && dwarf_cfi_addrframe(module->cfi, address, &frame) == 0 ? frame : NULL;
}

/* .eh_frame_hdr, in the one encoding that linkers write. */
struct function_index {
   uint8_t version, frames_encoding, count_encoding, entry_encoding;
   int32_t frames;
   uint32_t count;
   struct {
      int32_t start, description; /* from the start of the index */
   } entries[];
};

static uint64_t
search_index(const Elf_Data *data, uint64_t index_address, uint64_t address)
{
   const struct function_index *index = data->d_buf;

   if (data->d_size < sizeof(*index) || index->count_encoding != DW_EH_PE_udata4 ||
       index->entry_encoding != (DW_EH_PE_datarel | DW_EH_PE_sdata4) ||
       index->count > (data->d_size - sizeof(*index)) / sizeof(*index->entries))
      return 0;

   uint32_t low = 0, high = index->count;
   while (low < high) {
      uint32_t middle = low + (high - low) / 2;

      if (index_address + index->entries[middle].start <= address)
         low = middle + 1;
      else
         high = middle;
   }
   return low ? index_address + index->entries[low - 1].start : 0;
}

/* libdw has no call for this, and a stripped file has no symbol to ask. */
uint64_t
module_find_function(struct module *module, uint64_t address)
{
   size_t names;
   GElf_Shdr header;

   if (elf_getshdrstrndx(module->elf, &names) != 0)
      return 0;

   for (Elf_Scn *section = NULL; (section = elf_nextscn(module->elf, section));) {
      const char *name =
         gelf_getshdr(section, &header) ? elf_strptr(module->elf, names, header.sh_name) : NULL;

      if (name && strcmp(name, ".eh_frame_hdr") == 0) {
         const Elf_Data *data = elf_rawdata(section, NULL);

         return data && data->d_buf ? search_index(data, header.sh_addr, address) : 0;
      }
   }
   return 0;
}
