/* SPDX-License-Identifier: MIT */

/* When the program's query and a monitor need the same target, the program's query is emulated: we
 * end it in the driver, count the rest of it with our hidden queries, and give its results. */
#ifndef PIPELINE_EMULATION_H
#define PIPELINE_EMULATION_H

#include "backends/pipeline/pipeline.h"
#include "util/hash.h"

/* Its result is the sum of `range`, `earlier`, and what the driver's query object counted. */
struct emulated_query {
   GLuint driver_name;
   GLenum target;
   struct target_state *state;
   struct range range;
   uint64_t earlier; /* what its ranges counted before it was last handed back to the driver */
   bool own_object_counted;
   UT_hash_handle hh;
};

struct emulated_query *emulated_query_find(const struct pipeline *pipeline, GLuint driver_name);

/* The query must not be active. Accepts NULL. */
void emulated_query_destroy(struct pipeline *pipeline, struct emulated_query *emulated);

static inline bool
emulated_query_is_active(const struct emulated_query *emulated)
{
   return emulated && emulated->state->emulated == emulated;
}

/* Returns false if the result is not ready and `wait` is false. */
bool emulated_query_read(struct pipeline *pipeline, const struct emulated_query *emulated,
                         bool wait, uint64_t *result);

/* If one hidden query counted all of an ended query, the checkpoint that holds it; or NULL. */
struct checkpoint *emulated_query_sole_checkpoint(const struct emulated_query *emulated);

/* Emulates a query that is active in the driver, if it can. `is_new` says that it has counted
 * nothing yet. */
void target_begin_emulation(struct pipeline *pipeline, struct target_state *state, GLenum target,
                            GLuint driver_name, bool is_new);

/* Ends the target's active emulated query. */
void target_end_emulation(struct target_state *state);

/* Leaves the driver's target as a plain run would have it. May wait for the GPU. */
void target_hand_back(struct pipeline *pipeline, struct target_state *state);

/* Starts a hidden query if a monitor or an emulated query needs one. */
void target_resume(struct pipeline *pipeline, struct target_state *state);

/* The driver must refuse most calls on an active query, but does not know that an emulated one is
 * active. For such a query this gives the running hidden query, and for others `driver_name`. */
GLuint emulated_query_stand_in(const struct pipeline *pipeline, GLuint driver_name);

#endif
