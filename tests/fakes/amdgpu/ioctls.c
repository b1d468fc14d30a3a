/* SPDX-License-Identifier: MIT */

#include "ioctls.h"

#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "buffers.h"
#include "commands.h"
#include "info.h"
#include "util.h"

#define DEFAULT_SUBMISSION_NS 1000
#define OLDEST_MINOR_FOR_RADEONSI 54

/* Callers ask twice: first for the lengths, then for the unterminated strings. */
static void
copy_version_string(char *out, __kernel_size_t *length, const char *text)
{
   const size_t full_length = strlen(text);

   for (size_t i = 0; out && i < *length && i < full_length; i++)
      out[i] = text[i];
   *length = full_length;
}

static void
get_version(const struct gpu *gpu, struct drm_version *version)
{
   /* Mesa 26 refuses an older kernel, so that shows itself only after radeonsi has started. */
   const bool hides_age = !gpu->has_had_context && gpu->drm_minor < OLDEST_MINOR_FOR_RADEONSI;

   version->version_major = 3;
   version->version_minor = hides_age ? OLDEST_MINOR_FOR_RADEONSI : (int)gpu->drm_minor;
   version->version_patchlevel = 0;
   copy_version_string(version->name, &version->name_len, gpu->driver);
   copy_version_string(version->date, &version->date_len, "0");
   copy_version_string(version->desc, &version->desc_len, "Fake GPU");
}

/* There is no buffer sharing, and there are no modifiers or timelines. */
static void
get_capability(struct drm_get_cap *request)
{
   request->value = request->capability == DRM_CAP_SYNCOBJ;
}

static void
check_sync_object(struct call *call, uint32_t handle, int error)
{
   if (handle == 0 || handle > call->client->sync_objects_made)
      call_fail(call, error);
}

/* Every submission is complete on return, so a sync object needs no state and no wait blocks. */
static void
wait_for_sync_objects(struct call *call, struct drm_syncobj_wait *request)
{
   const uint32_t *handles = user_pointer(request->handles);

   for (uint32_t i = 0; i < request->count_handles; i++)
      check_sync_object(call, handles[i], ENOENT);
   request->first_signaled = 0;
}

static void
operate_on_context(struct call *call, union drm_amdgpu_ctx *request)
{
   const uint32_t operation = request->in.op;

   /* Zeroes tell the queries that there has been no reset. */
   memset(request, 0, sizeof(*request));
   if (operation != AMDGPU_CTX_OP_ALLOC_CTX)
      return;

   request->out.alloc.ctx_id = ++call->client->contexts_made;
   call->gpu->has_had_context = true;

   /* By its first context, radeonsi has finished asking what the chip is. */
   if (call->gpu->next_chip) {
      call->gpu->chip = call->gpu->next_chip;
      call->gpu->next_chip = NULL;
   }
}

static void
signal_fence(struct call *call, int fd, const struct drm_amdgpu_cs_chunk_fence *fence)
{
   const struct buffer *buffer = buffer_find(call->client, fence->handle);
   const uint64_t sequence = call->client->submissions;

   if (!buffer || fence->offset > buffer->size - sizeof(sequence))
      call_fail(call, EINVAL);
   else if (pwrite(fd, &sequence, sizeof(sequence), (off_t)(buffer->offset + fence->offset)) < 0)
      call_fail(call, ENOMEM);
}

static enum engine
run_chunk(struct call *call, int fd, const struct drm_amdgpu_cs_chunk *chunk,
          uint64_t largest_buffer)
{
   struct drm_amdgpu_cs_chunk_ib commands;

   /* Chunks need only be aligned to four bytes. */
   memcpy(&commands, user_pointer(chunk->chunk_data), sizeof(commands));
   commands_run(call, fd, &commands, largest_buffer);
   if (commands.ip_type == AMDGPU_HW_IP_COMPUTE)
      return ENGINE_COMPUTE;
   return commands.ip_type == AMDGPU_HW_IP_DMA ? ENGINE_DMA : ENGINE_GFX;
}

