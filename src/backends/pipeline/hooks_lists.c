/* SPDX-License-Identifier: MIT */

/* The program's calls that compile and run display lists. */
#include "backends/pipeline/guests.h"
#include "util/macros.h"

void
pipeline_note_in_list(struct pipeline *pipeline, struct list_command command)
{
   command.draws_before = pipeline->gl.info->draws_issued - pipeline->draws_before_list;
   list_append(&pipeline->open_list, command);
}

static void
hook_NewList(struct pipeline *pipeline, GLuint name, GLenum mode)
{
   const struct glperfmon_gl_info *info = pipeline->gl.info;

   if (name && !info->open_list && !info->in_begin_end) {
      pipeline->open_list_name = mode == GL_COMPILE || mode == GL_COMPILE_AND_EXECUTE ? name : 0;
      pipeline->draws_before_list = info->draws_issued;

      /* Inside the list we could not do what it takes to end a guest. */
      for (unsigned i = 0; mode == GL_COMPILE_AND_EXECUTE && i < NUM_TRACKS; i++) {
         if (pipeline->tracks[i].guest)
            track_yield(pipeline, &pipeline->tracks[i]);
      }
   }
   pipeline->gl.NewList(name, mode);
}

static void
hook_EndList(struct pipeline *pipeline)
{
   pipeline->gl.EndList();
   if (!pipeline->open_list_name)
      return;

   list_library_store(pipeline->library, pipeline->open_list_name, &pipeline->open_list,
                      pipeline->gl.info->draws_issued - pipeline->draws_before_list);
   pipeline->open_list_name = 0;
   for (unsigned i = 0; i < NUM_TRACKS; i++)
      lane_catch_up(&pipeline->tracks[i].lane);
   pipeline_resume(pipeline);
}

static void
hook_DeleteLists(struct pipeline *pipeline, GLuint first, GLsizei count)
{
   pipeline->gl.DeleteLists(first, count);
   list_library_delete(pipeline->library, first, count);
}

/* The query commands that a call may run. */
struct effects {
   unsigned num_commands[NUM_TRACKS];
   ARRAY(struct list_command) begins;
   bool incomplete;
};

static void
add_effect(const struct list_command *command, void *data)
{
   struct effects *effects = data;

   effects->num_commands[command->track]++;
   if (command->kind == LIST_BEGIN_QUERY && !array_push(&effects->begins, *command))
      effects->incomplete = true;
}

/* Counts a list's work by reading the program's own queries in it. That waits, as the list may
 * reuse them at once. */
static void
borrow_results(struct pipeline *pipeline, unsigned index, const struct effects *effects)
{
   const struct glperfmon_host *host = pipeline->gl.host;
   struct glperfmon_result result = {.valid = true};
   uint64_t sum = 0;

   host->trap_gl_errors(host);
   array_foreach (begin, &effects->begins) {
      if (begin->track == index && result.valid) {
         query_gl_read(&pipeline->gl, begin->name, true, &result);
         sum += result.value.u64;
      }
   }
   if (!host->untrap_gl_errors(host) && result.valid)
      lane_account(&pipeline->tracks[index].lane, sum);
   else
      lane_note_gap(&pipeline->tracks[index].lane);
}

struct call {
   struct list_command command;
   GLsizei count;
   GLenum type;
   const void *lists;
};

static void
pass_on(struct pipeline *pipeline, const struct call *call)
{
   if (call->command.kind == LIST_CALL)
      pipeline->gl.CallList(call->command.name);
   else
      pipeline->gl.CallLists(call->count, call->type, call->lists);
}

static void
run_with_queries(struct pipeline *pipeline, const struct call *call)
{
   bool can_borrow[NUM_TRACKS] = {0};
   struct effects effects = {0};

   list_library_visit(pipeline->library, call->command, add_effect, &effects);
   for (unsigned i = 0; i < NUM_TRACKS; i++) {
      struct track *track = &pipeline->tracks[i];

      if (!effects.num_commands[i])
         continue;
      can_borrow[i] = track->lane.running && !track->guest && !effects.incomplete &&
                      !pipeline->gl.info->open_list && call->command.kind == LIST_CALL &&
                      list_library_count_covering(pipeline->library, call->command.name, i,
                                                  track->lane.target) == effects.num_commands[i];
      track_yield(pipeline, track);

      /* The call has been tallied already, so the lane would not notice its draws. */
      if (!can_borrow[i])
         lane_note_gap(&track->lane);
   }

   pass_on(pipeline, call);

   array_foreach (begin, &effects.begins)
      guest_destroy(pipeline, guest_find(pipeline, begin->name));
   for (unsigned i = 0; i < NUM_TRACKS; i++) {
      if (can_borrow[i])
         borrow_results(pipeline, i, &effects);
   }
   pipeline_resume(pipeline);
   free(effects.begins.items);
}

NOINLINE static void
call_carefully(struct pipeline *pipeline, struct call call)
{
   const struct glperfmon_gl_info *info = pipeline->gl.info;

   if (info->open_list)
      pipeline_note_in_list(pipeline, call.command);

   if (pipeline->in_charge && !info->only_compiling && !info->in_begin_end &&
       list_library_has_queries(pipeline->library))
      run_with_queries(pipeline, &call);
   else
      pass_on(pipeline, &call);
}

static void
hook_CallList(struct pipeline *pipeline, GLuint name)
{
   if (likely(!pipeline->open_list_name && !pipeline->in_charge))
      pipeline->gl.CallList(name);
   else
      call_carefully(pipeline, (struct call){{.kind = LIST_CALL, .name = name}});
}

static void
hook_CallLists(struct pipeline *pipeline, GLsizei count, GLenum type, const void *lists)
{
   call_carefully(pipeline, (struct call){{.kind = LIST_CALL_UNKNOWN}, count, type, lists});
}

bool
pipeline_hook_lists(struct pipeline *pipeline)
{
   return PIPELINE_HOOK(pipeline, NewList) && PIPELINE_HOOK(pipeline, EndList) &&
          PIPELINE_HOOK(pipeline, DeleteLists) && PIPELINE_HOOK(pipeline, CallList) &&
          PIPELINE_HOOK(pipeline, CallLists);
}
