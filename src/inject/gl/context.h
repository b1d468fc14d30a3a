/* SPDX-License-Identifier: MIT */

/* What the layer keeps for one GL context. */
#ifndef INJECT_GL_CONTEXT_H
#define INJECT_GL_CONTEXT_H

#include "frontend/context.h"
#include "hooks.h"
#include "inject/capture/commands.h"
#include "inject/capture/drawable.h"
#include "inject/capture/stream.h"
#include "util/fast_clock.h"

struct vendor;

struct intercept {
   glperfmon_proc hook;
   void *data;
};

struct layer_context {
   const glperfmon_proc *driver;            /* by HOOK_ index */
   struct glperfmon_context *open_frontend; /* NULL without a catalog, or inside glBegin/glEnd */
   unsigned watchers;
   struct glperfmon_gl_info info;
   GLenum held_error; /* taken from the driver, and owed to the program */
   uint64_t tallies[TALLY_COUNT];
   uint64_t *published_tallies; /* a copy for the recorder, or NULL */
   struct fast_clock clock;

   struct {
      struct command_watch watch;
      int32_t gap;    /* how many went by unseen before the next of the sample */
      int64_t credit; /* the time that timing them may still take */
      uint64_t last_sample_time;
      bool needs_back_buffer; /* nothing has gone to the window since a swap */

      /* Of the one that is being timed. */
      bool is_running, is_first_use, is_elsewhere;
   } commands;

   struct {
      GLuint framebuffer;
      uint32_t attachments; /* a hash of the latest calls that attached images to it */
      bool has_been_used;   /* since those calls */
   } target;

   struct {
      bool is_fresh; /* the bound one has not drawn since it was linked */
      GLuint bound;
      GLuint bound_pipeline;
      uint64_t fresh_pipelines[16];
      struct share_group *share_group;
      struct stream stream; /* of their sources and names */
   } programs;

   struct {
      char *of_driver; /* all of them, with spaces between; NULL until it is needed */
      GLuint num_indexed;
      const char *added[2]; /* those of ours that it lacks */
      GLuint num_added;
      char *with_ours; /* for glGetString */
   } extensions;

   struct {
      GLDEBUGPROC callback;
      const void *data;
   } muted_debug_output;

   struct intercept intercepts[INTERCEPT_COUNT];
   struct vendor *vendor;
   struct catalog catalog;
   struct glperfmon_context frontend; /* has no catalog until the context is first current */
   struct capture *capture;           /* NULL unless the command is recording */
   struct slow_calls *slow_calls;     /* NULL until there has been one */
   bool no_error;
   bool is_mesa;
   bool started;
};

/* Never NULL, so that no hook has to check. */
extern FAST_THREAD_LOCAL struct layer_context *layer_current;

/* `share` may be NULL. */
bool layer_context_init(struct layer_context *ctx, struct vendor *vendor,
                        struct layer_context *share, bool no_error);
void layer_context_init_spare(struct layer_context *ctx, struct vendor *vendor);

/* Calls no GL function. */
void layer_context_finish(struct layer_context *ctx);

/* Learns what the GL context is. It must be current. False if the driver will not say. */
bool layer_context_probe(struct layer_context *ctx);

/* Call the first once the GL context is current, and the second while it still is. */
void layer_context_bind(struct layer_context *ctx, const struct drawable *drawable);
void layer_context_unbind(struct layer_context *ctx);

/* The driver's own function, looked up by name: for paths that are seldom taken. */
glperfmon_proc layer_context_get_proc(const struct layer_context *ctx, const char *name);
#define DRIVER_PROC(ctx, type, name) ((type)layer_context_get_proc(ctx, name))

/* The driver's own function for a call that we hook. */
#define DRIVER_GL(ctx, name) ((__typeof__(&(name)))(ctx)->driver[HOOK_##name])

/* Whether a call of the extension may go ahead although `open_frontend` is NULL. */
bool layer_context_admits_call(struct layer_context *ctx);

void layer_context_open_list(struct layer_context *ctx, GLuint list, GLenum mode);
void layer_context_close_list(struct layer_context *ctx);

/* Other threads and the command read the published copy, so that it outlasts a crash. */
static inline void
layer_context_tally(struct layer_context *ctx, enum tally tally, uint64_t amount)
{
   uint64_t *published = ctx->published_tallies;

   ctx->tallies[tally] += amount;
   if (published)
      __atomic_store_n(&published[tally], published[tally] + amount, __ATOMIC_RELAXED);
}

static inline void
layer_context_enter_begin_end(struct layer_context *ctx)
{
   if (!ctx->info.only_compiling && ctx->info.compatibility) {
      ctx->info.in_begin_end = true;
      ctx->open_frontend = NULL;
   }
}

static inline void
layer_context_leave_begin_end(struct layer_context *ctx)
{
   ctx->info.in_begin_end = false;
   ctx->open_frontend = ctx->frontend.catalog ? &ctx->frontend : NULL;
}

#endif
