/* SPDX-License-Identifier: MIT */

/* The program's calls that begin and end queries. Where a call is wrong, the driver is
 * given one that is wrong in the same way, and raises the error itself. */
#include "backends/pipeline/guests.h"
#include "util/macros.h"

static void
driver_begin(const struct pipeline *pipeline, struct query_call call, GLuint driver_name)
{
   if (call.is_indexed)
      pipeline->gl.BeginQueryIndexed(call.target, call.index, driver_name);
   else
      pipeline->gl.BeginQuery(call.target, driver_name);
}

static void
driver_end(const struct pipeline *pipeline, struct query_call call)
{
   if (call.is_indexed)
      pipeline->gl.EndQueryIndexed(call.target, call.index);
   else
      pipeline->gl.EndQuery(call.target);
}

static bool
is_bystander(const struct pipeline *pipeline)
{
   return likely(!pipeline->in_charge && !pipeline->open_list_name);
}

/* Returns the track that the command disturbs if it runs now, or NULL. */
static struct track *
note_command(struct pipeline *pipeline, struct query_call call, struct list_command command)
{
   const struct glperfmon_gl_info *info = pipeline->gl.info;
   struct track *track = pipeline_track_for(pipeline, call.target, call.index);

   if (track && info->open_list) {
      command.track = track - pipeline->tracks;
      command.target = call.target;
      pipeline_note_in_list(pipeline, command);
   }
   return pipeline->in_charge && !info->only_compiling && !info->in_begin_end ? track : NULL;
}

/* The driver's name for a query that a call may bring into being. */
static GLuint
claim(struct pipeline *pipeline, GLuint name)
{
   GLuint driver_name = names_claim(&pipeline->names, name);

   if (!pipeline->gl.info->open_list)
      return guest_stand_in_if_active(pipeline, driver_name);

   names_note_in_list(&pipeline->names, driver_name);
   return driver_name;
}

static void
begin_claimed(struct pipeline *pipeline, struct query_call call, GLuint driver_name)
{
   struct track *track = note_command(
      pipeline, call, (struct list_command){.kind = LIST_BEGIN_QUERY, .name = driver_name});
   struct guest *former = guest_find(pipeline, driver_name);

   /* With a guest active, our hidden query makes this the error that it should be. */
   if (!track || track->guest) {
      driver_begin(pipeline, call, driver_name);
      return;
   }

   bool was_free = track->lane.running != 0;
   track_yield(pipeline, track);
   driver_begin(pipeline, call, driver_name);

   if ((former || track->num_monitors) && driver_name &&
       query_gl_current(&pipeline->gl, call.target) == driver_name) {
      if (was_free && !pipeline->gl.info->open_list)
         track_admit(pipeline, track, call.target, driver_name, true);
      else
         guest_destroy(pipeline, former);
   }
   track_resume(pipeline, track);
}

NOINLINE static void
begin(struct pipeline *pipeline, struct query_call call, GLuint name)
{
   begin_claimed(pipeline, call, claim(pipeline, name));
   names_confirm(&pipeline->names, name);
}

NOINLINE static void
end(struct pipeline *pipeline, struct query_call call)
{
   struct track *track =
      note_command(pipeline, call, (struct list_command){.kind = LIST_END_QUERY});

   if (!track) {
      driver_end(pipeline, call);
      return;
   }

   if (track->guest && track->guest->target == call.target) {
      track_dismiss(track);
   } else {
      lane_pause(&track->lane);
      driver_end(pipeline, call);
   }
   track_resume(pipeline, track);
}

static void
hook_BeginQuery(struct pipeline *pipeline, GLenum target, GLuint name)
{
   if (is_bystander(pipeline))
      pipeline->gl.BeginQuery(target, name);
   else
      begin(pipeline, (struct query_call){target}, name);
}

static void
hook_EndQuery(struct pipeline *pipeline, GLenum target)
{
   if (is_bystander(pipeline))
      pipeline->gl.EndQuery(target);
   else
      end(pipeline, (struct query_call){target});
}

static void
hook_BeginQueryIndexed(struct pipeline *pipeline, GLenum target, GLuint index, GLuint name)
{
   begin(pipeline, (struct query_call){target, index, true}, name);
}

static void
hook_EndQueryIndexed(struct pipeline *pipeline, GLenum target, GLuint index)
{
   end(pipeline, (struct query_call){target, index, true});
}

static void
hook_QueryCounter(struct pipeline *pipeline, GLuint name, GLenum target)
{
   pipeline->gl.QueryCounter(claim(pipeline, name), target);
   names_confirm(&pipeline->names, name);
}

bool
pipeline_hook_listable(struct pipeline *pipeline)
{
   return PIPELINE_HOOK(pipeline, BeginQuery) && PIPELINE_HOOK(pipeline, EndQuery) &&
          PIPELINE_HOOK(pipeline, BeginQueryIndexed) && PIPELINE_HOOK(pipeline, EndQueryIndexed) &&
          PIPELINE_HOOK(pipeline, QueryCounter) && pipeline_hook_conditional_rendering(pipeline);
}
