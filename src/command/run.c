/* SPDX-License-Identifier: MIT */
#include "command/launch/launch.h"
#include "command/subcommand.h"

static int
run(int argc, char **argv)
{
   static const struct option options[] = {HELP_OPTION, {0}};
   struct launch launch;

   while (command_next_option(&run_command, argc, argv, "+:h", options) != -1)
      continue;
   if (optind == argc)
      fail("run needs a program: glperfmon run %s", run_command.arguments);

   launch_prepare(&launch, 0);
   if (launch_start(&launch, argv + optind)) {
      while (!launch_wait(&launch, NULL))
         continue;
      if (!launch.session->num_collectors)
         launch_reached_gl(&launch);
   }
   return launch_finish(&launch, true);
}

const struct command run_command = {
   .name = "run",
   .arguments = "-- PROGRAM [ARGUMENT...]",
   .summary = "Run a program with GL_AMD_performance_monitor, and record nothing",
   .details = "Its child processes get the extension too. Ends with the program's status.\n",
   .run = run,
};
