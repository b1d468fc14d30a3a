/* SPDX-License-Identifier: MIT */

/* A host that adds GL_AMD_performance_monitor to OSMesa, and a program that uses it. */
#include <GL/osmesa.h>
#include <glperfmon/frontend.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIZE 256

/* The host: each of its contexts is a pair. */

struct context {
   OSMesaContext gl;
   struct glperfmon_context *perfmon;
   GLenum error;
   GLuint pixels[SIZE * SIZE];
};

static void
report(void *data, GLenum error, const char *message)
{
   struct context *context = data;

   if (context->error == GL_NO_ERROR)
      context->error = error;
   printf("debug output: %s\n", message);
}

static bool
context_init(struct context *context)
{
   context->gl = OSMesaCreateContext(OSMESA_RGBA, NULL);
   context->perfmon = glperfmon_context_create(&(struct glperfmon_context_info){
      .size = sizeof(struct glperfmon_context_info),
      .backends = glperfmon_default_backends(),
      .report = report,
      .data = context,
   });
   return context->gl && context->perfmon;
}

static void
context_finish(struct context *context)
{
   glperfmon_context_destroy(context->perfmon);
   OSMesaDestroyContext(context->gl);
}

static bool
make_current(struct context *context)
{
   if (!OSMesaMakeCurrent(context->gl, context->pixels, GL_UNSIGNED_BYTE, SIZE, SIZE))
      return false;
   glperfmon_make_current(context->perfmon);
   return true;
}

static GLenum
get_error(struct context *context)
{
   GLenum error = context->error;

   context->error = GL_NO_ERROR;
   return error != GL_NO_ERROR ? error : glGetError();
}

/* The program. It could also look each function up with glperfmon_get_proc_address(). */

static bool
select_counter(const struct glperfmon_dispatch *gl, GLuint monitor, const char *wanted)
{
   GLint num_groups = 0, num_counters = 0;
   char name[64];

   gl->GetPerfMonitorGroupsAMD(&num_groups, 0, NULL);
   for (GLuint group = 0; group < (GLuint)num_groups; group++) {
      gl->GetPerfMonitorCountersAMD(group, &num_counters, NULL, 0, NULL);
      for (GLuint counter = 0; counter < (GLuint)num_counters; counter++) {
         GLenum type = GL_NONE;

         gl->GetPerfMonitorCounterStringAMD(group, counter, sizeof(name), NULL, name);
         gl->GetPerfMonitorCounterInfoAMD(group, counter, GL_COUNTER_TYPE_AMD, &type);
         if (type == GL_UNSIGNED_INT64_AMD && strncmp(name, wanted, sizeof(name)) == 0) {
            gl->SelectPerfMonitorCountersAMD(monitor, GL_TRUE, group, 1, &counter);
            return true;
         }
      }
   }
   return false;
}

static bool
measure(struct context *context, const char *name)
{
   const struct glperfmon_dispatch *gl = glperfmon_get_dispatch();
   GLuint monitor = 0, record[4] = {0}; /* the group, the counter, and 64 bits of value */
   uint64_t value;

   gl->GenPerfMonitorsAMD(1, &monitor);
   if (!select_counter(gl, monitor, name)) {
      fprintf(stderr, "there is no 64-bit counter named %s\n", name);
      return false;
   }

   gl->BeginPerfMonitorAMD(monitor);
   glClear(GL_COLOR_BUFFER_BIT);
   glFinish();
   gl->EndPerfMonitorAMD(monitor);
   gl->GetPerfMonitorCounterDataAMD(monitor, GL_PERFMON_RESULT_AMD, sizeof(record), record, NULL);
   memcpy(&value, &record[2], sizeof(value));
   printf("%s of a clear: %" PRIu64 "\n", name, value);

   gl->EndPerfMonitorAMD(monitor);
   printf("error of a second End: 0x%x\n", get_error(context));
   return true;
}

int
main(int argc, char **argv)
{
   static struct context context;

   if (!context_init(&context) || !make_current(&context)) {
      fprintf(stderr, "cannot make a context\n");
      return EXIT_FAILURE;
   }

   bool measured = measure(&context, argc > 1 ? argv[1] : "wall-time");
   context_finish(&context);
   return measured ? EXIT_SUCCESS : EXIT_FAILURE;
}
