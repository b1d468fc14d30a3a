/* SPDX-License-Identifier: MIT */

/* How many bytes a call moves. A negative size or an unknown format gives 0. */
#ifndef INJECT_GL_TRANSFERS_H
#define INJECT_GL_TRANSFERS_H

#include "inject/gl/context.h"

/* The ways that a call can say which texture it means. */
enum texture_naming {
   BY_TARGET,
   BY_NAME,
   BY_NAME_EXT, /* with a target */
   BY_UNIT,     /* with a target */
};

static inline uint64_t
transfer_given(const void *data, int64_t size)
{
   return data && size > 0 ? size : 0;
}

uint64_t transfer_image(GLenum format, GLenum type, GLsizei width, GLsizei height, GLsizei depth);

/* `size`, unless the upload only allocates or only asks a proxy. */
uint64_t transfer_unpacked(struct layer_context *ctx, GLenum target, const void *pixels,
                           uint64_t size);

uint64_t transfer_level(struct layer_context *ctx, enum texture_naming naming, GLuint texture,
                        GLenum target, GLint number, GLenum format, GLenum type);
uint64_t transfer_compressed_level(struct layer_context *ctx, enum texture_naming naming,
                                   GLuint texture, GLenum target, GLint number);
uint64_t transfer_compressed_part(struct layer_context *ctx, GLuint texture, GLint number,
                                  GLsizei width, GLsizei height, GLsizei depth);

#endif
