/* SPDX-License-Identifier: MIT */
#include "backends/pipeline/emulation.h"

#include "util/macros.h"

struct emulated_query *
emulated_query_find(const struct pipeline *pipeline, GLuint driver_name)
{
   struct emulated_query *emulated;

   HASH_FIND(hh, pipeline->emulated_queries, &driver_name, sizeof(driver_name), emulated);
   return emulated;
}

void
emulated_query_destroy(struct pipeline *pipeline, struct emulated_query *emulated)
{
   if (emulated) {
      range_release(&emulated->state->chain, &emulated->range);
      HASH_DEL(pipeline->emulated_queries, emulated);
      free(emulated);
   }
}

static struct emulated_query *
find_or_create(struct pipeline *pipeline, GLuint driver_name)
{
   struct emulated_query *emulated = emulated_query_find(pipeline, driver_name);

   if (emulated || !(emulated = calloc(1, sizeof(*emulated))))
      return emulated;

   emulated->driver_name = driver_name;
   HASH_ADD(hh, pipeline->emulated_queries, driver_name, sizeof(driver_name), emulated);
   if (hash_added(emulated))
      return emulated;
   free(emulated);
   return NULL;
}

GLuint
emulated_query_stand_in(const struct pipeline *pipeline, GLuint driver_name)
{
   const struct emulated_query *emulated = emulated_query_find(pipeline, driver_name);

   return emulated_query_is_active(emulated) ? emulated->state->chain.running : driver_name;
}

bool
emulated_query_read(struct pipeline *pipeline, const struct emulated_query *emulated, bool wait,
                    uint64_t *result)
{
   struct glperfmon_result own = {0}, hidden;

   if (!range_read(&emulated->state->chain, emulated->range, wait, &hidden) ||
       (emulated->own_object_counted &&
        !query_gl_read(&pipeline->gl, emulated->driver_name, wait, &own)))
      return false;

   *result = emulated->earlier + own.value.u64 + hidden.value.u64;
   if (emulated->target != emulated->state->chain.target)
      *result = *result != 0;
   return true;
}

struct checkpoint *
emulated_query_sole_checkpoint(const struct emulated_query *emulated)
{
   const struct range *range = &emulated->range;
   bool is_whole = !emulated->own_object_counted && range->from && range->to &&
                   range->to->number == range->from->number + 1 && range->to->query;

   return is_whole ? range->to : NULL;
}

void
target_begin_emulation(struct pipeline *pipeline, struct target_state *state, GLenum target,
                       GLuint driver_name, bool is_new)
{
   /* A display list uses the driver's query object directly, so such a query is not emulated. */
   struct emulated_query *emulated = names_is_in_list(&pipeline->names, driver_name)
                                        ? NULL
                                        : find_or_create(pipeline, driver_name);

   state->program_may_count = !emulated;
   if (!emulated)
      return;

   pipeline->gl.EndQuery(target);
   range_release(&state->chain, &emulated->range);
   emulated->target = target;
   emulated->state = state;
   emulated->range.from = query_chain_cut(&state->chain);
   emulated->earlier = is_new ? 0 : emulated->earlier;
   emulated->own_object_counted = !is_new;
   state->emulated = emulated;
   query_chain_run(&state->chain);
}

void
target_end_emulation(struct target_state *state)
{
   struct emulated_query *emulated = state->emulated;

   emulated->range.to = query_chain_cut(&state->chain);
   state->emulated = NULL;
}

void
target_hand_back(struct pipeline *pipeline, struct target_state *state)
{
   struct emulated_query *emulated = state->emulated;

   state->program_may_count = true;
   if (!emulated) {
      query_chain_pause(&state->chain);
      return;
   }

   target_end_emulation(state);
   emulated_query_read(pipeline, emulated, true, &emulated->earlier);
   range_release(&state->chain, &emulated->range);
   emulated->own_object_counted = true;
   pipeline->gl.BeginQuery(emulated->target, emulated->driver_name);
}

/* Looks for a query that the program has active in the driver. */
COLD static void
emulate_active_query(struct pipeline *pipeline, struct target_state *state)
{
   bool is_occlusion = state->chain.target == GL_SAMPLES_PASSED;
   const GLenum targets[] = {
      state->chain.target,
      is_occlusion && pipeline->has_any_samples ? GL_ANY_SAMPLES_PASSED : 0,
      is_occlusion && pipeline->has_any_samples_conservative ? GL_ANY_SAMPLES_PASSED_CONSERVATIVE
                                                             : 0,
   };

   state->program_may_count = false;
   for (size_t i = 0; i < ARRAY_SIZE(targets); i++) {
      GLuint active = targets[i] ? query_gl_current(&pipeline->gl, targets[i]) : 0;

      if (active) {
         target_begin_emulation(pipeline, state, targets[i], active, false);
         return;
      }
   }
}

void
target_resume(struct pipeline *pipeline, struct target_state *state)
{
   if (!(state->num_monitors || state->emulated) || state->chain.running ||
       state->chain.target == GL_TIMESTAMP || pipeline->gl.info->open_list)
      return;

   if (state->program_may_count)
      emulate_active_query(pipeline, state);
   if (!state->program_may_count)
      query_chain_run(&state->chain);
}