/* Nothing is drawn: the work is charged to its engine and is complete on return. */
static void
submit(struct call *call, int fd, union drm_amdgpu_cs *request)
{
   const uint64_t busy_ns = call_visit(call, target_whole(TARGET_SUBMIT), DEFAULT_SUBMISSION_NS);
   const uint64_t *chunks = user_pointer(request->in.chunks);
   const struct drm_amdgpu_cs_chunk_fence *fence = NULL;
   enum engine engine = ENGINE_GFX;
   uint64_t largest_buffer = 0;

   call->client->submissions++;
   call->gpu->last_submission_ns = monotonic_ns();
   for (uint32_t i = 0; i < request->in.num_chunks && !call->error; i++) {
      const struct drm_amdgpu_cs_chunk *chunk = user_pointer(chunks[i]);

      if (chunk->chunk_id == AMDGPU_CHUNK_ID_FENCE)
         fence = user_pointer(chunk->chunk_data);
      else if (chunk->chunk_id == AMDGPU_CHUNK_ID_BO_HANDLES)
         largest_buffer = buffer_largest(call->client, user_pointer(chunk->chunk_data));
      else if (chunk->chunk_id == AMDGPU_CHUNK_ID_IB)
         engine = run_chunk(call, fd, chunk, largest_buffer);
   }

   /* Another thread may read the results as soon as it sees the fence. */
   if (fence && !call->error)
      signal_fence(call, fd, fence);
   if (call->error)
      return;

   call->client->engine_ns[engine] += busy_ns;
   request->out.handle = call->client->submissions;
}

static void
get_map_offset(struct call *call, union drm_amdgpu_gem_mmap *request)
{
   const struct buffer *buffer = buffer_find(call->client, request->in.handle);

   if (buffer)
      request->out.addr_ptr = buffer->offset;
   else
      call_fail(call, ENOENT);
}

static void
amdgpu_ioctl(struct call *call, int fd, unsigned number, void *argument)
{
   if (!call->client->is_amdgpu && number != DRM_AMDGPU_INFO) {
      call_fail(call, EINVAL);
      return;
   }

   switch (number) {
   case DRM_AMDGPU_INFO:
      info_query(call, argument);
      break;
   case DRM_AMDGPU_CTX:
      operate_on_context(call, argument);
      break;
   case DRM_AMDGPU_CS:
      submit(call, fd, argument);
      break;
   case DRM_AMDGPU_GEM_CREATE:
      buffer_create(call, fd, argument);
      break;
   case DRM_AMDGPU_GEM_MMAP:
      get_map_offset(call, argument);
      break;
   case DRM_AMDGPU_WAIT_CS:
      memset(argument, 0, sizeof(union drm_amdgpu_wait_cs));
      break;
   case DRM_AMDGPU_GEM_WAIT_IDLE:
      memset(argument, 0, sizeof(union drm_amdgpu_gem_wait_idle));
      break;
   case DRM_AMDGPU_BO_LIST:
      ((union drm_amdgpu_bo_list *)argument)->out.list_handle = 1;
      break;
   case DRM_AMDGPU_GEM_VA:
      buffer_map(call, argument);
      break;
   case DRM_AMDGPU_GEM_METADATA:
   case DRM_AMDGPU_VM:
      break; /* these only matter to a GPU that reads memory */
   default:
      call_fail(call, EINVAL);
   }
}

static void
dispatch(struct call *call, int fd, unsigned number, void *argument)
{
   switch (number) {
   case _IOC_NR(DRM_IOCTL_VERSION):
      get_version(call->gpu, argument);
      break;
   case _IOC_NR(DRM_IOCTL_GET_CAP):
      get_capability(argument);
      break;
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_CREATE):
      ((struct drm_syncobj_create *)argument)->handle = ++call->client->sync_objects_made;
      break;
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_DESTROY):
      check_sync_object(call, ((const struct drm_syncobj_destroy *)argument)->handle, EINVAL);
      break;
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_WAIT):
      wait_for_sync_objects(call, argument);
      break;
   case _IOC_NR(DRM_IOCTL_GET_CLIENT):
      if (call->client->node == NODE_RENDER)
         call_fail(call, EACCES);
      else
         ((struct drm_client *)argument)->auth = 1;
      break;
   case _IOC_NR(DRM_IOCTL_GEM_CLOSE):
      buffer_close(call, fd, argument);
      break;
   default:
      if (number >= DRM_COMMAND_BASE && number < DRM_COMMAND_END)
         amdgpu_ioctl(call, fd, number - DRM_COMMAND_BASE, argument);
      else
         call_fail(call, EINVAL);
   }
}

int
client_ioctl(struct client *client, int fd, uint32_t command, void *argument)
{
   struct call call = call_begin(client->gpu, client);

   /* Like the kernel, go by the number alone: libdrm's direction bits differ from the header's. */
   if (argument)
      dispatch(&call, fd, _IOC_NR(command), argument);
   else
      call_fail(&call, _IOC_SIZE(command) ? EFAULT : EINVAL);
   return call_end(&call);
}
