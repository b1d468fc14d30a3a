/* SPDX-License-Identifier: MIT */
#include "command/stacks/address_space.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

#include "command/support/fail.h"
#include "protocol/fingerprint.h"
#include "util/clock.h"

/* Reading the mappings takes a millisecond or two. These are the pauses between two readings that
 * are for an address in no mapping, and for one in generated code, which a library may replace. */
#define UNKNOWN_CODE_PAUSE (20 * NS_PER_MS)
#define GENERATED_CODE_PAUSE (5 * NS_PER_S)

bool
address_space_init(struct address_space *space, struct modules *modules, pid_t pid)
{
   char path[32];

   /* Unlike a pid, this descriptor never comes to mean another program. */
   snprintf(path, sizeof(path), "/proc/%d/mem", pid);
   *space = (struct address_space){modules, pid, open(path, O_RDONLY | O_CLOEXEC)};
   return space->memory >= 0;
}

static void
free_mappings(struct address_space *space)
{
   array_foreach (mapping, &space->mappings)
      free(mapping->path);
   free(space->mappings.items);
}

void
address_space_finish(struct address_space *space)
{
   free_mappings(space);
   if (space->memory >= 0)
      close(space->memory);
}

/* /proc/PID/mem would read on through a guard page, into another thread's stack. */
size_t
address_space_read(const struct address_space *space, uint64_t address, void *out, size_t size)
{
   ssize_t count = process_vm_readv(space->pid, &(struct iovec){out, size}, 1,
                                    &(struct iovec){(void *)address, size}, 1, 0);

   return count > 0 ? count : 0;
}

static int
compare_with_mapping(const void *key, const void *element)
{
   uint64_t address = *(const uint64_t *)key;
   const struct mapping *mapping = element;

   return address < mapping->start ? -1 : address >= mapping->end;
}

static struct mapping *
search(const struct address_space *space, uint64_t address)
{
   return space->mappings.count ? bsearch(&address, space->mappings.items, space->mappings.count,
                                          sizeof(struct mapping), compare_with_mapping)
                                : NULL;
}

bool
address_space_has_code(const struct address_space *space, uint64_t address)
{
   return search(space, address) != NULL;
}

static void
parse_mappings(struct address_space *space, FILE *file)
{
   struct {
      unsigned long end, offset, inode;
   } previous = {0}, this;
   unsigned long start, head = 0, head_inode = 0;
   char *line = NULL, access[5];
   size_t size;
   int name;

   while (getline(&line, &size, file) > 0 &&
          sscanf(line, "%lx-%lx %4s %lx %*s %lu %n", &start, &this.end, access, &this.offset,
                 &this.inode, &name) == 5) {
      char *path = line + name, *deleted = strstr(path, " (deleted)\n");
      bool is_vdso = strcmp(path, "[vdso]\n") == 0;

      /* Several segments of a small library can start in the first page of its file. */
      if (!this.offset && (this.inode || is_vdso) &&
          (previous.inode != this.inode || previous.offset || previous.end != start || is_vdso)) {
         head = start;
         head_inode = this.inode;
      }
      previous = this;
      if (access[2] != 'x')
         continue;

      *(deleted ? deleted : strchrnul(path, '\n')) = '\0';
      bool has_head = is_vdso || (this.inode && this.inode == head_inode);
      must_succeed(
         array_push(&space->mappings, (struct mapping){start, this.end, has_head ? head : 0,
                                                       must_allocate(strdup(path))}));
   }
   free(line);
}

/* Keeps what is known of a mapping that has not changed, and notes one that has replaced another.
 */
static void
inherit(struct mapping *mapping, const struct address_space *old)
{
   array_foreach (before, &old->mappings) {
      if (before->end <= mapping->start || before->start >= mapping->end || !before->head)
         continue;

      if (before->head == mapping->head && strcmp(before->path, mapping->path) == 0) {
         mapping->module = before->module;
         mapping->bias = before->bias;
         mapping->checked_at = before->checked_at;
         mapping->known_since = before->known_since;
      } else {
         mapping->known_since = old->now;
      }
   }
}

static void
read_mappings(struct address_space *space)
{
   struct address_space old = *space;
   char path[32];

   if (space->read_at == space->now)
      return;
   space->read_at = space->now;

   snprintf(path, sizeof(path), "/proc/%d/maps", space->pid);
   FILE *file = fopen(path, "re");
   if (!file)
      return;

   memset(&space->mappings, 0, sizeof(space->mappings));
   parse_mappings(space, file);
   fclose(file);
   array_foreach (mapping, &space->mappings)
      inherit(mapping, &old);
   free_mappings(&old);
}

union head {
   char bytes[MODULE_HEAD_SIZE];
   Elf64_Ehdr elf;
};

/* The address that the file gives to its first byte. */
static uint64_t
first_address(const union head *head)
{
   Elf64_Phdr segment;

   for (uint64_t i = 0, at = head->elf.e_phoff;
        i < head->elf.e_phnum && at <= sizeof(*head) - sizeof(segment);
        i++, at += sizeof(segment)) {
      memcpy(&segment, head->bytes + at, sizeof(segment));
      if (segment.p_type == PT_LOAD)
         return segment.p_vaddr - segment.p_offset;
   }
   return 0;
}

static void
identify(struct address_space *space, struct mapping *mapping)
{
   union head head;

   if (pread(space->memory, &head, sizeof(head), (off_t)mapping->head) != sizeof(head) ||
       memcmp(head.bytes, ELFMAG, SELFMAG) != 0 || head.bytes[EI_CLASS] != ELFCLASS64) {
      mapping->head = 0;
      return;
   }
   mapping->module =
      modules_get(space->modules, module_fingerprint(&head), space->pid, mapping->path);
   mapping->bias = mapping->head - first_address(&head);
   mapping->checked_at = space->now;
}

/* Forgets the mapping's module if it has been unloaded. A process that has ended reads as empty
 * and not as an error, and its last samples are of the modules that it had. */
static void
check(struct address_space *space, struct mapping *mapping)
{
   union head head;

   if (mapping->checked_at == space->now)
      return;
   mapping->checked_at = space->now;

   ssize_t size = pread(space->memory, &head, sizeof(head), (off_t)mapping->head);
   if (size &&
       (size != sizeof(head) || module_fingerprint(&head) != mapping->module->fingerprint)) {
      mapping->module = NULL;
      mapping->known_since = space->now;
   }
}

static bool
needs_reading(const struct address_space *space, const struct mapping *mapping)
{
   uint64_t age = space->now - space->read_at;

   if (!mapping)
      return age >= UNKNOWN_CODE_PAUSE;
   return mapping->head ? !mapping->module : age >= GENERATED_CODE_PAUSE;
}

const struct mapping *
address_space_find(struct address_space *space, uint64_t address, uint64_t time)
{
   struct mapping *mapping = search(space, address);

   if (mapping && mapping->module)
      check(space, mapping);
   if (needs_reading(space, mapping)) {
      read_mappings(space);
      mapping = search(space, address);
   }
   if (mapping && mapping->module)
      check(space, mapping);
   if (mapping && mapping->head && !mapping->module)
      identify(space, mapping);
   return mapping && time >= mapping->known_since ? mapping : NULL;
}
