/* SPDX-License-Identifier: MIT */
#include "backends/pipeline/gl.h"

#include <stdio.h>
#include <string.h>

#include "util/macros.h"
#include "util/quirks.h"

static glperfmon_proc
load(const struct query_gl *gl, const char *name, const char *suffix)
{
   char symbol[64];

   snprintf(symbol, sizeof(symbol), "gl%s%s", name, suffix);
   return gl->host->get_gl_proc(gl->host, symbol);
}

bool
query_gl_init(struct query_gl *gl, const struct glperfmon_host *host)
{
   *gl = (struct query_gl){.host = host, .info = host->gl_info};
   if (!host->get_gl_proc || !host->hook_gl_call || !host->trap_gl_errors || !host->find_tally ||
       gl->info->version < (gl->info->es ? 20 : 15))
      return false;

   const char *es = gl->info->es ? "EXT" : "";
   const char *es2 = gl->info->es && gl->info->version < 30 ? "EXT" : "";
   const char *before_gl3 = gl->info->es || gl->info->version < 30 ? "NV" : "";

#define LOAD(name, suffix) (gl->name = (__typeof__(gl->name))load(gl, #name, suffix))
   LOAD(CreateQueries, "");
   LOAD(BeginQueryIndexed, "");
   LOAD(EndQueryIndexed, "");
   LOAD(GetQueryIndexediv, "");
   LOAD(QueryCounter, es);
   LOAD(GetQueryObjectiv, es);
   LOAD(GetQueryObjecti64v, es);
   LOAD(GetQueryObjectui64v, es);
   LOAD(BeginConditionalRender, before_gl3);
   LOAD(EndConditionalRender, before_gl3);
   LOAD(GetInteger64v, es2);
   LOAD(GetBooleanv, "");
   LOAD(GetFloatv, "");
   LOAD(Flush, "");
   LOAD(NewList, "");
   LOAD(EndList, "");
   LOAD(DeleteLists, "");
   LOAD(CallList, "");
   LOAD(CallLists, "");
   return LOAD(GenQueries, es2) && LOAD(DeleteQueries, es2) && LOAD(IsQuery, es2) &&
          LOAD(BeginQuery, es2) && LOAD(EndQuery, es2) && LOAD(GetQueryiv, es2) &&
          LOAD(GetQueryObjectuiv, es2) && LOAD(BindBuffer, "") && LOAD(GetIntegerv, "");
#undef LOAD
}

static bool
has(const struct query_gl *gl, const char *extension)
{
   return gl->host->has_gl_extension(gl->host, extension);
}

static bool
has_desktop(const struct query_gl *gl, unsigned version, const char *extension)
{
   return !gl->info->es && (gl->info->version >= version || (extension && has(gl, extension)));
}

static bool
has_timers(const struct query_gl *gl)
{
   return has_desktop(gl, 33, "GL_ARB_timer_query") || has(gl, "GL_EXT_disjoint_timer_query");
}

void
query_gl_probe(struct query_gl *gl)
{
   gl->quirks = quirks_of_renderer(
      (const char *)QUERY_GL_PROC(gl, __typeof__(&glGetString), "glGetString")(GL_RENDERER));
   gl->has_disjoint_flag = has(gl, "GL_EXT_disjoint_timer_query");
   gl->has_query_buffers = has_desktop(gl, 44, "GL_ARB_query_buffer_object");
   gl->has_wide_results = has_timers(gl);

   /* softpipe subtracts every timestamp from its number of active queries, and counts no samples
    * while that number is zero. More timestamps than there can be queries keep it below zero. */
   gl->extra_timestamps = gl->quirks & QUIRK_MISCOUNTS_TIMESTAMPS ? 64 : 0;
}

static const char *
why_no_statistic(const struct query_gl *gl, GLenum target)
{
   if (gl->info->es)
      return "GLES has no pipeline statistics";
   if (!has_desktop(gl, 46, "GL_ARB_pipeline_statistics_query"))
      return "the driver lacks GL_ARB_pipeline_statistics_query";

   switch (target) {
   case GL_TESS_CONTROL_SHADER_PATCHES:
   case GL_TESS_EVALUATION_SHADER_INVOCATIONS:
      return has_desktop(gl, 40, "GL_ARB_tessellation_shader") ? NULL
                                                               : "the context has no tessellation";
   case GL_GEOMETRY_SHADER_INVOCATIONS:
   case GL_GEOMETRY_SHADER_PRIMITIVES_EMITTED:
      return has_desktop(gl, 32, NULL) ? NULL : "the context has no geometry shaders";
   case GL_COMPUTE_SHADER_INVOCATIONS:
      return has_desktop(gl, 43, "GL_ARB_compute_shader") ? NULL
                                                          : "the context has no compute shaders";
   default:
      return NULL;
   }
}

