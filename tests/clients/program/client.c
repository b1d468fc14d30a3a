/* SPDX-License-Identifier: MIT */

/* The body of every client. Frame N has one clear and N draws, of a triangle each. Where the
 * extension is listed, each frame prints the draws counted before its swap and during it.
 *
 * With the argument "twice" it then unloads its GL library, and does it all again.
 */
#include <inttypes.h>
#include <stdio.h>

#include "gl.h"
#include "setup.h"

#define NUM_FRAMES 4

static void
draw(int frame)
{
   gl.Clear(GL_COLOR_BUFFER_BIT);
   for (int i = 0; i < frame; i++)
      gl.DrawArrays(GL_TRIANGLES, 0, 3);
}

static uint64_t
end_and_read(GLuint monitor)
{
   struct {
      GLuint group, counter;
      uint64_t value;
   } record;
   GLint written;

   gl.EndPerfMonitorAMD(monitor);
   gl.GetPerfMonitorCounterDataAMD(monitor, GL_PERFMON_RESULT_AMD, sizeof(record), &record.group,
                                   &written);
   REQUIRE(written == sizeof(record));
   return record.value;
}

static void
run_counted_frames(void)
{
   struct selection draw_calls = {0};

   REQUIRE(gl_find_counters("draw-calls", &draw_calls));
   GLuint monitor = gl_create_monitor(&draw_calls);

   for (int frame = 1; frame <= NUM_FRAMES; frame++) {
      gl.BeginPerfMonitorAMD(monitor);
      draw(frame);
      uint64_t before_swap = end_and_read(monitor);

      gl.BeginPerfMonitorAMD(monitor);
      window_swap();
      printf("draws: %" PRIu64 " %" PRIu64 "\n", before_swap, end_and_read(monitor));
   }
   gl.DeletePerfMonitorsAMD(1, &monitor);
}

static void
run_plain_frames(void)
{
   for (int frame = 1; frame <= NUM_FRAMES; frame++) {
      draw(frame);
      window_swap();
   }
}

static void
run(void)
{
   window_open();
   bool listed = gl_load();

   printf("vendor: %s\n", gl.GetString(GL_VENDOR));
   gl_prepare_triangle();
   if (listed)
      run_counted_frames();
   else
      run_plain_frames();
   REQUIRE(gl.GetError() == GL_NO_ERROR);
   window_close();
}

int
main(int argc, char **argv)
{
   run();
   if (argc > 1) {
      REQUIRE(strcmp(argv[1], "twice") == 0 && loader_unload);
      loader_unload();
      run();
   }
   return EXIT_SUCCESS;
}
