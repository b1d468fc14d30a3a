/* SPDX-License-Identifier: MIT */

/* The program's calls that read a query's result, to the CPU or into a buffer. */
#include "backends/pipeline/emulation.h"
#include "util/macros.h"

enum width {
   INT32,
   UINT32,
   INT64,
   UINT64,
};

struct read {
   enum width width;
   GLenum pname;
   void *destination;    /* an offset, if there is a buffer */
   const GLuint *buffer; /* for the calls that name one */
};

static void
ask_driver(const struct pipeline *pipeline, const struct read *read, GLuint driver_name)
{
   static const char *const buffer_readers[] = {
      [INT32] = "glGetQueryBufferObjectiv",
      [UINT32] = "glGetQueryBufferObjectuiv",
      [INT64] = "glGetQueryBufferObjecti64v",
      [UINT64] = "glGetQueryBufferObjectui64v",
   };
   const struct query_gl *gl = &pipeline->gl;

   if (read->buffer) {
      PFNGLGETQUERYBUFFEROBJECTIVPROC get =
         QUERY_GL_PROC(gl, PFNGLGETQUERYBUFFEROBJECTIVPROC, buffer_readers[read->width]);

      get(driver_name, *read->buffer, read->pname, (GLintptr)read->destination);
   } else if (read->width == INT32) {
      gl->GetQueryObjectiv(driver_name, read->pname, read->destination);
   } else if (read->width == UINT32) {
      gl->GetQueryObjectuiv(driver_name, read->pname, read->destination);
   } else if (read->width == INT64) {
      gl->GetQueryObjecti64v(driver_name, read->pname, read->destination);
   } else {
      gl->GetQueryObjectui64v(driver_name, read->pname, read->destination);
   }
}

/* Stores the value as GL does, clamped, and returns its size. */
static size_t
store(void *destination, enum width width, uint64_t value)
{
   static const uint64_t largest[] = {INT32_MAX, UINT32_MAX, INT64_MAX, UINT64_MAX};
   uint64_t wide = MIN2(value, largest[width]);
   uint32_t narrow = wide;
   size_t size = width >= INT64 ? sizeof(wide) : sizeof(narrow);

   memcpy(destination, width >= INT64 ? (void *)&wide : &narrow, size);
   return size;
}

/* Clearing is the one way to write to a buffer that any storage flags allow. */
static void
store_in_buffer(const struct query_gl *gl, const struct read *read, uint64_t value)
{
   PFNGLCLEARNAMEDBUFFERSUBDATAPROC clear =
      QUERY_GL_PROC(gl, PFNGLCLEARNAMEDBUFFERSUBDATAPROC,
                    read->buffer ? "glClearNamedBufferSubData" : "glClearBufferSubData");
   GLubyte bytes[sizeof(value)];
   size_t size = store(bytes, read->width, value);

   for (size_t i = 0; i < size; i++) {
      clear(read->buffer ? *read->buffer : GL_QUERY_BUFFER, GL_R8UI,
            (GLintptr)read->destination + i, 1, GL_RED_INTEGER, GL_UNSIGNED_BYTE, &bytes[i]);
   }
}

/* The GPU cannot add up several hidden queries, so unless one holds the whole result, we wait for
 * them and write the sum ourselves. */
static void
read_into_buffer(struct pipeline *pipeline, const struct emulated_query *emulated,
                 const struct read *read)
{
   const struct glperfmon_host *host = pipeline->gl.host;
   const struct checkpoint *sole = emulated_query_sole_checkpoint(emulated);
   uint64_t result = 0;

   if (sole && emulated->target == emulated->state->chain.target) {
      ask_driver(pipeline, read, sole->query);
      return;
   }

   emulated_query_read(pipeline, emulated, true, &result);
   host->trap_gl_errors(host);
   ask_driver(pipeline, read, emulated->driver_name);
   if (host->untrap_gl_errors(host))
      ask_driver(pipeline, read, emulated->driver_name);
   else
      store_in_buffer(&pipeline->gl, read, read->pname == GL_QUERY_RESULT_AVAILABLE ? 1 : result);
}

static bool
asks_for_result(const struct query_gl *gl, GLenum pname)
{
   return pname == GL_QUERY_RESULT || pname == GL_QUERY_RESULT_AVAILABLE ||
          (pname == GL_QUERY_RESULT_NO_WAIT && gl->has_query_buffers);
}

static void
read_query(struct pipeline *pipeline, GLuint name, struct read read)
{
   GLuint driver_name = names_to_driver(&pipeline->names, name);
   const struct emulated_query *emulated = emulated_query_find(pipeline, driver_name);
   uint64_t result;

   /* An emulated query without a range was handed back to the driver, and may be active there. */
   if (!emulated || emulated_query_is_active(emulated) ||
       !asks_for_result(&pipeline->gl, read.pname) || pipeline->gl.info->in_begin_end ||
       (!emulated->range.to && query_gl_current(&pipeline->gl, emulated->target) == driver_name)) {
      ask_driver(pipeline, &read, emulated_query_stand_in(pipeline, driver_name));
      return;
   }
   if (read.buffer || query_gl_bound_buffer(&pipeline->gl)) {
      read_into_buffer(pipeline, emulated, &read);
      return;
   }

   bool ready = emulated_query_read(pipeline, emulated, read.pname == GL_QUERY_RESULT, &result);
   if (read.pname == GL_QUERY_RESULT_AVAILABLE)
      store(read.destination, read.width, ready);
   else if (ready)
      store(read.destination, read.width, result);
}

#define DEFINE_READERS(suffix, width)                                                              \
   static void hook_GetQueryObject##suffix(struct pipeline *pipeline, GLuint name, GLenum pname,   \
                                           void *value)                                            \
   {                                                                                               \
      read_query(pipeline, name, (struct read){width, pname, value});                              \
   }                                                                                               \
   static void hook_GetQueryBufferObject##suffix(struct pipeline *pipeline, GLuint name,           \
                                                 GLuint buffer, GLenum pname, GLintptr offset)     \
   {                                                                                               \
      read_query(pipeline, name, (struct read){width, pname, (void *)offset, &buffer});            \
   }

DEFINE_READERS(iv, INT32)
DEFINE_READERS(uiv, UINT32)
DEFINE_READERS(i64v, INT64)
DEFINE_READERS(ui64v, UINT64)

bool
pipeline_hook_results(struct pipeline *pipeline)
{
   return PIPELINE_HOOK(pipeline, GetQueryObjectiv) && PIPELINE_HOOK(pipeline, GetQueryObjectuiv) &&
          PIPELINE_HOOK(pipeline, GetQueryObjecti64v) &&
          PIPELINE_HOOK(pipeline, GetQueryObjectui64v) &&
          PIPELINE_HOOK(pipeline, GetQueryBufferObjectiv) &&
          PIPELINE_HOOK(pipeline, GetQueryBufferObjectuiv) &&
          PIPELINE_HOOK(pipeline, GetQueryBufferObjecti64v) &&
          PIPELINE_HOOK(pipeline, GetQueryBufferObjectui64v);
}
