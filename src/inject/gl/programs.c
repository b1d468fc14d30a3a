/* SPDX-License-Identifier: MIT */
#include "inject/gl/programs.h"

#include <stdatomic.h>

#include "inject/gl/mappings.h"
#include "protocol/probes.h"

#define NUM_HASHES 16384

/* Names are folded into fixed bit sets, so that a bind takes no lock and no look-up. Two fresh
 * programs whose names are 32,768 apart have only one first draw timed. */
struct share_group {
   atomic_uint references;
   _Atomic uint64_t fresh_programs[512];

   /* By name, folded likewise. The rest of the name is above the hash, so none is mistaken. */
   _Atomic uint64_t hashes[NUM_HASHES];
};

#define WORD_OF(set, name) (&(set)[(name) / 64 % ARRAY_SIZE(set)])
#define BIT_OF(name) (UINT64_C(1) << (name) % 64)

bool
programs_init(struct layer_context *ctx, struct layer_context *share)
{
   struct share_group *group = share ? share->programs.share_group : calloc(1, sizeof(*group));

   if (!group)
      return false;
   group->references++;
   ctx->info.share_group = ctx->programs.share_group = group;
   return true;
}

void
programs_finish(struct layer_context *ctx)
{
   if (atomic_fetch_sub(&ctx->programs.share_group->references, 1) == 1) {
      mappings_forget_share_group(ctx->programs.share_group);
      free(ctx->programs.share_group);
   }
}

static bool
is_fresh(const struct layer_context *ctx, GLuint program)
{
   struct share_group *group = ctx->programs.share_group;

   return group && *WORD_OF(group->fresh_programs, program) & BIT_OF(program);
}

static void
update(struct layer_context *ctx)
{
   GLuint pipeline = ctx->programs.bound_pipeline;

   ctx->programs.is_fresh =
      ctx->programs.bound ? is_fresh(ctx, ctx->programs.bound)
                          : *WORD_OF(ctx->programs.fresh_pipelines, pipeline) & BIT_OF(pipeline);
   if (ctx->programs.is_fresh)
      command_watch_next(&ctx->commands.watch);
}

void
programs_loaded_assembly(struct layer_context *ctx)
{
   ctx->programs.is_fresh = true;
   command_watch_next(&ctx->commands.watch);
}

static uint64_t
tag_of(GLuint program)
{
   return (uint64_t)(program / NUM_HASHES) << PROGRAM_HASH_BITS;
}

void
programs_set_hash(struct layer_context *ctx, GLuint program, uint64_t hash)
{
   ctx->programs.share_group->hashes[program % NUM_HASHES] = hash | tag_of(program);
}

uint64_t
programs_hash(const struct layer_context *ctx, GLuint program)
{
   uint64_t hash = ctx->programs.share_group->hashes[program % NUM_HASHES] ^ tag_of(program);

   return hash >> PROGRAM_HASH_BITS ? 0 : hash;
}

static void
mark_stale(struct layer_context *ctx, GLuint program)
{
   if (is_fresh(ctx, program))
      *WORD_OF(ctx->programs.share_group->fresh_programs, program) &= ~BIT_OF(program);
}

void
programs_linked(struct layer_context *ctx, GLuint program)
{
   if (ctx->programs.share_group)
      *WORD_OF(ctx->programs.share_group->fresh_programs, program) |= BIT_OF(program);
   update(ctx);
}

void
programs_use(struct layer_context *ctx, GLuint program)
{
   if (!ctx->info.only_compiling) {
      ctx->programs.bound = program;
      update(ctx);
   }
}

void
programs_use_pipeline(struct layer_context *ctx, GLuint pipeline)
{
   ctx->programs.bound_pipeline = pipeline;
   update(ctx);
}

void
programs_attach(struct layer_context *ctx, GLuint pipeline, GLuint program)
{
   if (is_fresh(ctx, program)) {
      mark_stale(ctx, program);
      *WORD_OF(ctx->programs.fresh_pipelines, pipeline) |= BIT_OF(pipeline);
      update(ctx);
   }
}

void
programs_used(struct layer_context *ctx)
{
   GLuint pipeline = ctx->programs.bound_pipeline;

   if (ctx->programs.bound)
      mark_stale(ctx, ctx->programs.bound);
   else
      *WORD_OF(ctx->programs.fresh_pipelines, pipeline) &= ~BIT_OF(pipeline);
   ctx->programs.is_fresh = false;
}
