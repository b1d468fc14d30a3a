/* SPDX-License-Identifier: MIT */

/* An EGL vendor that wraps Mesa's, calls itself MOCK_RENDERER, and pays what the drivers of
 * tile-based GPUs pay: it waits when a recent query is polled, and flushes at a query inside a
 * render pass. */
#include <GL/gl.h>
#include <GL/glext.h>
#include <dlfcn.h>
#include <glvnd/libeglabi.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))

#define FRAMES_IN_FLIGHT 3
#define MAX_QUERIES 65536
#define GPU_DISJOINT 0x8FBB

EXPORT unsigned mock_blocked_polls, mock_split_passes, mock_vertex_queries, mock_finishes;
EXPORT int mock_disjoint;

static void *(*mesa_get_proc_address)(const char *name);

#define MESA(name) ((__typeof__(&wrap_##name))mesa_get_proc_address(#name))

/* Frames count from 1, and the GPU has finished all queries that ended before `first_unfinished`.
 */
static unsigned frame = 1, num_ended, first_unfinished;
static struct {
   unsigned frame, number;
} endings[MAX_QUERIES];
static GLuint active[0x10000];

static enum {
   PASS_EMPTY,
   PASS_DRAWN,
   PASS_QUERIED, /* since it was drawn to */
} render_pass;

static void
note_query(void)
{
   if (render_pass == PASS_DRAWN)
      render_pass = PASS_QUERIED;
}

static void
note_ending(GLuint query)
{
   endings[query % MAX_QUERIES].frame = frame;
   endings[query % MAX_QUERIES].number = num_ended++;
   note_query();
}

static void
wrap_glFlush(void)
{
   MESA(glFlush)();
}

static void
wrap_glDrawArrays(GLenum mode, GLint first, GLsizei count)
{
   if (render_pass == PASS_QUERIED) {
      mock_split_passes++;
      wrap_glFlush();
   }
   render_pass = PASS_DRAWN;
   MESA(glDrawArrays)(mode, first, count);
}

static void
wrap_glBindFramebuffer(GLenum target, GLuint framebuffer)
{
   render_pass = PASS_EMPTY;
   MESA(glBindFramebuffer)(target, framebuffer);
}

static void
wrap_glBeginQuery(GLenum target, GLuint query)
{
   mock_vertex_queries += target == GL_VERTICES_SUBMITTED;
   active[target & 0xffff] = query;
   note_query();
   MESA(glBeginQuery)(target, query);
}

static void
wrap_glEndQuery(GLenum target)
{
   note_ending(active[target & 0xffff]);
   MESA(glEndQuery)(target);
}

static void
wrap_glQueryCounter(GLuint query, GLenum target)
{
   note_ending(query);
   MESA(glQueryCounter)(query, target);
}

static void
wrap_glGetQueryObjectui64v(GLuint query, GLenum name, GLuint64 *value)
{
   if (endings[query % MAX_QUERIES].number >= first_unfinished &&
       endings[query % MAX_QUERIES].frame + FRAMES_IN_FLIGHT > frame) {
      mock_blocked_polls++;
      usleep(1000);
   }
   MESA(glGetQueryObjectui64v)(query, GL_QUERY_RESULT, value);
   if (name == GL_QUERY_RESULT_AVAILABLE)
      *value = 1;
}

static void
wrap_glFinish(void)
{
   mock_finishes++;
   first_unfinished = num_ended;
   MESA(glFinish)();
}

static void
wrap_glGetIntegerv(GLenum name, GLint *value)
{
   MESA(glGetIntegerv)(name, value);
   if (name == GPU_DISJOINT) {
      *value = mock_disjoint;
      mock_disjoint = 0;
   }
}

static const GLubyte *
wrap_glGetString(GLenum name)
{
   return name == GL_RENDERER ? (const GLubyte *)getenv("MOCK_RENDERER") : MESA(glGetString)(name);
}

static EGLBoolean
wrap_eglSwapBuffers(EGLDisplay display, EGLSurface surface)
{
   frame++;
   render_pass = PASS_EMPTY;
   wrap_glFlush();
   return MESA(eglSwapBuffers)(display, surface);
}

static void *
get_proc_address(const char *name)
{
#define WRAP(function)                                                                             \
   {                                                                                               \
#function, wrap_##function                                                                   \
   }
   static const struct {
      const char *name;
      void *function;
   } wrappers[] = {
      WRAP(eglSwapBuffers),    WRAP(glBeginQuery),
      WRAP(glBindFramebuffer), WRAP(glDrawArrays),
      WRAP(glEndQuery),        WRAP(glFinish),
      WRAP(glGetIntegerv),     WRAP(glGetQueryObjectui64v),
      WRAP(glGetString),       WRAP(glQueryCounter),
   };

   for (size_t i = 0; i < sizeof(wrappers) / sizeof(*wrappers); i++) {
      if (strcmp(name, wrappers[i].name) == 0)
         return wrappers[i].function;
   }
   return mesa_get_proc_address(name);
}

EXPORT EGLBoolean
__egl_Main(uint32_t version, const __EGLapiExports *exports, __EGLvendorInfo *vendor,
           __EGLapiImports *imports)
{
   __typeof__(&__egl_Main) mesa_main =
      dlsym(dlopen("libEGL_mesa.so.0", RTLD_LAZY), __EGL_MAIN_PROTO_NAME);

   if (!mesa_main || !mesa_main(version, exports, vendor, imports))
      return EGL_FALSE;

   mesa_get_proc_address = imports->getProcAddress;
   imports->getProcAddress = get_proc_address;
   return EGL_TRUE;
}
