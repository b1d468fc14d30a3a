/* SPDX-License-Identifier: MIT */

/* The program's calls that make, delete, label and ask for the names of queries. */
#include "backends/pipeline/emulation.h"

static void
generate(struct pipeline *pipeline, const GLenum *target, GLsizei count, GLuint *names)
{
   for (GLsizei i = 0; i < count; i++) {
      GLuint name = names_generate(&pipeline->names, target);

      if (!name)
         break;
      names[i] = name;
   }
}

static void
hook_GenQueries(struct pipeline *pipeline, GLsizei count, GLuint *names)
{
   if (count > 0 && names)
      generate(pipeline, NULL, count, names);
   else
      pipeline->gl.GenQueries(count, names);
}

static void
hook_CreateQueries(struct pipeline *pipeline, GLenum target, GLsizei count, GLuint *names)
{
   if (count > 0 && names)
      generate(pipeline, &target, count, names);
   else
      pipeline->gl.CreateQueries(target, count, names);
}

static void
hook_DeleteQueries(struct pipeline *pipeline, GLsizei count, const GLuint *names)
{
   if (count <= 0 || pipeline->gl.info->in_begin_end) {
      pipeline->gl.DeleteQueries(count, names);
      return;
   }

   for (GLsizei i = 0; i < count; i++) {
      struct emulated_query *emulated =
         emulated_query_find(pipeline, names_to_driver(&pipeline->names, names[i]));

      /* As in Mesa, deleting an active query ends it. */
      if (emulated_query_is_active(emulated))
         target_end_emulation(emulated->state);
      emulated_query_destroy(pipeline, emulated);
      names_delete(&pipeline->names, names[i]);
   }
   pipeline_resume(pipeline);
}

static GLboolean
hook_IsQuery(struct pipeline *pipeline, GLuint name)
{
   return pipeline->gl.IsQuery(names_to_driver(&pipeline->names, name));
}

static void
get_parameter(struct pipeline *pipeline, struct query_call call, GLenum pname, GLint *value)
{
   GLint current = -1;
   GLint *destination = pname == GL_CURRENT_QUERY && value ? &current : value;

   if (call.is_indexed)
      pipeline->gl.GetQueryIndexediv(call.target, call.index, pname, destination);
   else
      pipeline->gl.GetQueryiv(call.target, pname, destination);
   if (current == -1)
      return;

   const struct target_state *state = pipeline_find_target(pipeline, call.target, call.index);
   if (state && state->emulated && state->emulated->target == call.target)
      current = state->emulated->driver_name;
   *value = names_to_program(&pipeline->names, current);
}

static void
hook_GetQueryiv(struct pipeline *pipeline, GLenum target, GLenum pname, GLint *value)
{
   get_parameter(pipeline, (struct query_call){target}, pname, value);
}

static void
hook_GetQueryIndexediv(struct pipeline *pipeline, GLenum target, GLuint index, GLenum pname,
                       GLint *value)
{
   get_parameter(pipeline, (struct query_call){target, index, true}, pname, value);
}

static GLuint
labelled(const struct pipeline *pipeline, GLenum kind, GLuint name)
{
   return kind == GL_QUERY || kind == GL_QUERY_OBJECT_EXT ? names_to_driver(&pipeline->names, name)
                                                          : name;
}

static bool
labels_have_suffix(const struct pipeline *pipeline)
{
   return pipeline->gl.info->es && pipeline->gl.info->version < 32;
}

static void
hook_ObjectLabel(struct pipeline *pipeline, GLenum kind, GLuint name, GLsizei length,
                 const GLchar *label)
{
   PFNGLOBJECTLABELPROC set =
      QUERY_GL_PROC(&pipeline->gl, PFNGLOBJECTLABELPROC,
                    labels_have_suffix(pipeline) ? "glObjectLabelKHR" : "glObjectLabel");

   set(kind, labelled(pipeline, kind, name), length, label);
}

static void
hook_GetObjectLabel(struct pipeline *pipeline, GLenum kind, GLuint name, GLsizei size,
                    GLsizei *length, GLchar *label)
{
   PFNGLGETOBJECTLABELPROC get =
      QUERY_GL_PROC(&pipeline->gl, PFNGLGETOBJECTLABELPROC,
                    labels_have_suffix(pipeline) ? "glGetObjectLabelKHR" : "glGetObjectLabel");

   get(kind, labelled(pipeline, kind, name), size, length, label);
}

static void
hook_LabelObjectEXT(struct pipeline *pipeline, GLenum kind, GLuint name, GLsizei length,
                    const GLchar *label)
{
   PFNGLLABELOBJECTEXTPROC set =
      QUERY_GL_PROC(&pipeline->gl, PFNGLLABELOBJECTEXTPROC, "glLabelObjectEXT");

   set(kind, labelled(pipeline, kind, name), length, label);
}

static void
hook_GetObjectLabelEXT(struct pipeline *pipeline, GLenum kind, GLuint name, GLsizei size,
                       GLsizei *length, GLchar *label)
{
   PFNGLGETOBJECTLABELEXTPROC get =
      QUERY_GL_PROC(&pipeline->gl, PFNGLGETOBJECTLABELEXTPROC, "glGetObjectLabelEXT");

   get(kind, labelled(pipeline, kind, name), size, length, label);
}

bool
pipeline_hook_names(struct pipeline *pipeline)
{
   return PIPELINE_HOOK(pipeline, GenQueries) && PIPELINE_HOOK(pipeline, CreateQueries) &&
          PIPELINE_HOOK(pipeline, DeleteQueries) && PIPELINE_HOOK(pipeline, IsQuery) &&
          PIPELINE_HOOK(pipeline, GetQueryiv) && PIPELINE_HOOK(pipeline, GetQueryIndexediv) &&
          PIPELINE_HOOK(pipeline, ObjectLabel) && PIPELINE_HOOK(pipeline, GetObjectLabel) &&
          PIPELINE_HOOK(pipeline, LabelObjectEXT) && PIPELINE_HOOK(pipeline, GetObjectLabelEXT);
}
