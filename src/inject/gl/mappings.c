/* SPDX-License-Identifier: MIT */
#include "inject/gl/mappings.h"

#include <pthread.h>

#include "inject/capture/tallies.h"
#include "inject/gl/errors.h"
#include "util/hash.h"

struct mapping {
   struct mapping_key {
      const void *share_group;
      uintptr_t buffer;
   } key;
   uint64_t size;
   UT_hash_handle hh;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct mapping *persistent;

static void
lock_mappings(void)
{
   pthread_mutex_lock(&lock);
}

static void
unlock_mappings(void)
{
   pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void
survive_forks(void)
{
   pthread_atfork(lock_mappings, unlock_mappings, unlock_mappings);
}

uint64_t
mappings_whole_size(struct layer_context *ctx, const void *memory, GLenum target, GLuint buffer,
                    GLenum access)
{
   GLint size = 0;

   if (!memory || access == GL_READ_ONLY)
      return 0;

   /* The EXT form takes every name that the core one does, but only compatibility profiles have it.
    */
   const char *getter = target ? "glGetBufferParameteriv"
                        : ctx->info.version >= 45 || !ctx->info.compatibility
                           ? "glGetNamedBufferParameteriv"
                           : "glGetNamedBufferParameterivEXT";
   DRIVER_PROC(ctx, PFNGLGETBUFFERPARAMETERIVPROC, getter)
   (target ? target : buffer, GL_BUFFER_SIZE, &size);
   return (GLuint)size;
}

static GLuint
bound_buffer(struct layer_context *ctx, GLenum target)
{
   static const GLenum bindings[][2] = {
      {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
      {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING},
      {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
      {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
      {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
      {GL_PARAMETER_BUFFER, GL_PARAMETER_BUFFER_BINDING},
      {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
      {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
      {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING},
      {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
      {GL_TRANSFORM_FEEDBACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING},
      {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
      {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
      {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
      {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER_BINDING},
   };
   GLint buffer = 0;

   for (size_t i = 0; i < ARRAY_SIZE(bindings); i++) {
      if (bindings[i][0] == target)
         DRIVER_GL(ctx, glGetIntegerv)(bindings[i][1], &buffer);
   }
   return buffer;
}

static bool
has_any(void)
{
   return __atomic_load_n(&persistent_map_bytes, __ATOMIC_RELAXED) != 0;
}

void
mappings_mapped(struct layer_context *ctx, const void *memory, GLenum target, GLuint buffer,
                GLsizeiptr length, GLbitfield access)
{
   bool is_unseen = access & GL_MAP_PERSISTENT_BIT && mappings_range_size(memory, length, access);
   struct mapping *mapping = is_unseen ? calloc(1, sizeof(*mapping)) : NULL;

   if (!mapping)
      return;

   mapping->key =
      (struct mapping_key){ctx->info.share_group, target ? bound_buffer(ctx, target) : buffer};
   mapping->size = length;

   lock_mappings();
   HASH_ADD(hh, persistent, key, sizeof(mapping->key), mapping);
   if (hash_added(mapping))
      __atomic_fetch_add(&persistent_map_bytes, mapping->size, __ATOMIC_RELAXED);
   else
      free(mapping);
   unlock_mappings();
}

static void
forget_locked(struct mapping *mapping)
{
   __atomic_fetch_sub(&persistent_map_bytes, mapping->size, __ATOMIC_RELAXED);
   /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it cannot follow uthash's list */
   HASH_DEL(persistent, mapping);
   free(mapping);
}

void
mappings_will_delete(struct layer_context *ctx, GLsizei count, const GLuint *buffers)
{
   if (!has_any() || !buffers)
      return;

   lock_mappings();
   for (GLsizei i = 0; i < count; i++) {
      const struct mapping_key key = {ctx->info.share_group, buffers[i]};
      struct mapping *mapping;

      /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): a pointer's bytes */
      HASH_FIND(hh, persistent, &key, sizeof(key), mapping);
      if (mapping)
         forget_locked(mapping);
   }
   unlock_mappings();
}

void
mappings_will_unmap(struct layer_context *ctx, GLenum target, GLuint buffer)
{
   if (!has_any() || ctx->info.in_begin_end)
      return;

   /* The target may be one that this context lacks. */
   if (target) {
      errors_trap(ctx);
      buffer = bound_buffer(ctx, target);
      errors_untrap(ctx);
   }
   mappings_will_delete(ctx, 1, &buffer);
}

void
mappings_forget_share_group(const void *share_group)
{
   struct mapping *mapping, *next;

   if (!has_any())
      return;

   lock_mappings();
   HASH_ITER (hh, persistent, mapping, next) {
      if (mapping->key.share_group == share_group)
         forget_locked(mapping);
   }
   unlock_mappings();
}
