/* SPDX-License-Identifier: MIT */

/* A context that checks no errors may crash on a bad query, so each asks only what the version
 * allows, and of an object that the program's own call has used. */
#include "inject/gl/objects.h"

#include "inject/gl/errors.h"
#include "inject/gl/extensions.h"

static const struct {
   GLenum target, binding;
} bindings[] = {
   {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D},
   {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
   {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
   {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY},
   {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
   {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
   {GL_TEXTURE_CUBE_MAP_POSITIVE_X, GL_TEXTURE_BINDING_CUBE_MAP},
   {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY},
   {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
   {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING},
   {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
   {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
   {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
   {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
   {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
   {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
   {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
   {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING},
   {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
   {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER_BINDING},
   {GL_TRANSFORM_FEEDBACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING},
   {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
};

/* As KHR_debug and EXT_debug_label name each kind. */
static const GLenum identifiers[OBJECT_KIND_COUNT][2] = {
   [OBJECT_TEXTURE] = {GL_TEXTURE, GL_TEXTURE},
   [OBJECT_BUFFER] = {GL_BUFFER, GL_BUFFER_OBJECT_EXT},
   [OBJECT_SHADER] = {GL_SHADER, GL_SHADER_OBJECT_EXT},
   [OBJECT_PROGRAM] = {GL_PROGRAM, GL_PROGRAM_OBJECT_EXT},
};

enum object_kind
objects_kind_of(GLenum identifier)
{
   enum object_kind kind = OBJECT_KIND_COUNT - 1;

   while (kind && identifiers[kind][0] != identifier && identifiers[kind][1] != identifier)
      kind--;
   return kind;
}

/* One face stands for a cube map, which cannot be asked for its size as a whole. */
static GLenum
fold_faces(GLenum target)
{
   bool is_cube = target == GL_TEXTURE_CUBE_MAP || (target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X &&
                                                    target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z);

   return is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target;
}

static GLuint
find_bound(struct layer_context *ctx, GLenum target)
{
   GLint name = 0;

   for (size_t i = 0; i < ARRAY_SIZE(bindings); i++) {
      if (bindings[i].target == target)
         DRIVER_GL(ctx, glGetIntegerv)(bindings[i].binding, &name);
   }
   return name;
}

/* The calls that take a target or an object's name there have the same type. */
static void
measure_texture(struct layer_context *ctx, struct subject *subject)
{
   struct object_facts *facts = &subject->facts;
   GLuint which = subject->target ? subject->target : facts->name;
   PFNGLGETTEXTURELEVELPARAMETERIVPROC get =
      DRIVER_PROC(ctx, PFNGLGETTEXTURELEVELPARAMETERIVPROC,
                  subject->target ? "glGetTexLevelParameteriv" : "glGetTextureLevelParameteriv");
   bool may_ask = subject->target ? !ctx->info.es || ctx->info.version >= 31
                                  : extensions_has(ctx, "GL_ARB_direct_state_access");
   GLint width = 0;

   if (get && may_ask)
      get(which, 0, GL_TEXTURE_WIDTH, &width);
   if (width) {
      facts->width = width;
      get(which, 0, GL_TEXTURE_HEIGHT, &facts->height);
      get(which, 0, GL_TEXTURE_DEPTH, &facts->depth);
      get(which, 0, GL_TEXTURE_INTERNAL_FORMAT, (GLint *)&facts->format);
   }
}

static void
measure_buffer(struct layer_context *ctx, struct subject *subject)
{
   PFNGLGETBUFFERPARAMETERIVPROC get =
      DRIVER_PROC(ctx, PFNGLGETBUFFERPARAMETERIVPROC,
                  subject->target ? "glGetBufferParameteriv" : "glGetNamedBufferParameteriv");
   GLint size = 0;

   if (get && (subject->target || extensions_has(ctx, "GL_ARB_direct_state_access")))
      get(subject->target ? subject->target : subject->facts.name, GL_BUFFER_SIZE, &size);
   subject->facts.size = size > 0 && size < INT32_MAX ? size : 0;
}

void
objects_read_label(struct layer_context *ctx, GLenum khr_kind, GLenum ext_kind, GLuint name,
                   char *label, size_t size)
{
   bool is_khr = extensions_has(ctx, "GL_KHR_debug");
   const char *function = !is_khr                                  ? "glGetObjectLabelEXT"
                          : ctx->info.es && ctx->info.version < 32 ? "glGetObjectLabelKHR"
                                                                   : "glGetObjectLabel";
   PFNGLGETOBJECTLABELPROC get = DRIVER_PROC(ctx, PFNGLGETOBJECTLABELPROC, function);

   if (get && (is_khr || extensions_has(ctx, "GL_EXT_debug_label")))
      get(is_khr ? khr_kind : ext_kind, name, (GLsizei)size, NULL, label);
}

void
objects_describe(struct layer_context *ctx, struct subject *subject,
                 char label[MAX_STRING_LENGTH + 1])
{
   struct object_facts *facts = &subject->facts;

   if (!facts->kind)
      return;

   errors_trap(ctx);
   if ((subject->target = fold_faces(subject->target)))
      facts->name = find_bound(ctx, subject->target);
   if (facts->name && facts->kind == OBJECT_TEXTURE)
      measure_texture(ctx, subject);
   if (facts->name && facts->kind == OBJECT_BUFFER)
      measure_buffer(ctx, subject);
   if (facts->name)
      objects_read_label(ctx, identifiers[facts->kind][0], identifiers[facts->kind][1], facts->name,
                         label, MAX_STRING_LENGTH + 1);
   errors_untrap(ctx);
}

char *
objects_copy_source(struct layer_context *ctx, const struct object_facts *facts, char *out,
                    size_t max_length)
{
   PFNGLGETSHADERSOURCEPROC get = DRIVER_PROC(ctx, PFNGLGETSHADERSOURCEPROC, "glGetShaderSource");
   GLsizei length = 0;

   if (max_length && get) {
      errors_trap(ctx);
      get(facts->name, max_length + 1, &length, out);
      errors_untrap(ctx);
   }
   out[length] = '\0';
   return out + length + 1;
}
