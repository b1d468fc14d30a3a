/* SPDX-License-Identifier: MIT */

/* The pipeline group: each query is a range on the lanes of its counters. */
#include "backends/pipeline/guests.h"

struct pipeline_query {
   unsigned num_counters;
   struct {
      struct track *track;
      struct range range;
   } counters[];
};

#define foreach_counter(counter, query)                                                            \
   for (__auto_type(counter) = (query)->counters;                                                  \
        (counter) < (query)->counters + (query)->num_counters; (counter)++)

struct track *
pipeline_track_for(struct pipeline *pipeline, GLenum target, GLuint index)
{
   /* Until the context is probed, a display list is assumed to mean what it says. */
   if ((target == GL_ANY_SAMPLES_PASSED && (pipeline->has_any_samples || !pipeline->probed)) ||
       (target == GL_ANY_SAMPLES_PASSED_CONSERVATIVE &&
        (pipeline->has_any_samples_conservative || !pipeline->probed)))
      target = GL_SAMPLES_PASSED;

   for (unsigned i = 0; index == 0 && target != GL_TIMESTAMP && i < NUM_TRACKS; i++) {
      if (pipeline->tracks[i].lane.target == target)
         return pipeline->tracks[i].unavailable ? NULL : &pipeline->tracks[i];
   }
   return NULL;
}

void
pipeline_resume(struct pipeline *pipeline)
{
   for (unsigned i = 0; i < NUM_TRACKS; i++)
      track_resume(pipeline, &pipeline->tracks[i]);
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

   const struct lane lane = {
      .gl = &pipeline->gl,
      .names = &pipeline->names,
      .draws_run = {host->find_tally(host, "draw-calls"), host->find_tally(host, "compute-calls")},
   };
   if (!lane.draws_run[0] || !lane.draws_run[1])
      return false;

   pipeline->names.gl = &pipeline->gl;
   for (unsigned i = 0; i < NUM_TRACKS; i++) {
      pipeline->tracks[i] = (struct track){.lane = lane, .program_may_count = true};
      pipeline->tracks[i].lane.target = pipeline_queries[i].source;
   }
   if (!pipeline->gl.info->compatibility)
      return true;

   pipeline->library = list_library_acquire(pipeline->gl.info->share_group);
   return pipeline->library && pipeline_hook_lists(pipeline) && pipeline_hook_listable(pipeline);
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

   while (pipeline->guests)
      guest_destroy(pipeline, pipeline->guests);
   mark_release(&pipeline->tracks[PIPELINE_QUERY_SAMPLES_PASSED].lane, &pipeline->condition);
   for (unsigned i = 0; i < NUM_TRACKS; i++)
      lane_finish(&pipeline->tracks[i].lane);
   names_finish(&pipeline->names);
   list_destroy(pipeline->open_list);
   list_library_release(pipeline->library);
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
   for (unsigned i = 0; i < NUM_TRACKS; i++)
      pipeline->tracks[i].unavailable = query_gl_why_not(gl, pipeline->tracks[i].lane.target);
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
                          ? pipeline->tracks[index].unavailable
                          : "it needs a GL context with queries, whose calls are hooked";
   return found;
}

static bool
take_charge(struct pipeline *pipeline)
{
   if (!pipeline->in_charge) {
      pipeline->in_charge = (pipeline->library || pipeline_hook_listable(pipeline)) &&
                            pipeline_hook_names(pipeline) && pipeline_hook_results(pipeline);
   }
   return pipeline->in_charge;
}

static void *
pipeline_create_batch_query(void *context, unsigned num_queries, const unsigned *queries)
{
   struct pipeline *pipeline = context;
   struct pipeline_query *query =
      take_charge(pipeline) ? calloc(1, sizeof(*query) + num_queries * sizeof(*query->counters))
                            : NULL;

   for (unsigned i = 0; query && i < num_queries; i++)
      query->counters[query->num_counters++].track = &pipeline->tracks[queries[i]];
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
        pipeline->in_charge && !info->open_list && !info->in_begin_end && i < NUM_TRACKS; i++)
      lane_pause(&pipeline->tracks[i].lane);
}

static void
pipeline_context_bind(void *context)
{
   struct pipeline *pipeline = context;

   if (pipeline->in_charge && !pipeline->gl.info->in_begin_end)
      pipeline_resume(pipeline);
}

static void
release_ranges(struct pipeline_query *query)
{
   foreach_counter (counter, query)
      range_release(&counter->track->lane, &counter->range);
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
      counter->range.from = lane_begin_range(&counter->track->lane);
      counter->track->num_monitors++;
      track_resume(context, counter->track);
   }
   return true;
}

static void
pipeline_end_query(void *context, void *handle)
{
   struct pipeline_query *query = handle;

   foreach_counter (counter, query) {
      counter->range.to = lane_cut(&counter->track->lane);
      counter->track->num_monitors--;
      track_resume(context, counter->track);
   }
}

static bool
pipeline_get_query_result(void *context, void *handle, bool wait, struct glperfmon_result *results)
{
   struct pipeline *pipeline = context;
   struct pipeline_query *query = handle;
   bool ready = true;

   query_gl_begin_reads(&pipeline->gl);
   foreach_counter (counter, query)
      ready = ready && range_read(&counter->track->lane, counter->range, wait, results++);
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
