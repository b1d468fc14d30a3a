/* SPDX-License-Identifier: MIT */
#include "inject/gl/context.h"

#include "inject/capture/capture.h"
#include "inject/gl/commands.h"
#include "inject/gl/errors.h"
#include "inject/gl/extensions.h"
#include "inject/gl/host.h"
#include "inject/gl/program_names.h"
#include "inject/gl/programs.h"
#include "inject/gl/slow_calls.h"
#include "inject/gl/vendor.h"
#include "util/log.h"

/* A thread that has never had a context can reach only the window system's hooks. */
static struct layer_context no_context;

FAST_THREAD_LOCAL struct layer_context *layer_current = &no_context;

void
layer_context_init_spare(struct layer_context *ctx, struct vendor *vendor)
{
   *ctx = (struct layer_context){.driver = vendor->gl, .vendor = vendor, .started = true};
}

bool
layer_context_init(struct layer_context *ctx, struct vendor *vendor, struct layer_context *share,
                   bool no_error)
{
   *ctx = (struct layer_context){.driver = vendor->gl, .vendor = vendor, .no_error = no_error};
   return programs_init(ctx, share);
}

void
layer_context_finish(struct layer_context *ctx)
{
   catalog_lose(&ctx->catalog);
   slow_calls_finish(ctx);
   capture_destroy(ctx->capture);
   frontend_finish(&ctx->frontend);
   catalog_finish(&ctx->catalog);
   program_names_finish(ctx);
   programs_finish(ctx);
   extensions_finish(ctx);
}

glperfmon_proc
layer_context_get_proc(const struct layer_context *ctx, const char *name)
{
   return (glperfmon_proc)ctx->vendor->get_proc(name);
}

static GLint
get_integer(const struct layer_context *ctx, GLenum name)
{
   GLint value = 0;

   DRIVER_GL(ctx, glGetIntegerv)(name, &value);
   return value;
}

bool
layer_context_probe(struct layer_context *ctx)
{
   struct glperfmon_gl_info *info = &ctx->info;

   if (!DRIVER_GL(ctx, glGetString) || !DRIVER_GL(ctx, glGetIntegerv))
      return false;

   const char *text = (const char *)DRIVER_GL(ctx, glGetString)(GL_VERSION);
   const char *number = text ? strpbrk(text, "123456789") : NULL;
   if (!number || number[1] != '.' || number[2] < '0' || number[2] > '9')
      return false;

   info->version = (number[0] - '0') * 10 + (number[2] - '0');
   ctx->is_mesa = strstr(text, "Mesa") != NULL;
   info->es = strncmp(text, "OpenGL ES", strlen("OpenGL ES")) == 0;

   GLint flags = info->version >= (info->es ? 32 : 30) ? get_integer(ctx, GL_CONTEXT_FLAGS) : 0;
   ctx->no_error |= !!(flags & GL_CONTEXT_FLAG_NO_ERROR_BIT);

   if (info->es)
      info->compatibility = false;
   else if (info->version >= 32)
      info->compatibility =
         !(get_integer(ctx, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT);
   else
      info->compatibility = info->version < 31 || extensions_has(ctx, "GL_ARB_compatibility");
   return true;
}

static void
start_capture(struct layer_context *ctx)
{
   ctx->capture = capture_create(&(struct capture_source){
      .catalog = &ctx->catalog,
      .strings = {[CONTEXT_VENDOR] = (const char *)DRIVER_GL(ctx, glGetString)(GL_VENDOR),
                  [CONTEXT_RENDERER] = (const char *)DRIVER_GL(ctx, glGetString)(GL_RENDERER),
                  [CONTEXT_VERSION] = (const char *)DRIVER_GL(ctx, glGetString)(GL_VERSION)},
      .keeps_work_on_release = extensions_has(ctx, "GL_KHR_context_flush_control") &&
                               get_integer(ctx, GL_CONTEXT_RELEASE_BEHAVIOR) == GL_NONE,
      .published_tallies = &ctx->published_tallies,
      .watch = &ctx->commands.watch,
      .ops = &command_ops,
      .data = ctx,
   });
   if (ctx->capture)
      ctx->watchers++;
   else
      log_once("not recording a context: out of memory");
}

static void
start(struct layer_context *ctx)
{
   struct glperfmon_host host = layer_host(ctx);
   struct session *session = session_get();

   ctx->started = true;
   fast_clock_probe();
   if (session)
      session->num_contexts++;
   if (!layer_context_probe(ctx)) {
      log_once("not counting in a context whose driver gives no GL version");
      return;
   }

   if (!catalog_init(&ctx->catalog, glperfmon_default_backends(), &host)) {
      log_once("not counting in a context: %m");
      return;
   }

   ctx->frontend =
      (struct glperfmon_context){.catalog = &ctx->catalog, .report = errors_report, .data = ctx};
   ctx->open_frontend = &ctx->frontend;
   if (session_num_chunks())
      start_capture(ctx);
}

void
layer_context_bind(struct layer_context *ctx, const struct drawable *drawable)
{
   layer_current = ctx;
   if (!ctx->started)
      start(ctx);
   catalog_bind(&ctx->catalog);
   if (ctx->capture)
      capture_bind(ctx->capture, drawable);
}

void
layer_context_unbind(struct layer_context *ctx)
{
   if (ctx->capture)
      capture_unbind(ctx->capture, !ctx->info.in_begin_end);
   catalog_unbind(&ctx->catalog);
   layer_current = &ctx->vendor->spare;
}

bool
layer_context_admits_call(struct layer_context *ctx)
{
   /* Only the driver knows whether glBegin worked, or a display list has held the glEnd. If we are
    * really inside, asking it raises the error that the extension's call has earned. */
   if (!ctx->frontend.catalog || !DRIVER_GL(ctx, glGetString)(GL_VERSION))
      return false;

   layer_context_leave_begin_end(ctx);
   return true;
}

void
layer_context_open_list(struct layer_context *ctx, GLuint list, GLenum mode)
{
   if (list && (mode == GL_COMPILE || mode == GL_COMPILE_AND_EXECUTE) && ctx->info.compatibility &&
       !ctx->info.open_list && !ctx->info.in_begin_end) {
      ctx->info.open_list = list;
      ctx->info.only_compiling = mode == GL_COMPILE;
   }
}

void
layer_context_close_list(struct layer_context *ctx)
{
   ctx->info.open_list = 0;
   ctx->info.only_compiling = false;
}