static const char *
why_no_target(const struct query_gl *gl, GLenum target)
{
   bool es = gl->info->es;

   switch (target) {
   case GL_TIMESTAMP:
      return has_timers(gl) ? NULL : "the context has no timer queries";
   case GL_SAMPLES_PASSED:
      return es ? "GLES only tells whether any sample passed" : NULL;
   case GL_ANY_SAMPLES_PASSED:
      return has_desktop(gl, 33, "GL_ARB_occlusion_query2") ? NULL : "the context lacks it";
   case GL_ANY_SAMPLES_PASSED_CONSERVATIVE:
      return has_desktop(gl, 43, "GL_ARB_ES3_compatibility") ? NULL : "the context lacks it";
   case GL_PRIMITIVES_GENERATED:
      if (has_desktop(gl, 30, "GL_EXT_transform_feedback") ||
          (es && (gl->info->version >= 32 || has(gl, "GL_EXT_geometry_shader"))))
         return NULL;
      return "it needs GL 3.0, or GLES with geometry shaders";
   default:
      return why_no_statistic(gl, target);
   }
}

bool
query_gl_has_target(const struct query_gl *gl, GLenum target)
{
   return !why_no_target(gl, target);
}

const char *
query_gl_why_not(const struct query_gl *gl, GLenum target)
{
   const char *reason = why_no_target(gl, target);
   GLint bits = 0;

   if (!reason && target == GL_PRIMITIVES_GENERATED && gl->quirks & QUIRK_MISCOUNTS_PRIMITIVES)
      return "softpipe counts them only during transform feedback";

   /* GLES allows GL_QUERY_COUNTER_BITS only for timer queries. */
   if (reason || (gl->info->es && target != GL_TIMESTAMP))
      return reason;

   gl->host->trap_gl_errors(gl->host);
   gl->GetQueryiv(target, GL_QUERY_COUNTER_BITS, &bits);
   return gl->host->untrap_gl_errors(gl->host) || !bits ? "the driver's counter has no bits" : NULL;
}

GLuint
query_gl_current(const struct query_gl *gl, GLenum target)
{
   GLint name = 0;

   gl->GetQueryiv(target, GL_CURRENT_QUERY, &name);
   return name;
}

GLuint
query_gl_bound_buffer(const struct query_gl *gl)
{
   GLint buffer = 0;

   if (gl->has_query_buffers)
      gl->GetIntegerv(GL_QUERY_BUFFER_BINDING, &buffer);
   return buffer;
}

void
query_gl_begin_reads(struct query_gl *gl)
{
   if (gl->reading_depth++ == 0 && (gl->set_aside_buffer = query_gl_bound_buffer(gl)))
      gl->BindBuffer(GL_QUERY_BUFFER, 0);
}

void
query_gl_end_reads(struct query_gl *gl)
{
   if (--gl->reading_depth == 0 && gl->set_aside_buffer)
      gl->BindBuffer(GL_QUERY_BUFFER, gl->set_aside_buffer);
}

/* Returns UINT64_MAX if the driver gives no value, as in a lost context, or its counter is full. */
static uint64_t
read_value(const struct query_gl *gl, GLuint name, GLenum what)
{
   GLuint64 wide = UINT64_MAX;
   GLuint narrow = UINT32_MAX;

   if (gl->has_wide_results) {
      gl->GetQueryObjectui64v(name, what, &wide);
      return wide;
   }
   gl->GetQueryObjectuiv(name, what, &narrow);
   return narrow == UINT32_MAX ? UINT64_MAX : narrow;
}

FLATTEN bool
query_gl_read(struct query_gl *gl, GLuint name, bool wait, struct glperfmon_result *result)
{
   query_gl_begin_reads(gl);

   bool ready = wait || read_value(gl, name, GL_QUERY_RESULT_AVAILABLE);
   if (ready) {
      result->value.u64 = read_value(gl, name, GL_QUERY_RESULT);
      result->valid = result->value.u64 != UINT64_MAX;
   }
   query_gl_end_reads(gl);
   return ready;
}
