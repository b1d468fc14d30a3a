/* SPDX-License-Identifier: MIT */

/* Asks the driver about the object that a slow call worked on. */
#ifndef INJECT_GL_OBJECTS_H
#define INJECT_GL_OBJECTS_H

#include "inject/gl/context.h"
#include "protocol/slow_call.h"

/* What a call's arguments say of its object. The generator fills it in. */
struct subject {
   struct object_facts facts;
   GLenum target; /* to which it is bound, if the call does not name it */
};

/* Completes the facts, and sets `label` if the object has one. */
void objects_describe(struct layer_context *ctx, struct subject *subject,
                      char label[MAX_STRING_LENGTH + 1]);

/* Sets `label` if the object has one. KHR_debug and EXT_debug_label each have their own word for
 * its kind. Errors must be trapped. */
void objects_read_label(struct layer_context *ctx, GLenum khr_kind, GLenum ext_kind, GLuint name,
                        char *label, size_t size);

/* Writes a shader's source, or with a `max_length` of 0 just "", and returns where that ends. */
char *objects_copy_source(struct layer_context *ctx, const struct object_facts *facts, char *out,
                          size_t max_length);

/* The kind of object that glObjectLabel() or glLabelObjectEXT() means. */
enum object_kind objects_kind_of(GLenum identifier);

#endif
