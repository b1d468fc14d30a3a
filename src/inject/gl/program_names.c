/* SPDX-License-Identifier: MIT */
#include "inject/gl/program_names.h"

#include <stdio.h>
#include <stdlib.h>

#include "inject/gl/errors.h"
#include "inject/gl/objects.h"
#include "inject/gl/programs.h"
#include "protocol/probes.h"
#include "util/text.h"

#define MAX_SHADERS 64
#define MAX_PIECE_LENGTH 8000

/* The compute stage comes last. */
static const struct {
   GLenum type;
   const char *heading;
} stages[] = {
   {GL_VERTEX_SHADER, "// vertex shader\n"},
   {GL_TESS_CONTROL_SHADER, "// tessellation control shader\n"},
   {GL_TESS_EVALUATION_SHADER, "// tessellation evaluation shader\n"},
   {GL_GEOMETRY_SHADER, "// geometry shader\n"},
   {GL_FRAGMENT_SHADER, "// fragment shader\n"},
   {GL_COMPUTE_SHADER, "// compute shader\n"},
};

struct source_text {
   ARRAY(char) text;
   bool is_incomplete;
};

/* FNV-1a. Recordings are compared by it, so it must not change. */
static uint64_t
hash_bytes(const void *bytes, size_t size)
{
   uint64_t hash = UINT64_C(0xcbf29ce484222325);

   for (size_t i = 0; i < size; i++)
      hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
   return (hash ^ hash >> PROGRAM_HASH_BITS) & ((UINT64_C(1) << PROGRAM_HASH_BITS) - 1);
}

static void
send(struct layer_context *ctx, enum message_type type, const struct program_message *fields,
     const char *text, size_t length)
{
   struct stream *stream = &ctx->programs.stream;
   struct program_message *message = stream_is_open(stream) || stream_open(stream)
                                        ? stream_reserve(stream, sizeof(*message) + length + 1)
                                        : NULL;

   if (message) {
      *message = *fields;
      stream_commit(stream, type, text_append(message->text, text, length));
   }
}

/* Room for `length` more bytes and a terminator, or NULL. */
static char *
reserve(struct source_text *source, size_t length)
{
   source->is_incomplete |=
      length >= MAX_SOURCE_SIZE - source->text.count || !array_reserve(&source->text, length + 1);
   return source->is_incomplete ? NULL : source->text.items + source->text.count;
}

static void
append(struct source_text *source, const char *text)
{
   size_t length = strlen(text);
   char *out = reserve(source, length);

   if (out) {
      memcpy(out, text, length + 1);
      source->text.count += length;
   }
}

static void
end_line(struct source_text *source)
{
   if (source->text.count && source->text.items[source->text.count - 1] != '\n')
      append(source, "\n");
}

static void
publish(struct layer_context *ctx, GLuint program, struct source_text *source)
{
   uint32_t size = source->is_incomplete ? 0 : source->text.count;
   uint64_t hash = size ? hash_bytes(source->text.items, size) : 0;

   programs_set_hash(ctx, program, hash);
   for (uint32_t offset = 0; offset < size; offset += MAX_PIECE_LENGTH) {
      send(ctx, MESSAGE_PROGRAM_SOURCE,
           &(struct program_message){.offset = offset, .hash = hash, .size = size},
           source->text.items + offset, MIN2(size - offset, MAX_PIECE_LENGTH));
   }
   free(source->text.items);
}

/* A shader that was given as SPIR-V has no source. */
static void
append_shader(struct layer_context *ctx, struct source_text *source, GLuint shader)
{
   GLint size = 0;
   GLsizei length = 0;

   DRIVER_PROC(ctx, PFNGLGETSHADERIVPROC, "glGetShaderiv")(shader, GL_SHADER_SOURCE_LENGTH, &size);
   source->is_incomplete |= size <= 0;

   char *out = reserve(source, size);
   if (out) {
      DRIVER_PROC(ctx, PFNGLGETSHADERSOURCEPROC, "glGetShaderSource")(shader, size, &length, out);
      source->text.count += strnlen(out, length);
      end_line(source);
   }
}

static bool
may_ask(const struct layer_context *ctx)
{
   return ctx->capture && ctx->info.version >= 20 && !ctx->info.in_begin_end;
}

