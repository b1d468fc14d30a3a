/* SPDX-License-Identifier: MIT */
#include "backends/pipeline/guests.h"

#include "util/macros.h"

struct guest *
guest_find(const struct pipeline *pipeline, GLuint driver_name)
{
   struct guest *guest;

   HASH_FIND(hh, pipeline->guests, &driver_name, sizeof(driver_name), guest);
   return guest;
}

void
guest_destroy(struct pipeline *pipeline, struct guest *guest)
{
   if (guest) {
      range_release(&guest->track->lane, &guest->range);
      HASH_DEL(pipeline->guests, guest);
      free(guest);
   }
}

static struct guest *
find_or_create(struct pipeline *pipeline, GLuint driver_name)
{
   struct guest *guest = guest_find(pipeline, driver_name);

   if (guest || !(guest = calloc(1, sizeof(*guest))))
      return guest;

   guest->driver_name = driver_name;
   HASH_ADD(hh, pipeline->guests, driver_name, sizeof(driver_name), guest);
   if (hash_added(guest))
      return guest;
   free(guest);
   return NULL;
}

GLuint
guest_stand_in_if_active(const struct pipeline *pipeline, GLuint driver_name)
{
   const struct guest *guest = guest_find(pipeline, driver_name);

   return guest_is_active(guest) ? guest->track->lane.running : driver_name;
}

bool
guest_read(struct pipeline *pipeline, const struct guest *guest, bool wait, uint64_t *result)
{
   struct glperfmon_result own = {0}, hidden;

   if (!range_read(&guest->track->lane, guest->range, wait, &hidden) ||
       (guest->own_object_counted && !query_gl_read(&pipeline->gl, guest->driver_name, wait, &own)))
      return false;

   *result = guest->earlier + own.value.u64 + hidden.value.u64;
   if (guest->target != guest->track->lane.target)
      *result = *result != 0;
   return true;
}

struct mark *
guest_only_piece(const struct guest *guest)
{
   const struct range *range = &guest->range;
   bool is_whole = !guest->own_object_counted && range->from && range->to &&
                   range->to->number == range->from->number + 1 && range->to->query;

   return is_whole ? range->to : NULL;
}

void
track_admit(struct pipeline *pipeline, struct track *track, GLenum target, GLuint driver_name,
            bool is_new)
{
   /* A display list would use the query's own object, so that must do its own counting. */
   struct guest *guest = names_is_in_list(&pipeline->names, driver_name)
                            ? NULL
                            : find_or_create(pipeline, driver_name);

   track->program_may_count = !guest;
   if (!guest)
      return;

   pipeline->gl.EndQuery(target);
   range_release(&track->lane, &guest->range);
   guest->target = target;
   guest->track = track;
   guest->range.from = lane_cut(&track->lane);
   guest->earlier = is_new ? 0 : guest->earlier;
   guest->own_object_counted = !is_new;
   track->guest = guest;
   lane_run(&track->lane);
}

void
track_dismiss(struct track *track)
{
   struct guest *guest = track->guest;

   guest->range.to = lane_cut(&track->lane);
   track->guest = NULL;
}

void
track_yield(struct pipeline *pipeline, struct track *track)
{
   struct guest *guest = track->guest;

   track->program_may_count = true;
   if (!guest) {
      lane_pause(&track->lane);
      return;
   }

   track_dismiss(track);
   guest_read(pipeline, guest, true, &guest->earlier);
   range_release(&track->lane, &guest->range);
   guest->own_object_counted = true;
   pipeline->gl.BeginQuery(guest->target, guest->driver_name);
}

/* Looks for a query that the program has active in the driver. */
COLD static void
admit_active_query(struct pipeline *pipeline, struct track *track)
{
   bool is_occlusion = track->lane.target == GL_SAMPLES_PASSED;
   const GLenum targets[] = {
      track->lane.target,
      is_occlusion && pipeline->has_any_samples ? GL_ANY_SAMPLES_PASSED : 0,
      is_occlusion && pipeline->has_any_samples_conservative ? GL_ANY_SAMPLES_PASSED_CONSERVATIVE
                                                             : 0,
   };

   track->program_may_count = false;
   for (size_t i = 0; i < ARRAY_SIZE(targets); i++) {
      GLuint active = targets[i] ? query_gl_current(&pipeline->gl, targets[i]) : 0;

      if (active) {
         track_admit(pipeline, track, targets[i], active, false);
         return;
      }
   }
}

void
track_resume(struct pipeline *pipeline, struct track *track)
{
   if (!(track->num_monitors || track->guest) || track->lane.running ||
       track->lane.target == GL_TIMESTAMP || pipeline->gl.info->open_list)
      return;

   if (track->program_may_count)
      admit_active_query(pipeline, track);
   if (!track->program_may_count)
      lane_run(&track->lane);
}
