/* SPDX-License-Identifier: MIT */
#include "inject/capture/call_stack.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <sys/auxv.h>

#include "inject/capture/callers.h"
#include "protocol/fingerprint.h"
#include "util/text.h"

/* The loader gives the executable no name, and may give the start of just one of its segments. */
static bool
is_executable(const struct dl_find_object *object)
{
   return !object->dlfo_link_map->l_name[0];
}

static uint64_t
fingerprint_of(const struct dl_find_object *object)
{
   const void *head = is_executable(object)
                         ? (const void *)(getauxval(AT_PHDR) & -(uintptr_t)MODULE_HEAD_SIZE)
                         : object->dlfo_map_start;

   return memcmp(head, ELFMAG, SELFMAG) == 0 ? module_fingerprint(head) : 0;
}

static void
describe(const struct dl_find_object *object, uint64_t fingerprint, struct stream *stream,
         described_modules *described)
{
   array_foreach (known, described) {
      if (*known == fingerprint)
         return;
   }

   const char *path =
      is_executable(object) ? (const char *)getauxval(AT_EXECFN) : object->dlfo_link_map->l_name;
   struct module_message *message = stream_reserve(stream, sizeof(*message) + PATH_MAX);

   if (message && array_push(described, fingerprint)) {
      message->fingerprint = fingerprint;
      stream_commit(stream, MESSAGE_MODULE, text_append(message->path, path, PATH_MAX - 1));
   }
}

unsigned
call_stack_take(struct code_address stack[MAX_STACK_DEPTH], struct stream *stream,
                described_modules *described)
{
   void *addresses[MAX_STACK_DEPTH];
   unsigned count = callers_find(addresses, MAX_STACK_DEPTH);
   struct dl_find_object object, own;
   const struct link_map *last = NULL;
   uint64_t fingerprint = 0;
   unsigned depth = 0;

   if (_dl_find_object((void *)call_stack_take, &own) != 0)
      return 0;

   for (unsigned i = 0; i < count; i++) {
      /* A return address can be the first of another line, or of another function. */
      char *call = (char *)addresses[i] - 1;
      bool is_in_module = _dl_find_object(call, &object) == 0;

      if (!depth && is_in_module && object.dlfo_link_map == own.dlfo_link_map)
         continue;

      if (is_in_module && object.dlfo_link_map != last) {
         last = object.dlfo_link_map;
         if ((fingerprint = fingerprint_of(&object)))
            describe(&object, fingerprint, stream, described);
      }
      stack[depth++] = is_in_module && fingerprint
                          ? (struct code_address){fingerprint, (uintptr_t)call - last->l_addr}
                          : (struct code_address){0};
   }
   return depth;
}