void
program_names_will_link(struct layer_context *ctx, GLuint program)
{
   PFNGLISPROGRAMPROC is_program =
      may_ask(ctx) ? DRIVER_PROC(ctx, PFNGLISPROGRAMPROC, "glIsProgram") : NULL;
   struct source_text source = {0};
   GLuint shaders[MAX_SHADERS];
   GLint types[MAX_SHADERS] = {0};
   GLsizei count = 0;

   if (!is_program || !is_program(program))
      return;

   DRIVER_PROC(ctx, PFNGLGETATTACHEDSHADERSPROC, "glGetAttachedShaders")
   (program, MAX_SHADERS, &count, shaders);
   for (GLsizei i = 0; i < count; i++)
      DRIVER_PROC(ctx, PFNGLGETSHADERIVPROC, "glGetShaderiv")
   (shaders[i], GL_SHADER_TYPE, &types[i]);

   for (size_t stage = 0; stage < ARRAY_SIZE(stages); stage++) {
      for (GLsizei i = 0; i < count; i++) {
         if ((GLenum)types[i] == stages[stage].type) {
            append(&source, stages[stage].heading);
            append_shader(ctx, &source, shaders[i]);
         }
      }
   }
   publish(ctx, program, &source);
}

void
program_names_from_strings(struct layer_context *ctx, GLuint program, GLenum stage, GLsizei count,
                           const char *const *strings)
{
   struct source_text source = {0};

   if (!ctx->capture || !program)
      return;

   for (size_t i = 0; i < ARRAY_SIZE(stages); i++) {
      if (stages[i].type == stage)
         append(&source, stages[i].heading);
   }
   for (GLsizei i = 0; strings && i < count && strings[i]; i++)
      append(&source, strings[i]);
   end_line(&source);
   publish(ctx, program, &source);
}

/* A binary that the driver has refused may not be there to read. */
void
program_names_from_binary(struct layer_context *ctx, GLuint program, const void *binary,
                          GLsizei size)
{
   GLint is_linked = 0;

   if (!may_ask(ctx) || !binary || size <= 0)
      return;

   errors_trap(ctx);
   DRIVER_PROC(ctx, PFNGLGETPROGRAMIVPROC, "glGetProgramiv")(program, GL_LINK_STATUS, &is_linked);
   errors_untrap(ctx);
   if (is_linked)
      programs_set_hash(ctx, program, hash_bytes(binary, size));
}

static void
name_program(struct layer_context *ctx, GLuint program, char *name, size_t size)
{
   uint64_t hash = programs_hash(ctx, program);

   objects_read_label(ctx, GL_PROGRAM, GL_PROGRAM_OBJECT_EXT, program, name, size);
   if (!name[0] && hash)
      snprintf(name, size, PROGRAM_HASH_FORMAT, (unsigned long long)hash);
   else if (!name[0])
      snprintf(name, size, "program %u", program);
}

/* Returns how many different programs it runs. */
static unsigned
list_pipeline(struct layer_context *ctx, bool is_compute, GLuint programs[ARRAY_SIZE(stages)])
{
   PFNGLGETPROGRAMPIPELINEIVPROC get =
      DRIVER_PROC(ctx, PFNGLGETPROGRAMPIPELINEIVPROC,
                  ctx->info.es && ctx->info.version < 31 ? "glGetProgramPipelineivEXT"
                                                         : "glGetProgramPipelineiv");
   unsigned count = 0;

   for (size_t i = 0; get && i < ARRAY_SIZE(stages); i++) {
      GLint program = 0;

      if (is_compute == (stages[i].type == GL_COMPUTE_SHADER))
         get(ctx->programs.bound_pipeline, stages[i].type, &program);
      if (program && (!count || programs[count - 1] != (GLuint)program))
         programs[count++] = program;
   }
   return count;
}

void
program_names_of_bound(struct layer_context *ctx, bool is_compute, char *name, size_t size)
{
   GLuint programs[ARRAY_SIZE(stages)] = {ctx->programs.bound};
   unsigned count = ctx->programs.bound != 0;

   name[0] = '\0';
   if (count || ctx->programs.bound_pipeline) {
      errors_trap(ctx);
      if (!count) {
         count = list_pipeline(ctx, is_compute, programs);
         objects_read_label(ctx, GL_PROGRAM_PIPELINE, GL_PROGRAM_PIPELINE_OBJECT_EXT,
                            ctx->programs.bound_pipeline, name, size);
      }
      for (size_t i = name[0] ? count : 0, length = 0; i < count && length + 2 < size; i++) {
         if (i)
            length = stpcpy(name + length, "+") - name;
         name_program(ctx, programs[i], name + length, size - length);
         length = strlen(name);
      }
      errors_untrap(ctx);
   }
   if (!name[0])
      text_append(name, "(no program)", size - 1);

   for (unsigned i = 0; i < count; i++) {
      uint64_t hash = programs_hash(ctx, programs[i]);

      if (hash)
         send(ctx, MESSAGE_PROGRAM_NAME, &(struct program_message){.hash = hash}, name, size);
   }
}

void
program_names_finish(struct layer_context *ctx)
{
   if (ctx->capture)
      stream_close(&ctx->programs.stream);
}
