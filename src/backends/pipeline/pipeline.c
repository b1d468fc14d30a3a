/* SPDX-License-Identifier: MIT */

/* The pipeline group: each query is a range on the query chain of each of its counters. */
#include "backends/pipeline/emulation.h"

struct pipeline_query {
   unsigned num_counters;
   struct {
      struct target_state *state;
      struct range range;
   } counters[];
};

#define foreach_counter(counter, query)                                                            \
   for (__auto_type(counter) = (query)->counters;                                                  \
        (counter) < (query)->counters + (query)->num_counters; (counter)++)

struct target_state *
pipeline_find_target(struct pipeline *pipeline, GLenum target, GLuint index)
{
   /* Until the context is probed, a display list is assumed to mean what it says. */
   if ((target == GL_ANY_SAMPLES_PASSED && (pipeline->has_any_samples || !pipeline->probed)) ||
       (target == GL_ANY_SAMPLES_PASSED_CONSERVATIVE &&
        (pipeline->has_any_samples_conservative || !pipeline->probed)))
      target = GL_SAMPLES_PASSED;

   for (unsigned i = 0; index == 0 && target != GL_TIMESTAMP && i < NUM_TARGETS; i++) {
      if (pipeline->targets[i].chain.target == target)
         return pipeline->targets[i].unavailable ? NULL : &pipeline->targets[i];
   }
   return NULL;
}

void
pipeline_resume(struct pipeline *pipeline)
{
   for (unsigned i = 0; i < NUM_TARGETS; i++)
      target_resume(pipeline, &pipeline->targets[i]);
}

bool
pipeline_hook(struct pipeline *pipeline, const char *name, glperfmon_proc hook)
{
   return pipeline->gl.host->hook_gl_call(pipeline->gl.host, name, hook, pipeline);
}

static bool
start(struct pipeline *pipeline, const struct glperfmon_host *host)
{
   if (!query_gl_init(&pipeline->gl, host))
      return false;

   const struct query_chain chain = {
      .gl = &pipeline->gl,
      .names = &pipeline->names,
      .draws_run = {host->find_tally(host, "draw-calls"), host->find_tally(host, "compute-calls")},
   };
   if (!chain.draws_run[0] || !chain.draws_run[1])
      return false;

   pipeline->names.gl = &pipeline->gl;
   for (unsigned i = 0; i < NUM_TARGETS; i++) {
      pipeline->targets[i] = (struct target_state){.chain = chain, .program_may_count = true};
      pipeline->targets[i].chain.target = pipeline_queries[i].source;
   }
   if (!pipeline->gl.info->compatibility)
      return true;

   pipeline->list_table = list_table_acquire(pipeline->gl.info->share_group);
   return pipeline->list_table && pipeline_hook_lists(pipeline) && pipeline_hook_listable(pipeline);
}

static void *
pipeline_screen_create(const struct glperfmon_host *host)
{
   struct pipeline *pipeline = calloc(1, sizeof(*pipeline));

   if (pipeline)
      pipeline->usable = start(pipeline, host);
   return pipeline;
}

static void
pipeline_screen_destroy(void *screen)
{
   struct pipeline *pipeline = screen;

   while (pipeline->emulated_queries)
      emulated_query_destroy(pipeline, pipeline->emulated_queries);
   checkpoint_release(&pipeline->targets[PIPELINE_QUERY_SAMPLES_PASSED].chain,
                      &pipeline->condition);
   for (unsigned i = 0; i < NUM_TARGETS; i++)
      query_chain_finish(&pipeline->targets[i].chain);
   names_finish(&pipeline->names);
   list_destroy(pipeline->open_list);
   list_table_release(pipeline->list_table);
   free(pipeline);
}

static void
probe(struct pipeline *pipeline)
{
   const struct query_gl *gl = &pipeline->gl;

   query_gl_probe(&pipeline->gl);
   pipeline->has_any_samples = query_gl_has_target(gl, GL_ANY_SAMPLES_PASSED);
   pipeline->has_any_samples_conservative =
      query_gl_has_target(gl, GL_ANY_SAMPLES_PASSED_CONSERVATIVE);
   for (unsigned i = 0; i < NUM_TARGETS; i++)
      pipeline->targets[i].unavailable = query_gl_why_not(gl, pipeline->targets[i].chain.target);
   pipeline->probed = true;
}

