/* SPDX-License-Identifier: MIT */

/* An ordinary GL program that needs no display. It draws some frames and, if the driver has
 * GL_AMD_performance_monitor, prints what they cost. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIZE 256
#define NUM_FRAMES 120
#define NUM_BLADES 12

/* libOpenGL exports no extension's functions. */
#define AMD(name) ((__typeof__(&gl##name##AMD))eglGetProcAddress("gl" #name "AMD"))

/* Each is a 64-bit integer. Those that the driver lacks are left out. */
static const char *const wanted[] = {
   "wall-time", "process-time", "resident-memory", "frames",         "draw-calls",
   "clears",    "gpu-time",     "ia-vertices",     "samples-passed",
};

#define NUM_WANTED (sizeof(wanted) / sizeof(wanted[0]))

struct record {
   GLuint group;
   GLuint counter;
   uint64_t value;
};

static EGLSurface
open_surface(EGLDisplay display)
{
   static const EGLint needs[] = {
      EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE,
   };
   static const EGLint size[] = {EGL_WIDTH, SIZE, EGL_HEIGHT, SIZE, EGL_NONE};
   EGLConfig config;
   EGLint count;

   if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
       !eglChooseConfig(display, needs, &config, 1, &count) || !count)
      return EGL_NO_SURFACE;

   EGLSurface surface = eglCreatePbufferSurface(display, config, size);
   EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, NULL);
   return context && eglMakeCurrent(display, surface, surface, context) ? surface : EGL_NO_SURFACE;
}

static void
draw_triangle(const GLfloat corners[6])
{
   glVertexPointer(2, GL_FLOAT, 0, corners);
   glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void
draw_frame(unsigned frame)
{
   static const GLfloat hill[] = {-1, -1, 1, -1, 0, 0};
   static const GLfloat blade[] = {0, 0, 0.8f, -0.1f, 0.8f, 0.1f};

   glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "background");
   glClear(GL_COLOR_BUFFER_BIT);
   glLoadIdentity();
   glColor3f(0.2f, 0.6f, 0.2f);
   draw_triangle(hill);
   glPopDebugGroup();

   glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "windmill");
   glColor3f(1, 1, 1);
   glRotatef((GLfloat)frame, 0, 0, 1);
   for (unsigned i = 0; i < NUM_BLADES; i++) {
      glRotatef(360.0f / NUM_BLADES, 0, 0, 1);
      draw_triangle(blade);
   }
   glPopDebugGroup();
}

static const char *
counter_name(GLuint group, GLuint counter)
{
   static char name[128];

   AMD(GetPerfMonitorCounterString)(group, counter, sizeof(name) - 1, NULL, name);
   return name;
}

static bool
is_wanted(const char *name)
{
   for (size_t i = 0; i < NUM_WANTED; i++) {
      if (strcmp(name, wanted[i]) == 0)
         return true;
   }
   return false;
}

static void
select_wanted(GLuint monitor, GLuint group)
{
   GLint count = 0;

   AMD(GetPerfMonitorCounters)(group, &count, NULL, 0, NULL);

   GLuint *counters = calloc(count, sizeof(*counters));
   if (!counters)
      return;

   AMD(GetPerfMonitorCounters)(group, NULL, NULL, count, counters);
   for (GLint i = 0; i < count; i++) {
      if (is_wanted(counter_name(group, counters[i])))
         AMD(SelectPerfMonitorCounters)(monitor, GL_TRUE, group, 1, &counters[i]);
   }
   free(counters);
}

static GLuint
begin_monitor(void)
{
   GLuint monitor = 0, groups[32];
   GLint count = 0, room = sizeof(groups) / sizeof(groups[0]);

   AMD(GenPerfMonitors)(1, &monitor);
   AMD(GetPerfMonitorGroups)(&count, room, groups);
   for (GLint i = 0; i < count && i < room; i++)
      select_wanted(monitor, groups[i]);
   AMD(BeginPerfMonitor)(monitor);
   return monitor;
}

static void
end_and_print(GLuint monitor)
{
   struct record records[NUM_WANTED];
   GLuint *data = (GLuint *)records;
   GLint size = 0;

   AMD(EndPerfMonitor)(monitor);
   glFinish();
   AMD(GetPerfMonitorCounterData)(monitor, GL_PERFMON_RESULT_AMD, sizeof(records), data, &size);
   for (const struct record *record = records; record < records + size / sizeof(*record); record++)
      printf("%-16s %14" PRIu64 "\n", counter_name(record->group, record->counter), record->value);
   AMD(DeletePerfMonitors)(1, &monitor);
}

int
main(void)
{
   EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
   EGLSurface surface = open_surface(display);

   if (!surface) {
      fprintf(stderr, "cannot make a surfaceless EGL context\n");
      return EXIT_FAILURE;
   }

   bool can_count = strstr((const char *)glGetString(GL_EXTENSIONS), "GL_AMD_performance_monitor");
   GLuint monitor = can_count ? begin_monitor() : 0;

   glEnableClientState(GL_VERTEX_ARRAY);
   for (unsigned frame = 0; frame < NUM_FRAMES; frame++) {
      draw_frame(frame);
      eglSwapBuffers(display, surface);
   }

   printf("Drew %d frames on %s.\n", NUM_FRAMES, glGetString(GL_RENDERER));
   if (can_count)
      end_and_print(monitor);
   else
      printf("This driver has no GL_AMD_performance_monitor.\n");

   eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
   eglTerminate(display);
   return EXIT_SUCCESS;
}
