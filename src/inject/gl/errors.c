/* SPDX-License-Identifier: MIT */
#include "inject/gl/errors.h"

#include <stdio.h>

#include "inject/gl/extensions.h"

/* KHR_debug's functions. All are NULL in a context that lacks it. */
struct debug_api {
   PFNGLDEBUGMESSAGECALLBACKPROC set_callback;
   PFNGLDEBUGMESSAGEINSERTPROC insert;
   __typeof__(&glGetPointerv) get_pointer;
};

struct relay {
   GLDEBUGPROC callback;
   const void *data;
   const char *message;
};

static struct debug_api
find_debug_api(struct layer_context *ctx)
{
   bool khr = ctx->info.es && ctx->info.version < 32;

   if (!extensions_has(ctx, "GL_KHR_debug"))
      return (struct debug_api){0};

   return (struct debug_api){
      DRIVER_PROC(ctx, PFNGLDEBUGMESSAGECALLBACKPROC,
                  khr ? "glDebugMessageCallbackKHR" : "glDebugMessageCallback"),
      DRIVER_PROC(ctx, PFNGLDEBUGMESSAGEINSERTPROC,
                  khr ? "glDebugMessageInsertKHR" : "glDebugMessageInsert"),
      DRIVER_PROC(ctx, __typeof__(&glGetPointerv), khr ? "glGetPointervKHR" : "glGetPointerv"),
   };
}

/* As a read, this also waits for a threaded driver to deliver its messages. */
static struct relay
read_callback(const struct debug_api *debug)
{
   void *callback = NULL, *data = NULL;

   if (debug->get_pointer) {
      debug->get_pointer(GL_DEBUG_CALLBACK_FUNCTION, &callback);
      debug->get_pointer(GL_DEBUG_CALLBACK_USER_PARAM, &data);
   }
   return (struct relay){.callback = (GLDEBUGPROC)callback, .data = data};
}

static void
reword_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
               const GLchar *message, const void *data)
{
   const struct relay *relay = data;

   if (type == GL_DEBUG_TYPE_ERROR) {
      message = relay->message;
      length = (GLsizei)strlen(message);
   }
   relay->callback(source, type, id, severity, length, message, relay->data);
}

static void
drop_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
             const GLchar *message, const void *data)
{
}

/* Only the driver can order an error with its own, so we make it raise one. These are reads:
 * display lists do not record them, and they are safe even where errors are not checked. */
static void
provoke(struct layer_context *ctx, GLenum error)
{
   GLint unused;

   if (error == GL_INVALID_ENUM) {
      DRIVER_GL(ctx, glGetString)(GL_NONE);
   } else if (error == GL_INVALID_OPERATION) {
      const char *name =
         ctx->info.es && ctx->info.version < 30 ? "glGetQueryObjectuivEXT" : "glGetQueryObjectuiv";
      PFNGLGETQUERYOBJECTUIVPROC get_query = DRIVER_PROC(ctx, PFNGLGETQUERYOBJECTUIVPROC, name);

      if (get_query)
         get_query(0, GL_QUERY_RESULT, (GLuint *)&unused);
   } else if (ctx->info.version >= 20) {
      DRIVER_PROC(ctx, PFNGLGETPROGRAMIVPROC, "glGetProgramiv")(0, GL_LINK_STATUS, &unused);
   } else {
      DRIVER_PROC(ctx, __typeof__(&glGenTextures), "glGenTextures")(-1, (GLuint *)&unused);
   }
}

static void
raise_through_driver(struct layer_context *ctx, const struct debug_api *debug, GLenum error,
                     const char *message)
{
   struct relay relay = read_callback(debug);
   char text[320];

   if (!relay.callback) {
      provoke(ctx, error);
      return;
   }

   /* The driver's message would name the call that we provoke it with. */
   snprintf(text, sizeof(text), "GL_INVALID_%s in %s",
            error == GL_INVALID_ENUM    ? "ENUM"
            : error == GL_INVALID_VALUE ? "VALUE"
                                        : "OPERATION",
            message);
   relay.message = text;
   debug->set_callback(reword_message, &relay);
   provoke(ctx, error);
   debug->set_callback(relay.callback, relay.data);
   read_callback(debug);
}

/* GL keeps the first error until it is read. */
static void
hold(struct layer_context *ctx, GLenum error)
{
   if (!ctx->held_error)
      ctx->held_error = error;
}

void
errors_report(void *data, GLenum error, const char *message)
{
   struct layer_context *ctx = data;

   if (error != GL_NO_ERROR && ctx->no_error)
      return;

   struct debug_api debug = find_debug_api(ctx);
   if (error != GL_NO_ERROR && error != GL_OUT_OF_MEMORY) {
      raise_through_driver(ctx, &debug, error, message);
      return;
   }

   if (error == GL_OUT_OF_MEMORY) {
      hold(ctx, DRIVER_GL(ctx, glGetError)());
      hold(ctx, error);
   }
   if (debug.insert) {
      debug.insert(GL_DEBUG_SOURCE_THIRD_PARTY, error ? GL_DEBUG_TYPE_ERROR : GL_DEBUG_TYPE_OTHER,
                   error, error ? GL_DEBUG_SEVERITY_HIGH : GL_DEBUG_SEVERITY_MEDIUM, -1, message);
   }
}

void
errors_trap(struct layer_context *ctx)
{
   struct debug_api debug = find_debug_api(ctx);
   struct relay program = read_callback(&debug);

   hold(ctx, DRIVER_GL(ctx, glGetError)());
   ctx->muted_debug_output.callback = program.callback;
   ctx->muted_debug_output.data = program.data;

   /* While there is a callback, nothing goes to the message log either. */
   if (debug.set_callback)
      debug.set_callback(drop_message, NULL);
}

bool
errors_untrap(struct layer_context *ctx)
{
   struct debug_api debug = find_debug_api(ctx);
   bool failed = DRIVER_GL(ctx, glGetError)() != GL_NO_ERROR;

   if (debug.set_callback)
      debug.set_callback(ctx->muted_debug_output.callback, ctx->muted_debug_output.data);
   return failed;
}

GLenum
errors_take_held(struct layer_context *ctx)
{
   GLenum error = ctx->held_error;

   /* Had the held error stayed with the driver, a later one would not have been kept. */
   DRIVER_GL(ctx, glGetError)();
   ctx->held_error = GL_NO_ERROR;
   return error;
}
