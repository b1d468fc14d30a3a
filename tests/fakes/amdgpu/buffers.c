/* SPDX-License-Identifier: MIT */

#include "buffers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util.h"

/* Addresses in the upper half come sign-extended from some callers, and not from others. */
#define ADDRESS_MASK ((UINT64_C(1) << 48) - 1)

struct buffer *
buffer_find(const struct client *client, uint32_t handle)
{
   if (handle == 0 || handle > client->buffer_slots || client->buffers[handle - 1].size == 0)
      return NULL;
   return &client->buffers[handle - 1];
}

static struct buffer *
find_free_slot(struct client *client)
{
   const uint32_t slots = client->buffer_slots;

   for (uint32_t i = 0; i < slots; i++) {
      if (client->buffers[i].size == 0)
         return &client->buffers[i];
   }

   const uint32_t added = slots ? slots : 64;
   struct buffer *grown = reallocarray(client->buffers, slots + added, sizeof(*grown));
   if (!grown)
      return NULL;

   memset(&grown[slots], 0, added * sizeof(*grown));
   client->buffers = grown;
   client->buffer_slots += added;
   return &grown[slots];
}

static unsigned
choose_heaps(const struct drm_amdgpu_gem_create_in *request)
{
   if (!(request->domains & AMDGPU_GEM_DOMAIN_VRAM))
      return request->domains & AMDGPU_GEM_DOMAIN_GTT ? 1u << HEAP_GTT : 0;
   if (request->domain_flags & AMDGPU_GEM_CREATE_CPU_ACCESS_REQUIRED)
      return 1u << HEAP_VRAM | 1u << HEAP_VISIBLE_VRAM;
   return 1u << HEAP_VRAM;
}

static void
account(struct client *client, const struct buffer *buffer, int64_t change)
{
   for (enum heap heap = 0; heap < HEAP_COUNT; heap++) {
      if (buffer->heaps & 1u << heap) {
         client->heap_usage[heap] += (uint64_t)change;
         client->gpu->heap_usage[heap] += (uint64_t)change;
      }
   }
}

void
buffer_create(struct call *call, int fd, union drm_amdgpu_gem_create *request)
{
   struct client *client = call->client;
   const uint64_t page_mask = (uint64_t)getpagesize() - 1;
   const uint64_t size = (request->in.bo_size + page_mask) & ~page_mask;

   if (size == 0 || request->in.domains & ~(uint64_t)AMDGPU_GEM_DOMAIN_MASK) {
      call_fail(call, EINVAL);
      return;
   }

   /* Offsets are never reused. The file is sparse, so only touched pages cost memory. */
   struct buffer *buffer = find_free_slot(client);
   if (!buffer || size > 65536 * MIB || ftruncate(fd, (off_t)(client->file_size + size)) < 0) {
      call_fail(call, ENOMEM);
      return;
   }

   *buffer = (struct buffer){client->file_size, size, choose_heaps(&request->in), 0};
   client->file_size += size;
   account(client, buffer, (int64_t)size);

   memset(request, 0, sizeof(*request));
   request->out.handle = (uint32_t)(buffer - client->buffers) + 1;
}

void
buffer_map(struct call *call, const struct drm_amdgpu_gem_va *request)
{
   struct buffer *buffer = buffer_find(call->client, request->handle);

   if (buffer && request->operation == AMDGPU_VA_OP_MAP)
      buffer->address = (request->va_address - request->offset_in_bo) & ADDRESS_MASK;
   else if (buffer && request->operation == AMDGPU_VA_OP_UNMAP)
      buffer->address = 0;
}

off_t
buffer_locate(const struct client *client, uint64_t address, uint64_t size)
{
   address &= ADDRESS_MASK;
   for (uint32_t i = 0; i < client->buffer_slots; i++) {
      const struct buffer *buffer = &client->buffers[i];

      if (buffer->size && buffer->address && address >= buffer->address &&
          address + size <= buffer->address + buffer->size)
         return (off_t)(buffer->offset + address - buffer->address);
   }
   return -1;
}

uint64_t
buffer_largest(const struct client *client, const struct drm_amdgpu_bo_list_in *list)
{
   const struct drm_amdgpu_bo_list_entry *entries = user_pointer(list->bo_info_ptr);
   uint64_t largest = 0;

   for (uint32_t i = 0; i < list->bo_number; i++) {
      const struct buffer *buffer = buffer_find(client, entries[i].bo_handle);

      if (buffer && buffer->size > largest)
         largest = buffer->size;
   }
   return largest;
}

void
buffer_close(struct call *call, int fd, const struct drm_gem_close *request)
{
   struct buffer *buffer = buffer_find(call->client, request->handle);

   if (!buffer) {
      call_fail(call, EINVAL);
      return;
   }

   fallocate(fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)buffer->offset,
             (off_t)buffer->size);
   account(call->client, buffer, -(int64_t)buffer->size);
   buffer->size = 0;
}
