/* SPDX-License-Identifier: MIT */

/* The pipeline backend's state for one GL context: its screen and its context in one. */
#ifndef PIPELINE_PIPELINE_H
#define PIPELINE_PIPELINE_H

#include "backends/pipeline/lists.h"
#include "backends/pipeline/query_chain.h"
#include "pipeline_counters.h"

#define NUM_TARGETS PIPELINE_NUM_QUERIES

/* One query target, which is one counter: its hidden queries, and who is using them. */
struct target_state {
   struct query_chain chain;
   const char *unavailable;
   unsigned num_monitors;           /* that are active */
   struct emulated_query *emulated; /* the active one, or NULL */
   bool program_may_count;          /* the program may have a query active in the driver */
};

struct pipeline {
   struct query_gl gl;
   bool usable;
   bool probed;
   bool intercepting; /* all the program's query calls, since a monitor first needed a query */
   bool has_any_samples, has_any_samples_conservative;

   struct names names;
   struct target_state targets[NUM_TARGETS];
   struct emulated_query *emulated_queries;
   struct checkpoint *condition; /* what the driver's conditional rendering depends on */

   struct {
      bool is_watched;
      bool is_owed;             /* we have taken a raised flag that the program has not seen */
      uint64_t first_sound_cut; /* of the timestamps */
   } disjoint;

   struct list_table *list_table; /* NULL without display lists */
   struct list *open_list;
   GLuint open_list_name;
   uint64_t draws_before_list;
};

/* The arguments that a call and its indexed form share. */
struct query_call {
   GLenum target;
   GLuint index;
   bool is_indexed;
};

/* The target that a query of the program's would collide with, or NULL. */
struct target_state *pipeline_find_target(struct pipeline *pipeline, GLenum target, GLuint index);

/* Calls target_resume() for every target. */
void pipeline_resume(struct pipeline *pipeline);

/* Remembers a command of the display list that is being compiled. */
void pipeline_note_in_list(struct pipeline *pipeline, struct list_command command);

/* Each hooks one kind of the program's calls. The first two are needed from a compatibility
 * context's start, to know what its display lists hold. */
bool pipeline_hook_lists(struct pipeline *pipeline);
bool pipeline_hook_listable(struct pipeline *pipeline);
bool pipeline_hook_conditional_rendering(struct pipeline *pipeline); /* part of the listable */
bool pipeline_hook_names(struct pipeline *pipeline);
bool pipeline_hook_results(struct pipeline *pipeline);
bool pipeline_hook_disjoint(struct pipeline *pipeline);

/* Whether the GPU's clock may have jumped since this timestamp, whose range has been read. */
bool pipeline_is_disjoint(struct pipeline *pipeline, const struct checkpoint *since);

bool pipeline_hook(struct pipeline *pipeline, const char *name, glperfmon_proc hook);
#define PIPELINE_HOOK(pipeline, name)                                                              \
   pipeline_hook(pipeline, "gl" #name, (glperfmon_proc)hook_##name)

#endif
