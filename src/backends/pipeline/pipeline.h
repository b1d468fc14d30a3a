/* SPDX-License-Identifier: MIT */

/* The pipeline backend's state for one GL context: its screen and its context in one. */
#ifndef PIPELINE_PIPELINE_H
#define PIPELINE_PIPELINE_H

#include "backends/pipeline/lane.h"
#include "backends/pipeline/lists.h"
#include "pipeline_counters.h"

#define NUM_TRACKS PIPELINE_NUM_QUERIES

/* One counter: its lane, and who is using it. */
struct track {
   struct lane lane;
   const char *unavailable;
   unsigned num_monitors;  /* active */
   struct guest *guest;    /* the program's query that is active on the lane */
   bool program_may_count; /* it may have a query of its own active in the driver */
};

struct pipeline {
   struct query_gl gl;
   bool usable;
   bool probed;
   bool in_charge; /* of all the program's query calls, since a monitor first needed a query */
   bool has_any_samples, has_any_samples_conservative;

   struct names names;
   struct track tracks[NUM_TRACKS];
   struct guest *guests;
   struct mark *condition; /* what the driver's conditional rendering depends on */

   struct list_library *library; /* NULL without display lists */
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

/* The track that a query of the program's would collide with, or NULL. */
struct track *pipeline_track_for(struct pipeline *pipeline, GLenum target, GLuint index);

/* Has each lane run that anybody needs. */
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

bool pipeline_hook(struct pipeline *pipeline, const char *name, glperfmon_proc hook);
#define PIPELINE_HOOK(pipeline, name)                                                              \
   pipeline_hook(pipeline, "gl" #name, (glperfmon_proc)hook_##name)

#endif
