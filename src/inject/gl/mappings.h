/* SPDX-License-Identifier: MIT */

/* Uploads through mapped buffers. A buffer is named by a target, or by its name with the target 0.
 */
#ifndef INJECT_GL_MAPPINGS_H
#define INJECT_GL_MAPPINGS_H

#include "inject/gl/context.h"

/* The bytes that a mapping counts as uploaded. One that is flushed explicitly counts at its flushes
 * instead. `memory` is what the call gave. */
uint64_t mappings_whole_size(struct layer_context *ctx, const void *memory, GLenum target,
                             GLuint buffer, GLenum access);

static inline uint64_t
mappings_range_size(const void *memory, GLsizeiptr length, GLbitfield access)
{
   return memory && access & GL_MAP_WRITE_BIT && !(access & GL_MAP_FLUSH_EXPLICIT_BIT) ? length : 0;
}

/* These keep persistent-map-bytes: the mappings that can be written again and again unseen. */
void mappings_mapped(struct layer_context *ctx, const void *memory, GLenum target, GLuint buffer,
                     GLsizeiptr length, GLbitfield access);
void mappings_will_unmap(struct layer_context *ctx, GLenum target, GLuint buffer);
void mappings_will_delete(struct layer_context *ctx, GLsizei count, const GLuint *buffers);
void mappings_forget_share_group(const void *share_group);

#endif
