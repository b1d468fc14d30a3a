/* SPDX-License-Identifier: MIT */

/* A query of the program's that meets a monitor on its target becomes a guest on the lane: we end
 * it in the driver, count the rest of it with our hidden queries, and answer for it ourselves. */
#ifndef PIPELINE_GUESTS_H
#define PIPELINE_GUESTS_H

#include "backends/pipeline/pipeline.h"
#include "util/hash.h"

/* Its result is the sum of `range`, `earlier`, and what its own object counted. */
struct guest {
   GLuint driver_name;
   GLenum target;
   struct track *track;
   struct range range;
   uint64_t earlier;
   bool own_object_counted;
   UT_hash_handle hh;
};

struct guest *guest_find(const struct pipeline *pipeline, GLuint driver_name);

/* The guest must not be active. Accepts NULL. */
void guest_destroy(struct pipeline *pipeline, struct guest *guest);

static inline bool
guest_is_active(const struct guest *guest)
{
   return guest && guest->track->guest == guest;
}

/* Returns false if the result is not ready and `wait` is false. */
bool guest_read(struct pipeline *pipeline, const struct guest *guest, bool wait, uint64_t *result);

/* The mark whose hidden query counted all of an ended guest, or NULL. */
struct mark *guest_only_piece(const struct guest *guest);

/* Takes over a query that is active in the driver, if it can. `is_new` says that it has counted
 * nothing yet. */
void track_admit(struct pipeline *pipeline, struct track *track, GLenum target, GLuint driver_name,
                 bool is_new);

/* Ends the active guest. */
void track_dismiss(struct track *track);

/* Leaves the driver's target as a plain run would have it. May wait for the GPU. */
void track_yield(struct pipeline *pipeline, struct track *track);

/* Has the lane run if anybody needs it. */
void track_resume(struct pipeline *pipeline, struct track *track);

/* The name to give the driver for one of the program's: for an active guest, one that is active. */
GLuint guest_stand_in_if_active(const struct pipeline *pipeline, GLuint driver_name);

#endif
