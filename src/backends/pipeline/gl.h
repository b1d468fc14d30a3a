/* SPDX-License-Identifier: MIT */

/* The driver's query functions, and which of them this context can use. */
#ifndef PIPELINE_GL_H
#define PIPELINE_GL_H

#include <GL/gl.h>
#include <GL/glext.h>
#include <glperfmon/backend.h>

struct query_gl {
   const struct glperfmon_host *host;
   const struct glperfmon_gl_info *info;

   /* Set by query_gl_probe(). */
   bool has_query_buffers;
   bool has_wide_results;
   bool has_disjoint_flag;
   unsigned quirks;
   unsigned extra_timestamps; /* to issue before the first real one */

   unsigned reading_depth;
   GLuint set_aside_buffer;

   PFNGLGENQUERIESPROC GenQueries;
   PFNGLCREATEQUERIESPROC CreateQueries;
   PFNGLDELETEQUERIESPROC DeleteQueries;
   PFNGLISQUERYPROC IsQuery;
   PFNGLBEGINQUERYPROC BeginQuery;
   PFNGLENDQUERYPROC EndQuery;
   PFNGLBEGINQUERYINDEXEDPROC BeginQueryIndexed;
   PFNGLENDQUERYINDEXEDPROC EndQueryIndexed;
   PFNGLQUERYCOUNTERPROC QueryCounter;
   PFNGLGETQUERYIVPROC GetQueryiv;
   PFNGLGETQUERYINDEXEDIVPROC GetQueryIndexediv;
   PFNGLGETQUERYOBJECTIVPROC GetQueryObjectiv;
   PFNGLGETQUERYOBJECTUIVPROC GetQueryObjectuiv;
   PFNGLGETQUERYOBJECTI64VPROC GetQueryObjecti64v;
   PFNGLGETQUERYOBJECTUI64VPROC GetQueryObjectui64v;
   PFNGLBEGINCONDITIONALRENDERPROC BeginConditionalRender;
   PFNGLENDCONDITIONALRENDERPROC EndConditionalRender;
   PFNGLBINDBUFFERPROC BindBuffer;
   __typeof__(&glGetIntegerv) GetIntegerv;
   PFNGLGETINTEGER64VPROC GetInteger64v;
   __typeof__(&glGetBooleanv) GetBooleanv;
   __typeof__(&glGetFloatv) GetFloatv;
   __typeof__(&glFlush) Flush;
   __typeof__(&glNewList) NewList;
   __typeof__(&glEndList) EndList;
   __typeof__(&glDeleteLists) DeleteLists;
   __typeof__(&glCallList) CallList;
   __typeof__(&glCallLists) CallLists;
};

/* Calls no GL function. False if the host or the driver lacks what any query needs. */
bool query_gl_init(struct query_gl *gl, const struct glperfmon_host *host);
void query_gl_probe(struct query_gl *gl);

/* For the functions that are too rare to keep. */
#define QUERY_GL_PROC(gl, type, name) ((type)(gl)->host->get_gl_proc((gl)->host, name))

bool query_gl_has_target(const struct query_gl *gl, GLenum target);

/* Why the context cannot count this target, or NULL. */
const char *query_gl_why_not(const struct query_gl *gl, GLenum target);

/* The active query of a target that the context has. */
GLuint query_gl_current(const struct query_gl *gl, GLenum target);

GLuint query_gl_bound_buffer(const struct query_gl *gl);

/* Optional, around several reads, so that the query buffer is looked at once. They nest. */
void query_gl_begin_reads(struct query_gl *gl);
void query_gl_end_reads(struct query_gl *gl);

/* Reads a result, whatever query buffer the program has bound. Returns false if it is not ready
 * and `wait` is false. */
bool query_gl_read(struct query_gl *gl, GLuint name, bool wait, struct glperfmon_result *result);

#endif
