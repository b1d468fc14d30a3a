/* SPDX-License-Identifier: MIT */

/* GLES raises GPU_DISJOINT when timestamps cannot be compared, as after a change of the GPU's
 * clock. Reading the flag lowers it, so the program and we each keep what we read for the other. */
#include "backends/pipeline/pipeline.h"

/* It is only in the headers of GLES. */
#define GPU_DISJOINT 0x8FBB

static void
take_flag(struct pipeline *pipeline)
{
   GLint is_raised = 0;

   pipeline->gl.GetIntegerv(GPU_DISJOINT, &is_raised);
   if (is_raised) {
      pipeline->disjoint.is_owed = true;
      pipeline->disjoint.first_sound_cut =
         pipeline->targets[PIPELINE_QUERY_GPU_TIME].chain.num_cuts;
   }
}

bool
pipeline_is_disjoint(struct pipeline *pipeline, const struct checkpoint *since)
{
   if (pipeline->disjoint.is_watched)
      take_flag(pipeline);
   return since->number < pipeline->disjoint.first_sound_cut;
}

static bool
give_flag(struct pipeline *pipeline)
{
   take_flag(pipeline);

   bool is_raised = pipeline->disjoint.is_owed;
   pipeline->disjoint.is_owed = false;
   return is_raised;
}

#define DEFINE_HOOK(name, type)                                                                    \
   static void hook_##name(struct pipeline *pipeline, GLenum pname, __typeof__(type) *data)        \
   {                                                                                               \
      if (pname == GPU_DISJOINT && data)                                                           \
         *data = give_flag(pipeline);                                                              \
      else                                                                                         \
         pipeline->gl.name(pname, data);                                                           \
   }

DEFINE_HOOK(GetBooleanv, GLboolean)
DEFINE_HOOK(GetFloatv, GLfloat)
DEFINE_HOOK(GetIntegerv, GLint)
DEFINE_HOOK(GetInteger64v, GLint64)

bool
pipeline_hook_disjoint(struct pipeline *pipeline)
{
   return pipeline->gl.GetBooleanv && pipeline->gl.GetFloatv && pipeline->gl.GetInteger64v &&
          PIPELINE_HOOK(pipeline, GetBooleanv) && PIPELINE_HOOK(pipeline, GetFloatv) &&
          PIPELINE_HOOK(pipeline, GetIntegerv) && PIPELINE_HOOK(pipeline, GetInteger64v);
}