static int
pipeline_describe(void *screen, unsigned index, struct glperfmon_query_info *info)
{
   struct pipeline *pipeline = screen;
   int found = pipeline_get_driver_query_info(screen, index, info);

   if (!info || !found)
      return found;

   if (pipeline->usable && !pipeline->probed)
      probe(pipeline);
   info->unavailable = pipeline->usable
                          ? pipeline->targets[index].unavailable
                          : "it needs a GL context with queries, whose calls are hooked";
   return found;
}

static bool
start_intercepting(struct pipeline *pipeline)
{
   if (!pipeline->intercepting) {
      pipeline->intercepting = (pipeline->list_table || pipeline_hook_listable(pipeline)) &&
                               pipeline_hook_names(pipeline) && pipeline_hook_results(pipeline);
      pipeline->disjoint.is_watched =
         pipeline->gl.has_disjoint_flag && pipeline_hook_disjoint(pipeline);
   }
   return pipeline->intercepting;
}

static void *
pipeline_create_batch_query(void *context, unsigned num_queries, const unsigned *queries)
{
   struct pipeline *pipeline = context;
   struct pipeline_query *query =
      start_intercepting(pipeline)
         ? calloc(1, sizeof(*query) + num_queries * sizeof(*query->counters))
         : NULL;

   for (unsigned i = 0; query && i < num_queries; i++)
      query->counters[query->num_counters++].state = &pipeline->targets[queries[i]];
   return query;
}

/* llvmpipe writes to freed memory if a context is destroyed with a query active, and a context
 * can be destroyed whenever it is not current. */
static void
pipeline_context_unbind(void *context)
{
   struct pipeline *pipeline = context;
   const struct glperfmon_gl_info *info = pipeline->gl.info;

   for (unsigned i = 0;
        pipeline->intercepting && !info->open_list && !info->in_begin_end && i < NUM_TARGETS; i++)
      query_chain_pause(&pipeline->targets[i].chain);
}

static void
pipeline_context_bind(void *context)
{
   struct pipeline *pipeline = context;

   if (pipeline->intercepting && !pipeline->gl.info->in_begin_end)
      pipeline_resume(pipeline);
}

static void
release_ranges(struct pipeline_query *query)
{
   foreach_counter (counter, query)
      range_release(&counter->state->chain, &counter->range);
}

static void
pipeline_destroy_query(void *context, void *query)
{
   release_ranges(query);
   free(query);
}

static bool
pipeline_begin_query(void *context, void *handle)
{
   struct pipeline_query *query = handle;

   release_ranges(query);
   foreach_counter (counter, query) {
      counter->range.from = query_chain_begin_range(&counter->state->chain);
      counter->state->num_monitors++;
      target_resume(context, counter->state);
   }
   return true;
}

static void
pipeline_end_query(void *context, void *handle)
{
   struct pipeline_query *query = handle;

   foreach_counter (counter, query) {
      counter->range.to = query_chain_cut(&counter->state->chain);
      counter->state->num_monitors--;
      target_resume(context, counter->state);
   }
}

static bool
pipeline_get_query_result(void *context, void *handle, bool wait, struct glperfmon_result *results)
{
   struct pipeline *pipeline = context;
   struct pipeline_query *query = handle;
   bool ready = true;

   query_gl_begin_reads(&pipeline->gl);
   foreach_counter (counter, query) {
      struct query_chain *chain = &counter->state->chain;

      ready = ready && range_read(chain, counter->range, wait, results);
      if (ready && results->valid && chain->target == GL_TIMESTAMP)
         results->valid = !pipeline_is_disjoint(pipeline, counter->range.from);
      results++;
   }
   query_gl_end_reads(&pipeline->gl);

   if (ready)
      release_ranges(query);
   return ready;
}

const struct glperfmon_backend pipeline_backend = {
   .version = GLPERFMON_BACKEND_VERSION,
   .name = "pipeline",
   .eager = true,
   .queued = true,
   .screen_create = pipeline_screen_create,
   .screen_destroy = pipeline_screen_destroy,
   .get_driver_query_group_info = pipeline_get_driver_query_group_info,
   .get_driver_query_info = pipeline_describe,
   .context_bind = pipeline_context_bind,
   .context_unbind = pipeline_context_unbind,
   .create_batch_query = pipeline_create_batch_query,
   .destroy_query = pipeline_destroy_query,
   .begin_query = pipeline_begin_query,
   .end_query = pipeline_end_query,
   .get_query_result = pipeline_get_query_result,
};
