/* SPDX-License-Identifier: MIT */

/* The program's calls that compile and run display lists. */
#include "backends/pipeline/emulation.h"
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

      /* The list would record the calls that end an emulated query, so hand it back first. */
      for (unsigned i = 0; mode == GL_COMPILE_AND_EXECUTE && i < NUM_TARGETS; i++) {
         if (pipeline->targets[i].emulated)
            target_hand_back(pipeline, &pipeline->targets[i]);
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

   list_table_store(pipeline->list_table, pipeline->open_list_name, &pipeline->open_list,
                    pipeline->gl.info->draws_issued - pipeline->draws_before_list);
   pipeline->open_list_name = 0;
   for (unsigned i = 0; i < NUM_TARGETS; i++)
      query_chain_catch_up(&pipeline->targets[i].chain);
   pipeline_resume(pipeline);
}

static void
hook_DeleteLists(struct pipeline *pipeline, GLuint first, GLsizei count)
{
   pipeline->gl.DeleteLists(first, count);
   list_table_delete(pipeline->list_table, first, count);
}

/* The query commands that a call may run. */
struct effects {
   unsigned num_commands[NUM_TARGETS];
   ARRAY(struct list_command) begins;
   bool incomplete;
};

static void
add_effect(const struct list_command *command, void *data)
{
   struct effects *effects = data;

   effects->num_commands[command->counter]++;
   if (command->kind == LIST_BEGIN_QUERY && !array_push(&effects->begins, *command))
      effects->incomplete = true;
}

/* Counts a list's work by reading the program's own queries in it. This waits for the GPU,
 * because the next call of the list would overwrite them. */
static void
count_from_own_queries(struct pipeline *pipeline, unsigned index, const struct effects *effects)
{
   const struct glperfmon_host *host = pipeline->gl.host;
   struct glperfmon_result result = {.valid = true};
   uint64_t sum = 0;

   host->trap_gl_errors(host);
   array_foreach (begin, &effects->begins) {
      if (begin->counter == index && result.valid) {
         query_gl_read(&pipeline->gl, begin->name, true, &result);
         sum += result.value.u64;
      }
   }
   if (!host->untrap_gl_errors(host) && result.valid)
      query_chain_account(&pipeline->targets[index].chain, sum);
   else
      query_chain_note_gap(&pipeline->targets[index].chain);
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
   bool is_covered[NUM_TARGETS] = {0};
   struct effects effects = {0};

   list_table_visit(pipeline->list_table, call->command, add_effect, &effects);
   for (unsigned i = 0; i < NUM_TARGETS; i++) {
      struct target_state *state = &pipeline->targets[i];

      if (!effects.num_commands[i])
         continue;
      is_covered[i] = state->chain.running && !state->emulated && !effects.incomplete &&
                      !pipeline->gl.info->open_list && call->command.kind == LIST_CALL &&
                      list_table_count_covering(pipeline->list_table, call->command.name, i,
                                                state->chain.target) == effects.num_commands[i];
      target_hand_back(pipeline, state);

      /* The layer has counted this call as a draw already, so the chain would see no gap. */
      if (!is_covered[i])
         query_chain_note_gap(&state->chain);
   }

   pass_on(pipeline, call);

   array_foreach (begin, &effects.begins)
      emulated_query_destroy(pipeline, emulated_query_find(pipeline, begin->name));
   for (unsigned i = 0; i < NUM_TARGETS; i++) {
      if (is_covered[i])
         count_from_own_queries(pipeline, i, &effects);
   }
   pipeline_resume(pipeline);
   free(effects.begins.items);
}

NOINLINE static void
call_and_track(struct pipeline *pipeline, struct call call)
{
   const struct glperfmon_gl_info *info = pipeline->gl.info;

   if (info->open_list)
      pipeline_note_in_list(pipeline, call.command);

   if (pipeline->intercepting && !info->only_compiling && !info->in_begin_end &&
       list_table_has_queries(pipeline->list_table))
      run_with_queries(pipeline, &call);
   else
      pass_on(pipeline, &call);
}

static void
hook_CallList(struct pipeline *pipeline, GLuint name)
{
   if (likely(!pipeline->open_list_name && !pipeline->intercepting))
      pipeline->gl.CallList(name);
   else
      call_and_track(pipeline, (struct call){{.kind = LIST_CALL, .name = name}});
}

static void
hook_CallLists(struct pipeline *pipeline, GLsizei count, GLenum type, const void *lists)
{
   call_and_track(pipeline, (struct call){{.kind = LIST_CALL_UNKNOWN}, count, type, lists});
}

bool
pipeline_hook_lists(struct pipeline *pipeline)
{
   return PIPELINE_HOOK(pipeline, NewList) && PIPELINE_HOOK(pipeline, EndList) &&
          PIPELINE_HOOK(pipeline, DeleteLists) && PIPELINE_HOOK(pipeline, CallList) &&
          PIPELINE_HOOK(pipeline, CallLists);
}
